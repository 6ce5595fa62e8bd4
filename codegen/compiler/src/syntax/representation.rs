//! The rules on how the attributes and children of one element go together.

use xsdc_engine::names::XSD_NAMESPACE;

use super::{Node, Tag};
use crate::input::markup::{kind, reference};
use crate::model::Name;
use crate::version::SWITCH;
use crate::{Diagnostic, XsdVersion};

/// `element` tells which attributes were written, even those too faulty to be kept in `node`.
pub(super) fn check(
    element: roxmltree::Node<'_, '_>,
    node: &Node,
    parent: Tag,
    version: XsdVersion,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut check = RepresentationCheck {
        version,
        element,
        node,
        diagnostics,
    };
    if matches!(node.tag, Tag::Any | Tag::AnyAttribute) {
        check.exclusive("src-wildcard", "namespace", "notNamespace");
    }
    match node.tag {
        Tag::Schema => check.not_empty("targetNamespace"),
        Tag::Import => check.not_empty("namespace"),
        Tag::GlobalElement | Tag::LocalElement => check.element(parent),
        Tag::GlobalAttribute | Tag::LocalAttribute => check.attribute(),
        Tag::All | Tag::Choice | Tag::Sequence | Tag::GroupRef | Tag::Any => check.occurs(parent),
        Tag::Restriction => check.one_type("src-simple-type.2", "base"),
        Tag::List => check.one_type("src-simple-type.3", "itemType"),
        Tag::Union => check.union(),
        Tag::Alternative if check.has("type") == check.has_inline_type() => {
            let message = "`alternative` needs either `type` or a type defined in place";
            check.fail("src-type-alternative", "", message);
        }
        Tag::OpenContent => check.open_content(),
        Tag::GlobalComplexType | Tag::LocalComplexType if version.is_1_1() => check.mixed(),
        Tag::Unique | Tag::Key | Tag::KeyRef if check.has("ref") => {
            check.exclusive("src-identity-constraint.1", "ref", "name");
            check.exclusive("src-identity-constraint.4", "ref", "refer");
        }
        Tag::Notation if !check.has("public") && !check.has("system") => {
            check.fail(
                "s4s-att-must-appear",
                "",
                "`notation` needs `public` or `system`",
            );
        }
        _ => {}
    }
}

