//! An element of a document, with what the schema says about it.

use xsdc_compiler::model::{ElementId, Name, TypeId};
use xsdc_engine::names::XSD_NAMESPACE;
use xsdc_engine::names::XSI_NAMESPACE;

use crate::values::Value;

#[derive(Debug, Clone)]
pub struct Tag {
    pub name: Name,
    pub xsi_type: Option<Name>,
    pub attributes: Vec<(Name, Value)>,
    pub text: Value,
    pub children: Vec<Tag>,
    /// The declaration that it was made from, if any.
    pub declaration: Option<ElementId>,
    /// The type that it was made from, if any.
    pub(crate) ty: Option<TypeId>,
    /// Whether its attributes and content are still to be made.
    pub(crate) is_pending: bool,
    /// Whether its parent's content model can do without it.
    pub(crate) is_optional: bool,
}

impl Tag {
    pub fn new(name: Name) -> Self {
        Self {
            name,
            xsi_type: None,
            attributes: Vec::new(),
            text: Value::default(),
            children: Vec::new(),
            declaration: None,
            ty: None,
            is_pending: false,
            is_optional: false,
        }
    }

    /// An element of the type `ty`, whose attributes and content are still to be made.
    pub(crate) fn pending(name: Name, ty: TypeId) -> Self {
        Self {
            ty: Some(ty),
            is_pending: true,
            ..Self::new(name)
        }
    }

    /// Names a built-in type in `xsi:type`.
    pub fn typed(mut self, built_in: &str) -> Self {
        self.xsi_type = Some(Name::new(XSD_NAMESPACE, built_in));
        self
    }

    pub fn with_text(mut self, text: Value) -> Self {
        self.text = text;
        self
    }

    pub fn with_child(mut self, child: Tag) -> Self {
        self.children.push(child);
        self
    }

    pub fn with_attribute(mut self, name: Name, value: Value) -> Self {
        self.set_attribute(name, Some(value));
        self
    }

    pub fn nil(mut self) -> Self {
        (self.text, self.children) = Default::default();
        self.with_attribute(Name::new(XSI_NAMESPACE, "nil"), Value::new("true"))
    }

    pub(crate) fn is_nil(&self) -> bool {
        let is_nil = |name: &Name| name.local == "nil" && name.namespace == XSI_NAMESPACE;
        (self.attributes.iter()).any(|(name, value)| is_nil(name) && value.text == "true")
    }

    pub(crate) fn attribute(&self, name: &Name) -> Option<&Value> {
        let found = self.attributes.iter().find(|(own, _)| own == name);
        found.map(|(_, value)| value)
    }

    /// `None` takes the attribute off.
    pub(crate) fn set_attribute(&mut self, name: Name, value: Option<Value>) {
        let place = self.attributes.iter().position(|(own, _)| *own == name);
        let replaced = place.map_or(self.attributes.len()..self.attributes.len(), |at| {
            at..at + 1
        });
        (self.attributes).splice(replaced, value.map(|value| (name, value)));
    }

    /// Its text and the values of its attributes.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Value> {
        (self.attributes.iter().map(|(_, value)| value)).chain([&self.text])
    }

    /// The element at `path`, which gives the place of a child at each level.
    pub(crate) fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |tag, &place| &tag.children[place])
    }

    pub(crate) fn at_mut(&mut self, path: &[usize]) -> &mut Self {
        (path.iter()).fold(self, |tag, &place| &mut tag.children[place])
    }

    /// The element at `path` and all below it, each with its path, in the order of the document.
    pub(crate) fn descendants(&self, path: &[usize]) -> impl Iterator<Item = (Vec<usize>, &Self)> {
        let mut pending = vec![(path.to_vec(), self.at(path))];
        std::iter::from_fn(move || {
            let (path, tag) = pending.pop()?;
            let children = tag.children.iter().enumerate().rev();
            pending.extend(children.map(|(place, child)| ([&path[..], &[place]].concat(), child)));
            Some((path, tag))
        })
    }
}

/// Takes out each element and attribute without which `still_serves` holds for the document.
pub fn shrink(root: &mut Tag, still_serves: &mut dyn FnMut(&Tag) -> bool) {
    /// Each part costs a validation, so larger documents stay as they are.
    const MAX_ELEMENTS: usize = 500;
    if root.descendants(&[]).count() <= MAX_ELEMENTS {
        shrink_at(root, &[], still_serves);
    }
}

fn shrink_at(root: &mut Tag, path: &[usize], still_serves: &mut dyn FnMut(&Tag) -> bool) {
    for place in (0..root.at(path).children.len()).rev() {
        let child = root.at_mut(path).children.remove(place);
        if !still_serves(root) {
            root.at_mut(path).children.insert(place, child);
            shrink_at(root, &[path, &[place]].concat(), still_serves);
        }
    }
    for place in (0..root.at(path).attributes.len()).rev() {
        let attribute = root.at_mut(path).attributes.remove(place);
        if !still_serves(root) {
            root.at_mut(path).attributes.insert(place, attribute);
        }
    }
}
