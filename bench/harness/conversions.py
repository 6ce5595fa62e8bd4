"""JSON against XML, in generated code and on the command line."""

from collections.abc import Iterator

from . import inputs, programs
from .measure import Command, one_core, progress, race
from .messages import MESSAGES, microseconds
from .report import Table, at_least, at_most, judged
from .setup import Setup

# The element that each workload repeats.
RECORDS = {
    "styles": "moveStyle",
    "tracks": "track",
    "payments": "PmtInf",
    "ubl": "InvoiceLine",
    "musicxml": "measure",
}
MOST_MEGABYTES = 30


def typed(setup: Setup) -> Table:
    table = Table("Time for JSON, against XML (goal: ≤ 2)", ["Document", "Writing", "Reading"])
    documents = {name: (name, inputs.document(setup, name)) for name in setup.workloads}
    for label, (name, file) in MESSAGES.items():
        if name in setup.workloads:
            documents[label] = (name, setup.data_file(f"corpus/{file}"))
    for label, (name, document) in documents.items():
        workloads = programs.crate_for(setup, "typed", name).workloads
        program = programs.Crate(setup, "typed", [*workloads, "json"]).build()
        progress(f"timing JSON on {label}")
        spent = microseconds(
            [Command([*one_core(), program, name, "json", document])], setup.rounds
        )
        ratios = (spent[f"{way}_json"] / spent[f"{way}_xml"] for way in ("to", "from"))
        table.add(label, *(at_most(ratio, 2) for ratio in ratios))
    return table


def lines(setup: Setup) -> Table:
    table = Table(
        f"xsdc convert --each, on {setup.megabytes} MB",
        ["Workload", "Times as fast as xmllint --sax (≥ 1)", f"Peak MB (< {MOST_MEGABYTES})"],
    )
    xsdc = programs.command_line(setup.cache, "xsdc")
    for name in setup.workloads:
        progress(f"converting {name}")
        schema, document = inputs.schema(setup, name), inputs.document(setup, name)
        convert = ["convert", "--to", "json", "--each", RECORDS[name]]
        commands = {
            "xsdc": Command([xsdc, *convert, "--schema", schema, document]),
            "xmllint": Command(["xmllint", "--sax", "--noout", "--schema", schema, document]),
        }
        ours, theirs = race(commands, setup.rounds).values()
        peak = judged(f"{ours.megabytes:.1f}", ours.megabytes < MOST_MEGABYTES)
        table.add(name, at_least(theirs.seconds / ours.seconds, 1), peak)
    return table


def conversions(setup: Setup) -> Iterator[Table]:
    yield typed(setup)
    yield lines(setup)
