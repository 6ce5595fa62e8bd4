//! Games that are read from one archive and written to another.

use chess_cif::{GameFlag, elements};
use cif_archive::{Error, ErrorKind, Part, Parts, Reader, Record, Writer};

use crate::{FOREIGN, chess, entries, findings, shogi, store, with};

const MARKED: &str = include_str!("../../../cli/tests/inputs/marked.cif");
const RELAXED: &str = include_str!("../../../cli/tests/inputs/relaxed.cif");
const REPEATED: &str = include_str!("../../../cli/tests/inputs/repeated-style.cif");

fn written(write: impl FnOnce(&mut Writer<'_>) -> Result<(), Error>) -> Result<String, Error> {
    let mut archive = Vec::new();
    let mut writer = Writer::new(&mut archive);
    write(&mut writer)?;
    writer.finish()?;
    Ok(String::from_utf8(archive).unwrap())
}

fn copy_entries(archive: &str) -> Result<String, Error> {
    written(|writer| Reader::new(archive.as_bytes()).try_for_each(|it| writer.write_entry(&it?)))
}

fn copy_parts(archive: &str) -> Result<String, Error> {
    written(|writer| Parts::new(archive.as_bytes()).try_for_each(|it| writer.write_part(&it?)))
}

fn sections(archive: &str) -> Vec<chess_cif::Archive> {
    elements::CIF.from_xml(archive).unwrap().archive
}

#[test]
fn a_filter_over_records_keeps_marks_and_styles() {
    let original = with(MARKED, "<game ", "<game tandem='true' ");
    let records = entries(&original)
        .into_iter()
        .map(|it| it.into_record().unwrap());
    assert_eq!(
        sections(&store(&Vec::from_iter(records))),
        sections(&original)
    );
}

#[test]
fn styles_that_follow_the_games_are_kept_too() {
    let late = "<data><movestyle identifier='Late'/></data>";
    let original = with(&store(&chess("e4 *")), "</game>", &format!("</game>{late}"));
    assert_eq!(
        sections(&copy_entries(&original).unwrap()),
        sections(&original)
    );
}

#[test]
fn a_game_takes_along_what_it_refers_to() {
    let copy = copy_entries(FOREIGN).unwrap();
    assert_eq!(findings(&copy), [""; 0]);
    let (before, after) = (&entries(FOREIGN)[0], &entries(&copy)[0]);
    assert_eq!(after.stored_flags(), before.stored_flags());
    assert_eq!(after.stored().moves, before.stored().moves);
    for kept in ["<event eventid=\"1\"/>", "A bakery", "Rooks", "Loud\""] {
        assert!(copy.contains(kept), "no {kept} in {copy}");
    }

    let split = with(FOREIGN, "<white id", "<event><country/></event><white id");
    let copy = copy_entries(&split).unwrap();
    assert_eq!(entries(&copy)[0].tag("Event").unwrap(), "Club night");
}

#[test]
fn a_game_gets_its_flags_in_one_call() {
    let flags = [GameFlag::Novelty, "custom:Club".parse().unwrap()];
    for record in [chess("e4! *").remove(0), shogi("P7f!").remove(0)] {
        assert!(
            record
                .clone()
                .with_user_flags([GameFlag::NullMove])
                .is_err()
        );
        let marked = record.with_user_flags(flags.clone()).unwrap();
        let entry = entries(&store(std::slice::from_ref(&marked))).remove(0);
        assert_eq!(entry.stored_flags()[0], cif_chess::Flag::Annotated.into());
        assert_eq!(entry.stored_flags()[1..], flags);
        assert_eq!(entry.record(), Some(&marked));

        let cleared = entry.into_record().unwrap().with_user_flags([]).unwrap();
        assert_eq!(
            entries(&store(&[cleared]))[0].stored_flags(),
            [GameFlag::Annotated]
        );
    }
}

#[test]
fn flags_that_the_index_gave_can_be_cleared() {
    let copy = written(|writer| {
        let count = writer.copy_with_flags(Parts::new(FOREIGN.as_bytes()), |number, flags| {
            flags.set(GameFlag::Novelty, number == 2);
        });
        count.map(|count| assert_eq!(count, 2))
    });
    let entries = entries(&copy.unwrap());
    assert_eq!(
        entries[0].stored_flags(),
        [GameFlag::Annotated, GameFlag::Recursive]
    );
    assert_eq!(entries[1].stored_flags(), [GameFlag::Novelty]);
}

#[test]
fn a_game_out_of_a_record_still_remembers_how_it_was_stored() {
    let original = with(&store(&chess("e4 *")), "<game ", "<game tandem='true' ");
    let Some(Record::Chess(game)) = entries(&original).remove(0).into_record() else {
        panic!("expected a game of chess");
    };
    let copy = written(|writer| writer.write_chess(&game)).unwrap();
    assert_eq!(sections(&copy), sections(&original));
}

#[test]
fn a_stored_tag_does_not_keep_a_cleared_flag() {
    let tag = "<head><tags><tag name='CIFFlags'>novelty</tag></tags></head>";
    let original = with(&store(&chess("e4 *")), "<head/>", tag);
    let record = entries(&original).remove(0).into_record().unwrap();
    assert_eq!(record.all_flags().items, [GameFlag::Novelty]);
    let by_copy = written(|writer| {
        let parts = Parts::new(original.as_bytes());
        writer
            .copy_with_flags(parts, |_, flags| flags.items.clear())
            .map(drop)
    });
    for copy in [
        by_copy.unwrap(),
        store(&[record.with_user_flags([]).unwrap()]),
    ] {
        assert!(!copy.contains("novelty"), "{copy}");
    }
}

#[test]
fn the_writer_refuses_what_validation_would() {
    for (archive, reason) in [
        (REPEATED.to_owned(), "same name"),
        (
            with(MARKED, "<annotated/>", "<nullMove/>"),
            "`nullMove` is set",
        ),
        (with(MARKED, "f2f3", "f3f4"), "f3f4"),
        (with(MARKED, "<content/>", ""), "0 of `content`"),
        (
            with(FOREIGN, "<source id=\"1\"/>", ""),
            "nothing refers to the namebase source",
        ),
    ] {
        let error = copy_parts(&archive).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
    let after_index = written(|writer| {
        writer.write_part(&Part::Index(Vec::new()))?;
        writer.write(&chess("e4 *")[0])
    });
    assert_eq!(after_index.unwrap_err().kind(), ErrorKind::Rule);
}

#[test]
fn several_properties_need_a_relaxed_reader_and_writer() {
    let error = copy_parts(RELAXED).unwrap_err();
    assert!(error.message().contains("`Parts::relaxed`"), "{error}");

    let parts = Vec::from_iter(Parts::relaxed(RELAXED.as_bytes()).map(Result::unwrap));
    assert!(matches!(parts[1], Part::RelaxedStyle(_)));
    let error = written(|writer| writer.write_part(&parts[1])).unwrap_err();
    assert!(error.message().contains("`Writer::relaxed`"), "{error}");

    let mut archive = Vec::new();
    let mut writer = Writer::relaxed(&mut archive);
    parts
        .iter()
        .for_each(|part| writer.write_part(part).unwrap());
    writer.finish().unwrap();
    assert!(
        Parts::relaxed(archive.as_slice())
            .map(Result::unwrap)
            .eq(parts)
    );
    let strict_parts = Parts::new(FOREIGN.as_bytes()).map(Result::unwrap);
    assert!(
        Parts::relaxed(FOREIGN.as_bytes())
            .map(Result::unwrap)
            .eq(strict_parts)
    );
}
