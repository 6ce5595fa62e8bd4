//! Runs the engine over a document, and works out the mends for the faults that it reports.

use super::order::{self, Child};
use crate::engine::{Cursor, Event, Root};
use crate::names::XSI_NAMESPACE;
use crate::tables::Tables;
use crate::xml::Position;
use crate::{Error, ErrorKind, ReadOptions, chars};

/// A change to the text, with the fault that it answers. Elements are known by where they start.
pub(super) struct Mend {
    pub change: Change,
    pub fault: Error,
}

pub(super) enum Change {
    DropElement(Position),
    /// The element, and the attribute's prefix and local name.
    DropAttribute(Position, String, String),
    /// Siblings in their new order.
    Reorder(Vec<Position>),
}

/// An element whose end has not come yet.
struct Open {
    own: Child,
    ty: Option<u32>,
    children: Vec<Child>,
    /// It has no attributes but `xsi:nil`, no children, and no text but white space.
    is_empty: bool,
    /// The first thing that is wrong with it, apart from its place.
    fault: Option<Error>,
    /// The first child that came at the wrong time.
    misplaced: Option<Error>,
}

const STRAY_TEXT: &str = "cvc-complex-type.2.3";
const CONTENT_MODEL: &str = "cvc-complex-type.2.4";

/// Fails if the document is not well-formed.
pub(super) fn find(
    tables: &Tables,
    text: &str,
    root: Root,
    options: &ReadOptions,
) -> Result<Vec<Mend>, Error> {
    let mut tolerant = options.clone().all_errors(true);
    tolerant.limits.errors = tolerant.limits.errors.max(tolerant.limits.attribute_count);
    let mut cursor = Cursor::from_text(tables, text, root, &tolerant);
    let (mut open, mut mends) = (Vec::<Open>::new(), Vec::new());
    loop {
        let (event, mut faults) = cursor.next_with_faults()?;
        // The strict read reports a limit, and anything after it does not matter.
        if event == Event::Eof
            || faults
                .iter()
                .any(|fault| fault.kind() != ErrorKind::Invalid)
        {
            return Ok(mends);
        }
        cursor.skipped();
        match event {
            Event::Start => {
                let element = started(tables, &cursor, &mut faults, open.last_mut());
                if options.mend_values {
                    drop_attributes(
                        tables,
                        &cursor,
                        element.own.position,
                        &mut faults,
                        &mut mends,
                    );
                }
                let fault = faults.into_iter().next();
                open.push(Open { fault, ..element });
            }
            Event::Text => {
                if let Some(element) = open.last_mut() {
                    element.is_empty &= chars::trim(cursor.text()).is_empty();
                }
            }
            _ => {
                let Some(element) = open.pop() else { continue };
                let own = ended(tables, element, faults, options, &mut mends);
                if let Some(parent) = open.last_mut() {
                    parent.children.push(own);
                }
            }
        }
    }
}

/// Takes out of `faults` what is the parent's business.
fn started(
    tables: &Tables,
    cursor: &Cursor,
    faults: &mut Vec<Error>,
    parent: Option<&mut Open>,
) -> Open {
    let (line, column) = cursor.position();
    let mut own = Child {
        position: Position { line, column },
        leaf: None,
        fault: None,
    };
    faults.retain(|fault| fault.rule() != STRAY_TEXT);
    if let Some(parent) = parent {
        let misplaced = faults
            .iter()
            .position(|fault| fault.rule() == CONTENT_MODEL);
        // A misplaced element that the parent declares is validated, but an unknown one is not.
        let is_known = misplaced.is_none() || cursor.element().is_some();
        let model = parent.ty.map(|ty| &tables.r#type(ty).model);
        let leaves = model.map_or(0, |own| {
            own.leaves().len() as u32 + u32::from(own.open.is_some())
        });
        own.leaf = Some(cursor.particle()).filter(|&leaf| is_known && leaf < leaves);
        let misplaced = misplaced.map(|place| faults.remove(place));
        parent.misplaced = parent.misplaced.take().or(misplaced);
        parent.is_empty = false;
    }
    Open {
        own,
        ty: cursor.type_id(),
        children: Vec::new(),
        is_empty: (0..cursor.attribute_count()).all(|place| {
            let attribute = cursor.attribute(place);
            (attribute.namespace, attribute.local) == (XSI_NAMESPACE, "nil")
        }),
        fault: None,
        misplaced: None,
    }
}

fn is_about_a_value(fault: &Error) -> bool {
    let rule = fault.rule();
    rule.ends_with("-valid")
        || rule.starts_with("cvc-datatype-valid")
        || ["cvc-au", "cvc-elt.5.2.2.2.2"].contains(&rule)
}

fn drop_attributes(
    tables: &Tables,
    cursor: &Cursor,
    element: Position,
    faults: &mut Vec<Error>,
    mends: &mut Vec<Mend>,
) {
    for fault in faults.extract_if(.., |fault| is_about_a_value(fault)) {
        let position = Position {
            line: fault.line().unwrap_or(0),
            column: fault.column().unwrap_or(0),
        };
        let Some(attribute) = cursor.attribute_at(position) else {
            continue;
        };
        let declared = cursor.type_id().zip(attribute.number);
        if !declared.is_some_and(|(ty, number)| tables.attribute(ty, number).required) {
            let change =
                Change::DropAttribute(element, attribute.prefix.into(), attribute.local.into());
            mends.push(Mend { change, fault });
        }
    }
}

/// Mends the element's children, and gives what its parent needs to know of it.
fn ended(
    tables: &Tables,
    mut element: Open,
    faults: Vec<Error>,
    options: &ReadOptions,
    mends: &mut Vec<Mend>,
) -> Child {
    let has_faulty_child = element.children.iter().any(|child| child.fault.is_some());
    let misplaced = element.misplaced.filter(|_| options.mend_order);
    if let Some(ty) = element
        .ty
        .filter(|_| has_faulty_child || misplaced.is_some())
    {
        let settled = order::settle(
            tables,
            ty,
            element.children,
            misplaced.is_some(),
            options.limits.ambiguity,
        );
        let dropped = settled.dropped.into_iter();
        mends.extend(dropped.map(|(position, fault)| Mend {
            change: Change::DropElement(position),
            fault,
        }));
        let reordered = settled.order.map(Change::Reorder).zip(misplaced);
        mends.extend(reordered.map(|(change, fault)| Mend { change, fault }));
    }
    if options.mend_values {
        let own = element.fault.into_iter().filter(|_| element.is_empty);
        element.own.fault = own
            .chain(faults)
            .find(|fault| element.is_empty || is_about_a_value(fault));
    }
    element.own
}
