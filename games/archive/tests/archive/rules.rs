//! Each prose rule, broken by one change to a valid archive.

use cif_archive::{Parts, validate};

use crate::{FOREIGN, chess, findings, store, with};

/// The change gives exactly these findings, each as its severity and a part of its text.
#[track_caller]
fn assert_finds(archive: &str, old: &str, new: &str, expected: &[(&str, &str)]) {
    let found = findings(&with(archive, old, new));
    let fits = |(found, (severity, text)): (&String, &(&str, &str))| {
        found.starts_with(severity) && found.contains(", column ") && found.contains(text)
    };
    let is_same = found.len() == expected.len() && found.iter().zip(expected).all(fits);
    assert!(is_same, "{new}: {found:#?}");
}

#[track_caller]
fn error(old: &str, new: &str, text: &str) {
    assert_finds(FOREIGN, old, new, &[("error", text)]);
}

#[track_caller]
fn warning(old: &str, new: &str, text: &str) {
    assert_finds(FOREIGN, old, new, &[("warning", text)]);
}

#[track_caller]
fn errors(old: &str, new: &str, texts: [&str; 2]) {
    assert_finds(FOREIGN, old, new, &texts.map(|text| ("error", text)));
}

#[test]
fn the_sample_is_valid_and_unchecked() {
    let summary = validate(Parts::new(FOREIGN.as_bytes()), |_, it| panic!("{it}"));
    assert_eq!((summary.games, summary.unchecked_games), (2, 2));
}

#[test]
fn styles() {
    error(
        "</data>",
        "</data><data><movestyle identifier='Loud'/></data>",
        "same name",
    );
    assert_finds(
        FOREIGN,
        "</data>",
        "<movestyle identifier=':BadMove'/></data>",
        &[],
    );
    warning(":BadMove", ":BadMoev", "the nearest is `:BadMove`");
    warning(">Loud<", ">:Eror<", "the nearest is `:Error`");
    warning(">Loud<", ">Quiet<", "defines no move style `Quiet`");
}

#[test]
fn namebase() {
    let more = |entry| format!("</namebase><namebase>{entry}</namebase>");
    error(
        "</namebase>",
        &more("<site id='1'/>"),
        "site has the id 1 too",
    );
    error(
        "</namebase>",
        &more("<team id='2'/>"),
        "nothing refers to the namebase team 2",
    );
    error(
        "</namebase>",
        &more("<phrase id='2'>Never used</phrase>"),
        "same data as phrase 1",
    );
    warning(
        "</namebase>",
        &more("<phrase>Other</phrase>"),
        "has no `id`",
    );
    let later = "<player id='2'><teamid>1</teamid></player><team id=\"1\">";
    errors(
        "<team id=\"1\">",
        later,
        ["no namebase team", "refers to the namebase player 2"],
    );
    for (old, new, kind) in [
        ("<siteid>1", "<siteid>2", "site"),
        ("<sponsorid>1", "<sponsorid>2", "sponsor"),
        ("eventid=\"1", "eventid=\"2", "event"),
        (
            "<white id=\"1",
            "<white id=\"99999999999999999999999",
            "player",
        ),
        ("<source id=\"1\"/>", "<source id=\"2\"/>", "source"),
        ("annotatorid=\"1", "annotatorid=\"2", "annotator"),
        ("creatorid=\"1", "creatorid=\"2", "creator"),
    ] {
        errors(
            old,
            new,
            [&format!("no namebase {kind} with"), "nothing refers"],
        );
    }
}

#[test]
fn what_a_reference_gives_is_not_given_again() {
    error(
        "<gender>",
        "<name>Eva</name><gender>",
        "`name` is given again",
    );
    error(
        "<source id=\"1\"/>",
        "<source id='1'><title>T</title></source>",
        "`title` is given",
    );
    let event = "<event eventid=\"1\"/>";
    error(
        event,
        "<event eventid='1'><title>T</title></event>",
        "`title` is given again",
    );
    error(
        event,
        "<event eventid='1' siteid='1'><location/></event>",
        "`location` is given",
    );
    error(
        event,
        "<event eventid='1' sponsorid='1'><sponsor>S</sponsor></event>",
        "beside",
    );
    let both = "creatorid='1'><annotator>A</annotator></extraneous>";
    error(
        "creatorid=\"1\"/>",
        both,
        "`annotator` may not stand beside `annotatorid`",
    );
}

