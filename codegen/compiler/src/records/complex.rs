//! The records of types, elements and attributes.

use xsdc_engine::condition::{Assertions, Condition};
use xsdc_engine::tables::{
    Alternative, AttributeUse, Constraint, Content, Element, Methods, OpenContent, Particle,
    Process, Term, Type, UNBOUNDED, Wildcard,
};

use super::{Text, Writer, sorted, words};

impl Writer<'_> {
    pub(super) fn r#type(&mut self, id: u32) {
        let (tables, keys) = (self.tables, self.keys);
        let Type {
            name: _,
            base,
            method,
            block,
            r#abstract,
            content,
            model,
            attributes,
            attribute_wildcard,
            attribute_index: _,
            guide: _,
            assertions,
        } = tables.r#type(id);
        let verb = if method.extension {
            "extends"
        } else {
            "restricts"
        };
        let heading = format!("{} {verb} {}", keys.of_type(id), keys.of_type(*base));
        if *content == Content::Value(id) {
            self.line(0, format_args!("simple {heading}"));
            return self.facets(id, *base);
        }
        self.line(0, format_args!("complex {heading}"));
        self.flag(1, "abstract", *r#abstract);
        self.block(1, *block);
        attributes.iter().for_each(|own| self.attribute(1, own));
        if let Some(wildcard) = attribute_wildcard.map(|id| self.wildcard(id)) {
            self.line(1, format_args!("anyAttribute {wildcard}"));
        }
        match content {
            Content::Empty => {}
            Content::Value(ty) => self.line(1, format_args!("text {}", keys.of_type(*ty))),
            Content::Elements => self.line(1, format_args!("elements")),
            Content::Mixed => self.line(1, format_args!("mixed")),
        }
        // The first node stands for the start, and is no particle.
        for (particle, node) in model.particles.iter().zip(&model.nodes()[1..]) {
            self.particle(2 + node.depth as usize, particle);
        }
        if let Some(OpenContent {
            is_suffix,
            wildcard,
        }) = model.open
        {
            let mode = if is_suffix { "suffix" } else { "interleave" };
            self.line(1, format_args!("{mode} {}", self.wildcard(wildcard)));
        }
        self.assertions(assertions.as_deref());
        for (_, hint) in tables.hints.iter().filter(|(ty, _)| *ty == id) {
            self.line(1, format_args!("hint{}", Text(hint)));
        }
    }

    fn particle(&mut self, depth: usize, &Particle { min, max, term }: &Particle) {
        let occurs = match (min, max) {
            (1, 1) => String::new(),
            (_, UNBOUNDED) => format!(" {min} unbounded"),
            _ => format!(" {min} {max}"),
        };
        let term = match term {
            Term::Element(id) if !self.tables.element(id).global => {
                return self.element(depth, id, &occurs);
            }
            Term::Element(id) => format!("ref {}", self.keys.of_element(id)),
            Term::Wildcard(id) => format!("any {}", self.wildcard(id)),
            Term::Sequence(_) => "sequence".to_owned(),
            Term::Choice(_) => "choice".to_owned(),
            Term::All(_) => "all".to_owned(),
        };
        self.line(depth, format_args!("{term}{occurs}"));
    }

    pub(super) fn element(&mut self, depth: usize, id: u32, occurs: &str) {
        let (tables, keys) = (self.tables, self.keys);
        let Element {
            name,
            r#type,
            global: _,
            nillable,
            r#abstract,
            block,
            constraint,
            head,
            other_heads,
            substitutes,
            alternatives,
        } = tables.element(id);
        let (name, ty) = (keys.name(*name), keys.of_type(*r#type));
        self.line(depth, format_args!("element {name} {ty}{occurs}"));
        let depth = depth + 1;
        self.flag(depth, "nillable", *nillable);
        self.flag(depth, "abstract", *r#abstract);
        self.block(depth, *block);
        self.value_constraint(depth, constraint.as_deref());
        for Alternative { test, r#type } in alternatives {
            self.line(depth, format_args!("alternative {}", keys.of_type(*r#type)));
            test.iter()
                .for_each(|test| self.condition(depth + 1, "test", test));
        }
        if let Some(head) = head {
            self.line(depth, format_args!("head {}", keys.of_element(*head)));
        }
        for id in sorted(other_heads.iter().map(|&id| (keys.of_element(id), id))) {
            self.line(depth, format_args!("under {}", keys.of_element(id)));
        }
        for id in sorted(substitutes.iter().map(|&id| (keys.of_element(id), id))) {
            self.line(depth, format_args!("substitute {}", keys.of_element(id)));
        }
        let declared = tables.identity.declared(id).iter();
        let declared = words(declared.map(|&id| &keys.constraints[id as usize]));
        if !declared.is_empty() {
            self.line(depth, format_args!("constraints{declared}"));
        }
    }

    pub(super) fn attribute(&mut self, depth: usize, attribute: &AttributeUse) {
        let AttributeUse {
            name,
            r#type,
            required,
            inheritable,
            constraint,
        } = attribute;
        let (name, ty) = (self.keys.name(*name), self.keys.of_type(*r#type));
        let required = if *required { " required" } else { "" };
        let inheritable = if *inheritable { " inheritable" } else { "" };
        self.line(
            depth,
            format_args!("attribute {name} {ty}{required}{inheritable}"),
        );
        self.value_constraint(depth + 1, constraint.as_deref());
    }

    fn value_constraint(&mut self, depth: usize, constraint: Option<&Constraint>) {
        let Some(Constraint {
            fixed,
            text,
            namespaces,
        }) = constraint
        else {
            return;
        };
        let kind = if *fixed { "fixed" } else { "default" };
        self.line(depth, format_args!("{kind}{}", Text(text)));
        self.namespaces(depth + 1, namespaces);
    }

    /// Only those that the type adds to its base's.
    pub(super) fn assertions(&mut self, assertions: Option<&Assertions>) {
        for own in assertions.map_or(&[][..], Assertions::own) {
            self.condition(1, "assert", own);
        }
    }

    fn condition(&mut self, depth: usize, keyword: &str, condition: &Condition) {
        self.line(depth, format_args!("{keyword}{}", Text(&condition.source)));
        self.namespaces(depth + 1, &condition.namespaces);
        if !condition.documentation.is_empty() {
            self.line(
                depth + 1,
                format_args!("about{}", Text(&condition.documentation)),
            );
        }
    }

    fn namespaces(&mut self, depth: usize, namespaces: &[(String, String)]) {
        for (prefix, namespace) in namespaces {
            let colon = if prefix.is_empty() { "" } else { ":" };
            self.line(
                depth,
                format_args!("xmlns{colon}{prefix}{}", Text(namespace)),
            );
        }
    }

    fn block(
        &mut self,
        depth: usize,
        Methods {
            extension,
            restriction,
        }: Methods,
    ) {
        let blocked = [
            extension.then_some("extension"),
            restriction.then_some("restriction"),
        ];
        if extension || restriction {
            self.line(
                depth,
                format_args!("block{}", words(blocked.into_iter().flatten())),
            );
        }
    }

    fn wildcard(&self, id: u32) -> String {
        let Wildcard {
            negated,
            namespaces,
            process,
            excluded,
        } = &self.tables.wildcards[id as usize];
        let process = match process {
            Process::Skip => "skip",
            Process::Lax => "lax",
            Process::Strict => "strict",
        };
        let label =
            |&number: &u32| self.keys.labels[&*self.tables.namespaces[number as usize]].as_str();
        let mut labels: Vec<&str> = namespaces.iter().map(label).collect();
        labels.sort_unstable();
        let sense = if *negated { "not" } else { "in" };
        let mut names: Vec<_> = excluded
            .names
            .iter()
            .map(|&name| self.keys.name(name))
            .collect();
        names.extend(excluded.defined.then(|| "##defined".to_owned()));
        names.extend(excluded.siblings.then(|| "##definedSibling".to_owned()));
        let but = if names.is_empty() {
            String::new()
        } else {
            format!(" but({})", names.join(","))
        };
        format!("{process} {sense}({}){but}", labels.join(","))
    }
}
