//! `cif show`

mod board;
mod html;
mod page;
mod terminal;

use std::io::{self, Read, Write};
use std::path::Path;

use chess_cif::{ReadOptions, elements};
use cif_archive::{Parts, Reader, StyleSheet};

use crate::arguments::Show;
use crate::formats::{self, cif};
use crate::input;
use crate::report::{Finding, Reporter, Status, Stop};
use crate::selection::GameNumbers;
use page::Page;

pub fn run(options: &Show, reporter: &mut Reporter) -> Result<(), Stop> {
    reporter.shows_progress = false;
    let given = (options.styles.as_deref()).map(|path| read_sheet(path, reporter));
    let given = given.transpose()?;

    let number = options.game;
    reporter.restrict_to(move |other| other == number);
    let mut source = formats::source(&options.file, &options.reading, reporter)?;
    let mut found = None;
    while source.count() < number
        && let Some(entry) = source.next(reporter)?
    {
        found = Some(entry).filter(|entry| entry.number() == number);
    }
    let unshown = |why: &str| {
        Stop::Failed(
            Status::Invalid,
            format!("game {number} is not shown: {why}"),
        )
    };
    let Some(entry) = found else {
        return Err(match GameNumbers::only(number).beyond(source.count()) {
            Some(message) if reporter.errors() == 0 => {
                Stop::usage(format_args!("{}: {message}", reporter.file()))
            }
            _ => unshown("it could not be read"),
        });
    };
    let record = entry.replayed().map_err(|why| unshown(&why))?;

    let own = source.into_archive().map(|it| styles_of(it, reporter));
    let mut sheet = own.transpose()?.unwrap_or_default();
    match given {
        Some(given) => sheet = sheet.overridden_by(given),
        None if sheet.is_empty() => sheet = StyleSheet::built_in(),
        None => {}
    }
    let page = Page::new(record, &entry.flags(), &sheet);
    for property in &page.unknown_properties {
        let message = format!("this program cannot show the style property {property}");
        reporter.warning(&Finding::about(None, message));
    }
    let written = match options.html {
        true => io::stdout().write_all(html::render(&page, record).as_bytes()),
        // This stream drops the styles when it is piped, and under NO_COLOR.
        false => anstream::stdout().write_all(terminal::render(&page).as_bytes()),
    };
    written.map_err(|error| Stop::writing("standard output", &error))
}

/// A sheet's styles may have several properties without `--relaxed`, since none is written.
fn read_sheet(path: &Path, reporter: &mut Reporter) -> Result<StyleSheet, Stop> {
    reporter.restrict_to(|_| false);
    let mut bytes = Vec::new();
    let read = input::open(path, reporter)?.read_to_end(&mut bytes);
    read.map_err(|error| Stop::reading(reporter.file(), error))?;
    let sheet = match elements::CIF.stream(bytes.as_slice(), &ReadOptions::new()) {
        Ok(_) => styles_of(Parts::relaxed(bytes.as_slice()).into(), reporter)?,
        Err(_) => {
            let text = str::from_utf8(&bytes).map_err(|_| {
                Stop::reading(reporter.file(), "a style sheet must be saved as UTF-8")
            })?;
            let sheet = StyleSheet::from_xml(text.trim_start_matches('\u{FEFF}'));
            let sheet = sheet.inspect_err(|error| reporter.error(&cif::archive_finding(error)));
            sheet
                .inspect(|sheet| warn_of_names(sheet, reporter))
                .unwrap_or_default()
        }
    };
    if reporter.errors() > 0 {
        return Err(Stop::Failed(
            Status::Invalid,
            "the style sheet is invalid".into(),
        ));
    }
    if sheet.is_empty() {
        reporter.warning(&Finding::about(None, "it defines no move style".into()));
    }
    Ok(sheet)
}

fn styles_of(archive: Reader<'_>, reporter: &mut Reporter) -> Result<StyleSheet, Stop> {
    let mut outcome = Ok(());
    let sheet = archive.into_styles(|error| outcome = cif::report(&error, reporter));
    warn_of_names(&sheet, reporter);
    outcome.map(|()| sheet)
}

fn warn_of_names(sheet: &StyleSheet, reporter: &Reporter) {
    for unknown in sheet.warnings() {
        reporter.warning(&Finding::about(None, unknown.to_string()));
    }
}
