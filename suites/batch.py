"""A scratch crate that holds the generated code of several schemas."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
MANIFEST = """[package]
name = "batch"
edition = "2024"

[dependencies]
xsdc-runtime = {{ path = {runtime!r}, features = ["encodings", "xsd11"] }}

[profile.dev]
debug = false
incremental = false

[workspace]
"""
TRIP = "|input, output| driver::trip((input, output), |xml, o| s{0}::read_with(xml, o), |d, out, o| s{0}::write_with(d, out, o))"


class Batch:
    def __init__(self, home: Path, target: Path) -> None:
        self.home, self.target = home, target
        shutil.rmtree(home, ignore_errors=True)
        (home / "src").mkdir(parents=True)
        (home / "Cargo.toml").write_text(MANIFEST.format(runtime=str(ROOT / "runtime")))
        shutil.copy(ROOT / "Cargo.lock", home)
        shutil.copy(HERE / "driver.rs", home / "src")
        self.modules: list[str] = []

    def next_file(self) -> Path:
        return self.home / "src" / f"s{len(self.modules)}.rs"

    def add(self, name: str) -> int:
        """Takes in the file that `next_file` named, and gives its module's number."""
        self.modules.append(name)
        return len(self.modules) - 1

    def build(self, lint: bool) -> str | None:
        """Compiles with warnings denied; gives the compiler's output if that fails."""
        numbers = range(len(self.modules))
        lines = [
            "//! Generated code under test.",
            "#![deny(warnings, missing_docs)]",
            "mod driver;",
        ]
        lines += [
            f'/// `{name}`\npub mod s{n} {{ include!("s{n}.rs"); }}'
            for n, name in enumerate(self.modules)
        ]
        trips = ",\n".join(TRIP.format(number) for number in numbers)
        lines.append(
            f"/// Runs the driver.\npub fn serve() -> std::io::Result<()> {{ driver::serve(&[{trips}]) }}"
        )
        (self.home / "src" / "lib.rs").write_text("\n".join(lines))
        (self.home / "src" / "main.rs").write_text(
            "fn main() -> std::io::Result<()> { batch::serve() }"
        )
        checks = [
            ["clippy", "--lib"],
            ["doc", "--lib", "--no-deps"],
            ["test", "--doc", "--", "--list"],
        ]
        for step in [["build"], *(checks if lint else [])]:
            environment = os.environ | {"CARGO_TARGET_DIR": str(self.target)}
            command = ["cargo", step[0], "--quiet", *step[1:]]
            done = subprocess.run(
                command, cwd=self.home, env=environment, capture_output=True, text=True, check=False
            )
            if done.returncode != 0 or ": test" in done.stdout:
                return f"cargo {step[0]}:\n{done.stdout}{done.stderr[:6000]}"
        return None

    def run(self, jobs: list[tuple[int, Path, Path]]) -> list[str]:
        """The driver's verdict for each module, input and output."""
        lines = "".join(f"{module}\t{source}\t{target}\n" for module, source, target in jobs)
        done = subprocess.run(
            [self.target / "debug" / "batch"],
            input=lines,
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
        verdicts = done.stdout.split("\n")[:-1]
        return verdicts + ["the driver crashed"] * (len(jobs) - len(verdicts))
