"""Schemas made to trip the generator: names that Rust uses, odd values, hostile documentation."""

from __future__ import annotations

from pathlib import Path

from subjects import Subject

XS = 'xmlns:xs="http://www.w3.org/2001/XMLSchema"'
XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
TYPE_NAMES = """Ok Some None Err Self Box Into Vec String Option Result Default Clone Debug Hash Eq
    Copy From FromStr Display Error RootElement SCHEMA rt T Sized Iterator Target Item u8 str bool
    Term Reader elements Undeclared Text""".split()
FIELD_NAMES = """new reader writer value at self Self crate super type gen async validate from_xml
    to_xml clone default with_x x len is_empty next from_str into_iter part_0 items choice content
    any_attributes _ __ a__b _1 foo iter add not hash to_string to_owned into_x from_y""".split()
MODULE_NAMES = "type self core std rt elements u8 str read ns1 ns2 xsdc_runtime serde".split()
ODD_VALUES = [
    "A L L",
    " ",
    "  ",
    "&#10;",
    "😀",
    "東京",
    "&#x202E;x",
    "a" * 300,
    "é",
    "É",
    "r#x",
    "\\",
]
SPELLINGS = {
    "double": "1e308 -0 NaN INF 4.9e-324 0.1",
    "float": "1e38 -INF 1.0E-45",
    "dateTime": "-0001-01-01T24:00:00Z 12345-01-01T00:00:00.000000000000123+14:00",
    "duration": "-P0D PT0.000S P1Y13M PT100000000000000000000S",
    "decimal": "-0.0 .5 5. +000.100",
    "unsignedByte": "-0 +0 0255",
    "time": "24:00:00 00:00:00-00:00",
    "hexBinary": "aB",
    "boolean": "0 1",
}
PARAGRAPHS = [
    *["- a", "    - b", "+ y", "1) z", "&gt; q", "===", "---", "[^1]: a", "~~~", "!", "/", "% t"],
    *["&lt;http://a.b&gt; (https://x.y/z) ftp://h/ http://[::1]/ http://", "&#x202E;"],
    "&#160;" * 5 + "x",
]


def each(template: str, words: list[str]) -> str:
    return "".join(template.format(word) for word in words)


def element(name: str, content: str, attributes: str = "") -> str:
    complex_type = f"<xs:complexType {attributes}>{content}</xs:complexType>"
    return f'<xs:element name="{name}">{complex_type}</xs:element>'


def restriction(name: str, base: str, facets: str) -> str:
    derivation = f'<xs:restriction base="xs:{base}">{facets}</xs:restriction>'
    return f'<xs:simpleType name="{name}">{derivation}</xs:simpleType>'


def subject(home: Path, declarations: str, documents: list[str]) -> Subject:
    home.mkdir(parents=True, exist_ok=True)
    (home / "schema.xsd").write_text(f"<xs:schema {XS}>{declarations}</xs:schema>", "utf-8")
    paths = [home / f"{number}.xml" for number in range(len(documents))]
    for path, document in zip(paths, documents):
        path.write_text(document, "utf-8")
    return Subject(home.name, [home / "schema.xsd"], None, [(path, True) for path in paths])


def names(home: Path) -> Subject:
    typed = each('<xs:element name="{0}" type="{0}"/><!-- a comment -->', TYPE_NAMES)
    fields = each('<xs:element name="{}" type="xs:string"/>', FIELD_NAMES)
    attributes = each('<xs:attribute name="{}" type="xs:string" default="d"/>', FIELD_NAMES)
    values = each('<xs:enumeration value="{}"/>', TYPE_NAMES + ODD_VALUES)
    declarations = [
        each(restriction("{}", "int", '<xs:minInclusive value="0"/>'), TYPE_NAMES),
        typed,
        element("all", f"<xs:all>{fields}</xs:all>{attributes}<xs:anyAttribute/>"),
        element("attributes", attributes),
        element("pick", f"<xs:choice>{typed}{element('m-a-r-k-e-r-s', '')}</xs:choice>"),
        restriction("listed", "string", values),
        '<xs:element name="either"><xs:simpleType>',
        '<xs:union memberTypes="Ok Err Error Target listed Self"/></xs:simpleType></xs:element>',
    ]
    documents = ["<pick><Self>1</Self></pick>", "<either>😀</either>", "<either> </either>"]
    documents.append(f"<all>{each('<{0}>{0}</{0}>', FIELD_NAMES[::-1])}</all>")
    return subject(home, "".join(declarations), documents)


def modules(home: Path) -> Subject:
    imports = each('<xs:import namespace="urn:{0}" schemaLocation="{0}.xsd"/>', MODULE_NAMES)
    children = each('<xs:element xmlns:q="urn:{}" ref="q:e" minOccurs="0"/>', MODULE_NAMES)
    root = element("r", f"<xs:sequence>{children}</xs:sequence>")
    made = subject(home, imports + root, ['<r><e xmlns="urn:type" a="1"/></r>'])
    own = restriction("String", "string", '<xs:maxLength value="3"/>')
    own += element("e", '<xs:attribute name="a" type="xs:unsignedByte"/><xs:attribute name="s"/>')
    for name in MODULE_NAMES:
        start = f'<xs:schema {XS} targetNamespace="urn:{name}" xmlns:{name}="urn:{name}">'
        (home / f"{name}.xsd").write_text(f"{start}{own}</xs:schema>")
    return made


def corners(home: Path) -> Subject:
    wildcards = each('<xs:any namespace="urn:{}" processContents="skip"/>', list("abcd"))
    declarations = [
        '<xs:complexType name="Endless"><xs:sequence>',
        '<xs:element name="t" type="Endless"/></xs:sequence></xs:complexType>',
        '<xs:element name="never" abstract="true"/>',
        element("none", '<xs:choice><xs:element ref="never"/><xs:sequence/></xs:choice>'),
        element("text", "", 'mixed="true"'),
        element("neighbours", f"<xs:choice>{wildcards}</xs:choice>"),
        '<xs:element name="name" default="p:x" xmlns:p="urn:p" type="xs:QName" nillable="true"/>',
        '<xs:element name="token" default="x" type="xs:token"/>',
        '<xs:element name="padded" fixed=" x " type="xs:token"/>',
    ]
    documents = ["<none/>", "<text>a<!--c-->b</text>", "<text> </text>", "<name/>"]
    documents.append('<neighbours><x xmlns="urn:c"/></neighbours>')
    documents += [f'<name {XSI} xsi:nil="1"/>', "<token> </token>", "<padded>x</padded>"]
    documents += [f'<token {XSI} {XS} xsi:type="xs:NCName">{text}</token>' for text in ("", " y ")]
    return subject(home, "".join(declarations), documents)


def spellings(home: Path) -> Subject:
    documents = [
        f"<{ty}>{word}</{ty}>" for ty, words in SPELLINGS.items() for word in words.split()
    ]
    return subject(home, each('<xs:element name="{0}" type="xs:{0}"/>', list(SPELLINGS)), documents)


def documentation(home: Path) -> Subject:
    text = each("{}\n\n", PARAGRAPHS)
    notes = f"<xs:annotation><xs:documentation>{text}</xs:documentation></xs:annotation>"
    pattern = restriction("p", "string", '<xs:pattern value="http://a``b&#10;\\[x\\]"/>')
    return subject(home, f'<xs:element name="r">{notes}</xs:element>{pattern}', ["<r/>"])


def awkward(scratch: Path) -> list[Subject]:
    makers = (names, modules, corners, spellings, documentation)
    return [make(scratch / make.__name__) for make in makers]
