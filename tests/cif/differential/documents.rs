//! Makes valid documents without the code under test, and mutates them.

use fastrand::Rng;

const BYTES: &[&str] = &["0", "1", "100", "255", "007", " 42 ", "\n19\t"];
const COLORS: &[&str] = &[
    "000000",
    "C0392B",
    "c0392b",
    "ffFFffFF",
    "12345678",
    " ABCDEF\n",
];
const SIGNS: &[&str] = &["!", "?", " ", "é", "♘", "𝄞", "&lt;", "&#10;"];
const FONTS: &[&str] = &["bold", "italic", "underline", "strikethrough"];
const TEXTS: &[&str] = &["", "Club", " two  words ", "a &amp; b", "&#13;", "将棋"];
const STYLES: &[&str] = &[
    ":BadMove",
    ":Variation_1",
    " :Basic ",
    ":Unknown",
    "Trap",
    " a  b ",
];
const FLAGS: &[&str] = &[
    "annotated",
    "nullMove",
    "recursive",
    "blunder",
    "queenSide",
    "withAttack",
];

/// Texts at the edges of the types above, on either side.
const NEAR_MISSES: &[&str] = &[
    "",
    " ",
    "256",
    "-1",
    "+5",
    "-0",
    "1.0",
    "1e1",
    "0x10",
    "1 2",
    "٣",
    "99999999999999999999",
    "C0392",
    "C0392B0",
    "C039",
    "C0392B0000",
    "#C0392B",
    "C0 392B",
    "G0392B",
    "!!",
    "e\u{301}",
    "Bold",
    " bold",
    "bold italic",
    "before",
    "after ",
    "html",
    "*",
    "en-GB",
    "en_GB",
    "toolonglang",
    "1.0 ",
    "2020-03",
    "2020-3-5",
    "1/2-1/2",
    "16777215",
    "16777216",
    "true",
    "&",
    "\u{1}",
    "&#0;",
];
const ELEMENTS: &[&str] = &[
    "sign",
    "priority",
    "fontsize",
    "fontstyle",
    "foreground",
    "background",
    "description",
    "custom",
    "blunder",
    "Blunder",
    "colour",
    "tag",
    "title",
    "post",
    "var",
    "movestyle",
];
const ATTRIBUTES: &[&str] = &[
    "identifier",
    "signature",
    "position",
    "color",
    "lang",
    "format",
    "id",
    "other",
    "xml:lang",
    "xmlns:unused",
];
const XSI: &[(&str, &str)] = &[
    ("xsi:nil", "true"),
    ("xsi:nil", "false"),
    ("xsi:type", "Empty"),
    ("xsi:type", "Token"),
    ("xsi:type", "RGBColor"),
    ("xsi:type", "MoveStyle"),
    ("xsi:type", "Missing"),
    ("xsi:other", "1"),
    ("xmlns", "urn:other"),
];

/// An element. Its text comes before its children, and is written without escaping.
#[derive(Clone, Default)]
pub struct Node {
    name: String,
    attributes: Vec<(&'static str, &'static str)>,
    text: &'static str,
    children: Vec<Node>,
}

fn pick<T: Copy>(random: &mut Rng, pool: &[T]) -> T {
    pool[random.usize(..pool.len())]
}

fn leaf(name: &str, text: &'static str) -> Node {
    Node {
        name: name.into(),
        text,
        ..Node::default()
    }
}

fn parent(name: &str, children: impl IntoIterator<Item = Node>) -> Node {
    Node {
        children: children.into_iter().collect(),
        ..leaf(name, "")
    }
}

pub fn sign(random: &mut Rng) -> Node {
    leaf("sign", pick(random, SIGNS))
        .perhaps(random, "position", &["before", "after"])
        .perhaps(random, "color", COLORS)
}

pub fn style(random: &mut Rng) -> Node {
    let children = match random.u8(..8) {
        0 => vec![sign(random)],
        1 => vec![leaf("priority", pick(random, BYTES))],
        2 => vec![leaf("fontsize", pick(random, BYTES))],
        3 => (0..random.u8(1..4))
            .map(|_| leaf("fontstyle", pick(random, FONTS)))
            .collect(),
        4 => vec![leaf("foreground", pick(random, COLORS))],
        5 => vec![leaf("background", pick(random, COLORS))],
        6 => vec![comment(random, "description")],
        _ => vec![],
    };
    let style = parent("movestyle", children).with("identifier", pick(random, STYLES));
    style.perhaps(random, "signature", &["", ":PGN", "Scid vs PC"])
}

