//! Puts parts into the XML stream, which checks them against the schema.

use std::io::Write;
use std::time::SystemTime;

use chess_cif::{
    AnyAttribute, ArchiveInfo, ArchiveInfoItem, Content, StreamWriter, Timestamp, Version,
    WriteOptions, elements, relaxed,
};

use crate::part::{Part, Section};
use crate::section_entry::{SectionEntry, write_untyped};

const CREATOR: &str = "chess-cif";
/// The signature that says that moves have not been verified.
const UNVERIFIED: &str = ":PGN";

type Writing = Result<(), chess_cif::Error>;

pub(super) struct Output<'a> {
    stream: StreamWriter<'a>,
    section: Option<Section>,
    info: Option<ArchiveInfo>,
    pub created: SystemTime,
    has_unverified_games: bool,
}

impl<'a> Output<'a> {
    pub fn new(output: impl Write + 'a, is_relaxed: bool) -> Self {
        let options = WriteOptions::new().indent(1);
        let output: Box<dyn Write> = Box::new(output);
        Self {
            stream: match is_relaxed {
                true => relaxed::elements::CIF.stream_to(output, &options),
                false => elements::CIF.stream_to(output, &options),
            },
            section: None,
            info: None,
            created: SystemTime::now(),
            has_unverified_games: false,
        }
    }

    pub fn write(&mut self, part: &Part) -> Writing {
        match part {
            Part::Game(game) => {
                let signature = game.signature.as_deref().unwrap_or_default();
                self.has_unverified_games |= matches!(signature, "" | UNVERIFIED);
                self.go_to(None)?.write("game", game)
            }
            Part::Document(document) => self.go_to(None)?.write("document", document),
            Part::OtherSection(section) => write_untyped(self.go_to(None)?, section),
            Part::Data => self.start(Section::Data, &[]),
            Part::Namebase(attributes) => self.start(Section::Namebase, attributes),
            Part::Index(attributes) => self.start(Section::Index, attributes),
            Part::DataEntry(entry) => entry.write(self.go_to(Some(Section::Data))?),
            Part::RelaxedStyle(style) => self.go_to(Some(Section::Data))?.write("movestyle", style),
            Part::NamebaseEntry(entry) => entry.write(self.go_to(Some(Section::Namebase))?),
            Part::IndexEntry(entry) => entry.write(self.go_to(Some(Section::Index))?),
            Part::Info(info) => {
                self.info = Some(info.clone());
                Ok(())
            }
        }
    }

    pub fn finish(mut self) -> Writing {
        let info = self.info.take().unwrap_or_else(|| self.own_info());
        self.go_to(None)?.write("info", &info)?;
        self.stream.finish()
    }

    fn start(&mut self, section: Section, attributes: &[AnyAttribute]) -> Writing {
        self.go_to(None)?;
        self.go_to(Some(section))?.attributes(attributes)
    }

    /// Gives the stream inside `section`, or else inside the root.
    fn go_to(
        &mut self,
        section: Option<Section>,
    ) -> Result<&mut StreamWriter<'a>, chess_cif::Error> {
        if self.section != section {
            if std::mem::replace(&mut self.section, section).is_some() {
                self.stream.leave()?;
            }
            match section {
                Some(Section::Data) => self.stream.enter("data")?,
                Some(Section::Namebase) => self.stream.enter("namebase")?,
                Some(Section::Index) => self.stream.enter("index")?,
                None => {}
            }
        }
        Ok(&mut self.stream)
    }

    fn own_info(&self) -> ArchiveInfo {
        let created = jiff::Timestamp::try_from(self.created).unwrap_or_default();
        // A creator vouches for every game, unless a `modifiedby` takes that back.
        let disclaimer = (self.has_unverified_games).then(|| UNVERIFIED.to_owned());
        let items = [
            Some(ArchiveInfoItem::Version(Version::Value1Point0)),
            Some(ArchiveInfoItem::Creator(CREATOR.to_owned())),
            disclaimer.map(ArchiveInfoItem::Modifiedby),
            Some(ArchiveInfoItem::Created(Timestamp::new(format!(
                "{created:.0}"
            )))),
            Some(ArchiveInfoItem::Content(Content::new())),
        ];
        ArchiveInfo::new().with_items(items.into_iter().flatten())
    }
}
