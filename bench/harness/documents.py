"""Speed and memory on large documents."""

import re
from collections.abc import Iterator
from pathlib import Path

from . import chart, inputs, programs
from .measure import MEGABYTE, BenchError, Command, Cost, progress, race
from .report import Table, at_least, at_most, judged
from .setup import Setup

VALIDATE, READ, WRITE = "xsdc validate", "typed read", "validating write"
XMLLINT, XERCES, XSD_PARSER, QUICK_XML = "xmllint --sax", "Xerces-C", "xsd-parser", "quick-xml"
STREAM, PUGIXML = "typed stream", "pugixml"
# A read and a write together, with the source kept.
KEEP = "keep_source"
OURS = [VALIDATE, STREAM, READ, WRITE]
PROGRAMS = [*OURS, XMLLINT, XERCES, XSD_PARSER, PUGIXML, QUICK_XML]
STREAMING_MEGABYTES = 16


def typed_programs(setup: Setup) -> dict[str, Path]:
    crates = {name: programs.crate_for(setup, "typed", name) for name in setup.workloads}
    for crate in {crate.binary: crate for crate in crates.values()}.values():
        crate.build()
    return {name: crate.binary for name, crate in crates.items()}


def validation(setup: Setup, name: str, document: Path) -> Command:
    xsdc = programs.command_line(setup.cache, "xsdc")
    return Command([xsdc, "validate", "--schema", inputs.schema(setup, name), document])


def with_schema_hint(setup: Setup, name: str) -> Path:
    """A copy that names its schema, since SAX2Count can be told in no other way."""
    document, schema = inputs.document(setup, name), inputs.schema(setup, name)

    def write(path: Path) -> None:
        text = document.read_bytes()
        root = re.search(rb"<[A-Za-z][^>]*", text)
        if root is None:
            raise BenchError(f"{document} has no root element")
        tag = re.sub(r'\s(xmlns:xsi|xsi:\w+)="[^"]*"', "", root[0].decode())
        namespace = re.search(r'xmlns="([^"]*)"', tag)
        hint = f'schemaLocation="{namespace[1]} ' if namespace else 'noNamespaceSchemaLocation="'
        tag += f' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:{hint}'
        tag += f'{schema.as_uri()}"'
        path.write_bytes(text[: root.start()] + tag.encode() + text[root.end() :])

    return setup.cached(f"{document.stem}-hinted.xml", write)


def with_defaults_filled(setup: Setup, name: str) -> Path:
    """xsd-parser refuses an empty element that takes its default, which styles has."""
    document = inputs.document(setup, name)
    if name != "styles":
        return document
    return setup.cached(
        f"{document.stem}-filled.xml",
        lambda path: path.write_bytes(document.read_bytes().replace(b"size></f", b"size>100</f")),
    )


def contestants(setup: Setup, name: str, typed: Path) -> dict[str, Command]:
    schema, document = inputs.schema(setup, name), inputs.document(setup, name)
    commands = {
        VALIDATE: validation(setup, name, document),
        XMLLINT: Command(["xmllint", "--sax", "--noout", "--nonet", "--schema", schema, document]),
        READ: Command([typed, name, "read", document]),
        WRITE: Command([typed, name, "write", document]),
        KEEP: Command([typed, name, "keep", document]),
        STREAM: Command([typed, name, "stream", document]),
        PUGIXML: Command([programs.native_peer(setup, "pugixml", "pugixml"), document]),
        XERCES: Command(["SAX2Count", "-v=always", with_schema_hint(setup, name)]),
        QUICK_XML: Command([programs.peer(programs.Crate(setup, "quick-xml")), document]),
    }
    if name in setup.typed_peer:
        peer = programs.peer(programs.crate_for(setup, "xsd-parser", name))
        commands[XSD_PARSER] = Command([peer, name, "read", with_defaults_filled(setup, name)])
    return commands


def rates_of(costs: dict[str, Cost], document: Path) -> dict[str, float]:
    """Megabytes per CPU second. A write needs a value, so the time to read one is taken off."""
    seconds = {program: cost.seconds for program, cost in costs.items()}
    seconds[WRITE] -= seconds[READ]
    if seconds[WRITE] <= 0:
        raise BenchError("the write is lost in the noise; use more --rounds or --megabytes")
    size = document.stat().st_size / MEGABYTE
    return {program: size / spent for program, spent in seconds.items()}


def by_program(title: str, figures: dict[str, dict[str, float]]) -> Table:
    table = Table(title, ["Program", *figures])
    for program in PROGRAMS:
        cells = (f"{of[program]:.0f}" if program in of else "not run" for of in figures.values())
        table.add(program, *cells)
    return table


def ratios(rates: dict[str, dict[str, float]]) -> Table:
    table = Table("Times as fast", ["Ratio", *rates, "Goal"])
    goals = [
        (VALIDATE, XMLLINT, 4),
        (STREAM, XMLLINT, 3),
        (READ, XMLLINT, 2.5),
        (READ, XSD_PARSER, 5),
        (WRITE, READ, 1),
    ]
    for ours, other, goal in goals:
        cells = (
            at_least(of[ours] / of[other], goal) if other in of else "not run"
            for of in rates.values()
        )
        table.add(f"{ours} / {other}", *cells, f"≥ {goal}")
    kept = (at_most(1 / of[KEEP] / (1 / of[READ] + 1 / of[WRITE]), 3) for of in rates.values())
    table.add(f"time with {KEEP} / without", *kept, "≤ 3")
    return table


def speed(setup: Setup) -> Iterator[Table]:
    races = {name: contestants(setup, name, typed) for name, typed in typed_programs(setup).items()}
    rates, peaks = {}, {}
    for name, commands in races.items():
        progress(f"racing on {name}")
        costs = race(commands, setup.rounds)
        rates[name] = rates_of(costs, inputs.document(setup, name))
        peaks[name] = {program: cost.megabytes for program, cost in costs.items()}
    (setup.cache / "speed.svg").write_text(chart.bars(rates, PROGRAMS, OURS))
    yield by_program(f"MB per CPU second, on {setup.megabytes} MB", rates)
    yield ratios(rates)
    yield by_program("Peak memory, MB", peaks)


def streaming(setup: Setup) -> Iterator[Table]:
    sizes = [f"Peak MB at {setup.megabytes * times} MB" for times in (1, 10)]
    table = Table(
        f"Streaming (goals: under {STREAMING_MEGABYTES} MB beside keys; at most 11 times the time)",
        ["Workload", "Program", *sizes, "Times the time"],
    )
    for name, typed in typed_programs(setup).items():
        documents = [inputs.document(setup, name), inputs.tenfold_document(setup, name)]
        progress(f"streaming {name}")
        for program, commands in {
            VALIDATE: [validation(setup, name, path) for path in documents],
            STREAM: [Command([typed, name, "stream", path]) for path in documents],
        }.items():
            small, large = race(dict(enumerate(commands)), setup.rounds).values()
            peaks = (streaming_peak(name, cost) for cost in (small, large))
            table.add(name, program, *peaks, at_most(large.seconds / small.seconds, 11))
    yield table


def streaming_peak(name: str, cost: Cost) -> str:
    if name == "payments":
        return f"{cost.megabytes:.1f} with keys"
    return judged(f"{cost.megabytes:.1f}", cost.megabytes < STREAMING_MEGABYTES)
