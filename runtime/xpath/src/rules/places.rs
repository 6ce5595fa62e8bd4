//! Says where a node stands.

use foldhash::HashMap;
use xsdc_base::tree::{Kind, NodeId, Tree};
use xsdc_base::xml::Position;

pub(super) struct Places<'t> {
    tree: &'t Tree,
    /// The place of a node among its siblings of the same local name, and whether it has any. All
    /// children of a parent are counted at once, so that many findings take no more than linear time.
    numbers: HashMap<NodeId, (u32, bool)>,
}

impl<'t> Places<'t> {
    pub fn new(tree: &'t Tree) -> Self {
        let numbers = HashMap::default();
        Self { tree, numbers }
    }

    /// That of the node if it is an element, or else of its element.
    pub fn position(&self, node: NodeId) -> Option<Position> {
        let mut upwards = [node].into_iter().chain(self.tree.ancestors(node));
        self.tree
            .position(upwards.find(|&own| self.tree.kind(own) == Kind::Element)?)
    }

    /// A path for people: `/order/line[2]/@unit`.
    pub fn path(&mut self, node: NodeId) -> String {
        self.steps(node, |kind, name, (number, is_one_of_several)| {
            let test = match kind {
                Kind::Element => name.local.to_string(),
                Kind::Attribute => format!("@{}", name.local),
                _ => test_of_kind(kind, &name.local),
            };
            if is_one_of_several {
                format!("{test}[{number}]")
            } else {
                test
            }
        })
    }

    /// A path that any XPath processor can follow without a prefix being declared.
    pub fn location(&mut self, node: NodeId) -> String {
        self.steps(node, |kind, name, (number, _)| match kind {
            Kind::Element => format!("*[local-name()='{}'][{number}]", name.local),
            Kind::Attribute if name.namespace.is_empty() => format!("@{}", name.local),
            Kind::Attribute => format!("@*[name()='{}:{}']", name.prefix, name.local),
            _ => format!("{}[{number}]", test_of_kind(kind, &name.local)),
        })
    }

    fn steps(
        &mut self,
        node: NodeId,
        spell: fn(Kind, &xsdc_base::tree::Name, (u32, bool)) -> String,
    ) -> String {
        let tree = self.tree;
        let upwards = [node].into_iter().chain(tree.ancestors(node));
        let step =
            |(node, parent)| spell(tree.kind(node), tree.name(node), self.number(node, parent));
        let mut steps: Vec<_> = upwards.zip(tree.ancestors(node)).map(step).collect();
        steps.reverse();
        format!("/{}", steps.join("/"))
    }

    fn number(&mut self, node: NodeId, parent: NodeId) -> (u32, bool) {
        let tree = self.tree;
        if tree.kind(node) != Kind::Attribute && !self.numbers.contains_key(&node) {
            let mut namesakes: HashMap<_, Vec<NodeId>> = HashMap::default();
            for child in tree.children(parent) {
                namesakes
                    .entry((tree.kind(child), &tree.name(child).local))
                    .or_default()
                    .push(child);
            }
            for group in namesakes.values() {
                self.numbers.extend(
                    group
                        .iter()
                        .zip(1..)
                        .map(|(&own, number)| (own, (number, group.len() > 1))),
                );
            }
        }
        self.numbers.get(&node).copied().unwrap_or((1, false))
    }
}

fn test_of_kind(kind: Kind, target: &str) -> String {
    match kind {
        Kind::Instruction => format!("processing-instruction('{target}')"),
        Kind::Comment => "comment()".to_owned(),
        _ => "text()".to_owned(),
    }
}
