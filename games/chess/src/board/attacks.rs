//! The squares that each piece attacks, from tables built at compile time.

use super::{Color, Role, Square};

type Table = [u64; 64];

/// For each square, where up to `reach` repeats of each (file, rank) step lead.
const fn table(steps: &[(i8, i8)], reach: i8) -> Table {
    let mut table = [0; 64];
    let mut entry = 0;
    while entry < 64 * steps.len() {
        let (square, step) = (entry % 64, steps[entry / 64]);
        let mut distance = 1;
        while distance <= reach {
            let file = (square % 8) as i8 + step.0 * distance;
            let rank = (square / 8) as i8 + step.1 * distance;
            if file >= 0 && file < 8 && rank >= 0 && rank < 8 {
                table[square] |= 1 << (rank * 8 + file);
            }
            distance += 1;
        }
        entry += 1;
    }
    table
}

#[rustfmt::skip]
static KNIGHT: Table = table(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], 1);
#[rustfmt::skip]
static KING: Table = table(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], 1);
static PAWN: [Table; 2] = [table(&[(-1, 1), (1, 1)], 1), table(&[(-1, -1), (1, -1)], 1)];

static FILE: Table = table(&[(0, 1), (0, -1)], 7);
static RANK: Table = table(&[(1, 0), (-1, 0)], 7);
static RISING: Table = table(&[(1, 1), (-1, -1)], 7);
static FALLING: Table = table(&[(-1, 1), (1, -1)], 7);

/// The part of a line through `from` up to the nearest piece on either side, both included.
fn slide(lines: &Table, from: Square, occupied: u64) -> u64 {
    let line = lines[from.index()];
    let blockers = line & occupied;
    let below = blockers & (from.bit() - 1);
    let above = blockers ^ below;
    let nearest_below = 1 << (below | 1).ilog2();
    // The borrow of the subtraction runs from one blocker to the other.
    line & (above ^ above.wrapping_sub(nearest_below))
}

#[inline]
pub(super) fn attacks(color: Color, role: Role, from: Square, occupied: u64) -> u64 {
    let straight = || slide(&FILE, from, occupied) | slide(&RANK, from, occupied);
    let diagonal = || slide(&RISING, from, occupied) | slide(&FALLING, from, occupied);
    match role {
        Role::Pawn => PAWN[color as usize][from.index()],
        Role::Knight => KNIGHT[from.index()],
        Role::Bishop => diagonal(),
        Role::Rook => straight(),
        Role::Queen => diagonal() | straight(),
        Role::King => KING[from.index()],
    }
}
