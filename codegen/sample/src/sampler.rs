//! Builds a document, has the engine check it, and builds again whatever the engine refuses.

use std::collections::BTreeSet;
use std::fmt;

use xsdc_compiler::model::Name;
use xsdc_compiler::{Compiled, Diagnostic, Diagnostics, Span};
use xsdc_engine::Cause;
use xsdc_engine::engine::Root::Document;

use crate::builder::{Builder, Detail};
use crate::document::{Built, Tag, shrink};
use crate::identity::settle;
use crate::index::Index;
use crate::obstacle::{self, Obstacle};
use crate::retry::{Refusals, Retry};
use crate::roots::{self, Root};
use crate::sizes::Sizes;
use crate::thinning::{Outcome, thinned};
use crate::values::Vocabulary;

/// The most elements and attributes in a sample. Fifty bytes of text count as one more.
const MAX_PARTS: usize = 500_000;
/// How many refusals by the engine are answered for one root.
const MAX_RETRIES: usize = 400;
/// How many bytes of trees the engine may refuse in all for one root.
const MAX_REFUSED_BYTES: usize = 192 << 20;
/// How many roots are built in vain before giving up, where none was named.
const MAX_ROOTS: usize = 8;

/// Makes valid documents for a schema. One sampler can make any number, on many threads.
pub struct Sampler<'a> {
    index: Index<'a>,
    sizes: Sizes,
    /// In the order in which to try them.
    roots: Vec<Root>,
    detail: Detail,
}

impl<'a> Sampler<'a> {
    /// A sampler whose documents have the schema's likeliest root: the global element that can
    /// hold the most others.
    pub fn new(schema: &'a Compiled) -> Self {
        let index = Index::new(schema);
        Self {
            sizes: Sizes::new(&index),
            roots: roots::likeliest(&index),
            index,
            detail: Detail::default(),
        }
    }

    /// Begins documents with the global element `name`, which is `local` or `{namespace}local`.
    /// If that is the name of a type instead, the root element gives it in `xsi:type`.
    ///
    /// # Errors
    ///
    /// No global element or type has that name, or several do.
    pub fn root(mut self, name: &str) -> Result<Self, Diagnostics> {
        self.roots = vec![roots::named(&self.index, name)?];
        Ok(self)
    }

    /// Sets how much of what is optional the documents have.
    #[must_use]
    pub fn detail(mut self, detail: Detail) -> Self {
        self.detail = detail;
        self
    }

    /// A document that the schema accepts. A seed always gives the same one with one version of
    /// this crate.
    ///
    /// # Errors
    ///
    /// No valid document was found. The error says what stood in the way, and where.
    pub fn sample(&self, seed: u64) -> Result<String, Diagnostics> {
        let (mut first_obstacle, mut attempts) = (None, 0);
        for &root in &self.roots {
            let obstacle = match obstacle::find(&self.index, &self.sizes, root) {
                Some(obstacle) => obstacle,
                None if attempts == MAX_ROOTS => break,
                None => match self.document(root, seed) {
                    Ok(text) => {
                        return Ok(format!(
                            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{text}"
                        ));
                    }
                    Err(obstacle) => {
                        attempts += 1;
                        obstacle
                    }
                },
            };
            first_obstacle.get_or_insert((root, obstacle));
        }
        let error = match first_obstacle {
            Some((root, (span, cause))) => {
                let message = format!("found no valid `{}`: {cause}", self.name(root).local);
                Diagnostic::error("no-sample", span, message)
            }
            None => Diagnostic::error(
                "no-sample",
                Span::NOWHERE,
                "the schema declares no global element",
            )
            .note("a type can be named as the root instead"),
        };
        Err(Diagnostics::new(vec![error], &self.index.compiled.sources))
    }

    fn document(&self, root: Root, seed: u64) -> Result<String, Obstacle> {
        let style = (self.detail, Vocabulary::Readable);
        let mut builder = Builder::new((&self.index, &self.sizes), style, seed, MAX_PARTS);
        let too_large = || {
            (
                Span::NOWHERE,
                format!("it would have more than {MAX_PARTS} elements and attributes"),
            )
        };
        let mut tree = self.build(root, &mut builder).ok_or_else(too_large)?;
        // Chance may leave a root empty that could hold much, which would show a reader nothing.
        for _ in 0..3 {
            let is_rich = |ty| self.index.model(ty).leaves().count() > 4;
            if self.detail == Detail::Varied
                && tree.children.is_empty()
                && tree.ty.is_some_and(is_rich)
            {
                tree = self.build(root, &mut builder).ok_or_else(too_large)?;
            }
        }
        self.make_valid(tree, root, &mut builder)
    }

