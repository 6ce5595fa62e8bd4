#!/usr/bin/env python3
"""Scores the W3C's XPath tests that need a document, by running each as a Schematron rule.

An assertion has no document node, so the scorer beside the tests leaves these out. Its way of
turning an expected result into an expression, and of judging the answers, is used here too.
"""

import argparse
import gzip
import json
import re
import runpy
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

# An expression, its prefixes, and whether it must have no context item.
Probe = tuple[str, tuple[tuple[str, str], ...], bool]
Answer = tuple[str, str]
INVALID_RULES = 3


def rules_for(probes: list[Probe], prefixes: dict[str, str]) -> str:
    """Probe N is on line N + 2."""
    start = '<schema xmlns="http://purl.oclc.org/dsdl/schematron" queryBinding="xslt2">'
    start += "".join(f'<ns prefix="{key}" uri={quoteattr(uri)}/>' for key, uri in prefixes.items())
    reports = (f'<report id="{n}" test={quoteattr(probe[0])}/>' for n, probe in enumerate(probes))
    return "\n".join(
        [start + '<pattern><rule context="/">', *reports, "</rule></pattern></schema>"]
    )


def ask(
    xsdc: Path, probes: list[Probe], prefixes: dict[str, str], document: Path
) -> dict[Probe, Answer]:
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "rules.sch")
        rules.write_text(rules_for(probes, prefixes), encoding="utf-8")
        command = [xsdc, "validate", "--json", "--limit=errors=100000", "--rules", rules, document]
        run = subprocess.run([*map(str, command)], capture_output=True, text=True, check=False)
    if run.returncode == INVALID_RULES:
        places = re.findall(
            r"^error\S*: (.*)\n\s*--> \S*rules\.sch:(\d+)", run.stderr, re.MULTILINE
        )
        refused = {probes[int(line) - 2]: ("static", message) for message, line in places}
        if not refused:
            raise SystemExit(run.stderr)
        rest = [probe for probe in probes if probe not in refused]
        return refused | ask(xsdc, rest, prefixes, document)
    record = json.loads(run.stdout)
    answers: dict[Probe, Answer] = dict.fromkeys(probes, ("false", ""))
    answers |= {probes[int(each["id"])]: ("true", "") for each in record["findings"]}
    return answers | {probes[int(e["rule"])]: ("dynamic", e["message"]) for e in record["errors"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xsdc", type=Path)
    parser.add_argument("data", type=Path, help="the folder with the tests and their scorer")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT")
    given = parser.parse_args()
    scorer = runpy.run_path(str(given.data / "qt3_via_assert.py"))
    batches: dict[tuple[str, str], list[Any]] = defaultdict(list)
    with gzip.open(given.data / "qt3-xpath20.jsonl.gz") as lines:
        for test in map(json.loads, lines):
            if test["context"]:
                batches[test["context"], json.dumps(test["namespaces"])].append(test)
    right = total = 0
    for (document, namespaces), tests in batches.items():
        probes = [probe for test in tests for probe in scorer["probes"](test).values()]
        prefixes = scorer["PREFIXES"] | json.loads(namespaces)
        source = given.data / "sources" / document
        answers = ask(given.xsdc, list(dict.fromkeys(probes)), prefixes, source)
        for test in tests:
            verdict, detail, _ = scorer["judge"](test, answers)
            right, total = right + (verdict == "right"), total + 1
            if verdict != "right":
                print(verdict, test["id"], " ".join(test["expr"].split())[:200], detail, sep="\t")
    print(f"{right} of {total} right ({100 * right / total:.2f}%)")
    return int(100 * right < given.at_least * total)


if __name__ == "__main__":
    raise SystemExit(main())
