"""What generated code, and generating it, add to a build."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import inputs, programs
from .measure import Command, measure, progress, race
from .programs import Crate
from .report import Table, at_most, compare, comparisons, judged
from .setup import PROJECT, Setup

RECORDS = 300
BUILD_ROUNDS = 2
MOST_OTHER_CRATES = 5


def lines(crate: Crate, is_formatted: bool) -> int:
    def text(file: Path) -> str:
        if not is_formatted:
            Command(["rustfmt", "--edition=2024", file]).output()
        return file.read_text()

    return sum(text(file).count("\n") for file in crate.generated_files())


def clean_debug_seconds(crate: Crate) -> float:
    progress(f"clean debug build: {crate.name}")
    with tempfile.TemporaryDirectory(dir=crate.setup.cache) as target:
        return measure(crate.cargo("build", target=Path(target))).seconds


def other_crates_without_generator() -> int:
    words = "cargo tree --package chess-cif --no-default-features --edges no-dev --prefix none"
    tree = Command(words.split(), cwd=PROJECT).output()
    names = {line.split()[0] for line in tree.splitlines()}
    return sum(not name.startswith(("xsdc-", "chess-cif")) for name in names)


def build(setup: Setup) -> Iterator[Table]:
    rounds = min(setup.rounds, BUILD_ROUNDS)
    table = comparisons("Build cost of the three benchmark schemas")
    ours, peer = (Crate(setup, name, inputs.SYNTHETIC) for name in ("typed", "xsd-parser"))
    our_lines, peer_lines = lines(ours, is_formatted=True), lines(peer, is_formatted=False)
    cells = f"{our_lines:,}", f"xsd-parser: {peer_lines:,}", at_most(our_lines / peer_lines, 1 / 4)
    table.add("Generated lines", *cells, "≤ 0.25")
    compiles = {each.name: each.cargo("build", "--release", again=True) for each in (ours, peer)}
    our_cost, peer_cost = race(compiles, rounds).values()
    compare(table, "Release compile", our_cost.seconds, ("xsd-parser", peer_cost.seconds), 1 / 3)
    cleans = [(clean_debug_seconds(ours), clean_debug_seconds(peer)) for _ in range(rounds)]
    our_seconds, peer_seconds = (min(each) for each in zip(*cleans, strict=True))
    compare(table, "Clean debug build", our_seconds, ("xsd-parser", peer_seconds), 0.4)
    count = other_crates_without_generator()
    cell, goal = judged(str(count), count <= MOST_OTHER_CRATES), f"≤ {MOST_OTHER_CRATES}"
    table.add("Other people's crates in `chess-cif` without `generate`", cell, "", "", goal)
    yield table


def loading(setup: Setup, table: Table) -> None:
    schema, xsdc = inputs.schema(setup, "ubl"), programs.command_line(setup.cache, "xsdc")
    # xmllint loads a schema only to validate something, so it gets a 1 kB invoice.
    tiny = setup.data_file("corpus/ubl-2.1-invoice/valid/UBL-Invoice-2.1-Example-Trivial.xml")
    commands = {
        "xsdc": Command([xsdc, "check", schema]),
        "xmllint": Command(["xmllint", "--noout", "--nonet", "--schema", schema, tiny]),
    }
    ours, theirs = race(commands, 4 * setup.rounds).values()
    compare(table, "`xsdc check` on UBL 2.1", ours.seconds, ("xmllint", theirs.seconds), 1)


def unoptimised(setup: Setup, table: Table, out: Path) -> None:
    crate = Crate(setup, "typed", ["ubl"])
    env = {**crate.schemas, "OUT_DIR": str(out), "CARGO_CFG_FEATURE": "ubl"}
    commands = {
        "script": Command([crate.build_script()], env, crate.folder),
        "check": crate.cargo("check", again=True),
    }
    script, check = race(commands, min(setup.rounds, BUILD_ROUNDS)).values()
    name = "UBL 2.1 from an unoptimised build.rs"
    compare(table, name, script.seconds, ("`cargo check` of the result", check.seconds), 1 / 4)


def scaling(setup: Setup, table: Table) -> None:
    xsdc = programs.command_line(setup.cache, "xsdc")
    shapes = [(RECORDS, 10), (10 * RECORDS, 10), (RECORDS, 1_000_000)]
    commands = {
        shape: Command([xsdc, "generate", inputs.made_schema(setup, *shape), "--out", "-"])
        for shape in shapes
    }
    base, large, bound = (cost.seconds for cost in race(commands, 2 * setup.rounds).values())
    compare(table, f"Generating {10 * RECORDS:,} record types", large, (str(RECORDS), base), 12)
    # No growth, within the noise of so short a run.
    compare(table, "Generating with maxOccurs 1,000,000", bound, ("maxOccurs 10", base), 1.1)


def generator(setup: Setup) -> Iterator[Table]:
    table = comparisons("The generator's time")
    with tempfile.TemporaryDirectory(dir=setup.cache) as out:
        loading(setup, table)
        unoptimised(setup, table, Path(out))
    scaling(setup, table)
    yield table
