"""Finds what a round trip has lost, added or changed, without the help of the code under test.

It knows no types, so two texts are the same when they could be two spellings of one XSD value.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from xml.parsers import expat

Prefixes = dict[str, str]
XML_SPACE = " \t\r\n"
TIME = re.compile(r"(.*\d\d:\d\d:\d\d)(\.\d*?)?0*(Z|[+-]\d\d:\d\d)?|([-\d]+?)(Z|[+-]\d\d:\d\d)")
DURATION_FIELD = re.compile(r"([\d.]+)([YMDHS])")


@dataclass
class Node:
    name: str
    attributes: dict[str, str]
    prefixes: Prefixes
    children: list[Node] = field(default_factory=list)
    # The text before each child, and after the last.
    texts: list[str] = field(default_factory=lambda: [""])


def parse(data: bytes) -> Node:
    stack = [Node("", {}, {"xml": "http://www.w3.org/XML/1998/namespace"})]
    declared: Prefixes = {}

    def start(name: str, attributes: dict[str, str]) -> None:
        node = Node(
            name, attributes, stack[-1].prefixes | declared if declared else stack[-1].prefixes
        )
        declared.clear()
        stack[-1].children.append(node)
        stack[-1].texts.append("")
        stack.append(node)

    def text(piece: str) -> None:
        stack[-1].texts[-1] += piece

    parser = expat.ParserCreate(namespace_separator="}")
    parser.StartNamespaceDeclHandler = lambda prefix, namespace: declared.update(
        {prefix or "": namespace or ""}
    )
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = text
    parser.Parse(data, True)
    return stack[0].children[0]


def as_name(word: str, prefixes: Prefixes) -> object:
    prefix, _, local = word.rpartition(":")
    return (prefixes[prefix] if prefix else prefixes.get("", ""), local)


def as_time(word: str) -> object:
    match = TIME.fullmatch(word)
    if not match:
        raise ValueError(word)
    zone = match[3] or match[5] or ""
    return (
        match[1] or match[4],
        (match[2] or "").rstrip("."),
        "Z" if zone[1:] == "00:00" else zone,
    )


def as_duration(word: str) -> object:
    if not word.lstrip("-").startswith("P"):
        raise ValueError(word)
    halves = [DURATION_FIELD.findall(half) for half in (word + "T").split("T")[:2]]
    fields = [
        [(Decimal(number), unit) for number, unit in half if Decimal(number)] for half in halves
    ]
    return (word.startswith("-") and any(fields), fields)


def as_single(word: str) -> object:
    try:
        return struct.pack("f", float(word))
    except OverflowError:
        return struct.pack("f", float(word) * float("inf"))


def same_word(old: str, new: str, old_prefixes: Prefixes, new_prefixes: Prefixes) -> bool:
    if old == new:
        # A prefix that the text relies on must still mean the same.
        prefix = old.partition(":")[0] if ":" in old else None
        return prefix not in old_prefixes or old_prefixes[prefix] == new_prefixes.get(prefix)
    if old.startswith("-0000") and old[1:] == new:
        return True
    booleans = {"1": True, "true": True, "0": False, "false": False}
    readings: list[Callable[[str], object]] = [
        Decimal,
        float,
        booleans.__getitem__,
        bytes.fromhex,
        as_time,
        as_duration,
    ]
    for read in [*readings, as_single]:
        try:
            if read(old) == read(new):
                # Digits may go only where a float has no room for them.
                return (
                    read not in (float, as_single) or len(new) <= len(old) + 8 or "e" in old.lower()
                )
        except (ValueError, KeyError, ArithmeticError):
            pass
    try:
        return as_name(old, old_prefixes) == as_name(new, new_prefixes)
    except KeyError:
        return False


def same_value(old: str, new: str, old_prefixes: Prefixes, new_prefixes: Prefixes) -> bool:
    old_words, new_words = (
        re.split(f"[{XML_SPACE}]+", text.strip(XML_SPACE)) for text in (old, new)
    )
    is_normalised = new in (old, re.sub(f"[{XML_SPACE}]", " ", old), " ".join(new_words), " ")
    if len(old_words) != len(new_words):
        return [new] == ["".join(old_words)] and re.fullmatch("[A-Za-z0-9+/=]*", new) is not None
    return is_normalised and all(
        same_word(a, b, old_prefixes, new_prefixes) for a, b in zip(old_words, new_words)
    )


def same_instant(old: str, new: str) -> bool:
    """Whether two `xs:dateTime` values with time zones are equal."""

    def instant(text: str) -> datetime:
        # The calendar repeats every 400 years, and Python has no year 0 and no hour 24.
        shifted = f"{2000 + int(text[:4]) % 400}{text[4:]}".replace("T24:", "T00:")
        return datetime.fromisoformat(shifted) + timedelta(days="T24:" in text)

    try:
        return old[:2] == new[:2] and instant(old) == instant(new)
    except ValueError:
        return False


def differences(
    old: Node,
    new: Node,
    unordered: frozenset[str],
    listed: frozenset[str] = frozenset(),
    path: str = "",
) -> Iterator[str]:
    """`unordered` holds the local names in `xs:all` groups, whose order means nothing, and `*` if
    wildcards may add to those. A value in `listed`, the enumerations, may replace an equal one."""
    path = f"{path}/{old.name.rpartition('}')[2]}"
    if old.name != new.name or old.attributes.keys() != new.attributes.keys():
        yield f"{path}: {old.name} {sorted(old.attributes)} became {new.name} {sorted(new.attributes)}"
        return
    for name, value in old.attributes.items():
        if not same_value(value, new.attributes[name], old.prefixes, new.prefixes):
            yield f"{path}/@{name}: {value!r} became {new.attributes[name]!r}"
    if len(old.children) != len(new.children):
        yield f"{path}: {len(old.children)} children became {len(new.children)}"
        return
    is_layout = not any(new.texts) and not "".join(old.texts).strip(XML_SPACE)
    if old.children and not is_layout and old.texts != new.texts:
        yield f"{path}: the text {old.texts!r} became {new.texts!r}"
    was, now = old.texts[0], new.texts[0]
    is_listed = now in listed and same_instant(was.strip(XML_SPACE), now)
    if not (old.children or is_listed or same_value(was, now, old.prefixes, new.prefixes)):
        yield f"{path}: {was!r} became {now!r}"
    pairs = [old.children, new.children]
    in_all = [child.name.rpartition("}")[2] in unordered for child in old.children]
    own_namespace = old.name.rpartition("}")[0]
    only_wildcards = all(child.name.rpartition("}")[0] != own_namespace for child in old.children)
    if is_layout and (any(in_all) or only_wildcards if "*" in unordered else all(in_all)):
        pairs = [sorted(children, key=lambda child: child.name) for children in pairs]
    for old_child, new_child in zip(*pairs):
        yield from differences(old_child, new_child, unordered, listed, path)


def descendants(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield child
        yield from descendants(child)


def unordered_names(schemas: list[Node]) -> frozenset[str]:
    """The local names in `xs:all` groups, and those of their substitutes."""

    def local(node: Node, attribute: str) -> str:
        return node.attributes.get(attribute, "").rpartition(":")[2].strip()

    def heads(node: Node) -> set[str]:
        listed = node.attributes.get("substitutionGroup", "").split()
        return {head.rpartition(":")[2] for head in listed}

    nodes = [node for schema in schemas for node in descendants(schema)]
    members = [member for node in nodes if node.name.endswith("}all") for member in node.children]
    names = {local(member, "name") or local(member, "ref") for member in members} - {""}
    while more := {local(node, "name") for node in nodes if heads(node) & names} - names:
        names |= more
    has_wildcard = any(member.name.endswith("}any") for member in members)
    is_open = any(node.name.lower().endswith("opencontent") for node in nodes)
    return frozenset(names | {"*"} if has_wildcard or is_open else names)


def listed_values(schemas: list[Node]) -> frozenset[str]:
    nodes = (node for schema in schemas for node in descendants(schema))
    facets = (node for node in nodes if node.name.endswith("}enumeration"))
    return frozenset(facet.attributes.get("value", "") for facet in facets)
