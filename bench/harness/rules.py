"""Schematron: the European invoice rules, against Saxon on a warm JVM."""

import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from . import programs
from .measure import BenchError, Command, one_core, progress, race
from .report import Table, at_least, at_most
from .setup import Setup

SAXON = Path("/usr/share/java/Saxon-HE.jar")
EN_16931 = "schematron/en16931-ubl/EN16931-UBL-validation"
PEPPOL = "schematron/peppol-ubl/PEPPOL-EN16931-UBL.sch"
# The lines of each invoice, and how often it is checked in one run.
INVOICES = {2: 3000, 100: 400, 1000: 40, 10_000: 5}


def invoice(setup: Setup, lines: int) -> Path:
    make = Command([sys.executable, setup.data_file("schematron/make_invoice.py"), str(lines)])
    return setup.cached(f"invoice-{lines}.xml", lambda path: path.write_text(make.output()))


def milliseconds(setup: Setup, program: Path, rules: str, lines: int) -> float:
    """Of one check. A run that only compiles the rules is taken off."""
    words, times = [program, setup.data_file(rules), invoice(setup, lines)], INVOICES[lines]
    costs = race({n: Command([*words, str(n)]) for n in (0, times)}, setup.rounds)
    return 1000 * (costs[times].seconds - costs[0].seconds) / times


def saxon(setup: Setup) -> tuple[float, list[float]]:
    """The seconds to its first verdict, and its milliseconds for each invoice once it is warm."""
    if not SAXON.exists():
        raise BenchError(f"{SAXON} is missing; install libsaxonhe-java")
    packed = setup.data_file(f"{EN_16931}.xslt.gz").read_bytes()
    sheet = setup.cached("en16931.xslt", lambda path: path.write_bytes(gzip.decompress(packed)))
    timer, classes = setup.data_file("schematron/TimeSaxon.java"), setup.cache / "classes"
    Command(["javac", "-cp", SAXON, "-d", classes, timer]).output()
    java: list[str | Path] = ["java", "-cp", f"{SAXON}:{classes}", "TimeSaxon", sheet]
    said = Command([*one_core(), *java, *(invoice(setup, lines) for lines in INVOICES)]).output()
    first = re.findall(r"first verdict after ([\d.]+) s", said)
    return float(first[0]), [float(time) for time in re.findall(r": ([\d.]+) ms", said)]


def rules(setup: Setup) -> Iterator[Table]:
    program = programs.Crate(setup, "rules").build()
    progress("timing Saxon")
    first_verdict, theirs = saxon(setup)
    progress("timing the rules")
    ours = [milliseconds(setup, program, f"{EN_16931}.sch", lines) for lines in INVOICES]
    peppol = [milliseconds(setup, program, PEPPOL, lines) for lines in INVOICES]
    heads = ["Lines", "EN 16931, ms", "Saxon, ms", "Times as fast (≥ 5)", "Peppol, ms"]
    table = Table("Schematron", heads)
    for lines, own, peer, other in zip(INVOICES, ours, theirs, peppol, strict=True):
        table.add(
            f"{lines:,}", f"{own:.2f}", f"{peer:.1f}", at_least(peer / own, 5), f"{other:.2f}"
        )
    yield table

    table = Table("Schematron at the start and at size", ["Measure", "Result", "Goal"])
    for name, times in (("EN 16931", ours), ("Peppol", peppol)):
        growth = max(times[2] / times[1], times[3] / times[2])
        table.add(f"{name} on ten times the lines, times the time", at_most(growth, 12), "≤ 12")
    xsdc, file = programs.command_line(setup.cache, "xsdc"), setup.data_file(f"{EN_16931}.sch")
    cold = race({0: Command([xsdc, "validate", "--rules", file, invoice(setup, 2)])}, setup.rounds)
    label = f"First verdict ({1000 * cold[0].seconds:.0f} ms), times as fast as Saxon's"
    table.add(label, at_least(first_verdict / cold[0].seconds, 10), "≥ 10")
    yield table
