"""The documents, schemas and games that are measured."""

import re
from pathlib import Path

from . import synthetic
from .measure import MEGABYTE, BenchError
from .setup import Setup

SYNTHETIC = list(synthetic.RECIPES)
# Each one's schema and sample, below corpus/.
REAL = {
    "ubl": (
        "ubl-2.1-invoice/schema/maindoc/UBL-Invoice-2.1.xsd",
        "ubl-2.1-invoice/valid/UBL-Invoice-2.1-Example.xml",
    ),
    "musicxml": ("musicxml/schema/schema.xsd", "musicxml/valid/brahms-wie-melodien.xml"),
}
WORKLOADS = [*SYNTHETIC, *REAL]
# The schemas that have only small messages.
MESSAGE_SCHEMAS = {
    "saml": "saml-2.0/schema/saml-schema-protocol-2.0.xsd",
    "camt": "iso20022-camt053/schema/camt.053.001.02.xsd",
}
# The runs of records that may be repeated.
RUNS = {
    "styles": rb"<moveStyle .*</moveStyle>\s*|<gameFlags>.*</gameFlags>\s*",
    "tracks": rb"<track>.*</track>\s*",
    "payments": rb"<PmtInf>.*</PmtInf>\s*",
    "ubl": rb"<cac:InvoiceLine>.*</cac:InvoiceLine>\s*",
    "musicxml": rb"<measure .*?(?=</part>)",
}
# Collections in which every game is sound.
GAMES = ("famous_games", "scarborough_2001", "GM_games", "bali02")


def schema(setup: Setup, name: str) -> Path:
    if name in MESSAGE_SCHEMAS:
        return setup.data_file(f"corpus/{MESSAGE_SCHEMAS[name]}")
    if name in REAL:
        return setup.data_file(f"corpus/{REAL[name][0]}")
    return synthetic.SCHEMA_DIR / f"{name}.xsd"


def enlarge(name: str, sample: bytes, size: int, path: Path) -> None:
    """Repeats the sample's records until the document is as near to `size` as it can be."""
    parts = re.split(b"(" + RUNS[name] + b")", sample, flags=re.DOTALL)
    if len(parts) == 1:
        raise BenchError(f"the sample for {name} has no records to repeat")
    copies = max(1, round(size / sum(map(len, parts[1::2]))))
    with path.open("wb") as out:
        for between, run in zip(parts[::2], parts[1::2], strict=False):
            out.write(between)
            # The keys of payments must stay unique.
            out.writelines(run.replace(b"BATCH-", b"B%04d-" % copy) for copy in range(copies))
        out.write(parts[-1])


def document(setup: Setup, name: str) -> Path:
    size = setup.megabytes * MEGABYTE

    def write(path: Path) -> None:
        if name in REAL:
            sample = setup.data_file(f"corpus/{REAL[name][1]}").read_bytes()
            # Xerces-C would fetch the DTD that this names.
            enlarge(name, re.sub(rb"<!DOCTYPE[^>]*>", b"", sample), size, path)
        else:
            synthetic.write(path, name, size, setup.seed)

    return setup.cached(f"{name}-{setup.megabytes}-{setup.seed}.xml", write)


def tenfold_document(setup: Setup, name: str) -> Path:
    small = document(setup, name)
    return setup.cached(
        f"{small.stem}-tenfold.xml",
        lambda path: enlarge(name, small.read_bytes(), 10 * small.stat().st_size, path),
    )


def games(setup: Setup) -> Path:
    def write(path: Path) -> None:
        files = (setup.data_file(f"pgn/real/chess_db/{name}.pgn") for name in GAMES)
        once = b"".join(file.read_bytes() + b"\n\n" for file in files)
        path.write_bytes(once * max(1, round(setup.pgn_megabytes * MEGABYTE / len(once))))

    return setup.cached(f"games-{setup.pgn_megabytes}.pgn", write)


def record_type(number: int, bound: int) -> str:
    """A global element and its types. Records refer to one another as a binary tree."""
    parent = f'<xs:element ref="record{(number - 1) // 2}" minOccurs="0"/>' if number else ""
    return f"""
  <xs:element name="record{number}" type="Record{number}"/>
  <xs:complexType name="Record{number}">
    <xs:sequence>
      <xs:element name="code" type="Code{number}" maxOccurs="{bound}"/>
      <xs:choice minOccurs="0" maxOccurs="{bound}">
        <xs:element name="amount{number}" type="xs:decimal"/>
        <xs:element name="day{number}" type="xs:date"/>
      </xs:choice>
      {parent}
    </xs:sequence>
    <xs:attribute name="label" type="xs:string"/>
  </xs:complexType>
  <xs:simpleType name="Code{number}">
    <xs:restriction base="xs:token"><xs:pattern value="C{number}-[A-Z]{{2,8}}"/></xs:restriction>
  </xs:simpleType>"""


def made_schema(setup: Setup, records: int, bound: int) -> Path:
    body = "".join(record_type(number, bound) for number in range(records))
    text = f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{body}\n</xs:schema>\n'
    return setup.cached(f"records-{records}-{bound}.xsd", lambda path: path.write_text(text))
