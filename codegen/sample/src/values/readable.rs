//! Draws valid values of a simple type: each guess is checked, and another made if it fails.

use fastrand::Rng;
use xsdc_compiler::model::{FacetKind, TypeId, ValueConstraint};
use xsdc_engine::simple::{Lexical, Reference, Shape};

use super::MAX_LENGTH;
use super::types::{SimpleTypes, Value};
use super::{numbers, words};

/// How many guesses are made for one value, before one is taken from the type's stock.
const GUESSES: u32 = 200;

/// What kind of values to draw.
#[derive(Clone, Copy, PartialEq)]
pub enum Vocabulary {
    /// Words, everyday numbers and recent dates.
    Readable,
    /// Only the first so many of a type's stock, such as `a` and `1`, so that values often repeat.
    Plain(usize),
}

pub struct Values<'a> {
    simple: &'a SimpleTypes<'a>,
    pub vocabulary: Vocabulary,
    pub random: Rng,
    ids: u64,
    /// For the value at hand, including the guesses for its members.
    guesses_left: u32,
}

/// What a value is wanted for.
#[derive(Clone, Copy)]
struct Request<'n> {
    /// The local name of its element or attribute.
    name: &'n str,
    /// How many values have been turned down, as a key's are when they repeat. The more, the wider
    /// the range that is drawn from.
    rejected: u32,
}

impl<'a> Values<'a> {
    pub fn new(simple: &'a SimpleTypes<'a>, vocabulary: Vocabulary, seed: u64) -> Self {
        Self {
            simple,
            vocabulary,
            random: Rng::with_seed(seed),
            ids: 0,
            guesses_left: 0,
        }
    }

    /// The fixed value if there is one, or else a new one.
    pub fn declared(
        &mut self,
        ty: TypeId,
        name: &str,
        constraint: Option<&ValueConstraint>,
    ) -> Option<Value> {
        let preset = constraint.map(|preset| self.simple.literal(ty, &preset.value));
        match constraint {
            Some(ValueConstraint { fixed: true, .. }) => preset,
            _ => self.draw(ty, name, 0).or(preset),
        }
    }

    /// A valid value for the element or attribute `name`, after `rejected` others were of no use.
    pub fn draw(&mut self, ty: TypeId, name: &str, rejected: u32) -> Option<Value> {
        let value = match self.vocabulary {
            Vocabulary::Plain(count) if rejected < 8 => {
                self.in_stock(ty, count + rejected as usize)
            }
            _ => None,
        };
        self.guesses_left = GUESSES;
        let value = value.or_else(|| self.valid(ty, Request { name, rejected }));
        let value = value.or_else(|| self.simple.example(ty).cloned())?;
        Some(Value {
            is_free: true,
            ..value
        })
    }

    fn in_stock(&mut self, ty: TypeId, count: usize) -> Option<Value> {
        let stock = self.simple.stock(ty);
        (self.random.choice(&stock[..count.min(stock.len())])).cloned()
    }

    fn valid(&mut self, ty: TypeId, request: Request<'_>) -> Option<Value> {
        let simple = self.simple;
        // An empty text shows nothing, so it is left to the stock.
        let is_good = |value: &Value| !value.text.trim().is_empty() && simple.accepts(ty, value);
        let listed = simple.facets(ty, &[FacetKind::Enumeration]);
        let mut effort = 0;
        for attempt in 0.. {
            let guess = match &listed {
                Some((base, facets)) => {
                    Some(simple.literal(*base, &self.random.choice(facets)?.value))
                }
                None => self.guess(ty, request, attempt),
            };
            effort += guess.as_ref().map_or(0, |guess| guess.text.len() as u64);
            if guess.as_ref().is_some_and(is_good) {
                return guess;
            } else if effort > MAX_LENGTH || self.guesses_left == 0 {
                break;
            }
            self.guesses_left -= 1;
        }
        self.in_stock(ty, 8 + request.rejected as usize)
    }

    fn guess(&mut self, ty: TypeId, request: Request<'_>, attempt: u32) -> Option<Value> {
        let rule = self.simple.rule(ty);
        // An everyday value that happens to match reads better than one made from the pattern.
        if rule.pattern_step.is_some() && !attempt.is_multiple_of(8) {
            let text = self.matching(ty, request, attempt)?;
            return Some(Value::new(match rule.shape {
                Shape::List(item) => self.with_valid_items(text, [ty, TypeId(item)], request),
                _ => text,
            }));
        }
        match rule.shape {
            Shape::Atomic(lexical) => self.atom(ty, lexical, request, attempt).map(Value::new),
            Shape::Union(_) => {
                let member = *self.random.choice(self.simple.parts(ty))?;
                self.valid(member, request)
            }
            Shape::List(item) => {
                let count = self.length(ty, 1, 3)?;
                let mut list = Value::default();
                for _ in 0..count {
                    let item = self.valid(
                        TypeId(item),
                        Request {
                            name: "",
                            ..request
                        },
                    )?;
                    list.push_item(item);
                    (list.text.len() as u64 <= MAX_LENGTH).then_some(())?;
                }
                Some(list)
            }
        }
    }

    /// A text made from one of the type's patterns.
    fn matching(&mut self, ty: TypeId, request: Request<'_>, attempt: u32) -> Option<String> {
        let rule = self.simple.rule(ty);
        let pattern = self.random.choice(self.simple.parsed_patterns(ty))?;
        let stretch = match attempt % 4 {
            1 => 4 + u64::from(request.rejected),
            2 => self.random.u64(..=rule.length.min.clamp(3, MAX_LENGTH)),
            _ => self.random.u64(..=2 * rule.length.min.clamp(1, MAX_LENGTH)),
        };
        let lexical = self.simple.lexical(ty);
        let digits = lexical.is_some_and(Lexical::is_ordered) || attempt % 8 == 7;
        pattern.text(stretch, digits, &mut self.random)
    }

