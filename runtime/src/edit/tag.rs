//! Edits the attributes of a start tag.

use foldhash::HashMap;

use super::merger::{Merger, Versions};
use super::version::Part;
use crate::Error;
use crate::names::{Prefixes, XSI_NAMESPACE, meanings, resolve_qname};
use crate::tree::{Kind, NodeId};
use crate::xml::encode::Context;
use crate::xml::escape::{self, Place};

type Name<'n> = (&'n str, &'n str);

fn attributes<'v>(element: Part<'v>) -> HashMap<Name<'v>, &'v str> {
    let all = element.of_kind(Kind::Attribute);
    all.map(|part| (part.name(), part.value())).collect()
}

impl<'m> Merger<'m> {
    /// Also declares what the element's changed texts need. False if that would give the rest of the
    /// element another meaning.
    pub(super) fn start_tag(
        &mut self,
        Versions { node, old, new }: Versions,
    ) -> Result<bool, Error> {
        let (layout, written) = (self.layout, self.written_attributes(node));
        let (olds, news) = (attributes(old), attributes(new));
        self.check_no_default_returns(new, &|local| olds.keys().any(|own| own.1 == local))?;
        let mut gone: Vec<Name> = olds
            .keys()
            .copied()
            .filter(|own| !news.contains_key(own))
            .collect();
        let is_changed = |own: &Part| olds.get(&own.name()) != Some(&own.value());
        let changed: Vec<Part> = new.of_kind(Kind::Attribute).filter(is_changed).collect();
        let [old_texts, new_texts] =
            [old, new].map(|own| own.of_kind(Kind::Text).map(Part::value).collect::<Vec<_>>());
        let changed_texts = if old_texts == new_texts {
            &[][..]
        } else {
            &new_texts
        };
        if old_texts != new_texts && self.has_stale_type(Versions { node, old, new }) {
            gone.push((XSI_NAMESPACE, "type"));
        }
        for &attribute in gone.iter().filter_map(|name| written.get(name)).flatten() {
            let whole = layout.span(attribute).whole;
            self.edits
                .push((layout.before_space(whole.start)..whole.end, Vec::new()));
        }

        let scope_before = layout.tree.prefixes(node);
        if !changed.is_empty() || !changed_texts.is_empty() {
            // Untyped text may rely on these.
            for (prefix, namespace) in new.tree().declarations(new.node) {
                self.scope.require(prefix, namespace);
            }
            let values = changed.iter().map(|own| own.value());
            self.scope
                .declare_for(values.chain(changed_texts.iter().copied()));
        }
        let quote_of =
            |attribute| char::from(layout.text.as_bytes()[layout.span(attribute).inner.end]);
        let usual_quote = written
            .values()
            .flatten()
            .max()
            .map_or('"', |&last| quote_of(last));
        let mut added = String::new();
        for attribute in changed {
            let (namespace, local) = attribute.name();
            if let Some(&own) = written.get(&attribute.name()).and_then(|all| all.first()) {
                let value = self.value(attribute, quote_of(own))?;
                self.replace(
                    layout.span(own).inner,
                    &value,
                    Context::Value(quote_of(own)),
                )?;
            } else {
                let (quote, value) = (usual_quote, self.value(attribute, usual_quote)?);
                let qualifier = self.scope.attribute_qualifier(namespace);
                added += &format!(" {qualifier}{local}={quote}{value}{quote}");
            }
        }

        let rebinds =
            |(prefix, _): Name| prefix.is_empty() || scope_before.namespace(prefix).is_some();
        if self.scope.declarations().any(rebinds) {
            return Ok(false);
        }
        let (mut writer, end) = (self.writer(None), layout.after_attributes(node));
        writer.declarations(&self.scope)?;
        self.replace(end..end, &(writer.out + &added), Context::Tag)?;
        Ok(true)
    }

    /// The attributes in the text, by the name that reading takes them for. Where several stand for
    /// one name, the one that really has it comes first.
    fn written_attributes(&self, element: NodeId) -> HashMap<Name<'m>, Vec<NodeId>> {
        let (tables, tree, mut written) = (
            self.tables,
            self.layout.tree,
            HashMap::<_, Vec<_>>::default(),
        );
        let ty = self.source.taken(element).and_then(|own| own.r#type);
        let declared = ty.into_iter().flat_map(|ty| &tables.r#type(ty).attributes);
        let declared = declared.map(|own| tables.name(own.name));
        for attribute in tree
            .attributes(element)
            .filter(|&own| tree.span(own).is_some())
        {
            let name = tree.name(attribute).expanded();
            let options = &self.source.options;
            let meant = meanings(name, &options.namespaces, &options.names)
                .filter(|_| declared.clone().all(|own| own != name))
                .find_map(|(namespace, local)| {
                    let is_it =
                        |own: &Name| own.1 == local && namespace.is_none_or(|it| it == own.0);
                    declared.clone().find(is_it)
                });
            match meant {
                Some(meant) => written.entry(meant).or_default().push(attribute),
                None => written.entry(name).or_default().insert(0, attribute),
            }
        }
        written
    }

    /// An `xsi:type` that only the text knows of was about the old value, unless it repeats the
    /// declared type, as some receivers demand.
    fn has_stale_type(&self, Versions { node, old, new }: Versions) -> bool {
        let (tree, name) = (self.layout.tree, (XSI_NAMESPACE, "type"));
        let is_declared = |text| {
            let (prefixes, declared) = (
                tree.prefixes(node),
                self.tables.type_name(new.typing().r#type),
            );
            let named = resolve_qname(text, &prefixes).map(|own| own.1);
            self.source
                .taken(node)
                .is_some_and(|own| own.r#type == Some(new.typing().r#type))
                && named == declared.map(|own| self.tables.name(own).1)
        };
        old.tree().attribute(old.node, name).is_none()
            && new.of_kind(Kind::Element).next().is_none()
            && tree
                .attribute(node, name)
                .is_some_and(|text| !is_declared(text))
    }

    /// Refuses an element that lacks an attribute which the DOCTYPE would give it on reading.
    /// `matters` is asked with the attribute's local name.
    pub(super) fn check_no_default_returns(
        &self,
        element: Part,
        matters: &dyn Fn(&str) -> bool,
    ) -> Result<(), Error> {
        fn local(name: &str) -> &str {
            name.rsplit(':').next().unwrap_or(name)
        }
        let mut defaults = self.layout.tree.prolog.defaults.iter();
        let returning = defaults.find(|(owner, attribute)| {
            let mut own = element.of_kind(Kind::Attribute);
            local(owner) == element.name().1
                && !attribute.starts_with("xmlns")
                && matters(local(attribute))
                && own.all(|own| own.name().1 != local(attribute))
        });
        returning.map_or(Ok(()), |(owner, attribute)| {
            let message =
                format!("the DOCTYPE gives `{owner}` this attribute, so it cannot be absent");
            Err(Error::invalid("round-trip", message).with_value(attribute))
        })
    }

    /// An attribute's value, to stand between these quotes.
    fn value(&mut self, attribute: Part, quote: char) -> Result<String, Error> {
        let (text, mut value) = (self.scope.qualified(attribute.value()), String::new());
        escape::push(
            &mut value,
            &text,
            Place::Attribute,
            self.layout.tree.prolog.xml_1_1,
        )?;
        Ok(if quote == '\'' {
            value.replace('\'', "&apos;")
        } else {
            value
        })
    }
}
