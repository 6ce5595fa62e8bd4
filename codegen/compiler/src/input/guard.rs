//! Refuses text that would exhaust the stack or the memory of the XML parser, which recurses and
//! expands entities without a bound on their size, or keep it busy for minutes.

use foldhash::{HashMap, HashMapExt};

use super::outline::Outline;
use crate::Limits;

/// The parser refuses longer chains of entities.
const ENTITY_CHAIN: usize = 10;
/// The parser compares each attribute with all before it, and copies the prefixes in scope.
const ATTRIBUTES_IN_A_TAG: usize = 1000;
/// The parser searches lists for each entity, and for each prefix in scope at a tag that declares
/// one. These are the comparisons allowed in any file, and for each of its bytes.
const COMPARISONS: usize = 50_000_000;
const COMPARISONS_PER_BYTE: usize = 100;

/// What a text grows to with its entities expanded.
#[derive(Clone, Copy, Default)]
struct Extent {
    size: usize,
    depth: usize,
    comparisons: usize,
    /// The most prefixes in scope.
    prefixes: usize,
    /// The tags that declare any.
    declaring: usize,
}

impl Extent {
    /// Adds an entity that stands at this depth, with so many prefixes in scope.
    fn include(&mut self, inner: Self, depth: usize, prefixes: usize) {
        self.size = self.size.saturating_add(inner.size);
        self.depth = self.depth.max(depth + inner.depth);
        self.compare(inner.comparisons);
        self.declare(inner.declaring, prefixes + inner.prefixes);
    }

    fn declare(&mut self, tags: usize, prefixes: usize) {
        self.prefixes = self.prefixes.max(prefixes);
        self.declaring = self.declaring.saturating_add(tags);
        self.compare(tags.saturating_mul(prefixes).saturating_mul(prefixes / 2));
    }

    fn compare(&mut self, count: usize) {
        self.comparisons = self.comparisons.saturating_add(count);
    }
}

struct Guard<'a> {
    limits: &'a Limits,
    entities: HashMap<&'a str, &'a str>,
    measured: HashMap<&'a str, Extent>,
    outline: Outline,
}

type Refusal = (usize, String);

/// On failure, gives the offset and the reason. Ill-formed text is left to the parser.
pub(super) fn check(text: &str, limits: &Limits) -> Result<Outline, Refusal> {
    let mut guard = Guard {
        limits,
        entities: HashMap::new(),
        measured: HashMap::new(),
        outline: Outline::default(),
    };
    guard.measure(text, 0).map(|_| guard.outline)
}

impl<'a> Guard<'a> {
    fn measure(&mut self, text: &'a str, chain: usize) -> Result<Extent, Refusal> {
        let bytes = text.as_bytes();
        let mut extent = Extent {
            size: text.len(),
            ..Extent::default()
        };
        // The prefixes in scope at each open element.
        let mut open: Vec<usize> = Vec::new();
        let (mut at, mut tag_start, mut attributes, mut declared) = (0, 0, 0, 0);
        let (mut in_tag, mut quote) = (false, None);
        while at < bytes.len() {
            let start = at;
            at += 1;
            let prefixes = open.last().copied().unwrap_or(0);
            match bytes[start] {
                b'&' => {
                    let inner = self.entity(&text[at..], chain);
                    let inner = inner.map_err(|(_, reason)| (start, reason))?;
                    extent.include(inner, open.len(), prefixes);
                    extent.compare(self.entities.len());
                }
                b'x' if in_tag && quote.is_none() => {
                    declared += usize::from(bytes[start..].starts_with(b"xmlns"));
                }
                byte @ (b'"' | b'\'') if in_tag => match quote {
                    None => (quote, attributes) = (Some(byte), attributes + 1),
                    Some(open) if open == byte => quote = None,
                    Some(_) => continue,
                },
                b'>' if in_tag && quote.is_none() => {
                    in_tag = false;
                    if chain == 0 && open.is_empty() {
                        self.outline.start_tag = tag_start..at;
                    }
                    extent.declare(declared.min(1), prefixes + declared);
                    if bytes[start - 1] != b'/' {
                        open.push(prefixes + declared);
                    }
                }
                b'<' if !in_tag => match bytes.get(at) {
                    Some(b'!' | b'?') => at = start + self.skip_markup(&text[start..]),
                    Some(b'/') => {
                        if open.pop().is_some() && open.is_empty() && chain == 0 {
                            self.outline.rest = start..text.len();
                        }
                    }
                    _ => {
                        (in_tag, tag_start, attributes, declared) = (true, start, 0, 0);
                        if chain == 0 && open.len() == 1 {
                            self.outline.child(start);
                        }
                        extent.depth = extent.depth.max(open.len() + 1);
                    }
                },
                _ => continue,
            }
            if let Some(reason) = self.excess(extent, text.len(), attributes) {
                return Err((start, reason));
            }
        }
        Ok(extent)
    }

