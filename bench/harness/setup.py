"""Where things are, and what the user asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .measure import BenchError, Command, progress

BENCH = Path(__file__).resolve().parent.parent
PROJECT = BENCH.parent


@dataclass(frozen=True)
class Setup:
    cache: Path
    data: Path
    workloads: list[str]
    # The workloads on which xsd-parser runs.
    typed_peer: list[str]
    megabytes: int
    pgn_megabytes: int
    rounds: int
    seed: int
    # The commit that typed reading, and the cost of very large schemas, are compared with.
    baseline: str

    def cached(self, name: str, write: Callable[[Path], object]) -> Path:
        """An input file, which is written once, and whole or not at all."""
        path = self.cache / "inputs" / name
        if not path.exists():
            progress(f"writing {name}")
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".partial")
            write(partial)
            partial.rename(path)
        return path

    def checkout(self, commit: str) -> Path:
        folder = self.cache / f"commit-{commit}"
        if not folder.exists():
            Command(["git", "clone", "--quiet", "--no-checkout", PROJECT, folder]).output()
            Command(["git", "checkout", "--quiet", commit], cwd=folder).output()
        return folder

    def data_file(self, name: str) -> Path:
        path = self.data / name
        if not path.exists():
            raise BenchError(f"{path} is missing; --data names the folder with corpus/ and pgn/")
        return path
