#!/usr/bin/env python3
"""Asks `xsdc sample` for a document for each valid W3C schema that is known to have one."""

from __future__ import annotations

import argparse
import dataclasses
import itertools
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from batch import ROOT
from subjects import Subject, w3c_sample

# The first two samples of a schema are the smallest and the fullest.
DETAILS = (["--minimal"], ["--full"])


def sample(xsdc: Path, subject: Subject, seed: int, out: Path, root: str = "") -> str | None:
    """Writes one sample, or else gives the reason why there is none."""
    detail = DETAILS[seed] if seed < len(DETAILS) else []
    schema: list[str | Path] = ["--schema", *subject.schemas, *subject.options()]
    command = [xsdc, "sample", *schema, "--seed", str(seed), *detail]
    command += ["--root", root] if root else []
    done = subprocess.run(command, capture_output=True, check=False)
    out.write_bytes(done.stdout)
    return f"exit {done.returncode}: {done.stderr.decode()}" if done.returncode else None


def with_samples(xsdc: Path, subject: Subject, count: int, scratch: Path) -> Subject:
    """The same schema, with samples in place of its own documents."""
    folder = scratch / subject.name
    folder.mkdir(parents=True, exist_ok=True)
    documents = [folder / f"{seed}.xml" for seed in range(count)]
    # The default root takes turns with those of the real documents.
    real = {ElementTree.parse(path).getroot().tag for path, valid in subject.documents if valid}
    roots = itertools.cycle(["", *sorted(real)])
    for (seed, document), root in zip(enumerate(documents), roots):
        if problem := sample(xsdc, subject, seed, document, root):
            raise SystemExit(f"FAIL {subject.name}, seed {seed}: {problem}")
    return dataclasses.replace(subject, documents=[(document, True) for document in documents])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xsdc", type=Path)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--suite", default="w3c-xsd10.jsonl.gz", help="a pack of W3C tests")
    parser.add_argument("--groups", type=int, default=sys.maxsize, help="default: all")
    parser.add_argument("--seed", type=int, default=2, help="0 is --minimal, and 1 is --full")
    parser.add_argument("--at-least", type=float, default=99, metavar="PERCENT")
    options = parser.parse_args()

    def problem(subject: Subject) -> str | None:
        out = subject.schemas[0].with_name("xsdc-sample.xml")
        return sample(options.xsdc, subject, options.seed, out)

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        packed = options.shared / "conformance" / options.suite
        subjects = w3c_sample(packed, options.groups, 1, Path(scratch))
        subjects = [one for one in subjects if any(valid for _, valid in one.documents)]
        problems = zip(subjects, pool.map(problem, subjects))
        missed = [f"{subject.name}: {text}" for subject, text in problems if text]
    percent = 100 - 100 * len(missed) / len(subjects)
    print(*missed, f"{percent:.2f}% of {len(subjects)} schemas, {len(missed)} missed", sep="\n")
    sys.exit(percent < options.at_least)


if __name__ == "__main__":
    main()
