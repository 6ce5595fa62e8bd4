//! The command line.

use std::path::PathBuf;

use chess_cif::GameFlag;
use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand};

use crate::formats::Format;

const EXIT_STATUSES: &str = "Exit status: 0 fine, 1 a game or file is invalid, 2 usage or I/O.";

/// Validates, lists and converts CIF archives and chess and shogi games.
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
    /// Convert a file; the extensions choose the formats
    Convert(Convert),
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
    /// List only games with this flag; with several, only games that have them all
    ///
    /// These follow from the moves: annotated, handicapCastling, illegalMove, invalidMove,
    /// mirroredCastling, nullMove, recursive. An archive may also hold a user's marks, such as novelty
    #[arg(long = "flag", value_name = "FLAG", value_delimiter = ',')]
    #[arg(value_parser = flag_names(), hide_possible_values = true)]
    pub flags: Vec<String>,
    /// Add a column that names the move behind each flag
    #[arg(long)]
    pub why: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Convert {
    /// The file to read, or - for standard input
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write, or - for standard output; it appears whole or not at all
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// The output's format, if its extension does not say
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    /// Write PSN with the fewest characters that still name each move
    #[arg(long)]
    pub minimal: bool,
    #[command(flatten)]
    pub reading: Reading,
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
}

fn flag_names() -> PossibleValuesParser {
    let markers = GameFlag::MARKERS.iter().map(GameFlag::name);
    PossibleValuesParser::new(markers.chain(["custom", crate::games::UNCHECKED]))
}
