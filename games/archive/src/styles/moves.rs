//! Which styles apply to each move of a game.

use std::convert::Infallible;

use chess_cif::VariationContent as Content;
use chess_cif::relaxed::{MoveStyle, MoveStyleId, PredefinedMoveStyle as Predefined};
use cif_chess::{Flag, Flags};

use super::StyleSheet;
use crate::lines::{self, MoveToken};
use crate::record::Record;

/// How many stretches from `startstyle` to `endstyle` apply at once. One more ends the oldest.
const MAX_OPEN_STRETCHES: usize = 32;

/// A step through a game in printed order, from [`StyleSheet::apply`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum StyledItem {
    /// A move.
    Move(StyledMove),
    /// A numeric annotation glyph: 1 for `!`.
    Nag(u16),
    /// A comment.
    Comment(String),
    /// An alternative to the line's latest move begins.
    StartVariation,
    /// The innermost variation ends.
    EndVariation,
}

/// A move, and how to show it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StyledMove {
    /// The move's number: `12.` or `12...` in chess, and the ply, as in `24.`, in shogi.
    pub number: String,
    /// The move in SAN, or in PSN's full style.
    pub text: String,
    /// The names of the styles that apply, from the most general to the most particular. The sheet
    /// need not define them.
    pub names: Vec<MoveStyleId>,
    /// The properties of those styles, merged by their priority.
    pub style: MoveStyle,
}

impl StyleSheet {
    /// The game's moves, annotations and variations in printed order, each move with its style.
    pub fn apply(&self, record: &Record) -> Vec<StyledItem> {
        let stretches = record
            .origin()
            .map(|it| stretches(&it.stored.moves.content));
        let mut styler = Styler {
            items: Vec::new(),
            stretches: stretches.unwrap_or_default().into_iter(),
            latest: None,
            outer: Vec::new(),
        };
        // The two crates name their items alike, but each has its own types.
        macro_rules! style {
            ($game:ident, $krate:ident) => {{
                use $krate::{Annotation, Item};
                let mut labels = $game.move_labels();
                for item in $game.items() {
                    match item {
                        Item::Move(ply) => styler.play(labels.next(), ply.flags()),
                        Item::Annotation(Annotation::Nag(number)) => styler.nag(number.to_owned()),
                        Item::Annotation(Annotation::Comment(text)) => {
                            styler.items.push(StyledItem::Comment(text.to_owned()));
                        }
                        Item::StartVariation => styler.start_variation(),
                        Item::EndVariation => styler.end_variation(),
                        other => unreachable!("the crate's exact version has no {other:?}"),
                    }
                }
            }};
        }
        match record {
            Record::Chess(game) => style!(game, cif_chess),
            Record::Shogi(game) => style!(game, cif_shogi),
        }
        for item in &mut styler.items {
            if let StyledItem::Move(played) = item {
                played.style = self.merged(&played.names);
            }
        }
        styler.items
    }
}

struct Styler {
    items: Vec<StyledItem>,
    stretches: std::vec::IntoIter<Vec<MoveStyleId>>,
    /// The index of the current line's latest move, and where a NAG's style goes among its names.
    latest: Option<(usize, usize)>,
    /// The same for each line that the current one branches from.
    outer: Vec<Option<(usize, usize)>>,
}

impl Styler {
    fn play(&mut self, label: Option<String>, flags: Flags) {
        let mut names = by_place(self.outer.len(), self.latest.is_none());
        self.latest = Some((self.items.len(), names.len()));
        names.extend(
            flags
                .contains(Flag::IllegalMove)
                .then_some(Predefined::IllegalMove),
        );
        names.extend(
            flags
                .contains(Flag::InvalidMove)
                .then_some(Predefined::InvalidMove),
        );
        let names = names.into_iter().map(MoveStyleId::from);

        let label = label.unwrap_or_default();
        let (number, text) = label.split_once(' ').unwrap_or_default();
        self.items.push(StyledItem::Move(StyledMove {
            number: number.to_owned(),
            text: text.to_owned(),
            names: names
                .chain(self.stretches.next().unwrap_or_default())
                .collect(),
            style: MoveStyle::new(Predefined::Basic.into()),
        }));
    }

    fn nag(&mut self, number: u16) {
        if let Some(name) = by_nag(number).map(MoveStyleId::from)
            && let Some((index, place)) = &mut self.latest
            && let StyledItem::Move(played) = &mut self.items[*index]
            && !played.names.contains(&name)
        {
            played.names.insert(*place, name);
            *place += 1;
        }
        self.items.push(StyledItem::Nag(number));
    }

    fn start_variation(&mut self) {
        self.outer.push(self.latest.take());
        self.items.push(StyledItem::StartVariation);
    }

    fn end_variation(&mut self) {
        self.latest = self.outer.pop().flatten();
        self.items.push(StyledItem::EndVariation);
    }
}

/// The styles of a move in a line that is `depth` variations deep.
fn by_place(depth: usize, starts_line: bool) -> Vec<Predefined> {
    const NUMBERED: [(Predefined, Predefined); 4] = [
        (Predefined::Variation1, Predefined::VariationStart1),
        (Predefined::Variation2, Predefined::VariationStart2),
        (Predefined::Variation3, Predefined::VariationStart3),
        (Predefined::Variation4, Predefined::VariationStart4),
    ];
    if depth == 0 {
        return vec![Predefined::Basic, Predefined::Mainline];
    }
    let (line, start) = NUMBERED.get(depth - 1).copied().unzip();
    let mut names = vec![Predefined::Basic, Predefined::Variation];
    names.extend(line);
    if starts_line {
        names.push(Predefined::VariationStart);
        names.extend(start);
    }
    names
}

fn by_nag(number: u16) -> Option<Predefined> {
    Some(match number {
        1 | 3 => Predefined::GoodMove,
        2 | 4 => Predefined::BadMove,
        5 => Predefined::InterestingMove,
        6 => Predefined::DubiousMove,
        146 => Predefined::Novelty,
        _ => return None,
    })
}

/// For each move in printed order, the names that `startstyle` has opened and nothing has closed.
/// What a variation opens or closes holds only inside it.
fn stretches(moves: &[Content]) -> Vec<Vec<MoveStyleId>> {
    let (mut open, mut outer, mut each_move) = (Vec::<MoveStyleId>::new(), Vec::new(), Vec::new());
    let Ok(()) = lines::walk::<Infallible>(moves, &mut |token| {
        match token {
            MoveToken::Word(word) if !word.starts_with('$') => each_move.push(open.clone()),
            MoveToken::StartVariation => outer.push(open.clone()),
            MoveToken::EndVariation => open = outer.pop().unwrap_or_default(),
            MoveToken::Other(Content::Startstyle(name)) => {
                open.extend(name.as_str().parse().ok());
                open.drain(..open.len().saturating_sub(MAX_OPEN_STRETCHES));
            }
            MoveToken::Other(Content::Endstyle(name)) => {
                let latest = open.iter().rposition(|it| it.as_str() == name.as_str());
                _ = latest.map(|index| open.remove(index));
            }
            _ => {}
        }
        Ok(())
    });
    each_move
}
