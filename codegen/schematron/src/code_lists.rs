//! Reads the files that `document()` may ask for, so that no document can make us open one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use xsdc_compiler::{Diagnostic, Document, Loader, Span};
use xsdc_xpath::rules::model::Piece;
use xsdc_xpath::rules::{Mention, Rules};

use crate::markup::{Checked, mistake};
use crate::origins::Origins;

pub struct Finder<'f> {
    pub loader: &'f mut Loader,
    pub origins: &'f Origins,
    pub found: &'f mut Vec<Diagnostic>,
    /// The start of the rule file that the user named.
    pub main: Span,
}

/// By address: the reference as it is written, and the file.
type Lists = BTreeMap<String, (String, Rc<Document>)>;

impl Finder<'_> {
    /// `named` are the files that the user gives, which rules find by their file names.
    pub fn add_code_lists(
        &mut self,
        rules: &mut Rules,
        mentions: &[Mention],
        named: &[PathBuf],
    ) -> Checked<()> {
        let mut lists = Lists::new();
        for path in named {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            lists.insert(
                Rules::address_of(&name),
                (name.into(), self.loader.open_file(path)?),
            );
        }
        let given: BTreeSet<_> = lists.keys().cloned().collect();
        let (mut seen, mut computing) = (BTreeSet::new(), BTreeSet::new());
        for mention in mentions {
            match mention {
                Mention::Opened(reference, origin) | Mention::Probed(reference, origin) => {
                    let span = self.origins.span(*origin, 0);
                    if !given.contains(&Rules::address_of(reference))
                        && seen.insert((reference, span.file))
                    {
                        self.add_opened(
                            reference,
                            span,
                            matches!(mention, Mention::Opened(..)),
                            &mut lists,
                        )?;
                    }
                }
                Mention::Computed(origin) => {
                    _ = computing.insert(self.origins.span(*origin, 0).file)
                }
                Mention::Text(_) => {}
            }
        }
        for file in computing {
            self.add_mentioned(
                &texts(rules, mentions),
                Span {
                    file,
                    start: 0,
                    end: 0,
                },
                &mut lists,
            );
        }
        for (reference, document) in lists.into_values() {
            document.parse()?;
            let added = rules.add_code_list(reference, document.text.to_string());
            added.map_err(|error| mistake(document.span(0..0), error.message()))?;
        }
        Ok(())
    }

    /// Looks beside the file that calls `document()`, and then beside the main one.
    fn add_opened(
        &mut self,
        reference: &str,
        span: Span,
        is_needed: bool,
        lists: &mut Lists,
    ) -> Checked<()> {
        let opened = self.loader.open_linked(span, reference);
        match opened.or_else(|error| self.loader.open_linked(self.main, reference).or(Err(error))) {
            Ok(document) => {
                let known = lists
                    .entry(Rules::address_of(reference))
                    .or_insert((reference.into(), document.clone()));
                if known.1.text != document.text {
                    return Err(mistake(
                        span,
                        format!("`{reference}` names another file elsewhere in the rules"),
                    ));
                }
            }
            // Other processors do not miss a file until a document leads to the call.
            Err(error) if is_needed => {
                self.found.push(
                    error
                        .into_warning()
                        .note("a document for which the rules need this code list is invalid"),
                );
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// Adds the XML files in the folder of a rule file, or below it, whose names are among `texts`.
    fn add_mentioned(&mut self, texts: &BTreeSet<String>, from: Span, lists: &mut Lists) {
        let path = self
            .loader
            .sources()
            .get(from.file)
            .map(|own| own.0.with_file_name(""));
        let path = path.unwrap_or_default();
        let inside = texts.iter().filter(|text| {
            Path::new(text)
                .components()
                .all(|own| matches!(own, Component::Normal(_) | Component::CurDir))
        });
        let folders = inside
            .clone()
            .filter(|text| !text.is_empty() && path.join(text).is_dir());
        for folder in folders
            .map(|own| own.trim_end_matches('/').to_owned() + "/")
            .chain([String::new()])
        {
            for reference in inside
                .clone()
                .map(|name| folder.clone() + name)
                .filter(|own| path.join(own).is_file())
            {
                let opened = self.loader.open_linked(from, &reference).ok();
                if let Some(document) = opened.filter(|own| own.parse().is_ok()) {
                    lists
                        .entry(Rules::address_of(&reference))
                        .or_insert((reference, document));
                }
            }
        }
    }
}

/// The strings in the expressions and in the literal elements.
fn texts(rules: &Rules, mentions: &[Mention]) -> BTreeSet<String> {
    let in_code = mentions.iter().filter_map(|own| match own {
        Mention::Text(text) => Some(text),
        _ => None,
    });
    let in_literals = rules
        .set()
        .literals
        .iter()
        .flatten()
        .filter_map(|own| match own {
            Piece::Text(text) | Piece::Attribute(_, text) => Some(text),
            _ => None,
        });
    in_code
        .chain(in_literals)
        .map(|text| text.trim().to_owned())
        .collect()
}
