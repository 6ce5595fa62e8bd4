#!/usr/bin/env python3
"""Fails if sibling modules use one another in a circle, at any level of any crate.

Usage: layers.py [FOLDER]

It reads paths as text, and follows re-exports to the module that defines an item. Tests, comments
and `$crate::` paths do not count. Nor do method calls, or uses between a module and its own parts.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# The names that lead to a module or an item. The crate's root has none.
Names = tuple[str, ...]
# For each module, the siblings that it uses, each with one example.
Graph = dict[Names, dict[Names, str]]

USE = re.compile(r"(?:^\s*|\bpub\S* )use ([\w\s:{},*$]+);", re.MULTILINE)
PATH = re.compile(r"(?<![$\w:])(?:crate|super|self)(?:::\w+)+")


def code(file: Path) -> str:
    text = re.sub(r"//.*", "", file.read_text(encoding="utf-8"))
    return re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", text)[0]


def imports(tree: str) -> Iterator[tuple[str, Names]]:
    """Each name that the tree of a `use` brings in, with its path."""
    groups: list[Names] = [()]
    path: Names = ()
    for token in re.findall(r"\bas\s+\w+|[$\w*]+|[{},]", tree + ","):
        if token == "{":
            groups.append(groups[-1] + path)
        elif token in ("}", ",") or len(token.split()) > 1:
            if path:
                whole = groups[-1] + (() if path == ("self",) else path)
                yield (whole[-1] if token in "}," else token.split()[1]), whole
            if token == "}":
                groups.pop()
        else:
            path += (token,)
            continue
        path = ()


class Crate:
    def __init__(self, source: Path) -> None:
        self.paths: dict[Names, list[Names]] = defaultdict(list)
        self.imported: dict[Names, dict[str, Names]] = defaultdict(dict)
        for file in sorted(source.rglob("*.rs")):
            names = file.relative_to(source).with_suffix("").parts
            if "tests" in names:
                continue
            module = names[:-1] if names[-1] == "mod" or names in (("lib",), ("main",)) else names
            text = code(file)
            found = [entry for tree in USE.findall(text) for entry in imports(tree)]
            self.imported[module].update(found)
            self.paths[module] += [path for _, path in found]
            self.paths[module] += [
                tuple(path.split("::")) for path in PATH.findall(USE.sub("", text))
            ]

    def home(self, module: Names, path: Names) -> Names:
        """The module that defines what `path` names in `module`."""
        for place, name in enumerate(path):
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.paths:
                module = (*module, name)
            elif (origin := self.imported[module].get(name)) and origin[0] != name:
                return self.home(module, origin + path[place + 1 :])
            elif name != "self":
                break
        return module

    def graph(self) -> Graph:
        graph: Graph = defaultdict(dict)
        for module, paths in self.paths.items():
            for path in paths:
                home = self.home(module, path)
                forks = (
                    depth
                    for depth, (a, b) in enumerate(zip(module, home, strict=False), 1)
                    if a != b
                )
                if depth := next(forks, None):
                    graph[module[:depth]].setdefault(
                        home[:depth], f"{'::'.join(module)} uses {'::'.join(path)}"
                    )
        return graph


def reached(graph: Graph, start: Names) -> set[Names]:
    seen: set[Names] = set()
    waiting = list(graph[start])
    while waiting:
        if (module := waiting.pop()) not in seen:
            seen.add(module)
            waiting += graph.get(module, ())
    return seen


def circles(graph: Graph) -> list[tuple[Names, ...]]:
    reach = {module: reached(graph, module) for module in graph}
    return sorted(
        {
            tuple(sorted(b for b in reach[a] if a in reach.get(b, ())))
            for a in reach
            if a in reach[a]
        }
    )


def main() -> int:
    root, count = Path(sys.argv[1] if len(sys.argv) > 1 else "."), 0
    for manifest in sorted(
        found for depth in range(3) for found in root.glob("*/" * depth + "Cargo.toml")
    ):
        graph = Crate(manifest.with_name("src")).graph()
        for circle in circles(graph):
            count += 1
            print(f"{manifest.parent}: {', '.join('::'.join(module) for module in circle)}")
            for module in circle:
                print(
                    *(f"    {graph[module][used]}" for used in circle if used in graph[module]),
                    sep="\n",
                )
    print(f"{count} circles")
    return count > 0


if __name__ == "__main__":
    sys.exit(main())
