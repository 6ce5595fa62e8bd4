//! The rules on assertions and type alternatives.

use foldhash::HashMap;
use xsdc_engine::xpath::{Expression, Scope};

use super::Checker;
use crate::Diagnostic;
use crate::content::{Kind, Node};
use crate::model::{Element, Literal, Methods, Process};
use crate::simple::built_in_id;

/// How many characters of an expression a message shows, from the fault on.
const SHOWN: usize = 40;

impl<'a> Checker<'a> {
    pub(super) fn check_conditions(&mut self) {
        let schema = self.schema;
        for assertion in schema.type_ids().flat_map(|id| schema.own_assertions(id)) {
            self.check_test(&assertion.value, true, "as-props-correct.2");
        }
        schema
            .elements
            .iter()
            .for_each(|element| self.check_alternatives(element));
        if schema
            .elements
            .iter()
            .any(|element| !element.alternatives.is_empty())
        {
            self.check_type_tables();
        }
    }

    fn check_test(&mut self, test: &Literal, has_value: bool, rule: &'static str) {
        let scope = Scope {
            namespaces: &test.namespaces,
            has_value,
        };
        if let Err(fault) = Expression::parse(&test.text, scope) {
            let mut error = Diagnostic::error(
                rule,
                test.span,
                format!("this test is not valid XPath: {}", fault.message),
            );
            let rest: String = test.text[fault.offset..].chars().take(SHOWN).collect();
            if !rest.is_empty() {
                let place = test.text[..fault.offset].chars().count() + 1;
                error = error.note(format!("at character {place} of the test: `{rest}`"));
            }
            self.report(error);
        }
    }

    fn check_alternatives(&mut self, element: &Element) {
        for (alternative, place) in element.alternatives.iter().zip(1..) {
            match &alternative.test {
                Some(test) => self.check_test(test, false, "ta-props-correct.2"),
                None if place == element.alternatives.len() => {}
                None => {
                    let message = "only the last `alternative` may be without a `test`";
                    self.report(Diagnostic::error(
                        "src-element.5",
                        alternative.span,
                        message,
                    ));
                }
            }
            let (own, declared) = (alternative.r#type, element.r#type);
            if Some(own) == built_in_id("error") || self.derives(own, declared, element.block) {
                continue;
            }
            let problem = match self.derives(own, declared, Methods::default()) {
                true => "derives in a way that the element blocks from",
                false => "does not derive from",
            };
            let message = format!(
                "the type of this alternative {problem} {}, the element's type",
                self.schema.describe(declared)
            );
            self.report(Diagnostic::error(
                "e-props-correct.7",
                alternative.span,
                message,
            ));
        }
    }

    /// Within one content model, the declarations that a name can have must agree on its alternatives.
    fn check_type_tables(&mut self) {
        let schema = self.schema;
        let globals = schema.elements.iter().filter(|element| element.global);
        let globals: HashMap<_, _> = globals.map(|element| (&element.name, element)).collect();
        for id in schema.type_ids() {
            let (mut elements, mut wildcards) = (Vec::new(), Vec::new());
            for leaf in Node::of_type(schema, id).leaves() {
                match leaf.kind {
                    Kind::Element(head) => {
                        elements.extend(schema.with_substitutes(head).map(|id| &schema[id]));
                    }
                    Kind::Wildcard(wildcard) => wildcards.push(wildcard),
                    Kind::Group(_) => {}
                }
            }
            wildcards.extend(schema.open_content(id).map(|open| &open.wildcard));
            wildcards.retain(|wildcard| wildcard.process != Process::Skip);
            let mut first = HashMap::default();
            for element in elements {
                let is_admitted = || {
                    wildcards
                        .iter()
                        .any(|wildcard| wildcard.admits(&element.name, true, true))
                };
                let global = globals
                    .get(&element.name)
                    .copied()
                    .filter(|_| is_admitted());
                let other = *first
                    .entry(&element.name)
                    .or_insert(global.unwrap_or(element));
                if !element.has_alternatives_of(other) {
                    let message = format!(
                        "the element `{}` has two different lists of alternatives in one content model",
                        element.name.local
                    );
                    let error = Diagnostic::error("cos-element-consistent", element.span, message);
                    self.report(error.related(other.span, "the other declaration"));
                }
            }
        }
    }
}