struct RepresentationCheck<'a> {
    element: roxmltree::Node<'a, 'a>,
    node: &'a Node,
    version: XsdVersion,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl RepresentationCheck<'_> {
    fn has(&self, name: &str) -> bool {
        self.element.has_attribute(name)
    }

    fn has_inline_type(&self) -> bool {
        let is_type =
            |child: &Node| matches!(child.tag, Tag::LocalSimpleType | Tag::LocalComplexType);
        self.node.children.iter().any(is_type)
    }

    fn fail(&mut self, rule: &'static str, attribute: &str, message: impl Into<String>) {
        let span = self.node.span_of(attribute);
        self.diagnostics
            .push(Diagnostic::error(rule, span, message));
    }

    fn exclusive(&mut self, rule: &'static str, first: &str, second: &str) {
        if self.has(first) && self.has(second) {
            self.fail(
                rule,
                second,
                format!("`{first}` and `{second}` exclude each other"),
            );
        }
    }

    fn open_content(&mut self) {
        let is_closed = self.node.text("mode") == Some("none");
        if is_closed == self.node.child(Tag::Any).is_some() {
            let message =
                "`openContent` needs an `any`, except with `mode=\"none\"`, which allows none";
            self.fail(if is_closed { "src-ct.4" } else { "src-ct.3" }, "", message);
        }
    }

    fn mixed(&mut self) {
        let own = self.node.flag("mixed");
        let inner = self
            .node
            .child(Tag::ComplexContent)
            .and_then(|content| content.flag("mixed"));
        if own == Some(true) && self.node.child(Tag::SimpleContent).is_some() {
            self.fail(
                "src-ct.1",
                "mixed",
                "a type with simple content cannot be mixed",
            );
        } else if own.zip(inner).is_some_and(|(own, inner)| own != inner) {
            self.fail(
                "src-ct.5",
                "mixed",
                "`mixed` must be the same as on `complexContent`",
            );
        }
    }

    /// A local declaration may be in another namespace only to restrict one that is there.
    fn target_namespace(&mut self, rule: &'static str) {
        let Some(own) = self.node.text("targetNamespace") else {
            return;
        };
        let root = self.element.document().root_element();
        let mut within = self
            .element
            .ancestors()
            .take_while(|outer| kind(*outer) != "complexType");
        let base = within
            .find(|outer| kind(*outer) == "restriction")
            .and_then(|restriction| reference(restriction, "base"));
        if root.attribute("targetNamespace").map(str::trim) != Some(own)
            && base.is_none_or(|base| base == Name::new(XSD_NAMESPACE, "anyType"))
        {
            let message = "another `targetNamespace` is allowed only in the restriction of a complex type other than `xs:anyType`";
            self.fail(rule, "targetNamespace", message);
        }
    }

    fn not_empty(&mut self, name: &str) {
        if self.node.text(name) == Some("") {
            let message = format!("`{name}` cannot be empty; leave it out for no namespace");
            self.fail("s4s-att-invalid-value", name, message);
        }
    }

    fn element(&mut self, parent: Tag) {
        self.declaration("src-element.1", "src-element.3");
        if self.node.tag == Tag::LocalElement {
            let excluded = [
                "type",
                "nillable",
                "default",
                "fixed",
                "form",
                "block",
                "targetNamespace",
            ];
            self.exclusive("src-element.4.2", "form", "targetNamespace");
            self.target_namespace("src-element.4.3");
            self.name_or_reference("src-element.2.1", "src-element.2.2", &excluded);
            self.occurs(parent);
        }
    }

    fn attribute(&mut self) {
        self.declaration("src-attribute.1", "src-attribute.4");
        if self.node.tag == Tag::LocalAttribute {
            self.name_or_reference(
                "src-attribute.3.1",
                "src-attribute.3.2",
                &["type", "form", "targetNamespace"],
            );
            self.exclusive("src-attribute.6.2", "form", "targetNamespace");
            self.target_namespace("src-attribute.6.3");
        }
        if self.version.is_1_1() && self.has("fixed") && self.node.text("use") == Some("prohibited")
        {
            self.fail(
                "src-attribute.5",
                "use",
                "an attribute with a fixed value cannot be prohibited",
            );
        }
        if self.has("default") && self.node.text("use").is_some_and(|used| used != "optional") {
            self.fail(
                "src-attribute.2",
                "use",
                "an attribute with a default must be optional",
            );
        }
        if self.node.text("name") == Some("xmlns") {
            self.fail("no-xmlns", "name", "an attribute cannot be called `xmlns`");
        }
    }

    fn declaration(&mut self, value_rule: &'static str, type_rule: &'static str) {
        self.exclusive(value_rule, "default", "fixed");
        if self.has_inline_type() && self.has("type") {
            self.fail(
                type_rule,
                "type",
                "`type` and a type defined in place exclude each other",
            );
        }
    }

    fn name_or_reference(&mut self, one_rule: &'static str, rule: &'static str, excluded: &[&str]) {
        let (tag, is_reference) = (self.node.tag.name(), self.has("ref"));
        if self.has("name") == is_reference {
            self.fail(
                one_rule,
                "",
                format!("a local `{tag}` needs either `name` or `ref`"),
            );
        } else if is_reference {
            for name in excluded {
                if self.has(name) {
                    self.fail(
                        rule,
                        name,
                        format!("an `{tag}` with `ref` cannot have `{name}`"),
                    );
                }
            }
            for child in &self.node.children {
                let message = format!("an `{tag}` with `ref` cannot hold `{}`", child.tag.name());
                self.diagnostics
                    .push(Diagnostic::error(rule, child.span, message));
            }
        }
    }

    fn occurs(&mut self, parent: Tag) {
        let (min, max) = self.node.occurs();
        let is_known = self.has("maxOccurs") == self.node.text("maxOccurs").is_some();
        if let Some(max) = max.filter(|&max| is_known && min > max) {
            let message = format!("`minOccurs` is {min}, which is more than `maxOccurs`, {max}");
            self.fail("p-props-correct.2.1", "minOccurs", message);
        } else if self.node.tag == Tag::All
            && max != Some(1)
            && !(self.version.is_1_1() && max == Some(0))
        {
            self.fail(
                "cos-all-limited.1.2",
                "maxOccurs",
                "the `maxOccurs` of `all` must be 1",
            );
        } else if parent == Tag::All && max.is_none_or(|max| max > 1) && !self.version.is_1_1() {
            let message = "an element in `all` can occur at most once; more belongs to XSD 1.1";
            let error =
                Diagnostic::error("cos-all-limited.2", self.node.span_of("maxOccurs"), message);
            self.diagnostics.push(error.note(SWITCH));
        }
    }

    fn one_type(&mut self, rule: &'static str, attribute: &str) {
        if self.has(attribute) == self.has_inline_type() {
            let tag = self.node.tag.name();
            self.fail(
                rule,
                "",
                format!("`{tag}` needs either `{attribute}` or a `simpleType` child"),
            );
        }
    }

    fn union(&mut self) {
        let listed = self.element.attribute("memberTypes").unwrap_or_default();
        if listed.split_ascii_whitespace().next().is_none() && !self.has_inline_type() {
            let message = "`union` needs `memberTypes` or a `simpleType` child";
            self.fail("src-union-memberTypes-or-simpleTypes", "", message);
        }
    }
}
