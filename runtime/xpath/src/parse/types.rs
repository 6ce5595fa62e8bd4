//! Node tests and the names of types.

use super::{Parsed, Parser};
use crate::chars;
use crate::forest::Kind;
use crate::names::XSD_NAMESPACE;
use crate::node_test::{ItemType, NameTest, NodeTest, SequenceType};
use crate::syntax::SingleType;
use crate::types::AtomicType;

/// The built-in types that only a node can have.
const TYPES_OF_NODES: [&str; 6] = [
    "anyType",
    "untyped",
    "anySimpleType",
    "NMTOKENS",
    "IDREFS",
    "ENTITIES",
];

impl<'p> Parser<'p> {
    /// `kind` is `None` on the namespace axis.
    pub(super) fn name_test(&mut self, kind: Option<Kind>) -> Parsed<NameTest> {
        let start = self.place;
        let Some((prefix, local)) = self.name_or_wildcard() else {
            return self.expected("a name");
        };
        let namespace = match (prefix, local) {
            ("*", _) | ("", "*") => None,
            ("", _) if kind != Some(Kind::Element) => Some(""),
            _ => Some(self.namespace(prefix, start)?),
        };
        let whole = kind
            .zip(namespace)
            .filter(|_| local != "*" && self.has_xslt());
        Ok(NameTest {
            number: whole.map(|(kind, namespace)| self.names.number(kind, namespace, local)),
            namespace: namespace.map(Into::into),
            local: (local != "*").then(|| local.into()),
        })
    }

    /// Takes a keyword and its opening bracket.
    fn opens(&mut self, keyword: &str) -> bool {
        self.eat_before(keyword, "(") && self.eat("(")
    }

    pub(super) fn kind_test(&mut self) -> Parsed<Option<NodeTest>> {
        let start = self.place;
        let test = if self.opens("node") {
            NodeTest::Any
        } else if self.opens("text") {
            NodeTest::of_kind(Kind::Text)
        } else if self.opens("element") {
            self.name_and_type(Kind::Element)?
        } else if self.opens("attribute") {
            self.name_and_type(Kind::Attribute)?
        } else if self.opens("comment") {
            NodeTest::of_kind(Kind::Comment)
        } else if self.opens("processing-instruction") {
            NodeTest::Named(Kind::Instruction, self.target()?)
        } else if self.opens("document-node") {
            let has_element = self.sees("element") || self.sees("schema-element");
            let element = has_element.then(|| self.kind_test()).transpose()?;
            NodeTest::Document(element.flatten().map(Box::new))
        } else if self.opens("schema-element") || self.opens("schema-attribute") {
            return self.fail_at(
                start,
                "an expression cannot see the schema's declarations".to_owned(),
            );
        } else {
            return Ok(None);
        };
        self.expect(")").map(|()| Some(test))
    }

    /// Reads what stands in `processing-instruction(…)`.
    fn target(&mut self) -> Parsed<NameTest> {
        let start = self.place;
        let local = match self.literal()? {
            None if self.sees(")") => return Ok(NameTest::default()),
            None => self
                .name_or_wildcard()
                .filter(|name| name.0.is_empty())
                .map(|name| name.1.into()),
            Some(literal) => literal.spell().ok().map(|text| chars::trim(&text).into()),
        };
        match local.filter(|local: &smol_str::SmolStr| chars::is_nc_name(local)) {
            None => self.fail_at(start, "expected the name of an instruction".to_owned()),
            local => Ok(NameTest {
                local,
                ..NameTest::default()
            }),
        }
    }

    /// Reads what stands in `element(…)` or `attribute(…)`.
    fn name_and_type(&mut self, kind: Kind) -> Parsed<NodeTest> {
        let name = if self.sees(")") {
            NameTest::default()
        } else {
            self.name_test(Some(kind))?
        };
        if !self.eat(",") {
            return Ok(NodeTest::Named(kind, name));
        }
        let (start, ty) = (self.place, self.type_name()?);
        if ty.0 != XSD_NAMESPACE || !TYPES_OF_NODES.contains(&ty.1) {
            self.atomic_type(ty, start)?;
        }
        Ok(NodeTest::Typed(
            kind,
            name,
            ty.1.into(),
            kind == Kind::Element && self.eat("?"),
        ))
    }

    fn type_name(&mut self) -> Parsed<(&'p str, &'p str)> {
        self.expanded_name(self.namespace("", self.place)?)
    }

    fn atomic_type(&self, (namespace, local): (&str, &str), start: usize) -> Parsed<AtomicType> {
        match AtomicType::named(local).filter(|_| namespace == XSD_NAMESPACE) {
            Some(ty) => Ok(ty),
            None => self.fail_at(
                start,
                format!("`{local}` is not one of XSD's built-in atomic types"),
            ),
        }
    }

    /// A type that a value can be cast to.
    pub(super) fn concrete_type(&self, name: (&str, &str), start: usize) -> Parsed<AtomicType> {
        match self.atomic_type(name, start)? {
            AtomicType::Any | AtomicType::Notation => {
                self.fail_at(start, format!("nothing can be cast to `xs:{}`", name.1))
            }
            ty => Ok(ty),
        }
    }

    pub(super) fn single_type(&mut self) -> Parsed<SingleType> {
        let (start, name) = (self.place, self.type_name()?);
        Ok(SingleType {
            ty: self.concrete_type(name, start)?,
            is_optional: self.eat("?"),
        })
    }

    pub(super) fn sequence_type(&mut self) -> Parsed<SequenceType> {
        let item = if self.opens("empty-sequence") {
            return self.expect(")").map(|()| SequenceType {
                item: ItemType::Any,
                length: 0..=0,
            });
        } else if self.opens("item") {
            self.expect(")").map(|()| ItemType::Any)?
        } else if let Some(test) = self.kind_test()? {
            ItemType::Node(test)
        } else {
            let (start, name) = (self.place, self.type_name()?);
            ItemType::Atomic(self.atomic_type(name, start)?)
        };
        let occurrence = ["?", "*", "+"].into_iter().find(|sign| self.eat(sign));
        Ok(SequenceType::new(item, occurrence.unwrap_or("")))
    }
}
