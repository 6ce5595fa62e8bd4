//! The values of entities, in a DOCTYPE and in a DTD that the caller supplies.

use super::ill_formed;
use super::scanner::{Reference, Scan, Scanner, Stop};

/// The name and value of each general entity that a DTD spells out. All else in it is passed over, and
/// so is whatever depends on a parameter entity.
pub(super) fn general_entities(dtd: &str, xml_1_1: bool) -> Scan<Vec<(String, String)>> {
    let (mut scanner, mut found) = (Scanner::new(dtd, 0), Vec::new());
    // How many conditional sections are open, counted from the first that is not simply included.
    let mut ignored = 0_usize;
    while let Some(distance) = dtd[scanner.at..].find(['<', ']']) {
        scanner.at += distance;
        if dtd[scanner.at..].starts_with("]]>") {
            (ignored, scanner.at) = (ignored.saturating_sub(1), scanner.at + 3);
        } else if scanner.eat("<![")? {
            scanner.spaces()?;
            ignored += usize::from(ignored > 0 || !scanner.eat("INCLUDE")?);
        } else if scanner.eat("<!--")? {
            scanner.until("-->")?;
        } else if scanner.eat("<?")? {
            scanner.until("?>")?;
        } else {
            let mut ahead = scanner;
            if ignored == 0 && ahead.eat("<!ENTITY")? {
                found.extend(general_entity(&mut ahead, xml_1_1).ok());
            }
            pass_declaration(&mut scanner)?;
        }
    }
    Ok(found)
}

fn general_entity(scanner: &mut Scanner, xml_1_1: bool) -> Scan<(String, String)> {
    scanner.required_spaces()?;
    let name = scanner.nc_name()?;
    scanner.required_spaces()?;
    let value = entity_value(scanner, xml_1_1)?;
    Ok((name.into(), value.replace("\r\n", "\n")))
}

fn pass_declaration(scanner: &mut Scanner) -> Scan<()> {
    loop {
        scanner.at += (scanner.text[scanner.at..].find(['>', '"', '\''])).ok_or(Stop::More)?;
        if scanner.eat(">")? {
            return Ok(());
        }
        scanner.literal()?;
    }
}

/// The replacement text: character references are resolved now, entities when it is used.
pub(super) fn entity_value(scanner: &mut Scanner, xml_1_1: bool) -> Scan<String> {
    let (quote, mut value) = (scanner.quote()?, String::new());
    loop {
        let rest = &scanner.text[scanner.at..];
        let length = memchr::memchr3(quote, b'&', b'%', rest.as_bytes()).ok_or(Stop::More)?;
        value.push_str(&rest[..length]);
        scanner.at += length;
        let start = scanner.at;
        match scanner.peek()? {
            b'%' => {
                let error = ill_formed("an entity's value in the DOCTYPE holds `%`");
                return Err(Stop::at(start, error.with_expected("`&#37;`")));
            }
            b'&' => match scanner.reference(xml_1_1)? {
                Reference::Character(character) if rest[length..].starts_with("&#") => {
                    value.push(character);
                }
                _ => value.push_str(&scanner.text[start..scanner.at]),
            },
            _ => return scanner.expect(quote).map(|()| value),
        }
    }
}
