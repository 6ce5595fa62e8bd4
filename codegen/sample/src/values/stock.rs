//! A fixed stock of values for each type: plain ones, and those at the edges of its facets.

use foldhash::HashSet;
use xsdc_compiler::model::TypeId;
use xsdc_engine::simple::{Lexical, Rule, Shape};

use super::MAX_LENGTH;
use super::language::Language;
use super::numbers::around;
use super::types::{SimpleTypes, Value};

const MAX_VALUES: usize = 40;

impl SimpleTypes<'_> {
    /// Valid texts of a type, plain ones first.
    pub fn stock(&self, ty: TypeId) -> &[Value] {
        self.stocks[ty.0 as usize].get_or_init(|| {
            let mut seen = HashSet::default();
            let guesses = self
                .listed(ty)
                .unwrap_or_else(|| self.guesses(ty))
                .into_iter();
            guesses
                .filter(|value| self.accepts(ty, value) && seen.insert(value.clone()))
                .take(MAX_VALUES)
                .collect()
        })
    }

    fn guesses(&self, ty: TypeId) -> Vec<Value> {
        let rule = self.rule(ty);
        let mut guesses: Vec<Value> = match rule.shape {
            Shape::Atomic(lexical) => plain_texts(lexical).split('|').map(Value::new).collect(),
            _ => self
                .parts(ty)
                .iter()
                .flat_map(|&part| self.stock(part))
                .cloned()
                .collect(),
        };
        guesses.extend(self.near_edges(ty, self, rule));
        guesses.extend(self.of_length(ty, 2));
        if rule.pattern_step.is_some() {
            let all = self.language(ty);
            let visible = Language {
                min: all.min.max(1),
                ..all
            };
            guesses.extend(visible.search(None).into_iter().flatten().map(Value::new));
        }
        guesses.push(Value::default());
        guesses
    }

    /// Texts for `ty` on either side of each limit in `rule`, a rule of `owner`.
    pub fn near_edges(&self, ty: TypeId, owner: &SimpleTypes<'_>, rule: &Rule) -> Vec<Value> {
        let bounds = [rule.lower, rule.upper]
            .into_iter()
            .filter_map(|bound| owner.bound(bound));
        let mut texts: Vec<String> = bounds.flat_map(|bound| around(bound.text())).collect();
        for digits in [rule.total_digits, rule.fraction_digits]
            .into_iter()
            .flatten()
        {
            let ones = "1".repeat(digits.min(MAX_LENGTH) as usize);
            texts.extend([
                format!("{ones}1"),
                format!("0.{ones}1"),
                format!("1.{ones}"),
                format!("1.{ones}1"),
                ones,
            ]);
        }
        let (min, max) = (rule.length.min, rule.length.max);
        let lengths = [min.checked_sub(1), Some(min), Some(max), max.checked_add(1)];
        let sized = lengths
            .into_iter()
            .flatten()
            .filter_map(|length| self.of_length(ty, length));
        texts.into_iter().map(Value::new).chain(sized).collect()
    }

    /// A text, binary value or list of this length, which may fail other facets.
    pub fn of_length(&self, ty: TypeId, length: u64) -> Option<Value> {
        let length = (length <= MAX_LENGTH).then_some(length as usize)?;
        Some(match self.rule(ty).shape {
            Shape::List(item) => {
                let item = self.stock(TypeId(item)).first()?;
                (item.text.len() * length <= 8 * MAX_LENGTH as usize).then_some(())?;
                item.with_text(vec![item.text.as_str(); length].join(" "))
            }
            Shape::Atomic(Lexical::HexBinary) => Value::new("00".repeat(length)),
            Shape::Atomic(Lexical::Base64Binary) => {
                Value::new("AAAA".repeat(length / 3) + ["", "AA==", "AAA="][length % 3])
            }
            _ => Value::new("a".repeat(length)),
        })
    }
}

fn plain_texts(lexical: Lexical) -> &'static str {
    match lexical {
        Lexical::String => "a|b|c|d|e|f|text|1|a b|?|%|a:b",
        Lexical::Language => "en|de|fr|pt-BR",
        Lexical::NmToken | Lexical::Name | Lexical::NcName => "a|b|c|d|e|f|g|h|name|a_b|a:b|1",
        Lexical::QName | Lexical::Notation => "a|b|c|xml:a",
        Lexical::AnyUri => "a|b|c|urn:a|http://example.org/a",
        Lexical::Boolean => "true|false|1|0",
        Lexical::Integer => {
            "1|2|3|4|5|0|-1|1000|-1000|100000000000000000000|-100000000000000000000"
        }
        Lexical::Decimal => {
            "1|2|3|4|0|-1|1.5|0.123456789|1000|100000000000000000000|-100000000000000000000"
        }
        Lexical::Float | Lexical::Double => "1|2|3|0|-1|1.5|1E3|1E30|-1E30|INF|-INF|NaN",
        Lexical::Duration => "P1D|P2D|PT1H|P1Y|-P1D|PT0S|P1000Y|P1M|P0M",
        Lexical::DateTime => {
            "2000-01-01T00:00:00|2001-02-03T04:05:06Z|2001-02-03T04:05:06.789+01:00|0001-01-01T00:00:00|9999-01-01T00:00:00"
        }
        Lexical::Time => "12:00:00|04:05:06Z|04:05:06.789+01:00|00:00:00|23:59:59",
        Lexical::Date => "2000-01-01|2001-02-03|2001-02-03Z|2001-02-03+01:00|0001-01-01|9999-01-01",
        Lexical::GYearMonth => "2000-01|2001-02Z|0001-01|9999-12",
        Lexical::GYear => "2000|2001Z|0001|9999",
        Lexical::GMonthDay => "--01-01|--12-31|--06-15Z",
        Lexical::GDay => "---01|---31|---15Z",
        Lexical::GMonth => "--01|--12|--06Z",
        Lexical::HexBinary => "00|01|0A0B|ff",
        Lexical::Base64Binary => "AAAA|AQ==|AQI=",
    }
}
