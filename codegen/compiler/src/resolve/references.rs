//! Finds what a reference names, and explains why it names nothing.

use xsdc_engine::names::{XSD_NAMESPACE, XSI_NAMESPACE};

use super::Resolver;
use super::scope::Scope;
use super::symbol_space::SymbolSpace;
use super::symbols::Key;
use crate::Diagnostic;
use crate::diagnostic::Repair;
use crate::model::{Name, describe_namespace};
use crate::simple::{built_in_id, built_in_name, built_in_of};
use crate::syntax::Reference;
use crate::version::needs_1_1;

const SOAP_ENCODING: &str = "http://schemas.xmlsoap.org/soap/encoding/";

/// Searching all names for near ones is slow, so only the first few errors get suggestions.
const SUGGESTED_ERRORS: usize = 50;

impl<'a> Resolver<'a> {
    /// The id of what a reference names, or an error.
    pub(super) fn find(
        &mut self,
        space: SymbolSpace,
        reference: Reference<'a>,
        scope: Scope<'a>,
    ) -> Option<u32> {
        let namespace = scope.namespace_of(reference);
        let built_in = match (space, namespace) {
            (SymbolSpace::Type, XSD_NAMESPACE) => built_in_of(self.schema.version, reference.local),
            _ => None,
        };
        if let Some(id) = built_in {
            return Some(id.0);
        }
        let key = (space, namespace, reference.local);
        let found = self.symbols.table.get(&key).map(|symbol| symbol.id);
        let is_visible = namespace == scope.unit.namespace
            || scope.unit.imports.contains(namespace)
            || matches!(namespace, XSD_NAMESPACE | XSI_NAMESPACE);
        if found.is_none() || !is_visible {
            let mut error = self.explain_failure(key, reference, scope, is_visible);
            if found.is_some() {
                error = error.repairable(Repair::MissingImport);
            }
            self.diagnostics.push(error);
        }
        found
    }

    /// Like [`Self::find`], where a redefinition that names itself means what it replaces.
    pub(super) fn find_or_original(
        &mut self,
        space: SymbolSpace,
        reference: Reference<'a>,
        scope: Scope<'a>,
    ) -> Option<u32> {
        let original = scope.original.filter(|_| scope.is_owner(space, reference));
        original.or_else(|| self.find(space, reference, scope))
    }

    fn explain_failure(
        &mut self,
        key: Key<'a>,
        reference: Reference<'a>,
        scope: Scope<'a>,
        is_visible: bool,
    ) -> Diagnostic {
        let (space, namespace, local) = key;
        let (noun, written, span) = (space.noun(), reference.written, reference.span);
        let place = describe_namespace(namespace);
        if space == SymbolSpace::Type && namespace == XSD_NAMESPACE && built_in_id(local).is_some()
        {
            return needs_1_1(span, &format!("the type `{written}`"));
        }
        let mut error = if is_visible {
            Diagnostic::error(
                "src-resolve",
                span,
                format!("the {noun} `{written}` is not defined"),
            )
        } else {
            let message = format!(
                "the {noun} `{written}` is in {place}, which this document does not import"
            );
            Diagnostic::error("src-resolve.4", span, message)
        };
        if namespace == SOAP_ENCODING {
            error = error.note(
                "this belongs to rpc/encoded, whose operations are not supported; to load the rest, \
                 save the schemas of SOAP encoding and of WSDL, and name them too",
            );
        }
        if self.symbols.suggestions_made < SUGGESTED_ERRORS
            && !self.symbols.table.contains_key(&key)
        {
            self.symbols.suggestions_made += 1;
            for failed in self
                .documents
                .failed_links
                .iter()
                .filter(|failed| failed.namespace == namespace)
                .take(3)
            {
                error = error.related(failed.span, format!("not loaded: {}", failed.reason));
            }
            if let Some(names) = self.near_names(key, scope) {
                error = error.note(format!("did you mean {names}?"));
            }
        }
        error
    }

    fn near_names(&self, (space, namespace, local): Key<'a>, scope: Scope<'a>) -> Option<String> {
        let built_in = self.schema.type_ids().map_while(built_in_name);
        let built_in = built_in.filter(|name| built_in_of(self.schema.version, name).is_some());
        let built_in = built_in.map(|name| (SymbolSpace::Type, XSD_NAMESPACE, name));
        let wanted = local.to_lowercase();
        let mut near = Vec::new();
        for (kind, other_namespace, other) in self.symbols.table.keys().copied().chain(built_in) {
            if kind == space && other.len().abs_diff(local.len()) <= 3 && other.len() <= 100 {
                let distance = strsim::osa_distance(&wanted, &other.to_lowercase());
                if distance <= local.len().div_ceil(4) {
                    near.push((
                        distance,
                        other_namespace != namespace,
                        other,
                        other_namespace,
                    ));
                }
            }
        }
        near.sort_unstable();
        let spelled = near
            .iter()
            .take(3)
            .map(|&(_, _, local, namespace)| spell(namespace, local, scope));
        Some(spelled.collect::<Vec<_>>().join(" or ")).filter(|names| !names.is_empty())
    }
}

/// A name as it would be written in the document.
fn spell(namespace: &str, local: &str, scope: Scope<'_>) -> String {
    let mut bindings = scope.owner.namespaces.iter();
    match bindings.find(|(_, bound)| bound == namespace) {
        Some((prefix, _)) if prefix.is_empty() => format!("`{local}`"),
        Some((prefix, _)) => format!("`{prefix}:{local}`"),
        None => format!("`{}`", Name::new(namespace, local)),
    }
}
