//! Turns a JSON value into the text of a simple type.

use std::borrow::Cow;

use super::numbers::{fits_a_double, respelled};
use super::tokens::{Kind, Node};
use crate::chars;
use crate::simple::{Lexical, Shape, SimpleTable};
use crate::typed::Result;

/// The value as XML spells it, but with each QName still as `{namespace}local`.
#[inline]
pub(super) fn text<'t>(simple: &SimpleTable, ty: u32, node: Node<'t>) -> Result<Cow<'t, str>> {
    let text = node.text();
    let is_number = matches!(node.kind(), Kind::Number | Kind::Double);
    match simple.rule(ty).shape {
        Shape::List(item_type) => list(simple, item_type, node).map(Cow::Owned),
        _ if node.kind() == Kind::String => Ok(text.into()),
        Shape::Atomic(Lexical::Boolean) | Shape::Union(_) if node.kind() == Kind::Boolean => {
            Ok(text.into())
        }
        Shape::Atomic(Lexical::Float | Lexical::Double) if is_number => Ok(text.into()),
        shape @ (Shape::Atomic(Lexical::Decimal | Lexical::Integer) | Shape::Union(_))
            if is_number =>
        {
            if node.kind() == Kind::Double && !fits_a_double(text) {
                let error = node.refuse("this number may have been rounded on its way here");
                return Err(error
                    .with_value(text)
                    .with_expected("a string, or at most 15 digits"));
            }
            let is_integer = shape == Shape::Atomic(Lexical::Integer);
            Ok(respelled(text, is_integer).map_or(text.into(), Cow::Owned))
        }
        Shape::Atomic(Lexical::Boolean) => Err(node.misfit("true or false")),
        Shape::Atomic(Lexical::Decimal | Lexical::Integer | Lexical::Float | Lexical::Double) => {
            Err(node.misfit("a number"))
        }
        _ => Err(node.misfit("a string")),
    }
}

fn list(simple: &SimpleTable, item_type: u32, node: Node) -> Result<String> {
    let mut list = String::new();
    for item in node.of_kind(Kind::Array)?.items() {
        let word = text(simple, item_type, item)?;
        if word.is_empty() || word.bytes().any(chars::is_space) {
            return Err(item
                .refuse("a list item is empty or has white space")
                .with_value(word));
        }
        list.extend([if list.is_empty() { "" } else { " " }, &word]);
    }
    Ok(list)
}
