"""Typed reading, against that of an earlier commit in the same run."""

from collections.abc import Iterator
from dataclasses import replace

from . import inputs, programs
from .measure import Command, one_core, progress, race
from .messages import MESSAGES, microseconds
from .report import Table
from .setup import Setup


def earlier(setup: Setup) -> Iterator[Table]:
    header = ["Document", "Now", setup.baseline, "Times as fast"]
    table = Table("Typed read: µs for a message, ms for a large document", header)
    built = {}
    for name in {*setup.workloads, *(name for name, _ in MESSAGES.values())}:
        now = programs.crate_for(setup, "typed", name)
        built[name] = [now.build(), programs.peer(replace(now, commit=setup.baseline))]

    def add(label: str, now: float, then: float) -> None:
        table.add(label, f"{now:.1f}", f"{then:.1f}", f"{then / now:.2f}")

    for label, (name, file) in MESSAGES.items():
        progress(f"racing on {label}")
        message = setup.data_file(f"corpus/{file}")
        both = [Command([*one_core(), own, name, "message", message]) for own in built[name]]
        rounds = [[microseconds([own], 1)["read"] for own in both] for _ in range(setup.rounds)]
        add(label, *map(min, zip(*rounds, strict=True)))
    for name in setup.workloads:
        progress(f"racing on {name}")
        document = inputs.document(setup, name)
        reads = {own: Command([own, name, "read", document]) for own in built[name]}
        add(name, *(1000 * cost.seconds for cost in race(reads, setup.rounds).values()))
    yield table
