//! Between PGN's clock commands, such as `[%clk 0:01:00]`, and the tables of the main line.
//!
//! A table holds a move's first command of its kind. The comment is kept as well unless the tables
//! give it back exactly, and on reading a command in a comment wins over the table.

use std::str::Split;

use chess_cif::{MoveInfo, MoveInfoTable};
use cif_chess::Annotation;

/// How each command starts, and the `content` of its table.
const KINDS: [(&str, &str); 4] = [
    ("[%clk ", "clock"),
    ("[%ct ", "clocktime"),
    ("[%egt ", "elapsedgametime"),
    ("[%emt ", "elapsedmovetime"),
];

/// A move's value of each kind.
pub(super) type Readings<'a> = [Option<&'a str>; KINDS.len()];

fn is_time(value: &str) -> bool {
    !value.is_empty() && (value.bytes()).all(|byte| matches!(byte, b'0'..=b'9' | b':' | b'.'))
}

/// Adds the commands in `comment` that are the first of their kind.
pub(super) fn gather<'a>(readings: &mut Readings<'a>, comment: &'a str) {
    if !comment.contains('%') {
        return;
    }
    for (reading, (start, _)) in readings.iter_mut().zip(KINDS) {
        let value = || Some(comment.split_once(start)?.1.split_once(']')?.0);
        *reading = reading.or_else(|| value().filter(|value| is_time(value)));
    }
}

fn readings_in(annotations: &[Annotation]) -> Readings<'_> {
    let mut readings = Readings::default();
    for annotation in annotations {
        if let Annotation::Comment(text) = annotation {
            gather(&mut readings, text);
        }
    }
    readings
}

/// The comment that adds what the tables hold and a move's comments do not.
pub(super) fn missing_comment(stored: &Readings<'_>, present: &Readings<'_>) -> Option<String> {
    let missing = (0..KINDS.len()).filter(|&kind| present[kind].is_none());
    let command = |kind: usize| Some(format!("{}{}]", KINDS[kind].0, stored[kind]?));
    let commands: Vec<String> = missing.filter_map(command).collect();
    (!commands.is_empty()).then(|| commands.join(" "))
}

/// The tables while they are written.
#[derive(Default)]
pub(super) struct TableWriter {
    lists: [String; KINDS.len()],
}

impl TableWriter {
    /// Takes the next move's annotations, and says whether the tables give the last one back.
    pub fn add(&mut self, annotations: &[Annotation]) -> bool {
        let readings = readings_in(annotations);
        for (list, reading) in self.lists.iter_mut().zip(readings) {
            list.extend([reading.unwrap_or_default(), ","]);
        }
        let Some((Annotation::Comment(last), others)) = annotations.split_last() else {
            return false;
        };
        missing_comment(&readings, &readings_in(others)).as_ref() == Some(last)
    }

    pub fn finish(self) -> Option<MoveInfo> {
        let lists = self.lists.iter().map(|list| list.trim_end_matches(','));
        let filled = lists.zip(KINDS).filter(|(list, _)| !list.is_empty());
        let tables = filled.map(|(list, (_, name))| MoveInfoTable::new(list).with_content(name));
        Some(MoveInfo::new().with_table(tables)).filter(|info| !info.table.is_empty())
    }
}

/// The first table of each kind that holds nothing but times.
fn clock_tables(info: Option<&MoveInfo>) -> [Option<&MoveInfoTable>; KINDS.len()] {
    KINDS.map(|(_, name)| {
        info?.table.iter().find(|table| {
            let mut items = table.value.split(',').map(str::trim);
            table.content.as_deref() == Some(name) && items.all(|it| it.is_empty() || is_time(it))
        })
    })
}

/// What a [`TableReader`] reads of the tables.
pub(super) fn interpreted(info: &MoveInfo) -> MoveInfo {
    let tables = clock_tables(Some(info)).into_iter().zip(KINDS);
    let bare = |(table, (_, name)): (Option<&MoveInfoTable>, (&str, &str))| {
        Some(MoveInfoTable::new(table?.value.as_str()).with_content(name))
    };
    MoveInfo::new().with_table(tables.filter_map(bare))
}

/// The tables while they are read.
pub(super) struct TableReader<'a> {
    items: [Option<Split<'a, char>>; KINDS.len()],
}

impl<'a> TableReader<'a> {
    pub fn new(info: Option<&'a MoveInfo>) -> Self {
        let items = clock_tables(info).map(|table| Some(table?.value.split(',')));
        Self { items }
    }

    pub fn next_move(&mut self) -> Readings<'a> {
        let next = |items: &mut Option<Split<'a, char>>| {
            Some(items.as_mut()?.next()?.trim()).filter(|item| !item.is_empty())
        };
        self.items.each_mut().map(next)
    }
}
