"""Runs whole processes, and measures their CPU time and peak memory."""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

MEGABYTE = 1_000_000
Key = TypeVar("Key")


class BenchError(Exception):
    """A program is missing or has failed, so there is nothing to measure."""


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    env: Mapping[str, str] = field(default_factory=dict)
    cwd: Path | None = None
    # Made to look changed before each run, so that Cargo compiles it again.
    touch: Path | None = None

    def __str__(self) -> str:
        return shlex.join(map(str, self.words))

    def output(self) -> str:
        with tempfile.TemporaryFile("w+") as stdout:
            self.run([], stdout.fileno())
            stdout.seek(0)
            return stdout.read()

    def run(self, wrapper: Sequence[str], stdout: int) -> None:
        if self.touch:
            self.touch.touch()
        try:
            done = subprocess.run(
                [*wrapper, *self.words],
                env={**os.environ, **self.env},
                cwd=self.cwd,
                stdout=stdout,
                stderr=subprocess.PIPE,
                check=False,
            )
        except OSError as error:
            raise BenchError(f"cannot run `{self}`: {error}") from error
        if done.returncode != 0:
            said = done.stderr.decode(errors="replace")[-3000:]
            raise BenchError(f"`{self}` ended with status {done.returncode}:\n{said}")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def one_core() -> list[str]:
    """Threads on two cores that share their hardware would each count more time than they use."""
    return ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]


def measure(command: Command) -> Cost:
    """GNU time gives the memory, since a child of Python would inherit Python's own peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        before = children_seconds()
        command.run(
            [*one_core(), "time", "--format=%M", f"--output={peak.name}"], subprocess.DEVNULL
        )
        return Cost(children_seconds() - before, int(peak.read()) * 1024 / MEGABYTE)


def race(commands: Mapping[Key, Command], rounds: int) -> dict[Key, Cost]:
    """Runs the commands in turn, and gives each one's least time and greatest memory."""
    runs = [{key: measure(command) for key, command in commands.items()} for _ in range(rounds)]
    return {
        key: Cost(min(run[key].seconds for run in runs), max(run[key].megabytes for run in runs))
        for key in commands
    }
