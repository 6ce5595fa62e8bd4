//! Where each generated type is used, which tells why it came or went.

use foldhash::HashMap;
use xsdc_codegen::plan::{Plan, Ty};
use xsdc_compiler::Span;

use super::spelling::path;

/// A type, and the member of it that holds another.
#[derive(Debug, Clone)]
pub(crate) struct Holder {
    pub item: String,
    pub member_name: Option<String>,
    pub member: [Option<Span>; 2],
    pub owner: [Option<Span>; 2],
    /// Whether the type that is held has a name in the schema.
    pub holds_named: bool,
}

impl Holder {
    /// `Type::member`, or `Type` if it is only a wrapper.
    pub fn path(&self) -> String {
        match &self.member_name {
            Some(member) => format!("{}::{member}", self.item),
            None => self.item.clone(),
        }
    }
}

/// For the path of each type, the first other type that holds it. `side` says whose plan it is.
pub(super) fn holders(plan: &Plan, side: usize) -> HashMap<String, Holder> {
    let on_side = |span| [0, 1].map(|place| Some(span).filter(|_| place == side));
    let mut found = HashMap::default();
    for item in &plan.items {
        let own = path(plan, item.module, &item.naming.name);
        for part in item.parts() {
            let Ty::Item(id) = part.innermost() else {
                continue;
            };
            let held = path(plan, plan[*id].module, &plan[*id].naming.name);
            if held == own {
                continue;
            }
            found.entry(held).or_insert_with(|| {
                let mut members = item.members.iter();
                let member = members.find(|it| it.slot.as_ref().is_some_and(|it| it.ty == *part));
                Holder {
                    item: own.clone(),
                    member_name: member.map(|member| member.naming.name.clone()),
                    member: member.map_or([None; 2], |member| on_side(member.span)),
                    owner: on_side(item.span),
                    holds_named: plan[*id].naming.declared.is_some(),
                }
            });
        }
    }
    found
}
