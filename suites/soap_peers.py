#!/usr/bin/env python3
"""Tries generated SOAP code on the messages of real services, and against spyne and zeep.

All calls go to loopback. The peer needs Python 3.11.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import compare

ROOT = Path(__file__).resolve().parent.parent
CRATE = ROOT / "suites" / "soap"
Command = list[str | Path]


def build(shared: Path, target: Path, options: list[str]) -> Path:
    """Builds the crate's program, and tests its example."""
    shutil.copy(ROOT / "Cargo.lock", CRATE)
    environment = os.environ | {"SHARED": str(shared), "CARGO_TARGET_DIR": str(target)}
    for job in (["build"], ["test", "--examples"]):
        command: Command = ["cargo", *job, "--quiet", "--manifest-path", CRATE / "Cargo.toml"]
        subprocess.run([*command, *options], env=environment, check=True)
    return target / ("release" if "--release" in options else "debug") / "xsdc-soap"


def manual_faults() -> Iterator[str]:
    """The manual's examples for HTTP libraries are compiled and run as parts of the crate."""
    files = [*CRATE.glob("src/*.rs"), *CRATE.glob("examples/*/*.rs")]
    sources = "".join(path.read_text() for path in files)
    for page in ("docs/soap.md", "docs/recipes.md"):
        manual = (ROOT / page).read_text()
        for example in re.findall(r"```rust,ignore\n(.*?)```", manual, re.DOTALL):
            if example not in sources:
                yield f"{page} has an example that is not tested:\n{example}"


def differences(record: dict[str, Any], written: dict[str, Any]) -> Iterator[str]:
    if "error" in written:
        yield written["error"]
        return
    if "request" in record:
        action = f'"{record["action"]}"' if record["soap"] == "1.1" else None
        # zeep sends an empty action under SOAP 1.2, which RFC 3902 does not allow.
        expected = (record["content_type"].removesuffix('; action=""'), action)
        if (written["content_type"], written["soap_action"]) != expected:
            yield f"expected {expected}, got {written['content_type']} {written['soap_action']}"
    for key in ("request", "response"):
        old, new = record.get(key), written.get(key)
        if old and new:
            trees = [compare.parse(xml.encode()) for xml in (old, new)]
            yield from compare.differences(trees[0], trees[1], frozenset())
        elif old or new:
            yield f"only one side has a {key}"


def message_faults(program: Path, data: Path) -> Iterator[str]:
    records = [
        record | {"name": f"{path.parent.name}/{record['binding']}/{record['operation']}"}
        for path in sorted(data.glob("*/*.jsonl"))
        if '"rpc/encoded"' not in path.with_name("calls.jsonl").read_text()
        for record in map(json.loads, path.read_text().splitlines())
    ]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    output = subprocess.check_output([program, "messages"], input=lines, text=True)
    for record, line in zip(records, output.splitlines(), strict=True):
        yield from (f"{record['name']}: {fault}" for fault in differences(record, json.loads(line)))
    print(f"{len(records)} calls and faults")


@contextmanager
def server(command: Command) -> Iterator[str]:
    """Starts a server, and gives the address that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def peer_faults(program: Path, peer: Path, python: Path, is_timed: bool) -> Iterator[str]:
    for version in ("1.1", "1.2"):
        zeep: Command = [python, peer / "client.py", "--soap", version]
        with server([python, peer / "server.py", "--soap", version]) as address:
            if subprocess.call([program, "client", version, address]):
                yield f"our client fails against spyne, in SOAP {version}"
            if is_timed:
                subprocess.check_call([program, "time", version, address])
                subprocess.check_call([*zeep, "--time", address])
        with server([program, "server", version]) as address:
            if subprocess.call([*zeep, address]):
                yield f"zeep fails against our server, in SOAP {version}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--target", type=Path, default=ROOT / "target")
    parser.add_argument("--whole", action="store_true", help="all operations, and reqwest too")
    parser.add_argument("--time", action="store_true", help="time a release build beside zeep")
    options = parser.parse_args()
    data, target = options.shared.resolve() / "soap", options.target.resolve()

    flags = ["--features=whole"] * options.whole + ["--release"] * options.time
    program = build(data.parent, target, flags)
    python = target / "soap-python" / "bin" / "python"
    if not python.exists():
        subprocess.check_call(["python3.11", "-m", "venv", python.parent.parent])
    pip: Command = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.check_call([*pip, "--requirement", data / "peer" / "requirements.txt"])
    os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1"

    faults = [*manual_faults(), *message_faults(program, data)]
    faults += peer_faults(program, data / "peer", python, options.time)
    for fault in faults:
        print(f"FAIL {fault}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
