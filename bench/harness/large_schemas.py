"""What `cargo check` costs for very large schemas, against an earlier commit."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from . import inputs
from .measure import Command, Cost, measure, progress
from .report import Table, at_most
from .setup import PROJECT, Setup

GOAL = 0.9
MANIFEST = """[package]
name = "large"
edition = "2024"

[dependencies]
xsdc-runtime.path = {runtime!r}

[workspace]
"""


def check_cost(setup: Setup, project: Path, schema: Path) -> Cost:
    """Generates the code with the project's `xsdc`, and checks it against the project's runtime."""
    progress(f"cargo check: {schema.name} with {project}")
    crate = setup.cache / "large" / project.name
    env = {"CARGO_TARGET_DIR": str(crate / "target"), "CARGO_INCREMENTAL": "0"}
    (crate / "src").mkdir(parents=True, exist_ok=True)
    (crate / "Cargo.toml").write_text(MANIFEST.format(runtime=str(project / "runtime")))
    (crate / "src" / "lib.rs").write_text("pub mod model;\n")
    shutil.copy(project / "Cargo.lock", crate)
    generate: list[str | Path] = ["generate", schema, "--out", crate / "src" / "model.rs"]
    Command(["cargo", "run", "--package", "xsdc", "--", *generate], env, project).output()
    Command(["cargo", "check", "--package", "xsdc-runtime"], env, crate).output()
    return measure(Command(["cargo", "check"], env, crate, touch=crate / "src" / "lib.rs"))


def large_schemas(setup: Setup) -> Iterator[Table]:
    schemas = {
        "UBL": inputs.schema(setup, "ubl"),
        "NeTEx": setup.data_file("bench/netex/NeTEx_publication.xsd"),
    }
    header = ["Schema", "Measure", "Now", setup.baseline, f"Ratio (≤ {GOAL})"]
    table = Table("`cargo check` of generated code", header)
    for name, schema in schemas.items():
        projects = PROJECT, setup.checkout(setup.baseline)
        now, then = (check_cost(setup, each, schema) for each in projects)
        for unit, ours, earlier in [
            ("seconds", now.seconds, then.seconds),
            ("peak MB", now.megabytes, then.megabytes),
        ]:
            table.add(name, unit, f"{ours:.1f}", f"{earlier:.1f}", at_most(ours / earlier, GOAL))
    yield table
