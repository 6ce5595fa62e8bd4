//! Random schemas, changed at random: where the report says that documents stay valid, they do.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fastrand::Rng;

use crate::{config, report};

const SIMPLE: &[&str] = &[
    "<restriction base='xs:string'/>",
    "<restriction base='xs:string'><maxLength value='2'/></restriction>",
    "<restriction base='xs:token'><maxLength value='2'/></restriction>",
    "<restriction base='xs:string'><pattern value='[0-9]+'/></restriction>",
    "<restriction base='xs:token'><pattern value='[0-9a]{1,2}'/></restriction>",
    "<restriction base='xs:string'><enumeration value='a'/><enumeration value='1'/></restriction>",
    "<restriction base='xs:token'><enumeration value='a'/><enumeration value='1'/></restriction>",
    "<restriction base='xs:token'><enumeration value='1'/></restriction>",
    "<restriction base='xs:int'/>",
    "<restriction base='xs:int'><enumeration value='1'/><enumeration value='2'/></restriction>",
    "<restriction base='xs:int'><maxInclusive value='2'/></restriction>",
    "<restriction base='xs:decimal'><maxExclusive value='2'/></restriction>",
    "<restriction base='xs:decimal'><totalDigits value='1'/></restriction>",
    "<restriction base='xs:double'/>",
    "<restriction base='xs:boolean'/>",
    "<restriction base='xs:NCName'/>",
    "<restriction base='xs:ID'/>",
    "<restriction base='xs:IDREF'/>",
    "<list itemType='xs:int'/>",
    "<list itemType='xs:NMTOKEN'/>",
    "<union memberTypes='xs:int xs:NCName'/>",
    "<union memberTypes='xs:boolean xs:int'/>",
    "<union memberTypes='xs:int xs:string'/>",
];
const VALUES: &[&str] = &[
    "1", "1", "1", "2", "01", " 1 ", "1.0", "1.5", "30", "a", "a", " a", "b", "abc", "", " ",
    "1 2", "true",
];
const VALUE_TYPES: &[&str] = &[
    "xs:ID",
    "S0",
    "S1",
    "xs:string",
    "xs:int",
    "xs:decimal",
    "xs:token",
];
const ELEMENT_TYPES: &[&str] = &[
    "S0",
    "S1",
    "T1",
    "T1",
    "T2",
    "xs:string",
    "xs:int",
    "xs:decimal",
    "xs:anyType",
];
/// What `xsi:type` may name, although no schema does.
const UNDECLARED_TYPES: &[&str] = &["xs:ID", "xs:IDREF"];
const COUNTS: &[(u32, &str)] = &[
    (1, "1"),
    (0, "1"),
    (0, "unbounded"),
    (1, "unbounded"),
    (0, "2"),
    (2, "3"),
];
const PRESETS: &[&str] = &[
    "",
    "",
    "",
    "",
    "",
    "default='1'",
    "default='2'",
    "fixed='1'",
];
const PROCESS: &[&str] = &["skip", "lax", "strict"];
const NAMESPACES: &[&str] = &["##any", "##other", "##other", "##local", "urn:x"];
const IDENTITY: &[&str] = &[
    "",
    "",
    "<unique name='u'><selector xpath='.//*'/><field xpath='@p'/></unique>",
    "<unique name='u'><selector xpath='a|g'/><field xpath='.'/></unique>",
    "<key name='u'><selector xpath='a'/><field xpath='.'/></key>",
    "<unique name='u'><selector xpath='.//a'/><field xpath='.'/></unique>\
     <keyref name='v' refer='u'><selector xpath='.'/><field xpath='@p'/></keyref>",
];

/// A schema is a set of named decisions, each drawn when it is first needed.
#[derive(Clone)]
struct Plan(RefCell<(Rng, BTreeMap<String, usize>)>);

