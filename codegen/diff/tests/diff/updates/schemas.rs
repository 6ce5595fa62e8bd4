//! Random schemas whose names clash often, and random edits of them.
//!
//! Each declaration is documented as `mark17` or the like. The mark follows it through every edit
//! and into the generated Rust, so it says what a Rust name stands for.

use fastrand::Rng;

const MEMBERS: &[&str] = &[
    "a", "A", "b", "c", "id", "ID", "a-b", "a_b", "aB", "aElement", "choice", "second-a", "买",
    "卖",
];
const VALUES: &[&str] = &["m", "M", "mLower", "kb", "KB", "a-b", "a b", "买", "卖"];
const TYPES: &[&str] = &[
    "R", "r", "RType", "RChoice", "RA", "RElement", "Unit", "unit",
];

#[derive(Clone)]
pub struct Node {
    tag: &'static str,
    name: &'static str,
    attributes: String,
    mark: u32,
    children: Vec<Node>,
}

impl Node {
    /// The declarations of a schema.
    pub fn text(&self) -> String {
        // Attributes come after the content model.
        let (attributes, others): (Vec<_>, Vec<_>) =
            self.children.iter().partition(|own| own.tag == "attribute");
        let inner: String = others
            .into_iter()
            .chain(attributes)
            .map(Self::text)
            .collect();
        let Self {
            tag,
            name,
            attributes,
            mark,
            ..
        } = self;
        let name = match (*tag, *name) {
            ("schema", _) => return inner,
            (_, "") => String::new(),
            ("enumeration", _) => format!("value='{name}'"),
            _ => format!("name='{name}'"),
        };
        let mark = format!(
            "<xs:annotation><xs:documentation>mark{mark}</xs:documentation></xs:annotation>"
        );
        format!("<xs:{tag} {name} {attributes}>{mark}{inner}</xs:{tag}>\n")
    }

    /// Whether some content model has two groups, or two elements of one name.
    pub fn has_namesakes(&self) -> bool {
        let mut particles = self.particles();
        particles.sort_unstable();
        particles.windows(2).any(|pair| pair[0] == pair[1])
            || self.children.iter().any(Self::has_namesakes)
    }

    fn particles(&self) -> Vec<&'static str> {
        let of_child = |child: &Self| match (self.tag, child.tag) {
            ("sequence" | "choice", "element") => vec![child.name],
            ("sequence", "choice") => [vec![""], child.particles()].concat(),
            _ => Vec::new(),
        };
        self.children.iter().flat_map(of_child).collect()
    }
}

pub struct Author {
    random: Rng,
    marks: u32,
    /// The named types so far.
    types: Vec<&'static str>,
}

impl Author {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
            marks: 0,
            types: Vec::new(),
        }
    }

    pub fn schema(&mut self) -> Node {
        let mut schema = self.node("schema", "", "");
        schema
            .children
            .extend([self.named_type(), self.named_type()]);
        let mut root = self.node("element", "r", "");
        root.children.push(self.complex_type("", 0));
        schema.children.push(root);
        schema
    }

    /// Makes one edit, and says whether that was to add something.
    pub fn edit(&mut self, node: &mut Node) -> bool {
        let takes_more = !matches!(node.tag, "element" | "simpleType");
        let parents =
            (0..node.children.len()).filter(|&place| !node.children[place].children.is_empty());
        if let Some(place) = self.random.choice(Vec::from_iter(parents))
            && (!takes_more
                || self.random.u8(..5) > 1
                || (node.tag == "schema" && self.random.bool()))
        {
            return self.edit(&mut node.children[place]);
        }
        let count = node.children.len();
        match self.random.u8(..8) {
            0 | 1 if count > 1 => {
                let first = self.random.usize(..count - 1);
                node.children.swap(first, first + 1);
            }
            2 if count > 1 => drop(node.children.remove(self.random.usize(..count))),
            _ => {
                let child = self.child_of(node.tag, 1);
                // A value that is listed twice is one value, with one mark.
                if child.tag == "enumeration"
                    && node.children.iter().any(|own| own.name == child.name)
                {
                    return self.edit(node);
                }
                node.children.insert(self.random.usize(..=count), child);
                return true;
            }
        }
        false
    }

    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.random.usize(..options.len())]
    }

    fn node(&mut self, tag: &'static str, name: &'static str, attributes: &str) -> Node {
        self.marks += 1;
        Node {
            tag,
            name,
            attributes: attributes.to_owned(),
            mark: self.marks,
            children: Vec::new(),
        }
    }

    fn with_children(&mut self, mut node: Node, count: usize, depth: u32) -> Node {
        while node.children.len() < count {
            let child = self.child_of(node.tag, depth);
            if node.children.iter().all(|own| own.name != child.name) {
                node.children.push(child);
            }
        }
        node
    }

    fn child_of(&mut self, parent: &str, depth: u32) -> Node {
        let name = self.pick(MEMBERS);
        match parent {
            "schema" if self.random.bool() => self.named_type(),
            "schema" | "choice" => self.element(name, "", depth),
            "restriction" => {
                let value = self.pick(VALUES);
                self.node("enumeration", value, "")
            }
            "complexType" => {
                let ty = self.pick(&["type='xs:int'", "type='xs:string'"]);
                self.node("attribute", name, ty)
            }
            _ if self.random.u8(..3) == 0 => {
                let count = self.pick(&["minOccurs='0'", "minOccurs='0' maxOccurs='2'"]);
                let choice = self.node("choice", "", count);
                self.with_children(choice, 2, depth)
            }
            _ => {
                let count = self.pick(&["", "minOccurs='0'", "minOccurs='0'"]);
                self.element(name, count, depth)
            }
        }
    }

    fn element(&mut self, name: &'static str, count: &str, depth: u32) -> Node {
        if depth < 2 && self.random.u8(..8) == 0 {
            let mut element = self.node("element", name, count);
            element.children.push(self.complex_type("", depth + 1));
            return element;
        }
        // Elements of one name need one type, so the name mostly decides.
        let ty = match self.random.choice(&self.types) {
            Some(ty) if self.random.u8(..4) == 0 => ty,
            _ if name.len() == 1 => "xs:int",
            _ => "xs:string",
        };
        self.node("element", name, &format!("type='{ty}' {count}"))
    }

    fn complex_type(&mut self, name: &'static str, depth: u32) -> Node {
        let (ty, sequence) = (
            self.node("complexType", name, ""),
            self.node("sequence", "", ""),
        );
        let (attributes, children) = (self.random.usize(..3), self.random.usize(1..4));
        let mut ty = self.with_children(ty, attributes, depth);
        ty.children
            .push(self.with_children(sequence, children, depth));
        ty
    }

    fn named_type(&mut self) -> Node {
        let name = self.pick(TYPES);
        let ty = if self.random.bool() {
            self.complex_type(name, 1)
        } else {
            let mut ty = self.node("simpleType", name, "");
            let values = self.node("restriction", "", "base='xs:token'");
            ty.children.push(self.with_children(values, 2, 1));
            ty
        };
        self.types.push(name);
        ty
    }
}
