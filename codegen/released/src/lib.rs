//! Guards the promise that a release keeps working.
//!
//! Version 0.1.0 wrote or read every file in `stored/`, so none of them may ever be edited. The
//! programs in `tests/programs/` run twice: on those files, and on what today's generator makes of
//! the same schemas and settings.

macro_rules! modules_in {
    ($folder:expr) => {
        modules_in! {
            $folder,
            boxes from "/boxes.rs",
            customised from "/customised.rs",
            depot from "/depot.rs",
            depot_on_frozen_units from "/on_frozen_units.rs",
            depot_on_regenerated_units from "/on_regenerated_units.rs",
            order from "/order.rs",
            ordered_units from "/ordered_units.rs",
            rules from "/rules.rs",
            shapes from "/shapes.rs",
            shapes_with_serde from "/serde.rs"
        }
    };
    ($folder:expr, $($module:ident from $file:literal),*) => {$(
        #[doc = $file]
        pub mod $module {
            include!(concat!($folder, $file));
        }
    )*};
}

/// The files that version 0.1.0 generated.
pub mod frozen {
    modules_in!("../stored");
}

/// The same files from today's generator.
pub mod regenerated {
    modules_in!(env!("OUT_DIR"));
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