enum Particle {
    Local(&'static str),
    Head,
    Wildcard,
    Group(&'static str, Vec<String>),
}

impl Plan {
    fn pick<T: Copy>(&self, at: &str, what: &str, options: &[T]) -> T {
        let (random, decisions) = &mut *self.0.borrow_mut();
        options[*decisions
            .entry(format!("{at}.{what}"))
            .or_insert_with(|| random.u32(..) as usize)
            % options.len()]
    }

    fn seldom(&self, at: &str, what: &str) -> bool {
        self.pick(at, what, &[true, false, false, false, false])
    }

    fn mutated(&self, random: &mut Rng) -> Self {
        let mutant = self.clone();
        for _ in 0..random.u8(1..3) {
            *random.choice(mutant.0.borrow_mut().1.values_mut()).unwrap() = random.u32(..) as usize;
        }
        mutant
    }

    fn schema(&self) -> String {
        let mut text = format!(
            "<element name='r' type='T0'>{}</element>",
            self.pick("r", "identity", IDENTITY)
        );
        text += &format!(
            "<element name='g' abstract='{}' {}/>",
            self.seldom("g", "abstract"),
            self.element("g")
        );
        text += self.pick(
            "h",
            "kind",
            &[
                "",
                "<element name='h' substitutionGroup='g'/>",
                "<element name='h' type='S0'/>",
            ],
        );
        text += self.pick(
            "q",
            "global",
            &[
                "",
                "",
                "<attribute name='q' type='S1'/>",
                "<attribute name='q' fixed='1'/>",
                "<attribute name='q' type='xs:ID'/>",
            ],
        );
        for name in ["S0", "S1"] {
            text += &format!(
                "<simpleType name='{name}'>{}</simpleType>",
                self.pick(name, "definition", SIMPLE)
            );
        }
        for name in ["T0", "T1"] {
            text += &self.complex(name);
        }
        let method = self.pick(
            "T2",
            "base",
            &[
                "extension base='T1'",
                "extension base='T1'",
                "restriction base='xs:anyType'",
            ],
        );
        text += &format!(
            "<complexType name='T2'><complexContent><{method}/></complexContent></complexType>"
        );
        text.replace('<', "<xs:").replace("<xs:/", "</xs:")
    }

    fn element(&self, name: &str) -> String {
        let (ty, nillable) = (
            self.pick(name, "type", ELEMENT_TYPES),
            self.seldom(name, "nillable"),
        );
        let preset = if ty.starts_with('T') {
            ""
        } else {
            self.pick(name, "preset", PRESETS)
        };
        let block = self.pick(name, "block", &["", "", "", "#all", "extension"]);
        format!("type='{ty}' nillable='{nillable}' block='{block}' {preset}")
    }

    fn complex(&self, name: &str) -> String {
        let mut attributes = String::new();
        for attribute in ["p", "q"] {
            let at = format!("{name}@{attribute}");
            if self.pick(&at, "declared", &[true, true, false]) {
                let rest = if self.seldom(&at, "required") {
                    "use='required'"
                } else {
                    self.pick(&at, "preset", PRESETS)
                };
                attributes += &format!(
                    "<attribute name='{attribute}' type='{}' {rest}/>",
                    self.pick(&at, "type", VALUE_TYPES)
                );
            }
        }
        if self.pick(name, "open", &[true, false, false]) {
            attributes += &format!("<anyAttribute {}/>", self.wildcard(&format!("{name}@")));
        }
        let content = match self.pick(name, "content", &[0, 1, 2, 2, 2, 2, 2, 2]) {
            0 => attributes,
            1 => format!(
                "<simpleContent><extension base='{}'>{attributes}</extension></simpleContent>",
                self.pick(name, "value", VALUE_TYPES)
            ),
            _ => self.particle_text(name) + &attributes,
        };
        let (mixed, is_abstract) = (
            self.seldom(name, "mixed"),
            name == "T1" && self.seldom(name, "abstract"),
        );
        format!(
            "<complexType name='{name}' mixed='{mixed}' abstract='{is_abstract}'>{content}</complexType>"
        )
    }

    fn wildcard(&self, at: &str) -> String {
        format!(
            "namespace='{}' processContents='{}'",
            self.pick(at, "namespace", NAMESPACES),
            self.pick(at, "process", PROCESS)
        )
    }

    fn particle(&self, at: &str) -> Particle {
        let depth = at.matches('/').count();
        let group = |size| {
            let children = (0..size).map(|place| format!("{at}/{place}"));
            let mut children: Vec<_> = children
                .filter(|child| !self.seldom(child, "absent"))
                .collect();
            if self.seldom(at, "reversed") {
                children.reverse();
            }
            Particle::Group(
                self.pick(at, "compositor", &["sequence", "choice"]),
                children,
            )
        };
        match if depth == 0 {
            6
        } else {
            self.pick(at, "term", &[0, 1, 2, 3, 4, 5, 6][..8 - depth])
        } {
            6 => group(3 - depth),
            5 => Particle::Wildcard,
            4 => Particle::Head,
            name => Particle::Local(["a", "b", "c", "d"][name]),
        }
    }

    fn particle_text(&self, at: &str) -> String {
        let (min, max) = self.pick(at, "count", COUNTS);
        let count = format!("minOccurs='{min}' maxOccurs='{max}'");
        match self.particle(at) {
            Particle::Local(name) => format!(
                "<element name='{name}' {count} {}/>",
                self.element(name).replace("'xs:anyType'", "'S0'")
            ),
            Particle::Head => format!("<element ref='g' {count}/>"),
            Particle::Wildcard => format!("<any {count} {}/>", self.wildcard(at)),
            Particle::Group(kind, children) => {
                format!(
                    "<{kind} {count}>{}</{kind}>",
                    children
                        .iter()
                        .map(|child| self.particle_text(child))
                        .collect::<String>()
                )
            }
        }
    }

    /// Follows the schema loosely; the engine sorts out what is valid.
    fn instance(&self, name: &str, mut ty: &'static str, depth: u32, random: &mut Rng) -> String {
        let value = |random: &mut Rng| VALUES[random.usize(..VALUES.len())];
        let mut tag = name.to_owned();
        if depth == 0 {
            tag += " xmlns:x='urn:x' xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";
        } else if random.u8(..8) == 0 {
            ty = if ty == "T1" {
                "T2"
            } else if random.bool() {
                UNDECLARED_TYPES[random.usize(..UNDECLARED_TYPES.len())]
            } else {
                ELEMENT_TYPES[random.usize(..ELEMENT_TYPES.len())]
            };
            tag += &format!(" xsi:type='{ty}'");
        }
        let complex = ty.starts_with('T') || ty == "xs:anyType";
        for attribute in ["p", "q", "x:q"].into_iter().filter(|_| complex) {
            if random.u8(..if attribute == "x:q" { 16 } else { 3 }) == 0 {
                tag += &format!(" {attribute}='{}'", value(random));
            }
        }
        let mut content = String::new();
        if depth > 0 && random.u8(..16) == 0 {
            tag += " xsi:nil='true'";
        } else if !complex || random.u8(..6) == 0 {
            content += value(random);
        } else if ty == "xs:anyType" {
            content = self.stranger(depth, random);
        } else if depth < 3 && random.u8(..6) > 0 {
            content = self.children(if ty == "T0" { ty } else { "T1" }, depth, random);
        }
        format!("<{tag}>{content}</{name}>")
    }

    fn stranger(&self, depth: u32, random: &mut Rng) -> String {
        let name = ["x:y", "x:y", "g", "h", "a", "z"][random.usize(..6)];
        let ty = if depth < 2 && random.bool() {
            "xs:anyType"
        } else {
            "S0"
        };
        self.instance(name, ty, depth + 1, random)
    }

    fn children(&self, at: &str, depth: u32, random: &mut Rng) -> String {
        let (min, max) = self.pick(at, "count", COUNTS);
        let most = max
            .parse()
            .unwrap_or(4)
            .min(min + [0, 1, 1, 3][random.usize(..4)]);
        let once = |random: &mut Rng| match self.particle(at) {
            Particle::Local(name) => self.instance(
                name,
                self.pick(name, "type", ELEMENT_TYPES),
                depth + 1,
                random,
            ),
            Particle::Head => self.instance(
                ["g", "g", "h"][random.usize(..3)],
                self.pick("g", "type", ELEMENT_TYPES),
                depth + 1,
                random,
            ),
            Particle::Wildcard => self.stranger(depth, random),
            Particle::Group("choice", children) => random
                .choice(children)
                .map(|child| self.children(&child, depth, random))
                .unwrap_or_default(),
            Particle::Group(_, children) => children
                .iter()
                .map(|child| self.children(child, depth, random))
                .collect(),
        };
        (0..most).map(|_| once(random)).collect()
    }
}

/// How often each verdict was given, and how many documents bore out a "yes".
fn run(seeds: std::ops::Range<u64>) -> (BTreeMap<String, usize>, usize) {
    let (mut verdicts, mut borne_out) = (BTreeMap::new(), 0);
    for seed in seeds {
        let mut random = Rng::with_seed(seed);
        let plan = Plan(RefCell::new((random.fork(), BTreeMap::new())));
        let text = plan.schema();
        let Ok(schema) = config(&text).compiler().compile() else {
            continue;
        };
        let author = plan.clone();
        let documents = (0..300).map(|_| author.instance("r", "T0", 0, &mut random));
        let documents: Vec<_> = documents
            .filter(|document| schema.validate(document.as_bytes()).is_ok())
            .collect();
        for mutant in (0..10)
            .map(|_| plan.mutated(&mut random).schema())
            .filter(|mutant| *mutant != text)
        {
            let Ok(other) = config(&mutant).compiler().compile() else {
                continue;
            };
            let verdict = report(&config(&text), &config(&mutant))["old_documents_valid"]
                .as_str()
                .unwrap()
                .to_owned();
            for document in documents.iter().filter(|_| verdict == "yes") {
                if let Err(error) = other.validate(document.as_bytes()) {
                    let report = xsdc_diff::diff(&config(&text), &config(&mutant)).unwrap();
                    panic!("seed {seed}\n{text}\n{mutant}\n{document}\n{error}\n{report}");
                }
                borne_out += 1;
            }
            *verdicts.entry(verdict).or_default() += 1;
        }
    }
    println!("{verdicts:?}, {borne_out} documents");
    (verdicts, borne_out)
}

/// `XSDC_SEEDS` asks for a longer run.
#[test]
fn documents_stay_valid_where_the_report_says_so() {
    let seeds = std::env::var("XSDC_SEEDS").map_or(120, |count| count.parse().unwrap());
    let (verdicts, borne_out) = run(0..seeds);
    assert!(verdicts["yes"] > 50 && verdicts["no"] > 50 && borne_out > 1000);
}
