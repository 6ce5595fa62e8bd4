#!/usr/bin/env python3
"""Measures xsdc and cif against their peers, and prints the results as Markdown tables.

Needs Linux, Cargo, rustfmt and these Debian packages:
g++ pkg-config libxml2-utils libxml2-dev libpugixml-dev libxerces-c-samples pgn-extract time
default-jdk-headless libsaxonhe-java
"""

import argparse
import shutil
import sys
from pathlib import Path

from harness import (
    assertions,
    build_cost,
    conversions,
    documents,
    earlier,
    games,
    inputs,
    large_schemas,
    messages,
    rules,
)
from harness.measure import BenchError
from harness.setup import PROJECT, Setup

SECTIONS = {
    "messages": messages.messages,
    "speed": documents.speed,
    "earlier": earlier.earlier,
    "streaming": documents.streaming,
    "conversions": conversions.conversions,
    "assertions": assertions.assertions,
    "rules": rules.rules,
    "build": build_cost.build,
    "large-schemas": large_schemas.large_schemas,
    "generator": build_cost.generator,
    "games": games.games,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add, names = parser.add_argument, inputs.WORKLOADS
    add("--sections", nargs="+", choices=SECTIONS, default=list(SECTIONS), help="what to measure")
    add("--workloads", nargs="+", choices=names, default=names, help="which documents")
    add(
        "--xsd-parser",
        nargs="*",
        choices=names,
        default=inputs.SYNTHETIC,
        help="where xsd-parser runs; its code for ubl and musicxml does not compile",
    )
    add("--megabytes", type=positive, default=50, help="the size of each XML document")
    add("--pgn-megabytes", type=positive, default=100, help="the size of the PGN file")
    add("--rounds", type=positive, default=5, help="how often each program runs")
    add("--seed", type=int, default=1, help="for the made-up documents")
    add("--baseline", default="76a5d43", help="the commit for earlier and large-schemas")
    add("--data", type=Path, default=PROJECT.parent / "shared", help="holds corpus/ and pgn/")
    add("--cache", type=Path, default=PROJECT / "target" / "bench", help="for inputs and builds")
    add("--chart", type=Path, help="where to put a copy of the speed chart (SVG)")
    given = parser.parse_args()
    if given.chart and "speed" not in given.sections:
        parser.error("--chart needs the section `speed`")
    return given


def main() -> int:
    given = arguments()
    setup = Setup(
        cache=given.cache.resolve(),
        data=given.data.resolve(),
        workloads=given.workloads,
        typed_peer=given.xsd_parser,
        megabytes=given.megabytes,
        pgn_megabytes=given.pgn_megabytes,
        rounds=given.rounds,
        seed=given.seed,
        baseline=given.baseline,
    )
    setup.cache.mkdir(parents=True, exist_ok=True)
    status = 0
    for name in given.sections:
        try:
            for table in SECTIONS[name](setup):
                print(table, flush=True)
            if name == "speed" and given.chart:
                shutil.copy(setup.cache / "speed.svg", given.chart)
        except (BenchError, OSError) as error:
            print(f"error: {name}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
