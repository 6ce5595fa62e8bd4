//! Values outside a document, where a QName is written `{namespace}local`.

use std::borrow::Cow;

use super::{Shape, SimpleTable};
use crate::QName;
use crate::names::{PrefixList, Prefixes, split_expanded};

/// A text, and the prefixes that it uses.
pub type Prefixed<'t> = (Cow<'t, str>, Vec<(String, String)>);

impl SimpleTable {
    /// Replaces each `{namespace}` by a made-up prefix, since checking needs XML's spelling.
    pub fn with_prefixes<'t>(&self, ty: u32, text: &'t str) -> Prefixed<'t> {
        let mut prefixes = Vec::new();
        (self.add_prefixes(ty, text, &mut prefixes), prefixes)
    }

    /// Like [`Self::with_prefixes`], for one of several texts on the same tag.
    pub fn add_prefixes<'t>(
        &self,
        ty: u32,
        text: &'t str,
        prefixes: &mut Vec<(String, String)>,
    ) -> Cow<'t, str> {
        if !self.uses_prefixes(ty) || !text.contains('{') {
            return text.into();
        }
        let mut stem = "n".to_owned();
        while prefixes.iter().any(|(taken, _)| taken.starts_with(&stem)) {
            stem.push('_');
        }
        let words = text.split(' ').map(|word| match split_expanded(word) {
            Some((namespace, local)) => {
                let prefix = format!("{stem}{}", prefixes.len());
                prefixes.push((prefix.clone(), namespace.to_owned()));
                format!("{prefix}:{local}")
            }
            None => word.to_owned(),
        });
        words.collect::<Vec<_>>().join(" ").into()
    }

    /// Replaces each prefix in a valid, normalised text by its `{namespace}`.
    pub fn detach(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> String {
        let rule = self.rule(ty);
        match rule.shape {
            _ if !rule.uses_prefixes => text.to_owned(),
            Shape::Atomic(_) => QName::resolve(text, prefixes)
                .map_or_else(|_| text.to_owned(), |name| name.to_string()),
            Shape::List(item) => {
                let items = text
                    .split(' ')
                    .map(|word| self.detach(item, word, prefixes));
                items.collect::<Vec<_>>().join(" ")
            }
            Shape::Union(_) => match self.union_member(ty, text, prefixes) {
                Some(place) => self.detach(self.member_ids(rule)[place as usize], text, prefixes),
                None => text.to_owned(),
            },
        }
    }

    /// The [key](Self::key) of a text, if it is valid.
    pub fn key_if_valid(&self, ty: u32, text: &str, prefixes: &dyn Prefixes) -> Option<Vec<u8>> {
        let (mut scratch, mut key) = (String::new(), Vec::new());
        self.key(
            ty,
            self.check(ty, text, prefixes, &mut scratch).ok()?,
            prefixes,
            &mut key,
        );
        Some(key)
    }

    pub fn detached_key(&self, ty: u32, text: &str) -> Option<Vec<u8>> {
        let (text, prefixes) = self.with_prefixes(ty, text);
        self.key_if_valid(ty, &text, &PrefixList(&prefixes))
    }
}
