//! The DOCTYPE: checked for syntax, and read for its entities and attribute defaults.

use foldhash::HashMap;

use super::entities::{Entities, Entity};
use super::entity_values::entity_value;
use super::scanner::{Scan, Scanner, Stop};

/// What a DOCTYPE says about the attributes of one element.
#[derive(Default)]
pub(super) struct AttributeList {
    /// For each declared attribute, whether its type collapses spaces.
    pub(super) collapses: HashMap<String, bool>,
    /// Names and values, in the order declared.
    pub(super) defaults: Vec<(String, String)>,
    /// The attributes of the type `ID`, and those of `IDREF` and `IDREFS`.
    pub(super) ids: [Vec<String>; 2],
}

pub(super) struct Doctype {
    pub(super) text: Option<String>,
    pub(super) entities: Entities,
    pub(super) attribute_lists: HashMap<String, AttributeList>,
    pub(super) standalone: bool,
    /// After an unread parameter entity, later declarations may have been overridden (XML §5.1).
    ignoring: bool,
}

impl Doctype {
    pub(super) fn new(entities: Entities) -> Self {
        Self {
            text: None,
            entities,
            attribute_lists: HashMap::default(),
            standalone: false,
            ignoring: false,
        }
    }

    /// Reads what follows `<!DOCTYPE`. It may start over once there is more text.
    pub(super) fn read(&mut self, scanner: &mut Scanner) -> Scan<()> {
        self.entities.restart();
        self.attribute_lists.clear();
        self.ignoring = false;

        scanner.required_spaces()?;
        scanner.qualified_name()?;
        if scanner.spaces()? && !matches!(scanner.peek()?, b'[' | b'>') {
            external_id(scanner, false)?;
            self.entities.incomplete = true;
            scanner.spaces()?;
        }
        if scanner.eat("[")? {
            self.declarations(scanner)?;
            scanner.expect(b']')?;
        }
        end_of_declaration(scanner)
    }

    /// Reads up to a `]` or the end of the text.
    fn declarations(&mut self, scanner: &mut Scanner) -> Scan<()> {
        while scanner.spaces().is_ok() && scanner.peek()? != b']' {
            if scanner.peek()? == b'%' {
                self.parameter_reference(scanner)?;
            } else if scanner.eat("<!ENTITY")? {
                self.entity(scanner)?;
            } else if scanner.eat("<!ATTLIST")? {
                self.attribute_list(scanner)?;
            } else if scanner.eat("<!ELEMENT")? {
                element(scanner)?;
            } else if scanner.eat("<!NOTATION")? {
                notation(scanner)?;
            } else if !scanner.aside()? {
                return Err(scanner.unexpected("a declaration or `]`"));
            }
        }
        Ok(())
    }

    fn parameter_reference(&mut self, scanner: &mut Scanner) -> Scan<()> {
        let start = scanner.at;
        scanner.at += 1;
        scanner.nc_name()?;
        let name = &scanner.text[start..scanner.at];
        scanner.expect(b';')?;
        let unread = match self.entities.declared.get(name) {
            Some(entity) => matches!(entity, Entity::External),
            None => !self.standalone,
        };
        if unread {
            self.entities.incomplete = true;
            self.ignoring = !self.standalone;
            return Ok(());
        }
        let text = (self.entities.open(name)).map_err(|error| Stop::at(start, error))?;
        let mut inner = Scanner::new(&text, 0);
        (self.declarations(&mut inner)).map_err(|stop| stop.in_entity(name, start))?;
        if inner.at < text.len() {
            return Err(inner.unexpected("a declaration").in_entity(name, start));
        }
        self.entities.close();
        Ok(())
    }

    fn entity(&mut self, scanner: &mut Scanner) -> Scan<()> {
        scanner.required_spaces()?;
        let parameter = scanner.eat("%")?;
        if parameter {
            scanner.required_spaces()?;
        }
        let name = [if parameter { "%" } else { "" }, scanner.nc_name()?].concat();
        scanner.required_spaces()?;
        let entity = if matches!(scanner.peek()?, b'"' | b'\'') {
            Entity::Internal(entity_value(scanner, self.entities.xml_1_1)?.into())
        } else {
            external_id(scanner, false)?;
            if scanner.spaces()? && !parameter && scanner.eat("NDATA")? {
                scanner.required_spaces()?;
                scanner.nc_name()?;
                Entity::Unparsed
            } else {
                Entity::External
            }
        };
        if !self.ignoring {
            self.entities.declared.entry(name).or_insert(entity);
        }
        end_of_declaration(scanner)
    }

    fn attribute_list(&mut self, scanner: &mut Scanner) -> Scan<()> {
        scanner.required_spaces()?;
        let element = &scanner.text[scanner.qualified_name()?.whole()];
        let mut list = self.attribute_lists.remove(element).unwrap_or_default();
        while scanner.spaces()? && scanner.peek()? != b'>' {
            let name = &scanner.text[scanner.qualified_name()?.whole()];
            scanner.required_spaces()?;
            let start = scanner.at;
            let collapses = attribute_type(scanner)?;
            let ty = &scanner.text[start..scanner.at];
            scanner.required_spaces()?;
            let default = self.attribute_default(scanner)?;
            if !self.ignoring && !list.collapses.contains_key(name) {
                list.collapses.insert(name.into(), collapses);
                if ty.starts_with("ID") {
                    list.ids[usize::from(ty != "ID")].push(name.into());
                }
                list.defaults
                    .extend(default.map(|value| (name.into(), value)));
            }
        }
        self.attribute_lists.insert(element.into(), list);
        scanner.expect(b'>')
    }

