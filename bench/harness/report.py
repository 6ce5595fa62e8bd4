"""Results, as Markdown tables."""

from dataclasses import dataclass, field


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)

    def add(self, *cells: str) -> None:
        self.rows.append(list(cells))

    def __str__(self) -> str:
        lines = [f"| {' | '.join(row)} |" for row in [self.header, *self.rows]]
        lines.insert(1, "|---" * len(self.header) + "|")
        return "\n".join([f"### {self.title}", "", *lines, ""])


def judged(text: str, is_met: bool) -> str:
    return text if is_met else f"{text} (missed)"


def at_least(ratio: float, goal: float) -> str:
    return judged(f"{ratio:.2f}", ratio >= goal)


def at_most(ratio: float, goal: float) -> str:
    return judged(f"{ratio:.2f}", ratio <= goal)


def comparisons(title: str) -> Table:
    return Table(title, ["Measure", "Ours", "Against", "Ratio", "Goal"])


def compare(table: Table, name: str, ours: float, against: tuple[str, float], goal: float) -> None:
    """Adds a row of seconds, where ours should be at most `goal` times the other's."""
    label, theirs = against
    cells = f"{ours:.3g} s", f"{label}: {theirs:.3g} s", at_most(ours / theirs, goal)
    table.add(name, *cells, f"≤ {goal:.2g}")
