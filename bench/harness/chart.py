"""Draws rates as bars, a panel for each workload."""

from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

LABELS, PANEL, ROW, TOP = 124, 156, 24, 66
# The room that a bar leaves for its figure.
FIGURE = 44
OUR_COLOUR, PEER_COLOUR = "#1f6fb2", "#a9b1ba"


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{escape(words)}</text>'


def panel(
    left: int, rates: dict[str, float], programs: Sequence[str], ours: Sequence[str], scale: float
) -> Iterator[str]:
    for row, program in enumerate(programs):
        top = TOP + row * ROW
        if program not in rates:
            yield text(left, top + 13, "not run", ' fill="#6a737d"')
            continue
        width, colour = rates[program] * scale, OUR_COLOUR if program in ours else PEER_COLOUR
        yield f'<rect x="{left}" y="{top}" width="{width:.1f}" height="17" fill="{colour}"/>'
        yield text(left + width + 4, top + 13, f"{rates[program]:.0f}")


def bars(rates: dict[str, dict[str, float]], programs: Sequence[str], ours: Sequence[str]) -> str:
    """All panels share one scale."""
    width, height = LABELS + PANEL * max(len(rates), 3), TOP + ROW * len(programs) + 8
    scale = (PANEL - FIGURE) / max(max(each.values()) for each in rates.values())
    title = "Megabytes of XML per CPU second (longer is faster)"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        ' font-family="sans-serif" font-size="13" fill="#1f2328" role="img">',
        f"<title>{title}</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        text(10, 24, title, ' font-size="15" font-weight="bold"'),
    ]
    for row, program in enumerate(programs):
        parts.append(text(LABELS - 10, TOP + row * ROW + 13, program, ' text-anchor="end"'))
    for place, (name, each) in enumerate(rates.items()):
        left = LABELS + place * PANEL
        parts.append(text(left, TOP - 10, name, ' font-weight="bold"'))
        parts.extend(panel(left, each, programs, ours, scale))
    return "\n".join([*parts, "</svg>\n"])
