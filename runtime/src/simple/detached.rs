//! Values outside a document, where a QName is written `{namespace}local`.

use std::borrow::Cow;

use super::SimpleTable;
use crate::names::{PrefixList, Prefixes, split_expanded};

/// A text, and the prefixes that it uses.
pub(crate) type Prefixed<'t> = (Cow<'t, str>, Vec<(String, String)>);

impl SimpleTable {
    /// Replaces each `{namespace}` by a made-up prefix, since checking needs XML's spelling.
    pub(crate) fn with_prefixes<'t>(&self, ty: u32, text: &'t str) -> Prefixed<'t> {
        let mut prefixes = Vec::new();
        if !self.uses_prefixes(ty) || !text.contains('{') {
            return (text.into(), prefixes);
        }
        let words = text.split(' ').map(|word| match split_expanded(word) {
            Some((namespace, local)) => {
                let prefix = format!("n{}", prefixes.len());
                prefixes.push((prefix.clone(), namespace.to_owned()));
                format!("{prefix}:{local}")
            }
            None => word.to_owned(),
        });
        (words.collect::<Vec<_>>().join(" ").into(), prefixes)
    }

    /// The [key](Self::key) of a text, if it is valid.
    pub(crate) fn key_if_valid(
        &self,
        ty: u32,
        text: &str,
        prefixes: &dyn Prefixes,
    ) -> Option<Vec<u8>> {
        let (mut scratch, mut key) = (String::new(), Vec::new());
        self.key(
            ty,
            self.check(ty, text, prefixes, &mut scratch).ok()?,
            prefixes,
            &mut key,
        );
        Some(key)
    }

    pub(crate) fn detached_key(&self, ty: u32, text: &str) -> Option<Vec<u8>> {
        let (text, prefixes) = self.with_prefixes(ty, text);
        self.key_if_valid(ty, &text, &PrefixList(&prefixes))
    }
}