    fn make_valid(
        &self,
        mut tree: Tag,
        root: Root,
        builder: &mut Builder<'_>,
    ) -> Result<String, Obstacle> {
        let compiled = self.index.compiled;
        let (mut refusals, mut refused_bytes) = (Refusals::default(), 0);
        let mut thinning_bytes = 0;
        loop {
            let entities = settle(&mut tree, builder);
            let mut built = Built::new(&tree, compiled, &entities);
            let Err(error) = built.validate(compiled, Document) else {
                // A retry may have added more than it had to.
                if self.detail == Detail::Minimal && refusals.total > 0 {
                    shrink(&mut tree, &mut |smaller| {
                        let smaller = Built::new(smaller, compiled, &entities);
                        let is_valid = smaller.validate(compiled, Document).is_ok();
                        is_valid.then(|| built = smaller).is_some()
                    });
                }
                return (built.to_xml())
                    .map_err(|error| (Span::NOWHERE, error.message().to_string()));
            };
            let path = &built.path_of(&error);
            if self.detail == Detail::Full
                && error.cause() == Cause::Assertion
                && self.thin(&mut tree, path, &entities, &mut thinning_bytes)
            {
                continue;
            }
            let declaration = tree.at(path).declaration;
            refused_bytes += built.bytes();
            let retry = refusals.answer(&tree, path, self.detail);
            let may_go_on = refusals.total < MAX_RETRIES && refused_bytes < MAX_REFUSED_BYTES;
            if !may_go_on || self.apply(retry, &mut tree, root, builder).is_none() {
                let span = declaration.map_or(Span::NOWHERE, |id| self.index.schema[id].span);
                let (count, place) = (refusals.total, error.path().unwrap_or("/"));
                let cause = format!("all {count} attempts were refused, the last at {place}: ");
                return Err((span, cause + &error.message()));
            }
        }
    }

    /// Makes the element at `path` meet its assertions by leaving out parts of it, if that can be done.
    fn thin(
        &self,
        tree: &mut Tag,
        path: &[usize],
        entities: &BTreeSet<String>,
        spent_bytes: &mut usize,
    ) -> bool {
        let full = tree.at(path).clone();
        let thinned = thinned(&full, &mut |candidate| {
            if *spent_bytes > MAX_REFUSED_BYTES {
                return Outcome::Broken;
            }
            *tree.at_mut(path) = candidate;
            let built = Built::new(tree, self.index.compiled, entities);
            *spent_bytes += built.bytes();
            let Err(error) = built.validate(self.index.compiled, Document) else {
                return Outcome::Accepted;
            };
            match built.path_of(&error) {
                place if place == path && error.cause() == Cause::Assertion => {
                    Outcome::FailsAssertion
                }
                place if place.starts_with(path) => Outcome::Broken,
                _ => Outcome::Accepted,
            }
        });
        let is_thinned = thinned.is_some();
        *tree.at_mut(path) = thinned.unwrap_or(full);
        is_thinned
    }

    fn apply(
        &self,
        retry: Retry<'_>,
        tree: &mut Tag,
        root: Root,
        builder: &mut Builder<'_>,
    ) -> Option<()> {
        match retry {
            Retry::Remove { parent, child } => drop(tree.at_mut(parent).children.remove(child)),
            Retry::Rebuild {
                path,
                detail,
                levels,
            } => {
                builder.set_detail(detail, levels);
                let refused = tree.at_mut(path);
                let mut rebuilt = match refused.declaration {
                    Some(id) => builder.element(id)?,
                    None => self.build(root, builder)?,
                };
                rebuilt.is_optional = refused.is_optional;
                *refused = rebuilt;
            }
        }
        Some(())
    }

    fn build(&self, root: Root, builder: &mut Builder<'_>) -> Option<Tag> {
        let ty = match root {
            Root::Element(id) => return builder.element(id),
            Root::Type(ty) => ty,
        };
        let mut tag = builder.instance(ty, None)?;
        (tag.name, tag.xsi_type) = (self.name(root), self.index.schema[ty].name.clone());
        while self.index.elements.contains_key(&tag.name) {
            tag.name.local.push('_');
        }
        Some(tag)
    }

    fn name(&self, root: Root) -> Name {
        match root {
            Root::Element(id) => self.index.schema[id].name.clone(),
            Root::Type(ty) => {
                (self.index.schema[ty].name.clone()).unwrap_or_else(|| Name::new("", ""))
            }
        }
    }
}

impl fmt::Debug for Sampler<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Sampler")
            .field("schema", self.index.compiled)
            .field("detail", &self.detail)
            .finish_non_exhaustive()
    }
}
