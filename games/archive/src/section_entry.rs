//! Streams the entries of `data`, `namebase` and `index`.
//!
//! A stream must be told each child's Rust type. The tables here name the types that are known
//! today, which is the quick way. Any other entry, such as one that the schema has gained, crosses
//! the stream as untyped XML and is converted by the generated code of its section.

use chess_cif::{
    AnyContent, AnyElement, ArchiveData, ArchiveDataItem, Error, ErrorKind, Index, IndexItem,
    Namebase, NamebaseItem, QName, StreamReader, StreamWriter,
};

pub(crate) trait SectionEntry: Sized {
    /// Reads the next child, whose local name is `name`.
    fn read(stream: &mut StreamReader<'_>, name: &str) -> Result<Self, Error>;

    fn write(&self, stream: &mut StreamWriter<'_>) -> Result<(), Error>;
}

macro_rules! section_entry {
    ($entry:ty, $section:ty, $new:expr, $element:literal, $($name:literal => $variant:ident),*) => {
        impl SectionEntry for $entry {
            fn read(stream: &mut StreamReader<'_>, name: &str) -> Result<Self, Error> {
                match (stream.namespace(), name) {
                    $(("", $name) => stream.read().map(Self::$variant),)*
                    _ => {
                        let untyped = AnyContent::new().with_element(stream.read()?);
                        let section = AnyElement::new(QName::new("", $element), untyped);
only(section.to_value::<$section>()?.items)
                    }
                }
            }

            fn write(&self, stream: &mut StreamWriter<'_>) -> Result<(), Error> {
                match self {
                    $(Self::$variant(value) => stream.write($name, value),)*
                    other => {
                        let typed = $new(vec![other.clone()]);
                        let untyped = AnyElement::from_value($element, &typed)?.content;
                        write_untyped(stream, only(untyped.elements())?)
                    }
                }
            }
        }
    };
}

section_entry!(ArchiveDataItem, ArchiveData, ArchiveData::from_iter, "data",
    "blob" => Blob, "resource" => Resource, "movestyle" => Movestyle, "tag" => Tag);
section_entry!(NamebaseItem, Namebase, Namebase::new, "namebase",
    "site" => Site, "event" => Event, "team" => Team, "player" => Player, "source" => Source,
    "annotator" => Annotator, "sponsor" => Sponsor, "creator" => Creator, "phrase" => Phrase);
section_entry!(IndexItem, Index, Index::from_iter, "index",
    "game" => Game, "document" => Document);

/// CIF's own elements have no namespace, and its wildcards here take only those that have one.
pub(crate) fn write_untyped(
    stream: &mut StreamWriter<'_>,
    element: &AnyElement,
) -> Result<(), Error> {
    match element.name.namespace() {
        "" => stream.write(element.name.local(), &element.content),
        _ => stream.write_any(element),
    }
}

fn only<T>(entries: impl IntoIterator<Item = T>) -> Result<T, Error> {
    let message = "cif-archive assumes that each entry of a section is one element";
    let [entry] = (Vec::from_iter(entries).try_into())
        .map_err(|_| Error::new(ErrorKind::Invalid, "entry", message))?;
    Ok(entry)
}
