//! What a game gets from the index and the namebase.

use crate::{assert_holds, chess, entries, with};

const ARCHIVE: &str = r#"<cif>
<namebase>
  <site id="1"><location>Kassel</location></site>
  <sponsor id="1">A bakery</sponsor>
  <event id="1"><title>Club night</title><siteid>1</siteid><sponsorid>1</sponsorid></event>
  <player id="1"><name>Eva</name></player>
  <player id="2"><surname>Brandt</surname><forename>Tom</forename></player>
  <source id="1"><title>Score sheet</title></source>
  <annotator id="1">Per</annotator>
</namebase>
<index><game id="1" signature="chess-cif/coordinates/1">
  <characteristics><result>1-0</result><round>1</round></characteristics>
  <event eventid="1"/>
  <white id="1"/>
  <tags><tag name="Note">listed</tag><tag name="Room">5</tag></tags>
</game></index>
<game signature="chess-cif/coordinates/1"><info><head id="1">
  <characteristics><round>2</round></characteristics>
  <black id="2"/>
  <source id="1"/>
  <extraneous annotatorid="1"/>
  <tags><tag name="Note">own</tag></tags>
</head></info><moves>e2e4</moves></game>
<info><version>1.0</version><creator>Me</creator><created>2024</created><content/></info>
</cif>"#;

#[test]
fn a_game_inherits_whatever_it_does_not_say_itself() {
    let pgn = r#"[Event "Club night"] [Site "Kassel"] [Round "2"] [White "Eva"] [Black "Brandt, Tom"]
        [Result "1-0"] [Annotator "Per"] [EventSponsor "A bakery"] [Source "Score sheet"]
        [Note "own"] [Room "5"] 1. e4 1-0"#;
    assert_holds(ARCHIVE, &chess(pgn));
}

#[test]
fn a_game_that_cannot_be_replayed_inherits_too() {
    let entry = entries(&ARCHIVE.replace("chess-cif/coordinates/1", "Other")).remove(0);
    assert_eq!(
        ["White", "Result"].map(|name| entry.tag(name).unwrap()),
        ["Eva", "1-0"]
    );
}

#[test]
fn what_is_inherited_and_has_no_tag_is_named_as_left_out() {
    let archive = with(ARCHIVE, "Eva</name>", "Eva</name><gender>female</gender>");
    let archive = with(&archive, "<tags>", "<time><mode>blitz</mode></time><tags>");
    assert_eq!(
        entries(&archive)[0].left_out_paths(),
        ["info/head/white/gender", "info/head/time"]
    );
}