    /// A pattern such as `\d\d-\d\d` seldom gives a whole list of valid dates. So each item that is
    /// not valid is exchanged for the one at its place in other texts made from the pattern.
    fn with_valid_items(
        &mut self,
        text: String,
        [list, item]: [TypeId; 2],
        request: Request<'_>,
    ) -> String {
        let simple = self.simple;
        let is_wrong = |word: &String| !simple.accepts(item, &Value::new(word));
        let mut items = Vec::from_iter(text.split(' ').map(str::to_owned));
        while self.guesses_left > 0 && text.len() < 1000 && items.iter().any(is_wrong) {
            self.guesses_left -= 1;
            let other = self.matching(list, request, 1).unwrap_or_default();
            let pairs = items.iter_mut().zip(other.split(' '));
            pairs
                .filter(|(own, _)| is_wrong(own))
                .for_each(|(own, other)| *own = other.to_owned());
        }
        items.join(" ")
    }

    /// A length that the type allows, as near to `least..=most` as can be.
    fn length(&mut self, ty: TypeId, least: u64, most: u64) -> Option<usize> {
        let allowed = self.simple.rule(ty).length;
        let length = (self.random.u64(least..=most).max(allowed.min)).min(allowed.max);
        (length <= MAX_LENGTH).then_some(length as usize)
    }

    fn atom(
        &mut self,
        ty: TypeId,
        lexical: Lexical,
        request: Request<'_>,
        attempt: u32,
    ) -> Option<String> {
        if lexical.is_ordered() {
            return self.ordered(ty, lexical, request, attempt);
        }
        let (random, is_id) = (
            &mut self.random,
            self.simple.rule(ty).reference == Some(Reference::Id),
        );
        let text = match lexical {
            Lexical::Boolean => return Some(random.bool().to_string()),
            Lexical::HexBinary | Lexical::Base64Binary => return self.binary(ty, lexical),
            Lexical::Language if attempt <= 8 => {
                words::one_of("de|en|en-GB|fr|ja|pt-BR", '|', random).to_owned()
            }
            _ if attempt > 1 => {
                let length = self.length(ty, 3, 12)?;
                return Some(words::of_length(length, &mut self.random));
            }
            Lexical::AnyUri => format!("https://example.org/{}", words::word(random)),
            _ if is_id && attempt == 0 => {
                self.ids += 1;
                format!("{}{}", words::word(random), self.ids)
            }
            _ if attempt == 0 => words::text_for(request.name, random),
            _ => words::word(random).to_owned(),
        };
        Some(match request.rejected {
            0 | 1 => text,
            rejected => format!("{text}-{}", self.random.u64(..4u64.pow(rejected.min(16)))),
        })
    }

    fn binary(&mut self, ty: TypeId, lexical: Lexical) -> Option<String> {
        let bytes = self.length(ty, 4, 9)?;
        let random = &mut self.random;
        if lexical == Lexical::HexBinary {
            return Some(
                (0..bytes)
                    .map(|_| format!("{:02X}", random.u8(..)))
                    .collect(),
            );
        }
        // Any four letters are three bytes. A shorter end must have no bits left over.
        let whole = (0..bytes / 3 * 4).map(|_| random.alphanumeric());
        Some(whole.collect::<String>() + ["", "QQ==", "QUI="][bytes % 3])
    }

    fn ordered(
        &mut self,
        ty: TypeId,
        lexical: Lexical,
        request: Request<'_>,
        attempt: u32,
    ) -> Option<String> {
        let (simple, random) = (self.simple, &mut self.random);
        let rule = simple.rule(ty);
        let bounds = [rule.lower, rule.upper].map(|bound| Some(simple.bound(bound)?.text()));
        let widening = 2i64.pow(request.rejected.min(30));
        let is_whole = lexical == Lexical::Integer || rule.fraction_digits == Some(0);
        match lexical {
            _ if attempt % 2 == 1 && attempt > 4 && bounds != [None; 2] => {
                let bound = random.choice(Vec::from_iter(bounds.into_iter().flatten()))?;
                numbers::nudged(bound, 5 * widening, random)
            }
            Lexical::Decimal | Lexical::Integer if is_whole || attempt % 4 == 2 => {
                let width = i128::from(99 * widening);
                Some(
                    numbers::integer(simple.table.integer_bounds(ty.0), width, random)?.to_string(),
                )
            }
            Lexical::Decimal | Lexical::Float | Lexical::Double => {
                let wanted = 2 + u64::from(request.rejected.min(8) + attempt / 8);
                let digits = wanted.min(rule.fraction_digits.unwrap_or(wanted)) as usize;
                let [low, high] = bounds;
                numbers::between(low.unwrap_or("-INF"), high.unwrap_or("INF"), digits, random)
            }
            _ if request.rejected > 8 => {
                numbers::nudged(&numbers::moment(lexical, random), 1000, random)
            }
            _ => Some(numbers::moment(lexical, random)),
        }
    }
}

impl SimpleTypes<'_> {
    /// A valid value, or `None` if none can be found.
    pub(crate) fn example(&self, ty: TypeId) -> Option<&Value> {
        let request = Request {
            name: "",
            rejected: 0,
        };
        let draw = || {
            let mut values = Values::new(self, Vocabulary::Readable, 0);
            values.guesses_left = 8 * GUESSES;
            values.valid(ty, request)
        };
        self.examples[ty.0 as usize].get_or_init(draw).as_ref()
    }
}
