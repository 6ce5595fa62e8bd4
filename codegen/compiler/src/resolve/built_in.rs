//! The components that need no schema file.

use xsdc_engine::names::{XML_NAMESPACE, XSI_NAMESPACE};

use crate::model::{
    Compositor, Content, Docs, Group, GroupId, Namespaces, Particle, Process, Schema, Term, TypeId,
    TypeKind, Wildcard,
};
use crate::simple::built_in_types;
use crate::syntax::{self, Node};
use crate::{Diagnostic, Limits, Span, XsdVersion};

const XML_ATTRIBUTES: &str = r#"
<schema xmlns="http://www.w3.org/2001/XMLSchema"
        targetNamespace="http://www.w3.org/XML/1998/namespace">
  <attribute name="base" type="anyURI"/>
  <attribute name="id" type="ID"/>
  <attribute name="lang">
    <simpleType>
      <restriction base="token">
        <pattern value="([a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*)?"/>
      </restriction>
    </simpleType>
  </attribute>
  <attribute name="space">
    <simpleType>
      <restriction base="NCName">
        <enumeration value="default"/>
        <enumeration value="preserve"/>
      </restriction>
    </simpleType>
  </attribute>
  <attributeGroup name="specialAttrs">
    <attribute ref="xml:base"/>
    <attribute ref="xml:lang"/>
    <attribute ref="xml:space"/>
    <attribute ref="xml:id"/>
  </attributeGroup>
</schema>"#;

const XSI_ATTRIBUTES: &str = r#"
<schema xmlns="http://www.w3.org/2001/XMLSchema"
        targetNamespace="http://www.w3.org/2001/XMLSchema-instance">
  <attribute name="type" type="QName"/>
  <attribute name="nil" type="boolean"/>
  <attribute name="noNamespaceSchemaLocation" type="anyURI"/>
  <attribute name="schemaLocation">
    <simpleType><list itemType="anyURI"/></simpleType>
  </attribute>
</schema>"#;

/// The built-in schema document for a namespace, if there is one.
pub(super) fn document(namespace: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<Node> {
    let text = match namespace {
        XML_NAMESPACE => XML_ATTRIBUTES,
        XSI_NAMESPACE => XSI_ATTRIBUTES,
        _ => return None,
    };
    let parsed = roxmltree::Document::parse(text).ok()?;
    syntax::SchemaReader::new(&Limits::new(), XsdVersion::V1_0)
        .read(&parsed, &|_| Span::NOWHERE, diagnostics)?
        .finish()
        .map(|(schema, _)| schema)
}

/// A schema of the built-in types alone.
pub(super) fn empty_schema(version: XsdVersion) -> Schema {
    let anything = Wildcard::new(Namespaces::Any, Process::Lax);
    let particle = |min, max, term| Particle {
        min,
        max,
        term,
        docs: Docs::default(),
        span: Span::NOWHERE,
    };
    let mut schema = Schema {
        version,
        types: built_in_types(version),
        ..Schema::default()
    };
    schema.groups.push(Group {
        name: None,
        compositor: Compositor::Sequence,
        particles: vec![particle(0, None, Term::Wildcard(anything.clone()))],
        docs: Docs::default(),
        span: Span::NOWHERE,
    });
    if let TypeKind::Complex(any_type) = &mut schema[TypeId::ANY_TYPE].kind {
        any_type.content = Content::Elements {
            particle: particle(1, Some(1), Term::Group(GroupId(0))),
            mixed: true,
        };
        any_type.attribute_wildcard = Some(anything);
    }
    schema
}
