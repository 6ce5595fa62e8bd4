//! A whole schema in one text file, to compare a later version with.
//!
//! After a header come the documents as they were compiled: repaired, patched, and with every
//! location pointing at another of them. A line `#root NAME` or `#part NAME` begins each, and a
//! line of theirs that begins with `#` gets a second one. Where operations are generated, a line
//! `#wsdl NAME` begins what each WSDL file says about them. Since format 2, a line `#settings` may end
//! them. What follows it belongs to the generator.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::uri::Address;
use super::{Document, Loader, Locator, markup};
use crate::{Diagnostic, FileId, Span, XsdVersion};

const EXTENSION: &str = "snapshot";
const FORMAT: &str = "# xsdc schema snapshot, format 2.";
const EARLIER_FORMAT: &str = "# xsdc schema snapshot, format 1.";
/// The line after the last document of a snapshot.
pub const SNAPSHOT_SETTINGS: &str = "#settings";
/// Follows [`FORMAT`] if the schema was read as XSD 1.1.
const LATER_VERSION: &str = " XSD 1.1.";
/// The location of a file that was missing. No file has it, so what was missing stays missing.
const MISSING: &str = "missing:file";
const ADVICE: &str = "Check it in; `xsdc generate` compares the next schema with it.";

/// Whether a file has the extension of snapshots.
pub fn is_snapshot(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == EXTENSION)
}

impl Loader {
    /// The schema must be valid.
    pub(crate) fn snapshot(&mut self) -> String {
        let roots = self.root_files();
        let documents = self.reachable(&roots);
        let names = self.distinct_names(documents.iter().map(|(document, _)| document.file));
        let version = if self.version.is_1_1() {
            LATER_VERSION
        } else {
            ""
        };
        let mut text = format!("{FORMAT}{version} {ADVICE}\n");
        for (document, _) in &documents {
            let role = if roots.contains(&document.file) {
                "root"
            } else {
                "part"
            };
            push_document(
                &mut text,
                role,
                &names[&document.file],
                &self.relinked(document, &names),
            );
        }
        for (number, &file) in (1..).zip(&self.wsdl_files).filter(|_| self.with_operations) {
            push_document(
                &mut text,
                "wsdl",
                &format!("{number}.operations"),
                &operations_alone(&self.document(file)),
            );
        }
        text
    }

    /// File names without their folders, so that the text is the same wherever the files lie.
    fn distinct_names(&self, files: impl Iterator<Item = FileId>) -> HashMap<FileId, String> {
        let mut taken = HashSet::default();
        let name = |(count, file)| {
            let path = self
                .sources()
                .get(file)
                .map_or(Path::new(""), |(path, _)| path);
            let written = path.file_name().unwrap_or_default().to_string_lossy();
            let mut name = written.replace(
                |letter: char| !letter.is_ascii_alphanumeric() && !"._-".contains(letter),
                "_",
            );
            while !taken.insert(name.clone()) {
                name = format!("{count}-{name}");
            }
            (file, name)
        };
        files.enumerate().map(name).collect()
    }

    fn relinked(&mut self, document: &Document, names: &HashMap<FileId, String>) -> String {
        let mut edits = Vec::new();
        for tree in document.parse().iter() {
            let links = markup::parts(tree.root_element());
            for node in links.filter(|&node| markup::is_link(markup::kind(node))) {
                let other = self.locate(document.file, &Locator::of(node));
                let name = other
                    .and_then(|other| names.get(&other.file))
                    .map_or(MISSING, String::as_str);
                if name != MISSING || node.has_attribute("schemaLocation") {
                    edits.push(markup::set_attribute(node, "schemaLocation", name));
                }
            }
        }
        document.edited(edits).text.to_string()
    }

    /// Reads a snapshot, which begins after `skipped` lines of its file, and adds its roots.
    pub fn add_snapshot(&mut self, path: &Path, skipped: usize) -> Result<Vec<FileId>, Diagnostic> {
        let bytes = self.read_bytes(path)?;
        let refuse =
            |fault: &str| Diagnostic::usage(Span::NOWHERE, format!("`{}` {fault}", path.display()));
        let text = str::from_utf8(&bytes).map_err(|_| refuse("is not UTF-8"))?;
        let text = text.trim_start_matches('\u{FEFF}');
        let mut lines = (1..).zip(text.lines()).skip(skipped);
        let first = lines.next().map_or("", |(_, line)| line);
        let Some(header) = (first.strip_prefix(FORMAT)).or(first.strip_prefix(EARLIER_FORMAT))
        else {
            return Err(refuse(&format!("does not begin with `{FORMAT}`")));
        };
        if header.starts_with(LATER_VERSION) {
            self.version = XsdVersion::V1_1;
        }
        let mut documents: Vec<(usize, &str, String)> = Vec::new();
        for (number, line) in lines.take_while(|&(_, line)| line != SNAPSHOT_SETTINGS) {
            match documents.last_mut() {
                _ if ["#root ", "#part ", "#wsdl "]
                    .iter()
                    .any(|role| line.starts_with(role)) =>
                {
                    documents.push((number, line, String::new()))
                }
                Some((.., text)) => text.extend([line.strip_prefix('#').unwrap_or(line), "\n"]),
                None => return Err(refuse(&format!("has no `#root` before line {number}"))),
            }
        }
        let mut roots = Vec::new();
        for (lines_before, heading, text) in documents {
            let (role, name) = heading.split_at("#root ".len());
            let Address::File(place) = Address::File(path.into()).join(name) else {
                return Err(refuse(&format!("has no file name on line {lines_before}")));
            };
            // Version 0.1.0 wrote this, which is no URI.
            let text = text.replace("Location=\"missing:\"", &format!("Location=\"{MISSING}\""));
            let document = self.register(path, text);
            self.sources_mut()
                .set_lines_before(document.file, lines_before);
            let file = self.remember(&place, document);
            self.relinked.insert(file);
            self.wsdl_files.extend((role == "#wsdl ").then_some(file));
            roots.extend((role == "#root ").then_some(file));
        }
        self.roots.extend(&roots);
        Ok(roots)
    }
}

fn push_document(snapshot: &mut String, role: &str, name: &str, text: &str) {
    *snapshot += &format!("#{role} {name}\n");
    for line in text.replace("\r\n", "\n").split(['\r', '\n']) {
        snapshot.extend([if line.starts_with('#') { "#" } else { "" }, line, "\n"]);
    }
    snapshot.truncate(snapshot.trim_end().len() + 1);
}

/// A WSDL file without its schemas, which the snapshot has already, and without any address.
fn operations_alone(wsdl: &Document) -> String {
    let mut edits = Vec::new();
    for tree in wsdl.parse().iter() {
        let is_needless = |node: &roxmltree::Node| {
            node.is_element()
                && !matches!(node.tag_name().name(), "message" | "portType" | "binding")
        };
        edits.extend(
            tree.root_element()
                .children()
                .filter(is_needless)
                .map(markup::remove),
        );
    }
    wsdl.edited(edits).text.to_string()
}
