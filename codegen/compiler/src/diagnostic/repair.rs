//! The repairs by name.

macro_rules! rules {
    ($($rule:ident = $name:literal,)*) => {
        /// A kind of defect whose intent is evident. The names are part of the settings format.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Repair {
            $($rule,)*
        }

        impl Repair {
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

rules! {
    // In saved pages.
    MissingEquals = "missing-equals",
    MissingSpace = "missing-space",
    CurlyQuotes = "curly-quotes",
    UnescapedCharacter = "unescaped-character",
    MissingSlash = "missing-slash",
    ClosedTwice = "closed-twice",
    NoDeclarations = "no-declarations",
    MissingRestriction = "missing-restriction",
    RestrictionInComplexType = "restriction-in-complex-type",
    AttributeInSimpleType = "attribute-in-simple-type",
    MissingContent = "missing-content",
    ContentInGroup = "content-in-group",
    ContentInSimpleType = "content-in-simple-type",
    AttributeAfterContent = "attribute-after-content",
    BaseForRef = "base-for-ref",
    GroupAsType = "group-as-type",
    TypeAsGroup = "type-as-group",
    RepeatInAll = "repeat-in-all",
    EmptyDefault = "empty-default",
    // In any schema, under the option `repair`.
    InvalidRestriction = "invalid-restriction",
    CompetingWildcard = "competing-wildcard",
    AmbiguousElement = "ambiguous-element",
    TwoTypes = "two-types",
    NeedlessEscape = "needless-escape",
    NonCapturingGroup = "non-capturing-group",
    MissingImport = "missing-import",
    EmbeddedSchema = "embedded-schema",
    // Valid XSD that can hardly be meant. Nothing is changed, but the warning can be acknowledged.
    PatternAnchors = "pattern-anchors",
    // An error until it is acknowledged.
    MissingFile = "missing-file",
}

impl Repair {
    /// How the schema is read. The repairs of saved pages say that case by case instead.
    pub fn reading(self) -> &'static str {
        match self {
            Self::AmbiguousElement => "read as matching the first particle that it can",
            Self::CompetingWildcard => {
                "read as in XSD 1.1, where the element wins over the wildcard"
            }
            Self::EmbeddedSchema => {
                "read as a wildcard for XSD's namespace, with unchecked content"
            }
            Self::InvalidRestriction => "read with its own content model, whatever the base allows",
            Self::MissingImport => "read as if the import were there",
            Self::NeedlessEscape => "read as the character after the backslash",
            Self::NonCapturingGroup => "read as a plain group",
            Self::PatternAnchors => {
                "a pattern always matches the whole value, so remove them with a patch if they were meant as anchors"
            }
            Self::TwoTypes => "read with the type of the particle that matches",
            _ => "repaired",
        }
    }
}
