//! Gives an element the attributes that its alternative tests for, where the test is plain enough.
//! For any other test, the sampler tries until the engine agrees.

use xsdc_compiler::model::{ElementId, Name, TypeId};

use super::Builder;
use crate::document::Tag;
use crate::sizes::IMPOSSIBLE;
use crate::values::Value;

/// Each attribute in `test`, with any string or number that it is to equal.
fn wanted_attributes(test: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let first_case = test.split(" or ").next().unwrap_or(test);
    first_case.split('@').skip(1).map(|rest| {
        let end = rest.find(|own: char| !own.is_alphanumeric() && !"-_.:".contains(own));
        let (name, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let compared = rest
            .trim_start()
            .strip_prefix('=')
            .or_else(|| rest.trim_start().strip_prefix("eq "));
        let literal = compared.and_then(|rest| match rest.trim_start_matches([' ', '(']) {
            quoted if quoted.starts_with(['\'', '"']) => quoted[1..].split(&quoted[..1]).next(),
            other => other
                .split([' ', ')', ','])
                .next()
                .filter(|word| word.parse::<f64>().is_ok()),
        });
        (name.rsplit(':').next().unwrap_or(name), literal)
    })
}

impl Builder<'_> {
    /// One of the types that the alternatives of the element can select.
    pub(super) fn any_alternative(&mut self, id: ElementId) -> Option<TypeId> {
        let types = self.sizes.concrete_types(id).iter().copied();
        let possible = types.filter(|&ty| self.sizes.of_type(ty) != IMPOSSIBLE);
        self.choices.random.choice(Vec::from_iter(possible))
    }

    pub(super) fn suit_alternative(&mut self, tag: &mut Tag, ty: TypeId) {
        let (index, schema) = (self.index, self.index.schema);
        let alternatives = tag
            .declaration
            .iter()
            .flat_map(|&id| &schema[id].alternatives);
        let Some(test) = alternatives
            .filter(|own| own.r#type == ty)
            .find_map(|own| own.test.as_ref())
        else {
            return;
        };
        for (local, literal) in wanted_attributes(&test.text) {
            let mut declared = index.uses(ty).iter().map(|used| &schema[used.attribute]);
            let (name, value_type) = match declared.find(|own| own.name.local == local) {
                Some(attribute) => (attribute.name.clone(), attribute.r#type),
                None if index.attribute_wildcard(ty).is_some() => {
                    (Name::new("", local), TypeId::ANY_SIMPLE_TYPE)
                }
                None => continue,
            };
            let value = literal
                .map(Value::new)
                .or_else(|| self.values.declared(value_type, local, None));
            tag.attributes.retain(|(other, _)| *other != name);
            tag.attributes.extend(value.map(|value| (name, value)));
        }
    }
}
