//! The commands in the manual print what it says.

use crate::Folder;

/// Runs each `$ cif` line of a page in one folder. What follows a line is its messages, then its
/// output.
fn run_page(page: &str) -> usize {
    let folder = Folder::with_samples();
    let blocks = page.split("```console\n").skip(1);
    let blocks = blocks.map(|rest| rest.split("```").next().unwrap());
    let commands = Vec::from_iter(blocks.flat_map(|block| block.split("$ cif ").skip(1)));
    for text in &commands {
        let (line, expected) = text.split_once('\n').unwrap();
        let (arguments, file) = line.split_once(" > ").unwrap_or((line, ""));
        let mut run = folder.run(arguments, 0);
        if !file.is_empty() {
            folder.write(file, std::mem::take(&mut run.stdout));
        }
        assert_eq!(run.stderr + &run.stdout, expected, "cif {line}");
    }
    commands.len()
}

#[test]
fn every_command_in_the_manual_runs() {
    for page in [
        include_str!("../../../../docs/cif-command.md"),
        include_str!("../../../../docs/archives.md"),
        include_str!("../../../../docs/shogi.md"),
    ] {
        assert!(run_page(&page.replace("\r\n", "\n")) >= 2);
    }
}
