//! Names, colours and results agree wherever they are shown.

use crate::{Folder, archive, assert_has};

fn columns(folder: &Folder, file: &str, tags: &str) -> String {
    let listing = folder.run(&format!("games {file} --tags {tags}"), 0).stdout;
    let row = listing.lines().nth(1).unwrap();
    Vec::from_iter(row.split('\t').skip(4)).join(" ")
}

#[test]
fn sente_s_win_is_black_s_in_every_format() {
    for psn in [
        "[Sente \"Aiko\"]\n[Gote \"Ben\"]\n[Result \"1-0\"]\nP7f P3d P2f Resigns 1-0",
        "[Black \"Aiko\"]\n[White \"Ben\"]\n[Result \"?\"]\nP7f P3d 1-0",
        "[Sente \"Aiko\"]\n[Gote \"Ben\"]\nP7f Resigns",
    ] {
        let folder = Folder::with("a.psn", psn);
        folder.run("convert a.psn a.cif", 0);
        folder.run("convert a.cif a.ki2", 0);
        for file in ["a.psn", "a.cif", "a.ki2"] {
            assert_eq!(columns(&folder, file, "Sente,Gote,Result"), "Aiko Ben 1-0");
            assert_eq!(columns(&folder, file, "White,Black,Result"), "Ben Aiko 0-1");
            let shown = folder.run(&format!("show {file}"), 0).stdout;
            assert!(
                shown.starts_with("Sente ") && !shown.contains("0-1"),
                "{shown}"
            );
        }
    }
}

#[test]
fn a_player_in_the_index_or_the_namebase_is_listed_shown_and_converted() {
    let index = "<index><game id='1' signature='chess-cif/coordinates/1'>\
                 <white><name>Eva</name></white></game></index>";
    let namebase = "<namebase><player id='1'><name>Eva</name></player></namebase>";
    for (before, head) in [
        (index, "<head id='1'/>"),
        (namebase, "<head><white id='1'/></head>"),
    ] {
        let folder = Folder::with("a.cif", archive(before, &format!("<info>{head}</info>")));
        assert_eq!(columns(&folder, "a.cif", "White"), "Eva");
        assert_has(&folder.run("show a.cif", 0).stdout, &["White  Eva"]);
        let run = folder.run("convert a.cif - --to pgn", 0);
        assert_eq!(
            (&*run.stdout, &*run.stderr),
            ("[White \"Eva\"]\n\n1. e4 *\n\n", "")
        );
    }
}
