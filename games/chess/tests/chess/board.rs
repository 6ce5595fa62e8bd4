//! The board's legal moves against cozy-chess, and FEN.

use cif_chess::{ErrorKind, Position};
use cozy_chess::Board;

fn our_perft(position: &Position, depth: u32) -> usize {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len();
    }
    let count = |mv| {
        let mut next = position.clone();
        next.play(mv).unwrap();
        our_perft(&next, depth - 1)
    };
    moves.into_iter().map(count).sum()
}

fn their_moves(board: &Board) -> Vec<cozy_chess::Move> {
    let mut moves = Vec::new();
    board.generate_moves(|batch| {
        moves.extend(batch);
        false
    });
    moves
}

fn their_perft(board: &Board, depth: u32) -> usize {
    let count = |mv| {
        let mut next = board.clone();
        next.play(mv);
        if depth == 1 {
            1
        } else {
            their_perft(&next, depth - 1)
        }
    };
    their_moves(board).into_iter().map(count).sum()
}

/// Positions from the Chess Programming Wiki's perft pages, with Shredder castling rights.
const PERFT: [&str; 8] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w HAha - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w ha - 0 1",
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w HA - 1 8",
    "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
    "2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9",
    "b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9",
];

fn compare_perft(depth: u32) {
    for fen in PERFT {
        let theirs = their_perft(&Board::from_fen(fen, true).unwrap(), depth);
        assert_eq!(our_perft(&fen.parse().unwrap(), depth), theirs, "{fen}");
    }
}

#[test]
fn perft_agrees_with_cozy_chess() {
    compare_perft(if cfg!(debug_assertions) { 3 } else { 4 });
}

#[test]
fn random_chess960_games_agree_with_cozy_chess() {
    let mut random = fastrand::Rng::with_seed(960);
    let mut castlings = 0;
    for _ in 0..120 {
        let mut theirs = Board::chess960_startpos(random.u32(..960));
        let mut ours: Position = format!("{theirs:#}").parse().unwrap();
        for _ in 0..80 {
            let moves = their_moves(&theirs);
            let legal = ours.legal_moves();
            assert_eq!(legal.len(), moves.len(), "{ours:?}");
            assert_eq!(
                ours.is_checkmate(),
                moves.is_empty() && !theirs.checkers().is_empty()
            );
            let castles =
                |mv: &&cozy_chess::Move| theirs.color_on(mv.to) == theirs.color_on(mv.from);
            let Some(&mv) = moves.iter().find(castles).or(random.choice(&moves)) else {
                break;
            };
            let our_move = ours.parse_move(&mv.to_string()).unwrap();
            assert!(legal.contains(&our_move), "{mv} in {ours:?}");
            castlings += usize::from(our_move.is_castling());
            ours.play(our_move).unwrap();
            theirs.play(mv);
            let expected: Position = format!("{theirs:#}").parse().unwrap();
            assert_eq!(ours.to_string(), expected.to_string());
        }
    }
    assert!(castlings > 40, "only {castlings} castlings were tried");
}

#[test]
fn a_rook_that_shields_its_castling_king_may_not_leave() {
    let position: Position = "4k3/8/8/8/8/8/8/rRK5 w B - 0 1".parse().unwrap();
    assert!(!position.legal_moves().iter().any(|mv| mv.is_castling()));
}

#[test]
fn fen_is_completed_and_tidied() {
    for (given, written) in [
        ("4k3/8/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        (
            "4k3/8/8/8/8/8/8/4K2R b KQkq - 3 0",
            "4k3/8/8/8/8/8/8/4K2R b K - 3 1",
        ),
        (
            "4k3/8/8/8/8/8/8/R3K1RR w GA -",
            "4k3/8/8/8/8/8/8/R3K1RR w GQ - 0 1",
        ),
        ("8/8/8/8/8/8/8/P7 w - e6 0 9", "8/8/8/8/8/8/8/P7 w - e6 0 9"),
    ] {
        assert_eq!(given.parse::<Position>().unwrap().to_string(), written);
    }
    assert_eq!(Position::default(), PERFT[0].parse().unwrap());
}

#[test]
fn a_bad_fen_names_its_fault() {
    for (fen, reason) in [
        ("8/8/8", "8 ranks"),
        ("8/8/8/8/8/8/8/7", "8 squares"),
        ("8/8/8/8/8/8/8/8K", "8 squares"),
        ("8/8/8/8/8/8/8/7X", "no piece"),
        ("8/8/8/8/8/8/8/8 x", "side to move"),
        ("8/8/8/8/8/8/8/8 w X", "castling"),
        ("8/8/8/8/8/8/8/8 w - e9", "en passant"),
        ("8/8/8/8/8/8/8/8 w - - 0 99999999999", "clocks"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 +0+0", "six fields"),
    ] {
        let error = fen.parse::<Position>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Position);
        assert!(error.message().contains(reason), "{error}");
    }
}

#[test]
fn a_move_from_another_position_is_refused() {
    let mut position = Position::default();
    let mv = position.parse_move("e4").unwrap();
    position.play(mv).unwrap();
    assert_eq!(
        position.play(mv).unwrap_err().message(),
        "move `1... e2e4`: e2 is empty"
    );
}
