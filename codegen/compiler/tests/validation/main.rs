//! The engine, on tables that the compiler has built.

mod automata;
#[cfg(feature = "xsd11")]
mod conditions;
mod drivers;
mod errors;
mod instances;
mod plain;
mod sizes;
#[cfg(feature = "xsd11")]
mod xpath;

use xsdc_compiler::records::write_records;
use xsdc_compiler::{Compiler, Diagnostics};
use xsdc_engine::engine::{Cursor, Root};
use xsdc_engine::stored::read_records;
use xsdc_engine::tables::Tables;
use xsdc_engine::{Error, ReadOptions};

const XSI: &str = "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";

/// The tables of a schema with these declarations, by way of the records that generated code carries.
fn try_tables(declarations: &str) -> Result<Tables, Diagnostics> {
    tables_from(Compiler::new(), declarations)
}

fn tables_from(compiler: Compiler, declarations: &str) -> Result<Tables, Diagnostics> {
    let schema = format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>{declarations}</xs:schema>"
    );
    let compiled = compiler.schema_text("test.xsd", schema).compile()?;
    let (records, _) = write_records(&compiled.tables, &compiled.schema.prefixes);
    Ok(read_records(&records).unwrap().0.tables)
}

fn tables(declarations: &str) -> Tables {
    try_tables(declarations).unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// The declaration of the element `r`, whose complex type has this body.
fn root(body: &str) -> String {
    format!("<xs:element name='r'><xs:complexType>{body}</xs:complexType></xs:element>")
}

fn validate(tables: &Tables, document: &str, options: &ReadOptions) -> Result<(), Error> {
    Cursor::from_text(tables, document, Root::Document, options).validate()
}

/// The rule of each error in a document. `XSI` in it stands for the declaration of that prefix.
fn broken_rules(tables: &Tables, document: &str) -> Vec<String> {
    let options = ReadOptions::new().all_errors(true);
    let error = validate(tables, &document.replace("XSI", XSI), &options).err();
    error
        .iter()
        .flat_map(Error::all)
        .map(|error| error.rule().into())
        .collect()
}
