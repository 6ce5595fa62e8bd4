//! The kinds of change to a schema, with the names that a report gives them.

macro_rules! rules {
    ($($rule:ident = $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }
        }
    };
}

rules! {
    AbstractChanged = "abstract-changed",
    AlternativesChanged = "alternatives-changed",
    AssertionAdded = "assertion-added",
    AssertionChanged = "assertion-changed",
    AssertionRemoved = "assertion-removed",
    AttributeAdded = "attribute-added",
    AttributeRemoved = "attribute-removed",
    AttributeRetyped = "attribute-retyped",
    AttributeUseChanged = "attribute-use-changed",
    AttributeWildcardChanged = "attribute-wildcard-changed",
    BaseTypeChanged = "base-type-changed",
    CompositorChanged = "compositor-changed",
    ContentChanged = "content-changed",
    DefaultChanged = "default-changed",
    DerivationChanged = "derivation-changed",
    DigitsChanged = "digits-changed",
    ElementRetyped = "element-retyped",
    EnumerationChanged = "enumeration-changed",
    EnumerationValueAdded = "enumeration-value-added",
    EnumerationValueRemoved = "enumeration-value-removed",
    FixedChanged = "fixed-changed",
    GlobalAttributeAdded = "global-attribute-added",
    GlobalAttributeChanged = "global-attribute-changed",
    GlobalAttributeRemoved = "global-attribute-removed",
    GlobalElementAdded = "global-element-added",
    GlobalElementRemoved = "global-element-removed",
    IdentityConstraintAdded = "identity-constraint-added",
    IdentityConstraintChanged = "identity-constraint-changed",
    IdentityConstraintRemoved = "identity-constraint-removed",
    InheritableChanged = "inheritable-changed",
    LengthChanged = "length-changed",
    NillableChanged = "nillable-changed",
    NotationAdded = "notation-added",
    NotationRemoved = "notation-removed",
    OccurrenceChanged = "occurrence-changed",
    OpenContentChanged = "open-content-changed",
    OrderChanged = "order-changed",
    ParticleAdded = "particle-added",
    ParticleRemoved = "particle-removed",
    PatternChanged = "pattern-changed",
    RangeChanged = "range-changed",
    SubstituteAdded = "substitute-added",
    SubstituteRemoved = "substitute-removed",
    TargetNamespaceChanged = "target-namespace-changed",
    TimeZoneChanged = "time-zone-changed",
    TypeAdded = "type-added",
    TypeRemoved = "type-removed",
    UnionMembersChanged = "union-members-changed",
    ValueMeaningChanged = "value-meaning-changed",
    WhiteSpaceChanged = "white-space-changed",
    WildcardChanged = "wildcard-changed",
    XsdVersionChanged = "xsd-version-changed",
}