fn comment(random: &mut Rng, name: &str) -> Node {
    leaf(name, pick(random, TEXTS))
        .perhaps(random, "lang", &["", "*", "de", " pt-BR "])
        .perhaps(random, "format", &["plain", "html", "xml"])
}

pub fn flags(random: &mut Rng) -> Node {
    let flags = (0..random.u8(..6)).map(|_| match random.u8(..4) {
        0 => leaf("custom", pick(random, TEXTS)),
        _ => leaf(pick(random, FLAGS), ""),
    });
    parent("flags", flags)
}

pub fn archive(random: &mut Rng) -> Node {
    let facts = [
        leaf("gamedate", "2020-03-05"),
        leaf("result", "0-1"),
        leaf("round", "2"),
    ];
    let head = [
        flags(random),
        parent("characteristics", facts),
        parent("event", [leaf("title", "Club night")]),
        parent("white", [leaf("name", "Adler, Eva")]),
    ];
    let moves = Node {
        text: "f2f3 e7e5",
        ..parent("moves", [comment(random, "post"), leaf("var", "e7e6")])
    };
    let game = parent("game", [parent("info", [parent("head", head)]), moves]);
    let info = [
        leaf("version", "1.0"),
        leaf("creator", ":PGN"),
        leaf("created", "2020-03-05 21:00:00"),
        leaf("content", "One game"),
    ];
    parent(
        "cif",
        [
            parent("data", [style(random), style(random)]),
            game,
            parent("info", info),
        ],
    )
}

impl Node {
    fn with(mut self, name: &'static str, value: &'static str) -> Self {
        self.set(name, value);
        self
    }

    fn perhaps(self, random: &mut Rng, name: &'static str, values: &[&'static str]) -> Self {
        if random.bool() {
            self.with(name, pick(random, values))
        } else {
            self
        }
    }

    fn set(&mut self, name: &'static str, value: &'static str) {
        self.attributes.retain(|(other, _)| *other != name);
        self.attributes.push((name, value));
    }

    /// Makes this the root that xmllint is given a declaration for. A namespace or `xsi:nil` would
    /// be judged by that declaration, which validation against a type does not have.
    pub fn make_part(&mut self) {
        self.name = "part".into();
        self.attributes
            .retain(|(name, _)| !matches!(*name, "xmlns" | "xsi:nil"));
    }

    /// Changes this element or one below it. The result may still be valid.
    pub fn mutate(&mut self, random: &mut Rng) {
        let child = random.choice(0..self.children.len());
        let attribute = random.choice(0..self.attributes.len());
        if let Some(child) = child.filter(|_| random.u8(..3) > 0) {
            return self.children[child].mutate(random);
        }
        let pool = pick(
            random,
            &[NEAR_MISSES, NEAR_MISSES, NEAR_MISSES, BYTES, COLORS, SIGNS],
        );
        let text = pick(random, pool);
        match (random.u8(..14), child, attribute) {
            (0, Some(child), _) => drop(self.children.remove(child)),
            (1, Some(child), _) => self.children.push(self.children[child].clone()),
            (2, Some(_), _) => random.shuffle(&mut self.children),
            (3, Some(child), _) => self.children[child].name = pick(random, ELEMENTS).into(),
            (4, _, Some(place)) => drop(self.attributes.remove(place)),
            (5 | 6, _, Some(place)) => self.attributes[place].1 = text,
            (7, ..) => self.children.extend(style(random).children),
            (8, ..) => self.children.push(leaf(pick(random, ELEMENTS), text)),
            (9, ..) => self.set(pick(random, ATTRIBUTES), text),
            (10, ..) => {
                let (name, value) = pick(random, XSI);
                self.set("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
                self.set(name, value);
            }
            _ => self.text = text,
        }
    }

    /// One of the many spellings that XML allows.
    pub fn to_xml(&self, random: &mut Rng) -> String {
        let mut xml = format!("<{}", self.name);
        for (name, value) in &self.attributes {
            let quote = pick(random, &['"', '\'']);
            xml += &format!(" {name}={quote}{value}{quote}");
        }
        if self.text.is_empty() && self.children.is_empty() && random.bool() {
            return xml + "/>";
        }
        xml += &match random.u8(..8) {
            0 if !self.text.contains('&') => format!("><![CDATA[{}]]>", self.text),
            1 => format!("><!-- a note -->{}<?mark?>", self.text),
            _ => format!(">{}", self.text),
        };
        for child in &self.children {
            xml += pick(random, &["", "", " ", "\r\n\t"]);
            xml += &child.to_xml(random);
        }
        format!("{xml}</{}>", self.name)
    }
}
