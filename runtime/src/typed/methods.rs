//! The methods of a complex type's struct. Generated code has each as one short call.

use super::{Result, Schema, Term};
use crate::{Document, Error, ErrorKind, ReadOptions, WriteOptions};

pub(crate) fn complex_type<T: Term>() -> Result<(&'static Schema, u32)> {
    let (schema, key) = T::complex_type().ok_or_else(|| {
        let message = format!(
            "`{}` is not the struct of a complex type",
            std::any::type_name::<T>()
        );
        Error::new(ErrorKind::Misuse, "generated-type", message)
    })?;
    Ok((schema, schema.type_id(key)))
}

pub fn read<T: Term>(xml: &str) -> Result<T> {
    read_with(xml, &ReadOptions::new())?.into_part()
}

pub fn read_with<T: Term>(xml: &str, options: &ReadOptions) -> Result<Document<T>> {
    let (schema, ty) = complex_type::<T>()?;
    schema.read_part(ty, xml, options)
}

pub fn write<T: Term>(value: &T, name: &str) -> Result<String> {
    write_with(value, name, &WriteOptions::new())
}

pub fn write_with<T: Term>(value: &T, name: &str, options: &WriteOptions) -> Result<String> {
    let (schema, ty) = complex_type::<T>()?;
    schema.write_part(ty, value, name, options)
}

pub fn validate<T: Term>(value: &T) -> Result<()> {
    let (schema, ty) = complex_type::<T>()?;
    schema.validate_part(ty, value)
}

/// The local names of the child elements that the struct's type declares.
pub fn child_names<T: Term>() -> Result<impl Iterator<Item = &'static str>> {
    let (schema, ty) = complex_type::<T>()?;
    let tables = schema.tables();
    let elements =
        (0..tables.particle_count(ty)).filter_map(move |it| tables.particle_element(ty, it));
    Ok(elements.map(|element| tables.name(tables.element(element).name).1))
}
