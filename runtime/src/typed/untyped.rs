//! Untyped XML on its own, outside any schema.

use std::str::FromStr;
use std::{fmt, io};

use super::methods::complex_type;
use super::write::Output;
use super::{ElementContent, Result, Schema, Text, Value, Writer};
use crate::document::Surroundings;
use crate::engine::Root;
use crate::names::{XSD_NAMESPACE, XSI_NAMESPACE};
use crate::source::Source;
use crate::tree::Tree;
use crate::{AnyContent, AnyElement, Error, Limits, QName, ReadOptions, WriteOptions, value};

/// The least that the engine runs on.
static NO_SCHEMA: Schema = Schema::from_records(
    "namespace xs http://www.w3.org/2001/XMLSchema
complex xs:anyType restricts xs:anyType
  mixed
simple xs:anySimpleType restricts xs:anyType
",
);

impl AnyElement {
    /// Reads any well-formed element, without a schema.
    pub fn from_xml(xml: &str) -> Result<Self> {
        Self::from_xml_with(xml, &ReadOptions::new())
    }

    /// Like [`AnyElement::from_xml`], with other limits.
    pub fn from_xml_with(xml: &str, options: &ReadOptions) -> Result<Self> {
        Self::read_from(Source::Text(xml.into()), options)
    }

    /// Validates a generated struct and makes it an element called `local` or `{namespace}local`.
    /// It is [`Element::to_any`](crate::Element::to_any) for a type that has no global element.
    pub fn from_value<T: ElementContent>(name: &str, value: &T) -> Result<Self> {
        let (schema, ty) = complex_type::<T>()?;
        let mut writer = schema.part_writer(ty, name, Output::Tree, &WriteOptions::new())?;
        let tree = writer.write_tree(value)?;
        Self::read_from(Source::Tree(tree.into()), &ReadOptions::new())
    }

    /// Validates this element, whatever its name, and reads it as a generated struct.
    pub fn to_value<T: ElementContent>(&self) -> Result<T> {
        let (schema, ty) = complex_type::<T>()?;
        let source = Source::Tree(self.to_tree(&Limits::new())?.into());
        (schema.read_root(source, Root::Type(ty), &ReadOptions::new())?).into_part()
    }

    pub(crate) fn read_from(source: Source, options: &ReadOptions) -> Result<Self> {
        NO_SCHEMA
            .read_root(source, Root::Unchecked, options)?
            .into_part()
    }

    /// The element as XML that declares all its prefixes. It fails for a name or a character that
    /// XML cannot hold.
    pub fn to_xml(&self) -> Result<String> {
        self.to_xml_with(&WriteOptions::new())
    }

    /// Like [`AnyElement::to_xml`], with options. Its white space is content, so it is not indented.
    pub fn to_xml_with(&self, options: &WriteOptions) -> Result<String> {
        writer(Output::Text, options).write_root(self)
    }

    pub(crate) fn to_tree(&self, limits: &Limits) -> Result<Tree> {
        writer(Output::Tree, &WriteOptions::new().limits(limits.clone())).write_tree(self)
    }
}

fn writer(output: Output, options: &WriteOptions) -> Writer<'static, io::Sink> {
    let options = options.clone().validate(false);
    Writer::new(
        &NO_SCHEMA,
        Root::Unchecked,
        output,
        Surroundings::default(),
        &options,
    )
}

impl FromStr for AnyElement {
    type Err = Error;

    fn from_str(xml: &str) -> Result<Self> {
        Self::from_xml(xml)
    }
}

/// Shows the XML, or else why there is none. [`AnyElement::to_xml`] tells the two apart.
impl fmt::Display for AnyElement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_xml().unwrap_or_else(|error| error.to_string()))
    }
}

/// A Rust type that stands for one of XSD's built-in types. It cannot be implemented by hand.
pub trait BuiltIn {
    #[doc(hidden)]
    const NAME: &'static str;

    #[doc(hidden)]
    fn write_built_in(&self, out: &mut Text) -> Result<()>;
}

macro_rules! built_in {
    ($($ty:ty = $name:literal),*) => {$(
        impl BuiltIn for $ty {
            const NAME: &'static str = $name;

            fn write_built_in(&self, out: &mut Text) -> Result<()> {
                self.write_text(out)
            }
        }
    )*};
}

built_in!(
    String = "string",
    bool = "boolean",
    f32 = "float",
    f64 = "double",
    i8 = "byte",
    i16 = "short",
    i32 = "int",
    i64 = "long",
    u8 = "unsignedByte",
    u16 = "unsignedShort",
    u32 = "unsignedInt",
    u64 = "unsignedLong",
    value::Decimal = "decimal",
    value::Integer = "integer",
    value::DateTime = "dateTime",
    value::Date = "date",
    value::Time = "time",
    value::Duration = "duration",
    value::GYear = "gYear",
    value::GYearMonth = "gYearMonth",
    value::GMonth = "gMonth",
    value::GMonthDay = "gMonthDay",
    value::GDay = "gDay",
    value::HexBinary = "hexBinary",
    value::Base64Binary = "base64Binary",
    QName = "QName"
);

impl BuiltIn for &str {
    const NAME: &'static str = "string";

    fn write_built_in(&self, out: &mut Text) -> Result<()> {
        out.push(self)
    }
}

impl AnyContent {
    /// A simple value with the `xsi:type` of its built-in type, such as `xs:int` for an `i32`.
    pub fn typed<T: BuiltIn>(value: T) -> Self {
        let (mut text, mut namespace) = (Text::default(), None);
        // Only a QName that is no name can fail, and then its empty text is refused on writing.
        let _ = value.write_built_in(&mut text);
        text.qualify(std::iter::empty(), |own| {
            namespace = Some(own.to_owned());
            if own.is_empty() {
                String::new()
            } else {
                "q:".to_owned()
            }
        });
        let mut content = Self::from(text.text)
            .with_attribute(QName::new(XSI_NAMESPACE, "type"), format!("xs:{}", T::NAME))
            .with_prefix("xs", XSD_NAMESPACE);
        if let Some(namespace) = namespace {
            content = content.with_prefix(if namespace.is_empty() { "" } else { "q" }, &namespace);
        }
        content
    }
}
