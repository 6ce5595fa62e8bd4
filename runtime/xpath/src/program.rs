//! What expressions that are evaluated together have in common.

use foldhash::HashMap;
use smol_str::SmolStr;

use crate::chars::{split_qname, trim};
use crate::name_index::Names;
use crate::names::{PrefixList, resolve_prefix};
use crate::node_test::SequenceType;
use crate::syntax::{Expr, Pattern};

/// Which language the expressions are written in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// XPath 2.0 as XSD 1.1 has it.
    #[default]
    Schema,
    /// XPath 2.0 with what XSLT adds, and a few common forms of XPath 3.0.
    Xslt2,
    /// The same, but values are converted as XPath 1.0 converts them.
    Xslt1,
}

/// A namespace and a local name.
pub(crate) type Name = (SmolStr, SmolStr);

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub dialect: Dialect,
    /// Each prefix and its namespace. The empty prefix serves the names of elements and types.
    pub namespaces: Vec<(String, String)>,
    pub names: Names,
    /// The values of the global variables.
    pub globals: Vec<Expr>,
    pub functions: Vec<OwnFunction>,
    pub keys: Vec<Key>,
    /// The slot in which an evaluation keeps each result or index. Equal expressions share one.
    pub slots: HashMap<Expr, usize>,
}

/// A function that the rules define.
#[derive(Debug)]
pub(crate) struct OwnFunction {
    pub name: Name,
    /// They are the variables from 1 on.
    pub parameters: Vec<SequenceType>,
    pub result: SequenceType,
    pub body: Expr,
}

/// One `xsl:key`. Several may have the same name.
#[derive(Debug)]
pub(crate) struct Key {
    pub name: Name,
    pub matches: Vec<Pattern>,
    pub value: Expr,
}

impl Program {
    /// The name that `text` spells. Without a prefix it is in no namespace.
    pub fn resolve(&self, text: &str) -> Option<Name> {
        let (prefix, local) = split_qname(trim(text))?;
        let namespace = match prefix {
            "" => "".into(),
            _ => resolve_prefix(&PrefixList(&self.namespaces), prefix)?.into(),
        };
        Some((namespace, local.into()))
    }

    /// The number of the first key with this name.
    pub fn key_named(&self, text: &str) -> Option<usize> {
        let name = self.resolve(text)?;
        self.keys.iter().position(|key| key.name == name)
    }
}
