//! Puts the mended text together from pieces of the original.

use std::ops::Range;

use super::faults::{Change, Mend};
use crate::Error;
use crate::xml::{Locator, Origins, Position, Spans};

#[derive(Default)]
pub(super) struct Mended {
    pub text: String,
    pub origins: Origins,
    pub notes: Vec<Error>,
    /// The nodes of the elements that were left out.
    pub dropped: Vec<usize>,
}

/// A range of the original, and the range that takes its place.
type Swap = (Range<usize>, Range<usize>);

/// A mend to what an entity holds is left out, so its fault stays an error.
pub(super) fn apply(spans: &Spans, mends: Vec<Mend>) -> Mended {
    let locator = Locator::new(Position::START);
    let starts: Vec<Position> = spans
        .nodes
        .iter()
        .map(|node| locator.find(spans.text, node.whole.start))
        .collect();
    let node = |position: &Position| starts.binary_search(position).ok();
    let (mut mended, mut swaps) = (Mended::default(), Vec::new());
    for Mend { change, fault } in mends {
        let (own, hint) = match change {
            Change::DropElement(element) => {
                mended.dropped.extend(node(&element));
                (
                    node(&element).map(|node| vec![(spans.nodes[node].whole.clone(), 0..0)]),
                    "taken as absent",
                )
            }
            Change::DropAttribute(element, prefix, local) => {
                let mut attributes = node(&element)
                    .into_iter()
                    .flat_map(|node| spans.attributes(node));
                let found = attributes.find(|own| spans.attribute_name(own) == (&*prefix, &*local));
                (
                    found.map(|own| vec![(own.whole.clone(), 0..0)]),
                    "taken as absent",
                )
            }
            Change::Reorder(order) => {
                let wholes = order
                    .iter()
                    .map(|child| Some(spans.nodes[node(child)?].whole.clone()));
                (
                    wholes.collect::<Option<_>>().map(reordered),
                    "the children were put in the schema's order",
                )
            }
        };
        if let Some(own) = own {
            swaps.extend(own);
            mended.notes.push(fault.with_hint(Some(hint)));
        }
    }
    swaps.sort_unstable_by_key(|(place, _)| place.start);
    mended
        .notes
        .sort_by_key(|note| (note.line(), note.column()));
    let mut pieces = Vec::new();
    collect_pieces(0..spans.text.len(), &swaps, &mut pieces);

    // The pieces are located in the order of the original, which takes one pass.
    let mut origins: Vec<(usize, Position)> = Vec::new();
    let mut offsets: Vec<usize> = pieces.iter().map(|piece| piece.start).collect();
    offsets.sort_unstable();
    origins.extend(
        offsets
            .into_iter()
            .map(|offset| (offset, locator.find(spans.text, offset))),
    );
    let mut position = Position::START;
    for piece in pieces {
        let origin = origins[origins.partition_point(|&(offset, _)| offset < piece.start)].1;
        mended.origins.0.push((position, origin));
        position = position.after(&spans.text[piece.clone()]);
        mended.text.push_str(&spans.text[piece]);
    }
    mended
}

/// The elements take one another's places, so that what stands between them stays.
fn reordered(order: Vec<Range<usize>>) -> Vec<Swap> {
    let mut places = order.clone();
    places.sort_unstable_by_key(|place| place.start);
    places
        .into_iter()
        .zip(order)
        .filter(|(place, element)| place != element)
        .collect()
}

/// Appends the pieces that `range` consists of once the swaps strictly inside it are made.
fn collect_pieces(range: Range<usize>, swaps: &[Swap], pieces: &mut Vec<Range<usize>>) {
    let (mut copied, mut next) = (range.start, range.start + 1);
    while let Some((place, other)) =
        swaps.get(swaps.partition_point(|(place, _)| place.start < next))
        && place.start < range.end
    {
        pieces.push(copied..place.start);
        if !other.is_empty() {
            collect_pieces(other.clone(), swaps, pieces);
        }
        (copied, next) = (place.end, place.end);
    }
    pieces.push(copied..range.end);
}
