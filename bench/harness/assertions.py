"""The assertions of XSD 1.1, on the Portuguese tax file and on KML 2.3."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from . import programs
from .measure import MEGABYTE, Command, progress, race
from .report import Table, at_least, at_most, judged
from .setup import Setup

TAX_SCHEMA = "xsd11/saft-pt-1.04/schema/SAFTPT_1_04_01.xsd"
KML = "xsd11/kml-2.3"
PEER_MEGABYTES = 2
PEER = "import sys, xmlschema; xmlschema.XMLSchema11(sys.argv[1]).validate(sys.argv[2])"
MOST_MEGABYTES = 32


def enlarged(setup: Setup, sample: str, element: str, key: bytes, megabytes: int) -> Path:
    """Repeats a run of elements. `key` matches up to a number that must stay unique."""

    def write(path: Path) -> None:
        run_of = rf"(<{element}[ >].*</{element}>\s*)".encode()
        head, run, tail = re.split(run_of, setup.data_file(sample).read_bytes(), flags=re.DOTALL)
        copies = range(1, max(1, round(megabytes * MEGABYTE / len(run))) + 1)
        runs = (re.sub(key, b"\\g<0>%d000" % copy, run) for copy in copies)
        path.write_bytes(b"".join([head, *runs, tail]))

    return setup.cached(f"{element}-{megabytes}.xml", write)


def tax_file(setup: Setup, megabytes: int) -> Path:
    sample = "xsd11/saft-pt-1.04/valid/demo.xml"
    return enlarged(setup, sample, "Invoice", rb"<InvoiceNo>[^/<]*/", megabytes)


def without_assertions(setup: Setup) -> Path:
    text = setup.data_file(TAX_SCHEMA).read_bytes()
    stripped = re.sub(rb'<xs:assert\s+test="[^"]*"\s*/>', b"", text)
    return setup.cached("tax-without-assertions.xsd", lambda path: path.write_bytes(stripped))


def python_with_xmlschema(setup: Setup) -> Path:
    folder = setup.cache / "xmlschema"
    if not folder.exists():
        Command([sys.executable, "-m", "venv", folder]).output()
        Command([folder / "bin" / "pip", "install", "xmlschema==4.3.2"]).output()
    return folder / "bin" / "python"


def assertions(setup: Setup) -> Iterator[Table]:
    def validate(schema: Path, *rest: str | Path) -> Command:
        xsdc = programs.command_line(setup.cache, "xsdc")
        return Command([xsdc, "validate", "--xsd-version", "1.1", "--schema", schema, *rest])

    table = Table("Assertions", ["Measure", "Result", "Goal"])
    progress("racing on the tax file")
    schema, large = setup.data_file(TAX_SCHEMA), tax_file(setup, setup.megabytes)
    commands = [validate(each, large) for each in (schema, without_assertions(setup))]
    ours, plain = race(dict(enumerate(commands)), setup.rounds).values()
    small = tax_file(setup, PEER_MEGABYTES)
    peer = race({0: Command([python_with_xmlschema(setup), "-c", PEER, schema, small])}, 1)[0]
    rate, peer_rate = large.stat().st_size / ours.seconds, small.stat().st_size / peer.seconds
    table.add("Tax file, MB per CPU second", f"{rate / MEGABYTE:.0f}", "")
    table.add("Times as fast as xmlschema", at_least(rate / peer_rate, 20), "≥ 20")
    table.add("Times as fast as without", at_least(plain.seconds / ours.seconds, 0.5), "≥ 0.5")
    peak = judged(f"{ours.megabytes:.1f}", ours.megabytes < MOST_MEGABYTES)
    table.add("Peak MB, keys included", peak, f"< {MOST_MEGABYTES}")

    progress("racing on KML")
    schema = setup.data_file(f"{KML}/schema/ogckml23_xsd11.xsd")
    catalog = setup.data_file(f"{KML}/catalog.xml")
    track = setup.data_file(f"{KML}/valid/track.xml").read_bytes()
    grouped = re.sub(rb"(?s)<Placemark.*</Placemark>", rb"<Document>\g<0></Document>", track)
    sample = str(setup.cached("kml-document.xml", lambda path: path.write_bytes(grouped)))
    sizes = [max(1, setup.megabytes // 10) * times for times in (1, 10)]
    documents = [enlarged(setup, sample, "Placemark", b'id="PM', size) for size in sizes]
    commands = [validate(schema, "--catalog", catalog, each) for each in documents]
    one, ten = race(dict(enumerate(commands)), setup.rounds).values()
    growth = at_most(ten.seconds / one.seconds, 11)
    table.add("KML at ten times the size, times the time", growth, "≤ 11")
    yield table
