//! The XPath tests of assertions and type alternatives.

use xsdc_engine::condition::Condition;

use crate::model::{Docs, Element, Facet, FacetKind, Literal, Schema, TypeId, TypeKind};

/// The prefixes that an expression may use. The empty one is left out if it means no namespace.
fn used_namespaces(test: &Literal) -> Vec<(String, String)> {
    let is_used = |(prefix, namespace): &&(String, String)| match prefix.as_str() {
        "" => !namespace.is_empty(),
        // A QName may also be put together from pieces, or come from the document.
        prefix => test.text.contains(&format!("{prefix}:")) || test.text.contains("QName"),
    };
    let mut used: Vec<_> = test.namespaces.iter().filter(is_used).cloned().collect();
    used.sort();
    used
}

/// A test as the tables hold it.
pub(crate) fn lower(test: &Literal, docs: &Docs) -> Condition {
    let words: Vec<_> = docs
        .documentation
        .iter()
        .flat_map(|text| text.split_whitespace())
        .collect();
    Condition::new(
        test.text.trim().to_owned(),
        used_namespaces(test),
        words.join(" "),
    )
}

/// The assertions among `facets`, as the tables hold them.
pub(crate) fn lower_all(facets: &[Facet]) -> Vec<Condition> {
    let assertions = facets
        .iter()
        .filter(|facet| facet.kind == FacetKind::Assertion);
    assertions
        .map(|facet| lower(&facet.value, &facet.docs))
        .collect()
}

#[doc(hidden)]
impl Literal {
    /// Whether two tests are written alike, and their prefixes mean the same.
    pub fn is_same_test(&self, other: &Self) -> bool {
        self.text.trim() == other.text.trim() && used_namespaces(self) == used_namespaces(other)
    }

    /// A test with its layout taken out, to be shown.
    #[doc(hidden)]
    pub fn on_one_line(&self) -> String {
        Vec::from_iter(self.text.split_whitespace()).join(" ")
    }
}

impl Element {
    /// Whether their type tables are equivalent (section 3.8.6.3).
    pub(crate) fn has_alternatives_of(&self, other: &Self) -> bool {
        let table = |element: &'_ Self| {
            let last = element.alternatives.last();
            let default = last.map(|last| {
                if last.test.is_none() {
                    last.r#type
                } else {
                    element.r#type
                }
            });
            let tested = element
                .alternatives
                .iter()
                .filter_map(|own| Some((own.test.clone()?, own.r#type)));
            (tested.collect::<Vec<_>>(), default)
        };
        let ((ours, our_default), (theirs, their_default)) = (table(self), table(other));
        (ours.len(), our_default) == (theirs.len(), their_default)
            && ours
                .iter()
                .zip(&theirs)
                .all(|(one, other)| one.1 == other.1 && one.0.is_same_test(&other.0))
    }
}

#[doc(hidden)]
impl Schema {
    /// The assertions that a type adds to those of its base.
    pub fn own_assertions(&self, id: TypeId) -> impl Iterator<Item = &Facet> {
        let facets = match &self[id].kind {
            TypeKind::Simple(simple) => &simple.facets,
            TypeKind::Complex(complex) => &complex.assertions,
        };
        facets
            .iter()
            .filter(|facet| facet.kind == FacetKind::Assertion)
    }

    /// All the assertions of a type, from its base's to its own. Those of simple content are not
    /// among a complex type's.
    pub fn assertions(&self, id: TypeId) -> Vec<&Facet> {
        let is_alike = |step: &TypeId| self.simple(*step).is_some() == self.simple(id).is_some();
        let lineage: Vec<_> = self.ancestry(id).take_while(is_alike).collect();
        lineage
            .into_iter()
            .rev()
            .flat_map(|step| self.own_assertions(step))
            .collect()
    }
}
