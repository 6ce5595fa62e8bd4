//! The strings of XML in `$any` and `$xml`.

use std::sync::Arc;

use foldhash::HashMap;

use super::Builder;
use crate::engine::{Event, Root};
use crate::json::tokens::Node;
use crate::source::{self, Source};
use crate::tables::{Tables, json_keys as keys};
use crate::tree::{NameId, NodeId, Tree};
use crate::typed::Result;
use crate::xml::Position;
use crate::{Error, ReadOptions};

impl Builder<'_> {
    /// Adds an item of `$any` to an element of the type `ty`.
    pub(super) fn any_item(&mut self, ty: u32, item: Node) -> Result<()> {
        let (tables, element) = (self.tables, self.embedded(item, None)?);
        let local = self.tree.name(element).local.as_str();
        let mut declared = tables.json_keys(ty).children.keys();
        // A mend may put it into the namespace of a declared child, or give it that name.
        if !self.options.names.is_empty() || declared.any(|&own| tables.name(own).1 == local) {
            self.namesakes.insert(element, ty);
        }
        Ok(())
    }

    /// Adds an element that is given as a string of XML, and that may have to have a certain `name`.
    pub(super) fn embedded(&mut self, node: Node, name: Option<NameId>) -> Result<NodeId> {
        // Each string would have its own allowance for entities, which together would have no bound.
        let limits = self.options.limits.clone().entity_expansion(0);
        let given = Tree::parse(node.string()?, &limits)
            .map_err(|error| node.refuse(&format!("this is no XML element ({error})")))?;
        if given.prolog.doctype.is_some() {
            return Err(node.refuse("XML inside JSON cannot have a DOCTYPE"));
        }
        let element = self.tree.push_root_of(&given);
        (element..self.tree.node_count()).for_each(|own| self.place(own, node));
        let expected = name.map(|name| self.tree.names()[name as usize].expanded());
        let own = self.tree.name(element).expanded();
        match expected.filter(|&expected| expected != own) {
            Some(expected) => {
                let error = node.refuse("the XML has another name than its key");
                Err(error
                    .with_value(keys::expanded(own))
                    .with_expected(keys::expanded(expected)))
            }
            None => Ok(element),
        }
    }
}

/// Refuses an item of `$any` that would be read as a declared child. Only the engine can tell.
#[cold]
pub(super) fn check_namesakes(
    tables: &Tables,
    root: Root,
    tree: &Arc<Tree>,
    namesakes: &HashMap<NodeId, u32>,
    options: &ReadOptions,
) -> Result<()> {
    let mut cursor = source::open(tables, <Source>::Tree(tree.clone()), root, options)?;
    // Reading the tree will report any other error.
    while let Some(event) = cursor.next().ok().filter(|&event| event != Event::Eof) {
        let (node, particle) = (cursor.node(None), cursor.particle());
        if let Some(&ty) = namesakes.get(&node).filter(|_| event == Event::Start)
            && particle < tables.particle_count(ty)
            && tables.particle_element(ty, particle).is_some()
        {
            let error = Error::invalid("json", "no wildcard takes this item of `$any`")
                .with_expected("the declared child under its own key")
                .with_path(cursor.path());
            return Err(Position::locate_if_known(tree.position(node), error));
        }
    }
    Ok(())
}
