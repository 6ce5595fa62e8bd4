#!/usr/bin/env python3
"""Takes real documents through `xsdc convert`, and holds `xsdc json-schema` to Python's jsonschema.

Each valid document must pass its JSON Schema, and come back equal both from JSON and as tidy XML. For
JSON that is changed at random, the two verdicts must agree unless the schema has a comment there.
"""

from __future__ import annotations

import argparse
import copy
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any
from xml.parsers.expat import ExpatError

from batch import ROOT
from compare import Node, descendants, differences, parse
from jsonschema import Draft202012Validator, SchemaError, validators  # type: ignore[import-untyped]
from subjects import Subject, families, w3c_sample

XSI = "http://www.w3.org/2001/XMLSchema-instance}"
REPLACEMENTS: list[Any] = [None, True, 0, -1, 1.5, 10**12, "", "x", "?" * 300, [], ["x"], {}]
# The size in bytes above which a document takes too long to check again and again.
LARGEST_CHANGED = 30_000


class Family:
    """One schema, with both judges."""

    def __init__(self, xsdc: Path, subject: Subject) -> None:
        self.xsdc = xsdc
        self.arguments = ["--schema", *map(str, subject.schemas), *subject.options()]
        printed = self.run("json-schema")
        if printed.returncode:
            raise ValueError(printed.stderr.decode()[-400:])
        schema = json.loads(printed.stdout)
        Draft202012Validator.check_schema(schema)
        # The values on which the last check met a `$comment`.
        self.commented: list[object] = []

        def note(_validator: object, _text: str, value: object, _schema: object) -> None:
            self.commented.append(value)

        del schema["$schema"]
        self.judge = validators.extend(Draft202012Validator, {"$comment": note})(schema)

    def run(self, command: str, *words: str, given: bytes = b"") -> Any:
        line = [str(self.xsdc), command, *self.arguments, *words]
        return subprocess.run(line, input=given, capture_output=True, check=False)

    def convert(self, given: bytes, source: str, target: str) -> Any:
        return self.run("convert", "--from", source, "--to", target, "--compact", "-", given=given)


def without_hints(xml: bytes) -> Node:
    """JSON leaves out the `xsi:` attributes that say nothing about the value."""
    root = parse(xml)
    for node in [root, *descendants(root)]:
        node.attributes = {
            name: value for name, value in node.attributes.items() if not name.startswith(XSI)
        }
    return root


def round_trip(family: Family, xml: bytes) -> Iterator[str]:
    as_json, tidy = family.convert(xml, "xml", "json"), family.convert(xml, "xml", "xml")
    back = family.convert(as_json.stdout, "json", "xml")
    for step in (as_json, tidy, back):
        if step.returncode:
            yield step.stderr.decode()[-400:]
            return
    for error in family.judge.iter_errors(json.loads(as_json.stdout)):
        yield f"the JSON Schema refuses {error.json_path}: {error.message[:200]}"
    if family.convert(back.stdout, "xml", "json").stdout != as_json.stdout:
        yield "the XML from JSON gives other JSON"
    yield from differences(parse(xml), parse(tidy.stdout), frozenset())
    for difference in differences(without_hints(xml), without_hints(back.stdout), frozenset()):
        old, _, new = difference.partition(" became ")
        # An empty element has its default in JSON, and a warning tells of a string's lost prefix.
        is_expected = old.endswith(": ''") or (
            b"[json-prefix]" in as_json.stderr and old.endswith(new)
        )
        if not is_expected:
            yield f"by way of JSON, {difference}"


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each container within `value`, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def change(random: Random, document: Any) -> tuple[str, list[object]]:
    """Changes one place. Gives a description, and the values on which a comment is an excuse."""
    holders = {id(holder[key]): holder for holder, key in places(document)}
    holder, key = random.choice(list(places(document)))
    near = [holder, holders.get(id(holder))] if isinstance(holder, list) else [holder]
    kind = random.random()
    if kind < 0.25:
        del holder[key]
        return f"{key} removed", near
    if kind < 0.35 and isinstance(holder, list):
        holder.append(holder[key])
        return f"item {key} repeated", near
    if kind < 0.35:
        holder["unknown"] = 1
        return "a key added", []
    old, holder[key] = holder[key], copy.deepcopy(random.choice(REPLACEMENTS))
    is_gone = holder[key] in (None, [])
    is_loose = isinstance(holder, list) or "$nil" in holder or "$type" in holder
    excuses = [holder[key], *(near if is_gone or is_loose else [])]
    return f"{key}: {str(old)[:40]} became {str(holder[key])[:20]!r}", excuses


def compare_verdicts(family: Family, document: Any, random: Random) -> str:
    changed = copy.deepcopy(document)
    description, near = change(random, changed)
    ours = family.convert(json.dumps(changed).encode(), "json", "json")
    family.commented.clear()
    if family.judge.is_valid(changed) == (ours.returncode == 0):
        return "agreed"
    message = ours.stderr.decode()[-300:]
    # The comments on these stand on the element that states them, far from the value.
    is_about_keys = "[cvc-id" in message or "[cvc-assertion" in message
    is_commented = any(value is own for value in family.commented for own in near)
    if ours.returncode == 1 and (is_commented or is_about_keys):
        return "left to xsdc by a comment"
    return f"FAIL {description}: {message or 'only xsdc accepts it'}"


def try_subject(xsdc: Path, subject: Subject, changes: int) -> Iterator[str]:
    try:
        family, random = Family(xsdc, subject), Random(subject.name)
    except (ValueError, SchemaError) as error:
        yield f"FAIL no usable JSON Schema: {error}"
        return
    small = []
    for path in (path for path, valid in subject.documents if valid):
        try:
            problems = list(round_trip(family, path.read_bytes()))
        except ExpatError:
            yield "beyond Python's XML parser"
            continue
        yield f"FAIL {path.name}: {problems[:3]}" if problems else "came back equal"
        if changes and not problems and path.stat().st_size <= LARGEST_CHANGED:
            small.append(json.loads(family.convert(path.read_bytes(), "xml", "json").stdout))
    for _ in range(changes if small else 0):
        yield compare_verdicts(family, random.choice(small), random)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xsdc", type=Path)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--families", default="corpus", help="a folder of families, or a W3C pack")
    parser.add_argument("--groups", type=int, default=300, help="how many of a W3C pack")
    parser.add_argument("--only", action="append", default=[], help="a part of a family's name")
    parser.add_argument("--changes", type=int, default=100, help="for each family")
    options = parser.parse_args()

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        source = options.shared / options.families
        subjects = (
            families(source)
            if source.is_dir()
            else w3c_sample(source, options.groups, 1, Path(scratch))
        )
        for subject in subjects:
            if options.only and not any(part in subject.name for part in options.only):
                continue
            for outcome in try_subject(options.xsdc, subject, options.changes):
                if outcome.startswith("FAIL"):
                    print(subject.name, outcome, flush=True)
                counts["failed" if outcome.startswith("FAIL") else outcome] += 1
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    sys.exit(not counts or "failed" in counts)


if __name__ == "__main__":
    main()
