//! Generated code as its users see it. The tests and the manual's examples use these modules.

macro_rules! generated {
    ($($(#[$docs:meta])* $module:ident from $file:literal;)*) => {$(
        $(#[$docs])*
        pub mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $file));
        }
    )*};
}

generated! {
    /// The manual's example.
    order from "schema.rs";
    /// The same with Schematron rules.
    checked_order from "checked_order.rs";
    /// One of each shape.
    shapes from "shapes.rs";
    /// The same with serde, from the schema and the settings in `stored/`.
    shapes_with_serde from "serde.rs";
    /// Members on either side of each size at which they are boxed.
    boxes from "boxes.rs";
    /// One of each rule that the tables carry.
    rules from "rules.rs";
    /// Two namespaces.
    depot from "depot.rs";
    /// The assertions and type alternatives of XSD 1.1.
    booking from "booking.rs";
    /// The structures of XSD 1.1.
    trail from "trail.rs";
    /// Content whose text can be laid out otherwise than its value.
    library from "library.rs";
    /// The second namespace of [`depot`] alone.
    units from "units.rs";
    /// [`order`] with roots, renames and mapped types.
    customised from "customised.rs";
    /// A lock whose order is not the schema's, and defaults of a mapped type.
    server from "server.rs";
    /// Values in wrappers, as UBL has them.
    invoice from "invoice.rs";
    /// Fields that come from a base type and from groups.
    plant from "plant.rs";
    /// A SOAP envelope, whose body is a wildcard.
    envelope from "envelope.rs";
    /// The manual's SOAP service.
    stock from "stock.rs";
    /// The same with Schematron rules.
    checked_stock from "checked_stock.rs";
    /// One SOAP operation of each shape.
    office from "office.rs";
    /// Choices and fixed values.
    payment from "payment.rs";
    /// [`shapes`] with a further derive.
    ordered_shapes from "derived.rs";
}

/// A user's own type for the schema's `Sku`.
#[derive(Debug, Clone, PartialEq)]
pub struct Article(pub u32);

impl std::str::FromStr for Article {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim_start_matches("A-").parse().map(Self)
    }
}

impl std::fmt::Display for Article {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "A-{:03}", self.0)
    }
}

xsdc_runtime::text_value!(Article);

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/recipes.md")]
struct Recipes;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/exchanges.md")]
struct Exchanges;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/json.md")]
struct Json;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/converting.md")]
struct Converting;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/build-script.md")]
struct BuildScript;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/generated-code.md")]
struct GeneratedCode;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/reading-and-writing.md")]
struct ReadingAndWriting;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/published-schemas.md")]
struct PublishedSchemas;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/schematron.md")]
struct Schematron;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/xsd-1.1.md")]
struct Xsd11;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/soap.md")]
struct Soap;
