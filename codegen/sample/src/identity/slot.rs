//! The places in a document that hold a simple value, or could.

use xsdc_compiler::model::{Name, TypeId, ValueConstraint};

use crate::document::Tag;
use crate::index::Index;
use crate::values::{Value, Values};

/// The text of an element, or one of its attributes, which may be absent.
#[derive(Clone)]
pub(super) struct Slot<'a> {
    pub path: Vec<usize>,
    pub attribute: Option<Name>,
    pub ty: TypeId,
    pub is_optional: bool,
    /// The default or fixed value of an attribute.
    pub preset: Option<&'a ValueConstraint>,
}

pub(super) struct Editor<'a, 'e> {
    pub index: &'a Index<'a>,
    pub values: &'e mut Values<'a>,
    pub root: &'e mut Tag,
    pub has_changed: bool,
}

impl<'a> Editor<'a, '_> {
    /// The slots of the element at `path`.
    pub fn slots(&self, path: &[usize]) -> Vec<Slot<'a>> {
        let (tag, schema) = (self.root.at(path), self.index.schema);
        let Some(ty) = tag.ty else {
            return Vec::new();
        };
        let slot = |attribute: Option<&Name>, ty, is_optional, preset| Slot {
            path: path.to_vec(),
            attribute: attribute.cloned(),
            ty,
            is_optional,
            preset,
        };
        let text = schema.value_type(ty).filter(|_| !tag.is_nil());
        let mut slots = Vec::from_iter(text.map(|ty| slot(None, ty, false, None)));
        for used in self.index.uses(ty) {
            let (attribute, preset) = (&schema[used.attribute], used.constraint.as_ref());
            slots.push(slot(
                Some(&attribute.name),
                attribute.r#type,
                !used.required,
                preset,
            ));
        }
        for (name, _) in &tag.attributes {
            if slots
                .iter()
                .all(|slot| slot.attribute.as_ref() != Some(name))
            {
                let global = self.index.attributes.get(name);
                let ty = global.map_or(TypeId::ANY_SIMPLE_TYPE, |&id| schema[id].r#type);
                slots.push(slot(Some(name), ty, true, None));
            }
        }
        slots
    }

    pub fn get(&self, slot: &Slot<'_>) -> Option<&Value> {
        let tag = self.root.at(&slot.path);
        match &slot.attribute {
            Some(name) => tag.attribute(name),
            None => Some(&tag.text),
        }
    }

    /// Whether a slot is empty or holds a value that was drawn freely.
    pub fn is_free(&self, slot: &Slot<'_>) -> bool {
        let is_fixed = slot.preset.is_some_and(|preset| preset.fixed);
        self.get(slot).map_or(!is_fixed, |value| value.is_free)
    }

    /// Whether `value` may replace what the slot holds.
    pub fn takes(&self, slot: &Slot<'_>, value: &Value) -> bool {
        self.is_free(slot) && self.index.simple.accepts(slot.ty, value)
    }

    /// `None` takes an attribute off.
    pub fn set(&mut self, slot: &Slot<'_>, value: Option<Value>) {
        self.has_changed = true;
        let tag = self.root.at_mut(&slot.path);
        match &slot.attribute {
            Some(name) => tag.set_attribute(name.clone(), value),
            None => tag.text = value.unwrap_or_default(),
        }
    }

    /// Puts a new value in a free slot, after `rejected` others were of no use.
    pub fn redraw(&mut self, slot: &Slot<'_>, rejected: u32) {
        let name = (slot.attribute.as_ref()).unwrap_or(&self.root.at(&slot.path).name);
        let name = name.local.clone();
        let value = match self.get(slot) {
            None => self.values.declared(slot.ty, &name, slot.preset),
            Some(value) if value.is_free => self.values.draw(slot.ty, &name, rejected),
            Some(_) => None,
        };
        if value.is_some() {
            self.set(slot, value);
        }
    }

    /// Takes off the first of these attributes that the document can do without.
    pub fn drop_one(&mut self, slots: &[Slot<'_>]) {
        let may_go = |slot: &&Slot<'_>| slot.is_optional && self.is_free(slot);
        if let Some(slot) = slots.iter().find(may_go) {
            self.set(slot, None);
        }
    }
}