    fn attribute_default(&mut self, scanner: &mut Scanner) -> Scan<Option<String>> {
        if scanner.eat_any(&["#REQUIRED", "#IMPLIED"])? {
            return Ok(None);
        }
        if scanner.eat("#FIXED")? {
            scanner.required_spaces()?;
        }
        if self.ignoring {
            return scanner.literal().map(|_| None);
        }
        let (quote, mut value) = (scanner.quote()?, String::new());
        self.entities.attribute_value(scanner, quote, &mut value)?;
        Ok(Some(value))
    }
}

fn end_of_declaration(scanner: &mut Scanner) -> Scan<()> {
    scanner.spaces()?;
    scanner.expect(b'>')
}

fn external_id(scanner: &mut Scanner, public_suffices: bool) -> Scan<()> {
    if scanner.eat("PUBLIC")? {
        scanner.required_spaces()?;
        let start = scanner.at + 1;
        let allowed = |c: char| c.is_ascii_alphanumeric() || " \n\r-'()+,./:=?;!*#@$_%".contains(c);
        if let Some(offset) = scanner.literal()?.find(|character| !allowed(character)) {
            return Err(
                Scanner::new(scanner.text, start + offset).unexpected("a public identifier")
            );
        }
        let mut ahead = *scanner;
        ahead.spaces()?;
        if public_suffices && ahead.peek()? == b'>' {
            return Ok(());
        }
    } else if !scanner.eat("SYSTEM")? {
        return Err(scanner.unexpected("`SYSTEM` or `PUBLIC`"));
    }
    scanner.required_spaces()?;
    scanner.literal().map(drop)
}

fn notation(scanner: &mut Scanner) -> Scan<()> {
    scanner.required_spaces()?;
    scanner.nc_name()?;
    scanner.required_spaces()?;
    external_id(scanner, true)?;
    end_of_declaration(scanner)
}

/// Passes an attribute's type, and says whether it collapses spaces.
fn attribute_type(scanner: &mut Scanner) -> Scan<bool> {
    const TOKENS: &[&str] = &[
        "IDREFS", "IDREF", "ID", "ENTITY", "ENTITIES", "NMTOKENS", "NMTOKEN",
    ];
    if scanner.eat("CDATA")? {
        return Ok(false);
    }
    if scanner.eat_any(TOKENS)? {
        return Ok(true);
    }
    let notations = scanner.eat("NOTATION")?;
    if notations {
        scanner.required_spaces()?;
    }
    if !scanner.eat("(")? {
        return Err(scanner.unexpected("an attribute type"));
    }
    loop {
        scanner.spaces()?;
        match notations {
            true => drop(scanner.nc_name()?),
            false => scanner.name_token()?,
        }
        scanner.spaces()?;
        if !scanner.eat("|")? {
            return scanner.expect(b')').map(|()| true);
        }
    }
}

fn element(scanner: &mut Scanner) -> Scan<()> {
    scanner.required_spaces()?;
    scanner.qualified_name()?;
    scanner.required_spaces()?;
    if !scanner.eat_any(&["EMPTY", "ANY"])? {
        scanner.expect(b'(')?;
        scanner.spaces()?;
        match scanner.eat("#PCDATA")? {
            true => mixed_content(scanner)?,
            false => element_content(scanner)?,
        }
    }
    end_of_declaration(scanner)
}

/// Passes what follows `(#PCDATA`.
fn mixed_content(scanner: &mut Scanner) -> Scan<()> {
    let mut names = false;
    scanner.spaces()?;
    while scanner.eat("|")? {
        names = true;
        scanner.spaces()?;
        scanner.qualified_name()?;
        scanner.spaces()?;
    }
    scanner.expect(b')')?;
    match names {
        true => scanner.expect(b'*'),
        false => scanner.eat("*").map(drop),
    }
}

/// Passes what follows the first `(` of a content model.
fn element_content(scanner: &mut Scanner) -> Scan<()> {
    const REPEATS: &[&str] = &["?", "*", "+"];
    // The separator of each open group, once it has one.
    let mut groups = vec![None];
    loop {
        scanner.spaces()?;
        if scanner.eat("(")? {
            groups.push(None);
            continue;
        }
        scanner.qualified_name()?;
        loop {
            scanner.eat_any(REPEATS)?;
            let Some(separator) = groups.last_mut() else {
                return Ok(());
            };
            scanner.spaces()?;
            let next = scanner.peek()?;
            if matches!(next, b',' | b'|') {
                scanner.expect(*separator.get_or_insert(next))?;
                break;
            }
            scanner.expect(b')')?;
            groups.pop();
        }
    }
}
