//! The edits, and what each must do.

pub struct Edit {
    pub name: &'static str,
    /// In this file of schema/, the first `old` becomes `new`, in which `{old}` stands for it.
    pub file: &'static str,
    pub old: &'static str,
    pub new: &'static str,
    /// How many lines may be added and removed, together, in each generated file.
    pub most_lines: usize,
    /// The verdict of the diff report, and a part of its text.
    pub is_breaking: bool,
    pub reported: &'static str,
    pub outcome: Outcome,
}

pub enum Outcome {
    Followed {
        /// Statements that use the library.
        library: &'static str,
        /// A change that makes `a.cif` of examples/sample.cif, as `old` and `new` above.
        sample: (&'static str, &'static str),
        /// Arguments of `cif`, in order, and a part of what each prints or writes.
        commands: &'static [(&'static str, &'static str)],
    },
    /// A part of the message.
    StopsTheBuild(&'static str),
}

pub const STYLES: &str = "published/move-style.txt";
pub const FLAGS: &str = "published/game-flags.txt";
const MARK: &str = "mark a.cif --game 1 --set user";
const TO_PGN: &str = "convert a.cif - --to pgn";

pub const EDITS: &[Edit] = &[
    Edit {
        name: "a new enumeration value",
        file: STYLES,
        old: r#"<xs:enumeration value=":Exercise"/>"#,
        new: "<xs:enumeration value=\":Escape\"/> <!-- Scidb -->\n{old}",
        most_lines: 15,
        is_breaking: false,
        reported: "`:Escape`",
        outcome: Outcome::Followed {
            library: r#"assert_eq!(PredefinedMoveStyle::Escape.as_str(), ":Escape");"#,
            sample: (":GoodMove", ":Escap"),
            commands: &[("validate a.cif", "the nearest is `:Escape`")],
        },
    },
    Edit {
        name: "a new font style",
        file: STYLES,
        old: r#"<xs:enumeration value="underline"/>"#,
        new: "<xs:enumeration value=\"overline\"/>\n{old}",
        most_lines: 15,
        is_breaking: false,
        reported: "`overline`",
        outcome: Outcome::Followed {
            library: r#"assert_eq!("overline".parse::<FontStyle>()?, FontStyle::Overline);"#,
            sample: (
                "<fontsize>120</fontsize>",
                "<fontstyle>overline</fontstyle>",
            ),
            commands: &[(
                "show a.cif",
                "cannot show the style property `Fontstyle(Overline)`",
            )],
        },
    },
    Edit {
        name: "a new flag in the middle of the list",
        file: FLAGS,
        old: r#"<xs:element name="historicGame""#,
        new: r#"<xs:element name="fortress" type="Empty" minOccurs="0"/> <!-- C --> {old}"#,
        most_lines: 15,
        is_breaking: false,
        reported: "fortress",
        outcome: Outcome::Followed {
            library: r#"assert_eq!("fortress".parse::<GameFlag>()?, GameFlag::Fortress);"#,
            sample: ("<blunder/>", "<tactics/>"),
            commands: &[
                ("mark a.cif --game 1 --set fortress", "<fortress/>"),
                ("games a.cif --flag fortress", "fortress,recursive,tactics"),
            ],
        },
    },
    Edit {
        name: "a new flag with a value",
        file: FLAGS,
        old: r#"<xs:element name="strategy""#,
        new: r#"<xs:element name="stars" type="xs:unsignedByte" minOccurs="0"/> {old}"#,
        most_lines: 15,
        is_breaking: false,
        reported: "stars",
        outcome: Outcome::Followed {
            library: r#"assert_eq!(GameFlag::Stars(3).to_string(), "stars:3");"#,
            sample: ("<blunder/>", "<stars>3</stars>"),
            commands: &[
                ("games a.cif --flag stars", "recursive,stars"),
                (
                    "mark a.cif --game 1 --unset stars --set stars:5",
                    "<stars>5</stars>",
                ),
                (
                    "convert a.cif - --to pgn --flag stars:5",
                    "custom:Club,stars:5",
                ),
                ("games a.cif --flag stars:many", "error: invalid value"),
            ],
        },
    },
    Edit {
        name: "a new simple type",
        file: STYLES,
        old: r#"<xs:simpleType name="FontStyle">"#,
        new: r#"<xs:simpleType name="Percent"><xs:restriction base="xs:unsignedByte">
            <xs:maxInclusive value="100"/></xs:restriction></xs:simpleType> {old}"#,
        most_lines: 25,
        is_breaking: false,
        reported: "Percent",
        outcome: Outcome::Followed {
            library: r#"assert!(*"7".parse::<Percent>()? == 7 && "101".parse::<Percent>().is_err());"#,
            sample: ("<cif>", "<cif>"),
            commands: &[("validate a.cif", "valid, 1 game")],
        },
    },
    Edit {
        name: "a new entry in ArchiveData",
        file: "archive/root.xsd",
        old: r#"<xs:element name="movestyle""#,
        new: r#"<xs:element name="note" type="Tag"/> {old}"#,
        most_lines: 25,
        is_breaking: false,
        reported: "note",
        outcome: Outcome::Followed {
            library: r#"let data = ArchiveData::from_xml("<data><note/></data>")?;
                assert!(matches!(data.items[..], [ArchiveDataItem::Note(_)]));"#,
            sample: ("</data>", r#"<note name="a">b<c/></note>{old}"#),
            commands: &[
                (MARK, r#"<note name="a">b<c/></note>"#),
                (TO_PGN, "(4 in all)"),
            ],
        },
    },
    Edit {
        name: "a new entry in Namebase",
        file: "archive/namebase.xsd",
        old: r#"<xs:element name="sponsor""#,
        new: r#"<xs:element name="arbiter" type="NTeam"/> {old}"#,
        most_lines: 25,
        is_breaking: false,
        reported: "arbiter",
        outcome: Outcome::Followed {
            library: "let _ = NamebaseItem::Arbiter;",
            sample: ("</data>", "{old}<namebase><arbiter id='1'/></namebase>"),
            commands: &[(
                "validate a.cif",
                "error: nothing refers to the namebase arbiter 1",
            )],
        },
    },
    Edit {
        name: "a new section of an archive",
        file: "archive/root.xsd",
        old: r#"<xs:element name="namebase""#,
        new: r#"<xs:element name="appendix" type="Comment"/> {old}"#,
        most_lines: 25,
        is_breaking: false,
        reported: "appendix",
        outcome: Outcome::Followed {
            library: r#"let _ = Archive::Appendix(Comment::new("text"));"#,
            sample: ("</data>", "{old}<appendix>text</appendix>"),
            commands: &[(MARK, "<appendix>text</appendix>"), (TO_PGN, "(4 in all)")],
        },
    },
    Edit {
        name: "a new part of GameHead",
        file: "archive/head.xsd",
        old: r#"<xs:element name="opening""#,
        new: r#"<xs:element name="weather" type="xs:string" minOccurs="0"/> {old}"#,
        most_lines: 25,
        is_breaking: false,
        reported: "weather",
        outcome: Outcome::Followed {
            library: r#"assert!(GameHead::new().with_weather("fair").validate().is_ok());"#,
            sample: ("</time>", "{old}<weather>fair</weather>"),
            commands: &[
                (TO_PGN, "info/head/weather"),
                (
                    "convert a.cif - --to cif --games 1",
                    "<weather>fair</weather>",
                ),
            ],
        },
    },
    Edit {
        name: "a new attribute",
        file: "archive/game.xsd",
        old: r#"<xs:attribute name="invalid""#,
        new: r#"<xs:attribute name="rated" type="xs:boolean"/> {old}"#,
        most_lines: 25,
        is_breaking: false,
        reported: "rated",
        outcome: Outcome::Followed {
            library: "assert_eq!(Game::new(GameInfo::new(), MoveSection::new()).rated, None);",
            sample: ("<game ", "{old}rated='true' "),
            commands: &[(TO_PGN, "left out: @rated"), (MARK, "rated='true'")],
        },
    },
    Edit {
        name: "a colour pattern with capitals only",
        file: STYLES,
        old: "[0-9A-Fa-f]{6}",
        new: "[0-9A-F]{6}",
        most_lines: 25,
        is_breaking: true,
        reported: "RGBColor",
        outcome: Outcome::Followed {
            library: r#"assert_eq!(RgbColor::rgb(171, 0, 0).to_string(), "AB0000");"#,
            sample: ("CC0000", "cc0000"),
            commands: &[("validate a.cif", "error: /cif/data/movestyle/foreground")],
        },
    },
    Edit {
        name: "a colour pattern that allows one channel",
        file: STYLES,
        old: "[0-9A-Fa-f]{6}",
        new: "[0-9a-f]{2}|{old}",
        most_lines: 25,
        is_breaking: false,
        reported: "RGBColor",
        outcome: Outcome::StopsTheBuild(
            "three or four channels, but the schema's `RGBColor` allows `00`",
        ),
    },
    Edit {
        name: "a colour pattern that requires alpha",
        file: STYLES,
        old: "([0-9A-Fa-f]{2})?",
        new: "[0-9A-Fa-f]{2}",
        most_lines: 25,
        is_breaking: true,
        reported: "RGBColor",
        outcome: Outcome::StopsTheBuild(
            "three or four channels, but the schema's `RGBColor` refuses `000000`",
        ),
    },
    Edit {
        name: "a computed flag removed",
        file: FLAGS,
        old: r#"<xs:element name="nullMove" type="Empty" minOccurs="0"/>"#,
        new: "",
        most_lines: 15,
        is_breaking: true,
        reported: "nullMove",
        outcome: Outcome::StopsTheBuild("`NullMove`"),
    },
];
