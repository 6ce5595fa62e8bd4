//! The wording of errors about structure.

use super::{Engine, Expanded, Frame, Holds, Root};
use crate::Error;
use crate::tables::{Excluded, NameId, Term, Wildcard};

/// The most alternatives that a message lists.
const LISTED: usize = 12;

/// `a`, `a or b`, `a, b or c`; a long list is cut short.
fn alternatives(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.take(LISTED + 1).collect();
    if let Some(extra) = items.get_mut(LISTED) {
        *extra = "others".into();
    }
    match items.pop() {
        None => "nothing".into(),
        Some(only) if items.is_empty() => only,
        Some(last) => format!("{} or {last}", items.join(", ")),
    }
}

/// A name in quotes. Its namespace is shown unless it is `implied`.
fn quoted((namespace, local): (&str, &str), implied: &str) -> String {
    match namespace {
        _ if namespace == implied => format!("`{local}`"),
        "" => format!("`{local}` in no namespace"),
        _ => format!("`{{{namespace}}}{local}`"),
    }
}

impl Expanded<'_> {
    pub(super) fn quoted(self) -> String {
        quoted((self.namespace, self.local), "")
    }
}

impl Engine<'_> {
    pub(super) fn quoted(&self, name: NameId) -> String {
        quoted(self.tables.name(name), "")
    }

    pub(super) fn describe_type(&self, ty: u32) -> String {
        match self.tables.type_name(ty) {
            Some(name) => format!("type `{}`", self.tables.name(name).1),
            None => "anonymous type".into(),
        }
    }

    /// Such as "`line` (type `Line`)".
    pub(super) fn describe_parent(&self) -> String {
        let path = self.path();
        let step = path.rsplit('/').next().unwrap_or_default();
        let name = step.split_once('[').map_or(step, |(name, _)| name);
        match self.frames.last() {
            Some(frame) if self.tables.type_name(frame.type_id).is_some() => {
                format!("`{name}` ({})", self.describe_type(frame.type_id))
            }
            _ => format!("`{name}`"),
        }
    }

    fn describe_wildcard(&self, wildcard: &Wildcard, kind: &str) -> String {
        let listed = |numbers: &[u32]| {
            alternatives(numbers.iter().map(|&number| {
                match self.tables.namespaces[number as usize].as_str() {
                    "" => "no namespace".into(),
                    namespace => format!("`{namespace}`"),
                }
            }))
        };
        let Excluded {
            names,
            defined,
            siblings,
        } = &wildcard.excluded;
        let excluded = names
            .iter()
            .map(|&name| self.quoted(name))
            .chain(defined.then(|| "a globally declared one".to_owned()))
            .chain(siblings.then(|| "one that the content model declares".to_owned()));
        let but = match wildcard.excluded == Excluded::default() {
            true => String::new(),
            false => format!(" (but not {})", alternatives(excluded)),
        };
        let allowed = match (wildcard.negated, wildcard.namespaces.as_slice()) {
            (true, []) => format!("any {kind}"),
            (true, [0]) => format!("an {kind} that has a namespace"),
            (true, [0, others @ ..]) => {
                format!("an {kind} in a namespace other than {}", listed(others))
            }
            (true, all) => format!("an {kind} outside {}", listed(all)),
            (false, all) => format!("an {kind} in {}", listed(all)),
        };
        allowed + &but
    }

    /// What may come next in the innermost open element.
    fn expected_children(&self, frame: &Frame, implied: &str) -> String {
        let (tables, model) = (self.tables, &*frame.r#type.model.automaton);
        let may_follow = |leaf: u32| self.counters.peek(model, frame.state, &[leaf], &|_| true);
        let leaves = (0..model.leaves.len() as u32).filter_map(may_follow);
        let children = leaves.map(|leaf| match model.leaves[leaf as usize].term {
            Term::Wildcard(id) => self.describe_wildcard(&tables.wildcards[id as usize], "element"),
            Term::Element(id) if tables.element(id).r#abstract => {
                let head = quoted(tables.name(tables.element(id).name), implied);
                format!("a substitute for {head}")
            }
            Term::Element(id) => quoted(tables.name(tables.element(id).name), implied),
            _ => String::new(),
        });
        let end = self.counters.is_complete(model, frame.state);
        let open = frame
            .r#type
            .model
            .open
            .filter(|open| end || !open.is_suffix);
        let open = open.map(|open| {
            self.describe_wildcard(&tables.wildcards[open.wildcard as usize], "element")
        });
        alternatives(
            children
                .chain(open)
                .chain(end.then(|| "the end tag".into())),
        )
    }

    pub(super) fn unexpected_child(&self, name: Expanded) -> Error {
        let frame = self.frames.last();
        let (rule, expected) = match frame.map(|frame| (frame, frame.holds)) {
            Some((frame, Holds::Elements | Holds::Mixed)) => (
                "cvc-complex-type.2.4",
                self.expected_children(frame, name.namespace),
            ),
            Some((frame, Holds::Value(ty))) if ty == frame.type_id => {
                ("cvc-type.3.1.2", "text".into())
            }
            Some((_, Holds::Value(_))) => ("cvc-complex-type.2.2", "text".into()),
            Some((_, Holds::Nil)) => ("cvc-elt.3.2.1", "no content, as it is nil".into()),
            _ => ("cvc-complex-type.2.1", "no content".into()),
        };
        let (child, parent) = (name.quoted(), self.describe_parent());
        Error::invalid(rule, format!("{child} is not allowed here in {parent}"))
            .with_expected(expected)
            .with_path(self.path_to_child(name))
            .with_hint(frame.and_then(|frame| self.hint(frame, name)))
    }

    /// The schema owner's advice, if the parent's type has any and declares a child of this name.
    fn hint(&self, frame: &Frame, child: Expanded) -> Option<&str> {
        let tables = self.tables;
        let (_, hint) = tables.hints.iter().find(|(ty, _)| *ty == frame.type_id)?;
        let mut declared = (frame.r#type.model.leaves().iter()).filter_map(|leaf| leaf.element());
        declared
            .any(|id| tables.name(tables.element(id).name) == (child.namespace, child.local))
            .then_some(hint.as_str())
    }

    pub(super) fn incomplete(&self) -> Error {
        let message = format!("{} ends too early", self.describe_parent());
        let expected = self.frames.last().map(|frame| {
            let name = frame.element.map(|id| self.tables.element(id).name);
            self.expected_children(frame, name.map_or("", |name| self.tables.name(name).0))
        });
        Error::invalid("cvc-complex-type.2.4", message).with_expected(expected.unwrap_or_default())
    }

    pub(super) fn unexpected_text(&self, text: &str) -> Error {
        let (rule, expected) = match self.holds() {
            Holds::Nil => ("cvc-elt.3.2.1", "no content, as it is nil"),
            Holds::Nothing => ("cvc-complex-type.2.1", "no content, not even white space"),
            _ => ("cvc-complex-type.2.3", "elements only"),
        };
        let message = format!("text is not allowed in {}", self.describe_parent());
        let shown = Some(crate::chars::trim(text)).filter(|trimmed| !trimmed.is_empty());
        Error::invalid(rule, message)
            .with_value(shown.unwrap_or(text))
            .with_expected(expected)
    }

    /// An element that needs a global declaration and has none. `only` narrows those that would do.
    pub(super) fn undeclared_element(&self, name: Expanded, only: Option<u32>) -> Error {
        let tables = self.tables;
        let wanted = |(element, id): &(&crate::tables::Element, u32)| match only {
            Some(only) => only == *id,
            None => element.global && !element.r#abstract,
        };
        let names = tables.elements.iter().zip(0..).filter(wanted);
        let mut names: Vec<_> = names
            .map(|(element, _)| tables.name(element.name))
            .collect();
        // The same local name in another namespace is the likeliest thing meant.
        names.sort_by_key(|&(_, local)| local != name.local);
        let message = match only {
            Some(_) => format!("{} is the wrong root element", name.quoted()),
            None => format!("{} is not declared as a global element", name.quoted()),
        };
        Error::invalid("cvc-elt.1", message)
            .with_expected(alternatives(
                names.into_iter().map(|own| quoted(own, name.namespace)),
            ))
            .with_path(self.path_to_child(name))
    }

    pub(super) fn missing_payload(&self) -> Error {
        let wanted = match self.root {
            Root::Element(id) => self.quoted(self.tables.element(id).name),
            _ => "a global element of the schema".to_owned(),
        };
        Error::invalid("cvc-elt.1", "the envelope holds no payload").with_expected(wanted)
    }

    pub(super) fn unexpected_attribute(&self, name: Expanded) -> Error {
        let (attribute, parent) = (name.quoted(), self.describe_parent());
        let message = format!("the attribute {attribute} is not allowed on {parent}");
        let Some(frame) = self.frames.last() else {
            return Error::invalid("cvc-complex-type.3.2.1", message);
        };
        let declared = frame.r#type.attributes.iter();
        let declared = declared.map(|own| quoted(self.tables.name(own.name), name.namespace));
        let wildcard = frame
            .r#type
            .attribute_wildcard
            .map(|id| self.describe_wildcard(&self.tables.wildcards[id as usize], "attribute"));
        let rule = match wildcard {
            Some(_) => "cvc-complex-type.3.2.2",
            None if frame.holds == Holds::Value(frame.type_id) => "cvc-type.3.1.1",
            None => "cvc-complex-type.3.2.1",
        };
        Error::invalid(rule, message).with_expected(alternatives(declared.chain(wildcard)))
    }
}
