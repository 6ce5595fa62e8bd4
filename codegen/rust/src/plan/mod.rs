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
mod heirs;
mod keys;
mod lineage;
mod mapping;
mod methods;
mod model;
mod modules;
mod naming;
mod operations;
mod order;
mod origins;
mod planner;
mod renames;
mod scope;
mod selection;
mod simple;
mod spelling;
mod summaries;
mod targets;
mod traits;
mod views;
mod wrappers;

pub(crate) use docs::code;
pub use keys::{anonymous_group, without_namespaces, without_position};
pub use model::*;
use xsdc_compiler::{Compiled, Diagnostic};

use crate::{Config, Lock};

/// Plans the Rust for a schema, keeping the decisions in `lock`.
pub fn plan(compiled: &Compiled, options: &Config, lock: &Lock) -> Result<Plan, Vec<Diagnostic>> {
    let bindings = operations::choose(&compiled.services, options)?;
    let options = &operations::with_their_roots(&bindings, options);
    let mut plan = planner::shape_items(compiled, options)?;
    let lock = &heirs::follow(&plan, lock);
    modules::assign(&mut plan, &compiled.schema, options, lock);
    external::settle(&mut plan, &compiled.schema, options)?;
    naming::assign(&mut plan, &compiled.schema.prefixes, lock);
    order::assign(&mut plan, lock);
    boxing::assign(&mut plan, lock);
    traits::assign(&mut plan);
    renames::attach_docs(&mut plan, &options.docs);
    renames::attach_derives(&mut plan, options)?;
    renames::mark_plain(&mut plan, options)?;
    renames::apply(&mut plan, options)?;
    operations::assign(&mut plan, &bindings, compiled, options, lock);
    methods::assign(&mut plan, lock);
    conveniences::assign_conversions(&mut plan);
    wrappers::assign(&mut plan);
    views::assign(&mut plan, &compiled.schema, options)?;
    traits::check_derives(&plan)?;
    Ok(plan)
}
