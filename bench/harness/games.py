"""Listing and converting chess games."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import inputs, programs
from .measure import Command, measure, progress, race
from .report import Table, compare, comparisons, judged
from .setup import Setup

MOST_MEGABYTES = 32


def games(setup: Setup) -> Iterator[Table]:
    cif, pgn = programs.command_line(setup.cache, "cif"), inputs.games(setup)
    # Debian installs it outside root's PATH.
    peer = shutil.which("pgn-extract", path=f"{os.environ['PATH']}:/usr/games") or "pgn-extract"
    progress("racing on games")
    commands = {"cif": Command([cif, "games", pgn]), "peer": Command([peer, "-s", pgn])}
    ours, theirs = race(commands, setup.rounds).values()
    table = comparisons(f"{setup.pgn_megabytes} MB of PGN")
    compare(table, "`cif games`", ours.seconds, ("`pgn-extract -s`", theirs.seconds), 1)
    yield table
    yield conversions(setup, cif, pgn)


def conversions(setup: Setup, cif: Path, pgn: Path) -> Table:
    table = Table("Converting those games", ["`cif convert`", "CPU time", "Peak MB", "Goal"])
    with tempfile.TemporaryDirectory(dir=setup.cache) as folder:
        archive, back = Path(folder, "games.cif"), Path(folder, "games.pgn")
        for name, source, result in [("PGN to CIF", pgn, archive), ("CIF to PGN", archive, back)]:
            cost = measure(Command([cif, "convert", source, result]))
            peak = judged(f"{cost.megabytes:.1f}", cost.megabytes < MOST_MEGABYTES)
            table.add(name, f"{cost.seconds:.3g} s", peak, f"< {MOST_MEGABYTES}")
    return table
