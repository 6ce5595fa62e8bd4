//! What a user can change about the generated Rust.

/// The options that shape generated code. Schema names are `local` or `{namespace}local`.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// From a type's name, or `Type::member`, to the Rust name it gets instead. Either part may be
    /// the schema's name or the Rust name it would have had.
    pub renames: Vec<(String, String)>,
    /// From a type or `Type::member`, named as for a rename, to text for its documentation.
    pub docs: Vec<(String, String)>,
    /// Global elements or types; when there are any, only what they reach is generated.
    pub roots: Vec<String>,
    /// Paths of derive macros for every generated type.
    pub derives: Vec<String>,
    /// Implements serde's traits, through the runtime's feature `serde`.
    pub serde: bool,
    /// From a schema type to the absolute path of the Rust type that stands for it.
    pub mapped_types: Vec<(String, String)>,
    /// From a namespace to the absolute path of a module that another crate generated for it.
    pub mapped_namespaces: Vec<(String, String)>,
    /// Leaves out `#[non_exhaustive]`.
    pub exhaustive: bool,
    /// Names in the options above that were meant for another version of the schema, so that it is
    /// no error if this one lacks them.
    pub may_be_absent: Vec<String>,
}

impl Options {
    /// These options, for a version of the schema that they were not written for.
    pub(crate) fn lent(&self) -> Self {
        let pairs = [&self.renames, &self.mapped_types, &self.mapped_namespaces];
        let names = pairs.into_iter().flatten().map(|(name, _)| name);
        Self {
            may_be_absent: names.chain(&self.roots).cloned().collect(),
            ..self.clone()
        }
    }
}
