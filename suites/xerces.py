#!/usr/bin/env python3
"""Compares `xsdc --repair` with the JDK's Xerces on random, slightly invalid schemas.

Each schema and document that Xerces accepts without full checking must be accepted, apart from the
departures that the manual lists. A plain matcher says what a content model allows, so that a
repair is seen neither to narrow nor to widen a schema.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

from slightly_invalid import Document, write_case

DOCUMENTS = 12
FAILURE = "FAIL"


def xerces(cases: list[tuple[Path, list[Document]]]) -> list[list[bool]]:
    lines = [
        "\t".join([str(schema), *(str(one.path) for one in documents)])
        for schema, documents in cases
    ]
    command = ["java", str(Path(__file__).with_name("Xerces.java"))]
    done = subprocess.run(
        command, input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True
    )
    return [[verdict == "1" for verdict in line] for line in done.stdout.split()]


def judge_document(document: Document, ours: bool, theirs: bool, repairs: set[str]) -> str:
    if ours and not document.is_allowed:
        return f"{FAILURE}: accepted, though the schema does not allow it"
    if ours:
        return "documents that both accept" if theirs else "documents that only xsdc accepts"
    if not document.is_allowed:
        return (
            "departure: Xerces accepts what the model does not allow"
            if theirs
            else "documents that both refuse"
        )
    if not theirs and (document.depends_on_types or "competing-wildcard" in repairs):
        return "documents that both refuse"
    if "competing-wildcard" in repairs:
        return "departure: an element wins over a wildcard"
    if document.depends_on_types and {"ambiguous-element", "two-types"} <= repairs:
        return "departure: another of two particles gives the type"
    return f"{FAILURE}: refused, though the schema allows it"


def judge(
    xsdc: Path, schema: Path, documents: list[Document], theirs: list[bool]
) -> list[tuple[Path, str]]:
    is_valid, is_loaded, *verdicts = theirs
    if not is_loaded:
        return [(schema, "schemas that Xerces refuses")]
    command: list[str | Path] = [xsdc, "validate", "--repair", "--jobs", "1", "--schema", schema]
    done = subprocess.run(
        [*command, *(one.path for one in documents)], capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1):
        is_listed = done.stderr.count("error[") == done.stderr.count("would refuse children") > 0
        return [
            (
                schema,
                "departure: a repair would lose documents"
                if is_listed
                else f"{FAILURE}: {done.stderr}",
            )
        ]
    repairs = set(re.findall(r"^warning\[(.*?)\]", done.stderr, re.MULTILINE))
    outcomes = [
        (
            schema,
            "schemas that both take, with repairs"
            if repairs
            else "schemas that both take as they are",
        )
    ]
    if is_valid and repairs - {"needless-escape"}:
        outcomes.append((schema, "of those, schemas that pass the full checking of Xerces"))
    for document, verdict in zip(documents, verdicts, strict=True):
        ours = f"{document.path}: valid" in done.stdout
        outcomes.append((document.path, judge_document(document, ours, verdict, repairs)))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xsdc", type=Path, required=True)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--schemas", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", help="list the files with an outcome that holds this")
    options = parser.parse_args()
    random = Random(options.seed)
    cases = [
        write_case(random, options.scratch / str(number), DOCUMENTS)
        for number in range(options.schemas)
    ]
    counts: Counter[str] = Counter()
    for (schema, documents), theirs in zip(cases, xerces(cases), strict=True):
        for path, outcome in judge(options.xsdc, schema, documents, theirs):
            is_failure = outcome.startswith(FAILURE)
            counts["failures" if is_failure else outcome] += 1
            if is_failure or (options.show and options.show in outcome):
                print(f"{path}: {outcome}")
    print("\n".join(f"{count:7} {outcome}" for outcome, count in sorted(counts.items())))
    sys.exit(bool(counts["failures"]) or not counts["documents that both accept"])


if __name__ == "__main__":
    main()
