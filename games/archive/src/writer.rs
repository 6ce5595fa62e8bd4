//! Writing an archive game by game.

use std::io::Write;
use std::time::SystemTime;

use chess_cif::{
    AnyAttribute, ArchiveDataItem, ArchiveInfo, ArchiveInfoItem, Content, IndexItem, NamebaseItem,
    StreamWriter, Timestamp, Version, WriteOptions, elements,
};

use crate::error::{Error, ErrorKind, Place};
use crate::parts::Section;
use crate::{Part, Record, mapping};

const CREATOR: &str = "chess-cif";
/// The signature that says that moves have not been verified.
const UNVERIFIED: &str = ":PGN";

/// Writes an archive, checking it against the schema. It is complete only after [`Writer::finish`].
///
/// After an error of the kind [`ErrorKind::Unstorable`] more games may follow; any other error
/// ends the writing.
#[derive(Debug)]
pub struct Writer<'a> {
    stream: StreamWriter<'a>,
    section: Option<Section>,
    info: Option<ArchiveInfo>,
    created: SystemTime,
    has_unverified_games: bool,
}

type Writing = Result<(), chess_cif::Error>;

impl<'a> Writer<'a> {
    /// Starts an archive in UTF-8. It buffers its output.
    pub fn new(output: impl Write + 'a) -> Self {
        Self {
            stream: elements::CIF.stream_to(output, &WriteOptions::new().indent(1)),
            section: None,
            info: None,
            created: SystemTime::now(),
            has_unverified_games: false,
        }
    }

    /// Sets the archive's time of creation, which by default is now.
    #[must_use]
    pub fn created(mut self, time: SystemTime) -> Self {
        self.created = time;
        self
    }

    /// Stores a game of chess with the flags that it earns.
    ///
    /// # Errors
    /// If its variations nest deeper than [`MAX_VARIATION_DEPTH`](crate::MAX_VARIATION_DEPTH), it
    /// has a character that XML cannot hold, or the output fails.
    pub fn write_chess(&mut self, game: &cif_chess::Game) -> Result<(), Error> {
        self.write_mapped(mapping::chess::store(game))
    }

    /// Stores a game of shogi with the flags that it earns.
    ///
    /// # Errors
    /// As for [`Writer::write_chess`].
    pub fn write_shogi(&mut self, game: &cif_shogi::Game) -> Result<(), Error> {
        self.write_mapped(mapping::shogi::store(game))
    }

    /// Stores a game of either kind.
    ///
    /// # Errors
    /// As for [`Writer::write_chess`].
    pub fn write(&mut self, record: &Record) -> Result<(), Error> {
        match record {
            Record::Chess(game) => self.write_chess(game),
            Record::Shogi(game) => self.write_shogi(game),
        }
    }

    /// Writes a part as it is. An entry outside its section starts one. A [`Part::Info`] is kept
    /// for the end, in place of the writer's own.
    ///
    /// # Errors
    /// If the part breaks the schema, or the output fails.
    pub fn write_part(&mut self, part: &Part) -> Result<(), Error> {
        self.part(part).map_err(Error::caused_by)
    }

    /// Writes the archive's `info`, and flushes the output.
    ///
    /// # Errors
    /// If a given `info` breaks the schema, or the output fails.
    pub fn finish(mut self) -> Result<(), Error> {
        let info = self.info.take().unwrap_or_else(|| self.own_info());
        self.go_to(None)
            .and_then(|stream| stream.write("info", &info))
            .and_then(|()| self.stream.finish())
            .map_err(Error::caused_by)
    }

    fn write_mapped(&mut self, game: Result<chess_cif::Game, String>) -> Result<(), Error> {
        let game = game.map_err(|why| Error::new(ErrorKind::Unstorable, why, Place::default()))?;
        self.game(&game).map_err(Error::caused_by)
    }

    fn game(&mut self, game: &chess_cif::Game) -> Writing {
        let signature = game.signature.as_deref().unwrap_or_default();
        self.has_unverified_games |= matches!(signature, "" | UNVERIFIED);
        self.go_to(None)?.write("game", game)
    }

    fn part(&mut self, part: &Part) -> Writing {
        match part {
            Part::Game(game) => self.game(game),
            Part::Document(document) => self.go_to(None)?.write("document", document),
            Part::Data => self.start(Section::Data, &[]),
            Part::Namebase(attributes) => self.start(Section::Namebase, attributes),
            Part::Index(attributes) => self.start(Section::Index, attributes),
            Part::DataEntry(entry) => data_entry(self.go_to(Some(Section::Data))?, entry),
            Part::NamebaseEntry(entry) => name_entry(self.go_to(Some(Section::Namebase))?, entry),
            Part::IndexEntry(entry) => index_entry(self.go_to(Some(Section::Index))?, entry),
            Part::Info(info) => {
                self.info = Some(info.clone());
                Ok(())
            }
        }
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

fn data_entry(stream: &mut StreamWriter<'_>, entry: &ArchiveDataItem) -> Writing {
    match entry {
        ArchiveDataItem::Blob(blob) => stream.write("blob", blob),
        ArchiveDataItem::Resource(resource) => stream.write("resource", resource),
        ArchiveDataItem::Movestyle(style) => stream.write("movestyle", style),
        ArchiveDataItem::Tag(tag) => stream.write("tag", tag),
        _ => Err(unknown_entry()),
    }
}

fn name_entry(stream: &mut StreamWriter<'_>, entry: &NamebaseItem) -> Writing {
    match entry {
        NamebaseItem::Site(site) => stream.write("site", site),
        NamebaseItem::Event(event) => stream.write("event", event),
        NamebaseItem::Team(team) => stream.write("team", team),
        NamebaseItem::Player(player) => stream.write("player", player),
        NamebaseItem::Source(source) => stream.write("source", source),
        NamebaseItem::Annotator(annotator) => stream.write("annotator", annotator),
        NamebaseItem::Sponsor(sponsor) => stream.write("sponsor", sponsor),
        NamebaseItem::Creator(creator) => stream.write("creator", creator),
        NamebaseItem::Phrase(phrase) => stream.write("phrase", phrase),
        _ => Err(unknown_entry()),
    }
}

fn index_entry(stream: &mut StreamWriter<'_>, entry: &IndexItem) -> Writing {
    match entry {
        IndexItem::Game(game) => stream.write("game", game),
        IndexItem::Document(document) => stream.write("document", document),
        IndexItem::Any(element) => stream.write_any(element),
        _ => Err(unknown_entry()),
    }
}

fn unknown_entry() -> chess_cif::Error {
    let message = "this kind of entry is newer than this version of cif-archive";
    chess_cif::Error::new(chess_cif::ErrorKind::Invalid, "entry", message)
}
