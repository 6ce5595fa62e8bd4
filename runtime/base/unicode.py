#!/usr/bin/env python3
"""Writes the Unicode tables in src/pattern from one version of the Unicode Character Database.

The tables decide what `\\p{…}`, `\\d` and `\\w` match, so a new version changes generated code.
Afterwards, name the version in docs/patterns-and-keys.md, and use a release of regex-syntax that
has it, since a test compares the categories with that crate's.
"""

from __future__ import annotations

import argparse
import itertools
import textwrap
from pathlib import Path

TABLES = Path(__file__).resolve().parent / "src" / "pattern"
# XSD has no category for the surrogates, `Cs`.
CATEGORIES = (
    "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Zs Zl Zp Sm Sc Sk So Cc Cf Co Cn"
)
# The blocks that Unicode has renamed or lengthened since XSD 1.0 listed them.
OLD_BLOCKS = {
    "Greek": "0370-03FF",
    "CombiningMarksforSymbols": "20D0-20FF",
    "PrivateUse": "E000-F8FF F0000-FFFFD 100000-10FFFD",
    "CyrillicSupplementary": "0500-052F",
    "CJKUnifiedIdeographsExtensionA": "3400-4DB5",
    "HangulSyllables": "AC00-D7A3",
    "ArabicPresentationForms-B": "FE70-FEFE",
    "Specials": "FEFF-FEFF FFF0-FFFD",
    "CJKUnifiedIdeographsExtensionB": "20000-2A6D6",
}


def blocks(data: list[str]) -> list[str]:
    table = dict(OLD_BLOCKS)
    for line in data:
        if entry := line.partition("#")[0].replace(" ", ""):
            span, name = entry.split(";")
            table.setdefault(name, span.replace("..", "-"))
    return [f"{name} {ranges}" for name, ranges in table.items()]


def categories(data: list[str]) -> list[str]:
    of_code = ["Cn"] * 0x110000
    previous = 0
    for line in data:
        digits, name, category, *_ = line.split(";")
        code = int(digits, 16)
        # A large range is given as its first and its last character.
        first = previous if name.endswith(", Last>") else code
        of_code[first : code + 1] = [category] * (code + 1 - first)
        previous = code
    ranges: dict[str, list[str]] = {}
    for category, run in itertools.groupby(range(len(of_code)), of_code.__getitem__):
        first, *rest = run
        ranges.setdefault(category, []).append(f"{first:X}-{rest[-1]:X}" if rest else f"{first:X}")
    return [
        f"{category} {line}"
        for category in CATEGORIES.split()
        for line in textwrap.wrap(" ".join(ranges[category]), 97, break_on_hyphens=False)
    ]


def write(name: str, heading: list[str], lines: list[str]) -> None:
    heading.append("Written by unicode.py in this crate's folder.")
    (TABLES / name).write_text("\n".join([*(f"# {line}" for line in heading), *lines, ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds Unicode's Blocks.txt and UnicodeData.txt")
    folder = parser.parse_args().folder
    block_data = (folder / "Blocks.txt").read_text("utf-8").splitlines()
    character_data = (folder / "UnicodeData.txt").read_text("utf-8").splitlines()
    version = block_data[0].removeprefix("# Blocks-").removesuffix(".txt")
    source = f"Unicode {version} {{}} and their code points (data: Unicode, Inc., {{}})."
    old = "Where XML Schema 1.0 gives a block another name or end, its table holds."
    fixed = (
        "They are fixed here so that generated code does not change with a dependency's version."
    )
    write("blocks.txt", [source.format("block names", "Blocks.txt"), old], blocks(block_data))
    write(
        "categories.txt",
        [source.format("general categories", "UnicodeData.txt"), fixed],
        categories(character_data),
    )


if __name__ == "__main__":
    main()
