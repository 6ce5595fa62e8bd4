//! The command line.

use std::path::PathBuf;

use chess_cif::GameFlag;
use clap::{Args, Parser, Subcommand};

use crate::format::Format;
use crate::selection::{FlagPattern, GameNumbers, parse_flag};

const EXIT_STATUSES: &str = "Exit status: 0 fine, 1 a game or file is invalid, 2 usage or I/O.";

/// Validates, lists, converts, marks and shows CIF archives and chess and shogi games.
#[derive(Parser)]
#[command(name = "cif", version, after_help = EXIT_STATUSES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Show errors only: no warnings and no progress
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Read files to their end and report every fault
    Validate(Validate),
    /// List each game's number, plies, final position and flags, tab-separated
    Games(Games),
    /// Convert, merge or select games; the extensions choose the formats
    #[command(override_usage = "cif convert [OPTIONS] <IN>... <OUT>")]
    Convert(Convert),
    /// Set or clear a user's flags on a game, and change nothing else in the file
    Mark(Mark),
    /// Print a game with its move styles, for a terminal or as a web page
    Show(Show),
}

#[derive(Args)]
pub struct Validate {
    /// The files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Games {
    /// The file, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub filter: Filter,
    /// Add a column that names the move behind each flag
    #[arg(long)]
    pub why: bool,
    /// Add a column for each of these tags [default on a terminal: the players, Date and Result]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub tags: Vec<String>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Convert {
    /// The files to read, then the file to write; - is standard input or output
    ///
    /// The output appears whole or not at all
    #[arg(required = true, value_name = "IN... OUT")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub filter: Filter,
    /// Keep only the games with these numbers, such as 1-10,15, counted through all the inputs
    #[arg(long, value_name = "NUMBERS")]
    pub games: Option<GameNumbers>,
    /// The output's format, if its extension does not say
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    /// Replace the output if it exists and holds anything
    #[arg(long)]
    pub force: bool,
    /// Write PSN with the fewest characters that still name each move
    #[arg(long)]
    pub minimal: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Mark {
    /// The file to change
    pub file: PathBuf,
    /// The game's number, or several such as 1-10,15
    #[arg(long, value_name = "N")]
    pub game: GameNumbers,
    /// Set this flag, such as novelty or custom:Club
    #[arg(long, value_name = "FLAG", value_delimiter = ',', value_parser = parse_flag)]
    #[arg(required_unless_present = "unset")]
    pub set: Vec<GameFlag>,
    /// Clear this flag, before any is set; `custom` clears every custom flag
    #[arg(long, value_name = "FLAG", value_delimiter = ',')]
    pub unset: Vec<FlagPattern>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Show {
    /// The file, or - for standard input
    pub file: PathBuf,
    /// The game's number
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub game: u64,
    /// A style sheet: an archive, or a <data> element that holds <movestyle> elements
    #[arg(long, value_name = "FILE")]
    pub styles: Option<PathBuf>,
    /// Print one self-contained web page, with the final position as a board
    #[arg(long)]
    pub html: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Filter {
    /// Keep only games with this flag; with several, only games that have them all
    ///
    /// These follow from the moves: annotated, handicapCastling, illegalMove, invalidMove,
    /// mirroredCastling, nullMove, recursive. The others are set by users, such as novelty, custom
    /// (with any text) or custom:Club
    #[arg(long = "flag", value_name = "FLAG", value_delimiter = ',')]
    pub flags: Vec<FlagPattern>,
}

#[derive(Args)]
pub struct Reading {
    /// The input's format, if its extension does not say
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<Format>,
    /// The input's encoding, such as utf-8, latin1, shift_jis or windows-1251 [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// Refuse a game that is larger than this
    #[arg(long, value_name = "BYTES")]
    pub max_game_bytes: Option<usize>,
    /// Read o-o and o-o-o in PGN as castling
    #[arg(long)]
    pub small_castling: bool,
    /// Let a move style in an archive have several properties, which the published schema does not
    #[arg(long)]
    pub relaxed: bool,
}
