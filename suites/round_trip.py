#!/usr/bin/env python3
"""Generates Rust for many schemas, compiles it, and takes their documents through it.

Each crate must compile without a warning from rustc, clippy or rustdoc, and give each document the
right verdict. Each valid document must be written back so that xsdc accepts it, xmllint does if it
accepts the original, and nothing is lost or added. The suite `samples` takes its documents from
`xsdc sample`, and xmllint must accept those too. It has no say in `xsd11` and `w3c11`, which are XSD 1.1.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.parsers.expat import ExpatError

import compare
from awkward import awkward
from batch import ROOT, Batch
from samples import with_samples
from subjects import Subject, families, repaired, w3c_sample

BATCH_SIZES = {
    "awkward": 100,
    "cases": 100,
    "as-published": 100,
    "repaired": 250,
    "corpus": 1,
    "samples": 1,
    "w3c": 250,
    "xsd11": 100,
    "w3c11": 300,
}
SUITES = tuple(BATCH_SIZES)


class Run:
    def __init__(self, xsdc: Path, scratch: Path, lint: bool) -> None:
        self.xsdc, self.scratch, self.lint = xsdc, scratch, lint
        self.counts: Counter[str] = Counter()
        self.originals_pass_xmllint = False

    def fail(self, where: str, problem: str) -> None:
        self.counts["failures"] += 1
        print(f"FAIL {where}: {problem}", flush=True)

    def batch(self, subjects: list[Subject]) -> None:
        batch = Batch(self.scratch / "batch", self.scratch / "target")
        jobs = []
        for subject in subjects:
            arguments: list[str | Path] = [
                *subject.schemas,
                *subject.options(),
                "--out",
                batch.next_file(),
            ]
            done = subprocess.run(
                [self.xsdc, "generate", *arguments], capture_output=True, text=True, check=False
            )
            if done.returncode == 0:
                module = batch.add(subject.name)
                jobs += [
                    (subject, module, document, valid) for document, valid in subject.documents
                ]
            elif done.returncode == 3 and "/" in subject.name:
                self.counts["schemas that the W3C score counts as missed"] += 1
            else:
                self.fail(subject.name, done.stderr)
        self.counts["schemas"] += len(batch.modules)
        if problem := batch.build(self.lint):
            return self.fail(f"the batch of {subjects[0].name} in {batch.home}", problem)
        outputs = [batch.home / f"{number}.xml" for number in range(len(jobs))]
        verdicts = batch.run(
            [(module, document, out) for (_, module, document, _), out in zip(jobs, outputs)]
        )
        for (subject, _, document, valid), output, verdict in zip(jobs, outputs, verdicts):
            self.counts["valid documents" if valid else "invalid documents"] += 1
            for problem in self.problems(subject, document, valid, output, verdict):
                self.fail(f"{subject.name} {document}", problem[:600])

    def problems(
        self, subject: Subject, document: Path, valid: bool, output: Path, verdict: str
    ) -> Iterator[str]:
        if verdict != "valid" and not verdict.startswith("invalid"):
            yield verdict
        elif (verdict == "valid") != valid:
            # A miss of the engine itself is the scorer's business; generated code must match it.
            if "/" in subject.name and self.accepts(subject, document) != valid:
                self.counts["documents that the W3C score counts as missed"] += 1
            else:
                yield f"wrong verdict: {verdict}"
        elif valid:
            if self.originals_pass_xmllint and not xmllint_accepts(subject, document):
                yield "xmllint refuses it"
            if not self.accepts(subject, output):
                yield f"xsdc refuses {output}"
            if not subject.xsd11 and xmllint_disagrees(subject, document, output):
                yield f"xmllint refuses {output}"
            yield from self.changes(subject, document, output)

    def changes(self, subject: Subject, document: Path, output: Path) -> Iterator[str]:
        try:
            old = compare.parse(document.read_bytes())
        except (ExpatError, ValueError):
            self.counts["documents that Expat cannot read, so compared only as values"] += 1
            return
        new = compare.parse(output.read_bytes())
        if any(compare.differences(old, new, frozenset())):
            paths = subject.schemas[0].parent.rglob("*.xsd")
            schemas = [compare.parse(path.read_bytes()) for path in paths]
            unordered, listed = compare.unordered_names(schemas), compare.listed_values(schemas)
            yield from list(compare.differences(old, new, unordered, listed))[:3]

    def accepts(self, subject: Subject, document: Path) -> bool:
        schemas = [word for schema in subject.schemas for word in ("--schema", str(schema))]
        command = [
            str(self.xsdc),
            "validate",
            *schemas,
            *subject.options(),
            str(document),
        ]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


def xmllint_disagrees(subject: Subject, document: Path, output: Path) -> bool:
    return not xmllint_accepts(subject, output) and xmllint_accepts(subject, document)


def xmllint_accepts(subject: Subject, document: Path) -> bool:
    environment = os.environ | {"XML_CATALOG_FILES": str(subject.catalog or "")}
    command = [
        "xmllint",
        "--nonet",
        "--noout",
        "--noent",
        "--schema",
        str(subject.schemas[0]),
        str(document),
    ]
    return (
        subprocess.run(command, env=environment, capture_output=True, check=False).returncode == 0
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; default: all"
    )
    parser.add_argument("--xsdc", type=Path, help="default: build it")
    parser.add_argument(
        "--shared", type=Path, default=ROOT.parent / "shared", help="default: ../shared"
    )
    parser.add_argument("--scratch", type=Path, default=ROOT / "target" / "round-trip")
    parser.add_argument("--groups", type=int, default=1100, help="the size of the W3C sample")
    parser.add_argument("--samples", type=int, default=100, help="how many for each family")
    parser.add_argument("--repaired", type=int, default=500, help="how many random faulty schemas")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--only", action="append", help="only subjects whose name holds this; may repeat"
    )
    parser.add_argument("--no-lint", action="store_true", help="leave out clippy and rustdoc")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")
    scratch, shared = options.scratch.resolve(), options.shared.resolve()
    if not options.xsdc:
        subprocess.run(
            ["cargo", "install", "--locked", "--path", ROOT / "codegen" / "cli", "--root", scratch],
            check=True,
        )
    run = Run((options.xsdc or scratch / "bin" / "xsdc").resolve(), scratch, not options.no_lint)
    packs = {"w3c": "w3c-xsd10.jsonl.gz", "w3c11": "w3c-xsd11.jsonl.gz"}
    for suite in options.suites or SUITES:
        if suite in packs:
            packed = shared / "conformance" / packs[suite]
            subjects = w3c_sample(packed, options.groups, options.seed, scratch / suite)
        elif suite == "awkward":
            subjects = awkward(scratch / suite)
        elif suite == "repaired":
            subjects = repaired(run.xsdc, options.repaired, options.seed, scratch / suite)
        else:
            subjects = families(shared / ("corpus" if suite == "samples" else suite))
        subjects = [
            subject
            for subject in subjects
            if any(part in subject.name for part in options.only or [""])
        ]
        run.originals_pass_xmllint = suite == "samples"
        if suite == "samples":
            count, folder = options.samples, scratch / suite
            subjects = [with_samples(run.xsdc, subject, count, folder) for subject in subjects]
        for start in range(0, len(subjects), BATCH_SIZES[suite]):
            run.batch(subjects[start : start + BATCH_SIZES[suite]])
    print(", ".join(f"{count} {what}" for what, count in sorted(run.counts.items())))
    sys.exit(bool(run.counts["failures"]) or not run.counts["schemas"])


if __name__ == "__main__":
    main()
