"""Builds our programs and the peers. Cargo's target folders are the cache."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from . import inputs
from .measure import Command, progress
from .setup import BENCH, PROJECT, Setup


@dataclass(frozen=True)
class Crate:
    """One of programs/, with the types for some workloads built in."""

    setup: Setup
    name: str
    workloads: Sequence[str] = ()
    # An earlier commit to take it from.
    commit: str | None = None

    @property
    def folder(self) -> Path:
        bench = self.setup.checkout(self.commit) / "bench" if self.commit else BENCH
        return bench / "programs" / self.name

    @property
    def label(self) -> str:
        return "-".join(filter(None, [self.name, self.commit]))

    @property
    def schemas(self) -> dict[str, str]:
        """Tells the build script where the schemas are."""
        return {
            f"SCHEMA_{name.upper()}": str(inputs.schema(self.setup, name))
            for name in self.workloads
        }

    def cargo(self, *words: str, target: Path | None = None, again: bool = False) -> Command:
        target = target or self.setup.cache / "target" / self.label
        return Command(
            ["cargo", *words, "--features", ",".join(self.workloads)],
            {**self.schemas, "CARGO_TARGET_DIR": str(target), "CARGO_INCREMENTAL": "0"},
            self.folder,
            self.folder / "src" / "main.rs" if again else None,
        )

    def messages(self, *words: str) -> list[dict[str, Any]]:
        """Runs Cargo, and gives what it reports about this crate itself."""
        progress(f"cargo {' '.join(words)}: {' '.join([self.label, *self.workloads])}")
        lines = self.cargo(*words, "--message-format=json-render-diagnostics").output()
        messages = map(json.loads, lines.splitlines())
        return [each for each in messages if f"#bench-{self.name}@" in each.get("package_id", "")]

    def generated_files(self) -> list[Path]:
        messages = self.messages("build", "--release")
        out = next(Path(each["out_dir"]) for each in messages if "out_dir" in each)
        return [out / f"{name}.rs" for name in self.workloads]

    def build_script(self) -> Path:
        """The unoptimised build script, as `cargo check` runs it."""
        return next(
            Path(each["filenames"][0])
            for each in self.messages("check")
            if each.get("target", {}).get("kind") == ["custom-build"]
        )

    @property
    def binary(self) -> Path:
        return self.setup.cache / "bin" / "-".join([self.label, *self.workloads])

    def build(self) -> Path:
        """Keeps a copy of the program, since other features would overwrite it."""
        messages = self.messages("build", "--release")
        self.binary.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(next(filter(None, (each.get("executable") for each in messages))), self.binary)
        return self.binary


def crate_for(setup: Setup, name: str, workload: str) -> Crate:
    return Crate(setup, name, inputs.SYNTHETIC if workload in inputs.SYNTHETIC else [workload])


def peer(crate: Crate) -> Path:
    """A peer's version or commit is pinned, so it is built once."""
    return crate.binary if crate.binary.exists() else crate.build()


def native_peer(setup: Setup, name: str, package: str) -> Path:
    """A C++ program of programs/, linked with the library that pkg-config calls `package`."""
    binary = setup.cache / "bin" / name
    if not binary.exists():
        binary.parent.mkdir(parents=True, exist_ok=True)
        flags = Command(["pkg-config", "--cflags", "--libs", package]).output().split()
        Command(["c++", "-O2", BENCH / "programs" / f"{name}.cpp", "-o", binary, *flags]).output()
    return binary


@cache
def command_line(cache_folder: Path, name: str) -> Path:
    """`xsdc` or `cif`, built as for a release."""
    progress(f"cargo build --release: {name}")
    target = cache_folder / "target" / "project"
    manifest = PROJECT / {"xsdc": "codegen", "cif": "games"}[name] / "cli" / "Cargo.toml"
    words = ["cargo", "build", "--release", "--manifest-path", str(manifest)]
    Command(words, {"CARGO_TARGET_DIR": str(target)}).output()
    return target / "release" / name
