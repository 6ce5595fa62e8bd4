//! The type plan: every decision about the generated Rust, as plain data.

mod alternatives;
mod boxing;
mod budget;
mod complex;
mod content;
mod conveniences;
mod docs;
mod elements;
mod external;
mod groups;
mod model;
mod modules;
mod naming;
mod origins;
mod planner;
mod renames;
mod scope;
mod selection;
mod simple;
mod spelling;
mod summaries;
mod traits;

pub(crate) use docs::code;
pub use model::*;
pub(crate) use spelling::{is_identifier, is_keyword};
use xsdc_compiler::{Compiled, Diagnostic};

use crate::{Lock, Options};

/// Plans the Rust for a schema, keeping the decisions in `lock`.
pub fn plan(compiled: &Compiled, options: &Options, lock: &Lock) -> Result<Plan, Vec<Diagnostic>> {
    let mut plan = planner::shape_items(compiled, options)?;
    modules::assign(&mut plan, &compiled.schema, options, lock);
    external::settle(&mut plan, &compiled.schema)?;
    naming::assign(&mut plan, &compiled.schema.prefixes, lock);
    boxing::assign(&mut plan, lock);
    traits::assign(&mut plan);
    renames::attach_docs(&mut plan, &options.docs);
    renames::apply(&mut plan, options)?;
    naming::assign_methods(&mut plan);
    conveniences::assign_conversions(&mut plan);
    traits::check_derives(&plan)?;
    Ok(plan)
}
