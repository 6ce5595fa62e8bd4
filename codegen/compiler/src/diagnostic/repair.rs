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
    MissingImport = "missing-import",
    EmbeddedSchema = "embedded-schema",
    // Valid XSD that can hardly be meant. Nothing is changed, but the warning can be acknowledged.
    PatternAnchors = "pattern-anchors",
}
