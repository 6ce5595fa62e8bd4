"""Random schemas with the faults that `--repair` accepts, and documents for them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from xml.sax.saxutils import quoteattr

# Every element has a name of one letter, so that a list of children is a string. `h` is the head
# of a substitution group, `g` and `k` are abstract, `x` is undeclared and `z` is foreign.
GLOBALS = """
<xs:element name="h" type="xs:string"/>
<xs:element name="g" type="xs:string" substitutionGroup="h" abstract="true"/>
<xs:element name="k" type="xs:string" substitutionGroup="g" abstract="true"/>
<xs:element name="m" type="xs:string" substitutionGroup="k"/>
<xs:element name="n" type="xs:string" substitutionGroup="g"/>"""
MATCHES = {"a": "a", "b": "b", "c": "c", "h": "hmn", "g": "mn", "k": "m", "m": "m", "n": "n"}
WILDCARDS = {"##any": "abchmnxz", "##local": "abchmnx", "##other": "z"}
BOUNDS: list[tuple[int, int | None]] = [
    (1, 1),
    (1, 1),
    (0, 1),
    (0, 1),
    (0, None),
    (1, None),
    (0, 2),
    (2, 3),
]
PUNCTUATION = "/$\"'#_:@!%&,;<=>~` .-+§"


@dataclass(frozen=True)
class Particle:
    """An element, a wildcard or a group, by its name, its namespaces or its compositor."""

    term: str
    bounds: tuple[int, int | None]
    members: tuple[Particle, ...] = ()
    type: str = "string"

    def xsd(self) -> str:
        least, most = self.bounds
        occurs = f'minOccurs="{least}" maxOccurs="{most or "unbounded"}"'
        if self.members:
            members = "".join(member.xsd() for member in self.members)
            return f"<xs:{self.term} {occurs}>{members}</xs:{self.term}>"
        if self.term in WILDCARDS:
            return f'<xs:any namespace="{self.term}" processContents="lax" {occurs}/>'
        if self.term in "abc":
            return f'<xs:element name="{self.term}" type="xs:{self.type}" {occurs}/>'
        return f'<xs:element ref="{self.term}" {occurs}/>'

    def ends(self, children: str, starts: set[int]) -> set[int]:
        """The places in `children` at which a match from one of `starts` can end."""
        least, most = self.bounds
        found = set(starts) if least == 0 else set()
        for count in range(1, (most or least + len(children)) + 1):
            starts = self.ends_of_term(children, starts)
            found |= starts if count >= least else set()
        return found

    def ends_of_term(self, children: str, starts: set[int]) -> set[int]:
        if self.term == "choice":
            return {end for member in self.members for end in member.ends(children, starts)}
        if self.term == "sequence":
            for member in self.members:
                starts = member.ends(children, starts)
            return starts
        names = (MATCHES | WILDCARDS)[self.term]
        return {at + 1 for at in starts if at < len(children) and children[at] in names}

    def sample(self, random: Random) -> str:
        least, most = self.bounds
        rounds = range(random.randint(least, most or least + 2))
        if not self.members:
            return "".join(random.choice((MATCHES | WILDCARDS)[self.term]) for _ in rounds)
        parts = [
            self.members if self.term == "sequence" else random.choices(self.members)
            for _ in rounds
        ]
        return "".join(member.sample(random) for part in parts for member in part)


@dataclass(frozen=True)
class Document:
    path: Path
    # Whether the model allows these children, in any way, and the pattern allows the attribute.
    is_allowed: bool
    # Whether it has a value that only some of the types accept.
    depends_on_types: bool


def particle(random: Random, depth: int, is_group: bool = False) -> Particle:
    bounds = random.choice(BOUNDS)
    if is_group or (depth > 0 and random.random() < 0.25):
        members = tuple(particle(random, depth - 1) for _ in range(random.randint(1, 3)))
        return Particle(random.choice(["sequence", "sequence", "choice"]), bounds, members)
    terms = WILDCARDS if random.random() < 0.15 else MATCHES
    return Particle(
        random.choice(list(terms)), bounds, type=random.choice(["string"] * 3 + ["int"])
    )


def changed(random: Random, old: Particle) -> Particle:
    """Something near `old`, which is a valid restriction of it only by luck."""
    members = [changed(random, member) for member in old.members]
    luck = random.random()
    if luck < 0.1:
        return replace(old, members=tuple(members), bounds=random.choice(BOUNDS))
    if luck < 0.4 and old.term in "hgk":
        return replace(old, term=random.choice("gkmn"))
    if luck < 0.25 and members:
        members = random.sample(members, random.randint(1, len(members)))
    return replace(old, members=tuple(members))


def write_case(random: Random, home: Path, documents: int) -> tuple[Path, list[Document]]:
    """A schema whose root has a type derived from another, and documents in or near its model."""
    base = particle(random, 2, is_group=True)
    if random.random() < 0.3:
        method, own = "extension", particle(random, 0, is_group=True)
        model = Particle("sequence", (1, 1), (base, own))
    else:
        method = "restriction"
        model = own = changed(random, base)
    sign = random.choice(PUNCTUATION) if random.random() < 0.2 else "."
    pattern = random.choice([rf"a\{sign}", rf"a[b\{sign}]"])
    home.mkdir(parents=True, exist_ok=True)
    (
        home / "schema.xsd"
    ).write_text(f"""<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{GLOBALS}
<xs:element name="root" type="Own"/>
<xs:simpleType name="Code"><xs:restriction base="xs:string"><xs:pattern value={quoteattr(pattern)}/></xs:restriction></xs:simpleType>
<xs:complexType name="Base">{base.xsd()}<xs:attribute name="code" type="Code"/></xs:complexType>
<xs:complexType name="Own"><xs:complexContent><xs:{method} base="Base">{own.xsd()}</xs:{method}></xs:complexContent></xs:complexType>
</xs:schema>
""")
    written = []
    for number in range(documents):
        children = list(model.sample(random)[:12])
        if random.random() < 0.3:
            at = random.randint(0, len(children))
            children[at : at + random.randint(0, 1)] = random.choices(
                "abchmnxz", k=random.randint(0, 1)
            )
        code = random.choice([f"a{sign}"] * 9 + ["a0"])
        value = random.choice(["1", "1", "1", "one"])
        tags = "".join(f"<{name}>{value}</{name}>" for name in children).replace(
            "<z>", '<z xmlns="urn:z">'
        )
        path = home / f"{number}.xml"
        path.write_text(f"<root code={quoteattr(code)}>{tags}</root>")
        is_allowed = len(children) in model.ends("".join(children), {0}) and code != "a0"
        written.append(Document(path, is_allowed, value != "1"))
    return home / "schema.xsd", written