    fn excess(&self, extent: Extent, written: usize, attributes: usize) -> Option<String> {
        let (size, depth) = (self.limits.schema_size, self.limits.schema_depth);
        if extent.depth > depth {
            Some(format!(
                "elements nest deeper than the limit `schema-depth`, {depth}"
            ))
        } else if extent.size > size {
            Some(format!(
                "the text expands past the limit `schema-size`, {size} bytes"
            ))
        } else if extent.size - written > self.limits.schema_expansion {
            Some(format!(
                "entities add more than the limit `schema-expansion`, {} bytes",
                self.limits.schema_expansion
            ))
        } else if extent.comparisons.saturating_sub(COMPARISONS) / COMPARISONS_PER_BYTE > written {
            Some("too many prefixes or entities are declared for how often they are used".into())
        } else if attributes > ATTRIBUTES_IN_A_TAG {
            Some(format!(
                "a tag has more than {ATTRIBUTES_IN_A_TAG} attributes"
            ))
        } else {
            None
        }
    }

    /// Measures the entity whose name starts `rest`.
    fn entity(&mut self, rest: &'a str, chain: usize) -> Result<Extent, Refusal> {
        let name = &rest[..rest.find([';', '&', '<']).unwrap_or(0)];
        let Some(&value) = self.entities.get(name) else {
            return Ok(Extent::default());
        };
        if let Some(&extent) = self.measured.get(name) {
            return Ok(extent);
        }
        if chain == ENTITY_CHAIN {
            let reason = format!("entities refer to each other more than {ENTITY_CHAIN} deep");
            return Err((0, reason));
        }
        let extent = self.measure(value, chain + 1)?;
        self.measured.insert(name, extent);
        Ok(extent)
    }

    /// The length of the comment, CDATA section, instruction or declaration that starts `text`.
    fn skip_markup(&mut self, text: &'a str) -> usize {
        for (open, close) in [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")] {
            if let Some(rest) = text.strip_prefix(open) {
                let end = rest.find(close);
                return end.map_or(text.len(), |end| open.len() + end + close.len());
            }
        }
        // The parser reads these up to the first `>`, whatever their quotes.
        if !text.starts_with("<!ENTITY") && !text.starts_with("<!DOCTYPE") {
            return text.find('>').map_or(text.len(), |end| end + 1);
        }
        let mut at = 0;
        while let Some(found) = text[at..].find(['"', '\'', '>', '[']) {
            let (head, rest) = text.split_at(at + found);
            let (mark, rest) = rest.split_at(1);
            let Some(length) = rest.find(mark).filter(|_| matches!(mark, "\"" | "'")) else {
                return head.len() + 1;
            };
            if let (0, Some(name)) = (at, head.strip_prefix("<!ENTITY")) {
                let name = name.trim().trim_start_matches('%').trim_start();
                self.entities.entry(name).or_insert(&rest[..length]);
            }
            at = head.len() + length + 2;
        }
        text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        let limits = Limits::new().schema_depth(3).schema_size(1000);
        check(text, &limits).err().unwrap_or_default().1
    }

    #[test]
    fn depth_counts_elements_alone() {
        let shallow = "<a><b x='/>'><c/><!-- <d><d> --><![CDATA[<d><d>]]><c/></b><b><c/></b></a>";
        assert_eq!(refusal(shallow), "");
        assert!(refusal("<a><b x='/>'><c><d/></c></b></a>").contains("schema-depth"));
    }

    #[test]
    fn entities_count_as_expanded() {
        let deep = "<!DOCTYPE a [<!ENTITY e '<c><d/></c>'>]><a><b>&e;</b></a>";
        assert!(refusal(deep).contains("schema-depth"));
        let (value, uses) = ("x".repeat(100), "&e;".repeat(10));
        let large = format!("<!DOCTYPE a [<!ENTITY e '{value}'>]><a b='{uses}'/>");
        assert!(refusal(&large).contains("schema-size"));
        assert!(refusal("<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>").contains("each other"));
    }
}
