//! Records a walk as an outline, in place of its XML or beside it.

use super::Writer;
use crate::outline::{Holds, Kind, NAMESPACE_MARK};
use crate::simple::Spacing;
use crate::tables::Content;

impl Writer<'_> {
    /// Records the attributes and the value of the held tag, before its QNames get their prefixes.
    #[cold]
    pub(super) fn record_tag(&mut self) {
        let (tables, Some(outline)) = (self.tables(), &mut self.outline) else {
            return;
        };
        let marked;
        let tag = match self.tag.text.names.is_empty() {
            true => &self.tag,
            false => {
                marked = self.tag.with_qualifiers(|namespace| {
                    format!("{NAMESPACE_MARK}{namespace}{NAMESPACE_MARK}")
                });
                &marked
            }
        };
        for (attribute, value) in tag.attributes() {
            outline.push(Kind::Attribute, attribute.label.parts(tables), value);
        }
        outline.text(&tag.text.text[tag.value_start()..]);
    }

    #[cold]
    pub(super) fn record_end(&mut self) {
        let (tables, ty) = (self.tables(), self.current_type().unwrap_or_default());
        let holds = match tables.r#type(ty).content {
            Content::Elements => Holds::Elements,
            Content::Value(value) if tables.simple.rule(value).spacing >= Spacing::Collapse => {
                Holds::Token
            }
            Content::Value(_) | Content::Mixed | Content::Empty => Holds::Text,
        };
        if let Some(outline) = &mut self.outline {
            outline.close(holds, ty);
        }
    }
}
