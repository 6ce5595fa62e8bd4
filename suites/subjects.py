"""The schemas and documents that generated code is tried on."""

from __future__ import annotations

import base64
import gzip
import itertools
import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from slightly_invalid import write_case


@dataclass(frozen=True)
class Subject:
    """One schema, and documents with the verdict each should get."""

    name: str
    schemas: list[Path]
    catalog: Path | None
    documents: list[tuple[Path, bool]]
    repair: bool = False
    xsd11: bool = False
    may_lack_files: bool = False

    def options(self) -> list[str]:
        """What every command needs in order to read the schema."""
        catalog = ["--catalog", str(self.catalog)] if self.catalog else []
        version = ["--xsd-version", "1.1"] if self.xsd11 else []
        missing = ["--acknowledge", "missing-file"] if self.may_lack_files else []
        return catalog + version + missing + (["--repair"] if self.repair else [])


def families(folder: Path) -> list[Subject]:
    """Every folder with a `case.json`."""
    subjects = []
    for description in sorted(folder.glob("*/case.json")):
        home, case = description.parent, json.loads(description.read_text())
        documents = [
            (home / path, kind == "valid") for kind in ("valid", "invalid") for path in case[kind]
        ]
        catalog = home / case["catalog"] if "catalog" in case else None
        schemas = [home / case["schema"]]
        repair, xsd11 = case.get("repair", False), case.get("xsd11", False)
        subjects.append(Subject(home.name, schemas, catalog, documents, repair, xsd11))
    if not subjects:
        raise SystemExit(f"{folder} holds no case.json")
    return subjects


def repaired(xsdc: Path, count: int, seed: int, scratch: Path) -> list[Subject]:
    """Random schemas that need a repair. Generated code must give the verdicts of the engine."""
    random = Random(seed)
    subjects: list[Subject] = []
    while len(subjects) < count:
        home = scratch / str(len(subjects))
        schema, documents = write_case(random, home, 8)
        paths = [document.path for document in documents]
        command: list[str | Path] = [xsdc, "validate", "--repair", "-j1", "--schema", schema]
        done = subprocess.run([*command, *paths], capture_output=True, text=True, check=False)
        if done.returncode != 3 and "warning[" in done.stderr:
            verdicts = [(path, f"{path}: valid" in done.stdout) for path in paths]
            subjects.append(Subject(f"repaired-{home.name}", [schema], None, verdicts, True))
    return subjects


def w3c_sample(suite: Path, count: int, seed: int, scratch: Path) -> list[Subject]:
    """Valid groups, taken from each set in turn; within a set, those with a valid document first."""
    sets: dict[str, list[dict[str, Any]]] = defaultdict(list)
    with gzip.open(suite) as lines:
        for group in map(json.loads, lines):
            if group["schema_valid"]:
                sets[group["set"]].append(group)
    random = Random(seed)
    for groups in sets.values():
        random.shuffle(groups)
        groups.sort(key=lambda group: not any(instance["valid"] for instance in group["instances"]))
    in_turn = itertools.chain.from_iterable(itertools.zip_longest(*sets.values()))
    chosen = itertools.islice(filter(None, in_turn), count)
    xsd11 = "xsd11" in suite.name
    return [unpack(group, scratch / str(number), xsd11) for number, group in enumerate(chosen)]


def unpack(group: dict[str, Any], home: Path, xsd11: bool) -> Subject:
    for path, content in group["files"].items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else base64.b64decode(content["base64"])
        (home / path).write_bytes(data)
    documents = [(home / instance["path"], instance["valid"]) for instance in group["instances"]]
    return Subject(
        f"{group['set']}/{group['group']}",
        [home / path for path in group["schemas"]],
        None,
        documents,
        xsd11=xsd11,
        may_lack_files=True,
    )