#[test]
fn index() {
    error(
        "</index>",
        "<game id='10'/></index>",
        "already has a game with the id 10",
    );
    error(
        "</index>",
        "<game id='12'/></index>",
        "no game after this index entry has its id 12",
    );
    error("</index>", "<document/></index>", "has no `id`");
    errors("<head id=\"11\"/>", "", ["needs an `id`", "has its id 11"]);
    errors(
        "<head id=\"11\"",
        "<head id='12'",
        ["no index entry with the id 12", "its id 11"],
    );
    errors(
        "<document id=\"10\">",
        "<document id='9'>",
        ["before this document", "its id 10"],
    );
    error(
        "<game signature=\"Other\">",
        "<game signature='Third'>",
        "its index entry is `Other`",
    );
    error(
        "<data>",
        "<game><info/><moves/></game><data>",
        "no entry comes before this game",
    );
    let again = "</document><document id='10'><resource/></document>";
    error("</document>", again, "an earlier document has the id 10");
    let listing = "</index><index type='listing'><game id='10'/><game/></index>";
    assert_finds(FOREIGN, "</index>", listing, &[]);

    let moved = with(FOREIGN, "<document id=\"10\"/>", "");
    let order = [("error", "lists game 11 before document 10")];
    assert_finds(&moved, "</index>", "<document id='10'/></index>", &order);
}

#[test]
fn games() {
    error("<blob>photo", "<blob>icon", "has no BLOb `icon`");
    error("engine=\"1\"", "engine='2'", "no engine with the id `2`");
    error(" rules=\"royal\"", "", "needs `pieces` and `rules`");
    error("variant=\"Mine\"", "", "takes no `pieces` and `rules`");
    error(
        "variant=",
        "startposition='3841' variant=",
        "expected 1 to 3840",
    );
    assert_finds(FOREIGN, "variant=", "startposition='3840' variant=", &[]);
    error("opacity=\"50\"", "opacity='0'", "may not be zero");
    error("<var>N2", "<var><var/>N2", "must follow the move");
    warning("<annotated/>", "", "`annotated` is missing");
    warning("<recursive/>", "", "`recursive` is missing");
    warning("<var>N2</var>", "", "`recursive` is set");

    let ours = store(&chess("[PlyCount \"2\"] e4 {[%clk 1]} e5 {[%clk 2]} *"));
    assert_finds(&ours, ">1,2<", ">1,2,3<", &[("error", "has 3 items")]);
    assert_finds(&ours, ">2<", ">3<", &[("warning", "`plycount` is 3")]);
}

#[test]
fn values() {
    for date in [
        "1900-02-29",
        "1582-10-05",
        "2020-13",
        "2020-04-31",
        "2020-00",
    ] {
        warning("1500-02-29", date, "not in the calendar");
    }
    for date in ["2000-02-29", "1582-10-04", "1582-10-15", "1582-10", "1582"] {
        assert_finds(FOREIGN, "1500-02-29", date, &[]);
    }
    warning("<round>2", "<round>2.256", "should be 1 to 255");
    assert_finds(FOREIGN, "<round>2", "<round>300 b", &[]);
    error("+20,+15", "+20,0.15", "the evaluation `0.15`");
    error("+20,+15", "+20,,+15", "has 3 items");
    assert_finds(FOREIGN, "+20,+15", ",-5:20#150", &[]);
    let opening = "<opening><eco>B12a</eco></opening><extraneous";
    error("<extraneous", opening, "the ECO code `B12a`");
    error("<quality>5", "<quality>6", "expected 1 to 5");
    warning("lang=\"de\"", "lang='DE'", "lower case");
    error("<content games=\"2\"/>", "", "0 of `content`");
    error(
        "</description>",
        "</description><description/>",
        "2 of `description`",
    );
}

#[test]
fn an_unreadable_entry_is_not_also_reported_as_missing() {
    error(
        "<gender>female",
        "<gender>x",
        "/cif/game/info/head/white/gender",
    );
    error(
        "<location>Kassel</location>",
        "<shrug/>",
        "/cif/namebase/site",
    );
}
