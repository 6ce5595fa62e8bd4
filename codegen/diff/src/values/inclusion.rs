//! Whether every text of one simple type is valid for another.

use std::cmp::Ordering;

use xsdc_compiler::model::{Facet, FacetKind, TypeId};
use xsdc_engine::simple::{Count, Lexical, Shape, Spacing};
use xsdc_sample::internal::{Language, Value, normalised, spelling};

use crate::proof::Proof;
use crate::side::{Direction, Side};

/// What one group of facets constrains.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Length,
    Lower,
    Upper,
    TotalDigits,
    FractionDigits,
    Pattern,
    Enumeration,
    TimeParts,
    Assertion,
}

/// The assertions of `these` that are not among `those`.
pub(crate) fn missing<'f>(these: &[&'f Facet], those: &[&Facet]) -> Vec<&'f Facet> {
    let is_among = |own: &Facet| {
        those
            .iter()
            .any(|other| other.value.is_same_test(&own.value))
    };
    these.iter().copied().filter(|own| !is_among(own)).collect()
}

impl Aspect {
    pub const ALL: [Self; 9] = [
        Self::TimeParts,
        Self::Length,
        Self::Lower,
        Self::Upper,
        Self::TotalDigits,
        Self::FractionDigits,
        Self::Pattern,
        Self::Enumeration,
        Self::Assertion,
    ];

    pub fn facets(self) -> &'static [FacetKind] {
        match self {
            Self::Length => &[
                FacetKind::Length,
                FacetKind::MinLength,
                FacetKind::MaxLength,
            ],
            Self::Lower => &[FacetKind::MinInclusive, FacetKind::MinExclusive],
            Self::Upper => &[FacetKind::MaxInclusive, FacetKind::MaxExclusive],
            Self::TotalDigits => &[FacetKind::TotalDigits],
            Self::FractionDigits => &[FacetKind::FractionDigits],
            Self::Assertion => &[FacetKind::Assertion],
            Self::Pattern => &[FacetKind::Pattern],
            Self::TimeParts => &[FacetKind::ExplicitTimezone],
            Self::Enumeration => &[FacetKind::Enumeration],
        }
    }
}

impl<'a> Side<'a> {
    pub fn constrains(&self, ty: TypeId, aspect: Aspect) -> bool {
        let rule = self.rule(ty);
        match aspect {
            Aspect::Length => {
                (rule.length.min, rule.length.max) != (Count::ANY.min, Count::ANY.max)
            }
            Aspect::TimeParts => rule.time_parts.is_some(),
            Aspect::Assertion => rule.assertions.is_some(),
            Aspect::Lower => rule.lower.is_some(),
            Aspect::Upper => rule.upper.is_some(),
            Aspect::TotalDigits => rule.total_digits.is_some(),
            Aspect::FractionDigits => rule.fraction_digits.is_some(),
            Aspect::Pattern => rule.pattern_step.is_some(),
            Aspect::Enumeration => rule.enumeration.is_some(),
        }
    }

    pub fn has_facets(&self, ty: TypeId) -> bool {
        Aspect::ALL
            .iter()
            .any(|&aspect| self.constrains(ty, aspect))
    }

    pub fn accepts_any_text(&self, ty: TypeId) -> bool {
        self.lexical(ty) == Some(Lexical::String) && !self.has_facets(ty)
    }

    /// The weakest way in which the type, or a member, normalises.
    fn least_spacing(&self, ty: TypeId) -> Spacing {
        let members = self
            .members(ty)
            .iter()
            .map(|&member| self.least_spacing(member));
        members.min().unwrap_or_else(|| self.spacing(ty))
    }
}

impl Direction<'_> {
    /// Whether every text of `from` is valid for `to`. The candidates are texts that are not.
    pub fn includes(self, from: TypeId, to: TypeId) -> Proof<Value> {
        self.refuted(from, to, self.prove_inclusion(from, to))
    }

    /// The same for one aspect of `to`, where the two types are spelt alike.
    pub fn satisfies(self, from: TypeId, to: TypeId, aspect: Aspect) -> Proof<Value> {
        self.refuted(from, to, self.prove_aspect(from, to, aspect))
    }

    fn refuted(self, from: TypeId, to: TypeId, proof: Proof<Value>) -> Proof<Value> {
        let Proof::Open(candidates) = proof else {
            return proof;
        };
        let candidates = candidates.into_iter().chain(self.probes(from, to));
        Proof::open(
            candidates
                .filter(|value| self.from.accepts(from, value) && !self.to.accepts(to, value))
                .take(4),
        )
    }

    pub(super) fn prove_inclusion(self, from: TypeId, to: TypeId) -> Proof<Value> {
        if self.to.accepts_any_text(to) {
            return Proof::Holds;
        }
        if self.from.is_textual(from)
            && self.from.spacing(from) <= self.to.least_spacing(to)
            && !self.to.rule(to).uses_prefixes
            && let Some(proof) = self.prove_each_listed(from, to)
        {
            return proof;
        }
        let facets = || Proof::all(Aspect::ALL.map(|aspect| self.prove_aspect(from, to, aspect)));
        let (our_parts, their_parts) = (self.from.parts(from), self.to.parts(to));
        match (self.from.rule(from).shape, self.to.rule(to).shape) {
            (Shape::Union(_), Shape::Union(_))
                if self.to.has_facets(to) && self.same_meaning(from, to) =>
            {
                let pairs = our_parts.iter().zip(their_parts);
                Proof::all(pairs.map(|(&ours, &theirs)| self.prove_inclusion(ours, theirs)))
                    .and(facets())
            }
            (Shape::Union(_), _) => Proof::all(
                our_parts
                    .iter()
                    .map(|&member| self.prove_inclusion(member, to)),
            ),
            (_, Shape::Union(_)) => {
                let mut proofs = their_parts
                    .iter()
                    .map(|&member| self.prove_inclusion(from, member));
                Proof::unless(
                    self.to.has_facets(to) || !proofs.any(|proof| proof.holds()),
                    Vec::new,
                )
            }
            (Shape::List(_), Shape::List(_)) => self
                .prove_inclusion(our_parts[0], their_parts[0])
                .and(facets()),
            (Shape::Atomic(_), Shape::List(_)) => {
                let one_word = self.from.language(from).search(Some(r"\S+")).is_none();
                let plain = one_word && !self.to.has_facets(to);
                Proof::unless(!plain, Vec::new).and(self.prove_inclusion(from, their_parts[0]))
            }
            (_, Shape::Atomic(lexical)) => self.prove_spelling(from, lexical).and(facets()),
        }
    }

    /// `None` unless `from` has an enumeration.
    fn prove_each_listed(self, from: TypeId, to: TypeId) -> Option<Proof<Value>> {
        let mut listed = self.from.listed(from)?;
        // Another spelling of a number may pass a pattern that the listed one fails.
        let possible =
            |value: &Value| !self.from.is_textual(from) || self.from.accepts(from, value);
        listed.retain(|value| possible(value) && !self.to.accepts(to, value));
        Some(Proof::unless(!listed.is_empty(), || listed))
    }

    fn prove_spelling(self, from: TypeId, lexical: Lexical) -> Proof<Value> {
        if lexical == Lexical::String || self.from.lexical(from) == Some(lexical) {
            return Proof::Holds;
        }
        let (pattern, exact) = spelling(lexical);
        let proof = is_within(&self.from.language(from), pattern);
        proof.and(Proof::unless(!exact, Vec::new))
    }

    /// Whether both types see the same text after normalising any text of `from`.
    fn normalise_alike(self, from: TypeId, to: TypeId) -> bool {
        let (ours, theirs) = (self.from.spacing(from), self.to.spacing(to));
        match (self.from.rule(from).shape, self.to.rule(to).shape) {
            (Shape::Union(_), _) | (_, Shape::Union(_)) => self.same_meaning(from, to),
            _ => {
                ours == theirs
                    || (ours < theirs
                        && self
                            .from
                            .language(from)
                            .search(Some(normalised(theirs)))
                            .is_none())
            }
        }
    }

    fn prove_aspect(self, from: TypeId, to: TypeId, aspect: Aspect) -> Proof<Value> {
        if !self.to.constrains(to, aspect) {
            return Proof::Holds;
        }
        if !self.normalise_alike(from, to) {
            return Proof::Open(Vec::new());
        }
        let proof = match aspect {
            Aspect::Pattern => self.prove_patterns(from, to),
            Aspect::Length => self.prove_length(from, to),
            Aspect::Assertion => {
                let unmet = missing(
                    &self.to.schema.assertions(to),
                    &self.from.schema.assertions(from),
                );
                Proof::unless(!unmet.is_empty() || !self.same_meaning(from, to), Vec::new)
            }
            Aspect::TimeParts => Proof::unless(
                self.from.rule(from).time_parts != self.to.rule(to).time_parts,
                Vec::new,
            ),
            Aspect::Enumeration => self.prove_enumeration(from, to),
            _ => Proof::unless(!self.implies_number_facet(from, to, aspect), Vec::new),
        };
        let by_value = self.from.is_textual(from)
            || !matches!(
                aspect,
                Aspect::Pattern | Aspect::TimeParts | Aspect::Assertion
            );
        match !proof.holds() && by_value && self.same_meaning(from, to) {
            true => self.prove_each_listed(from, to).unwrap_or(proof),
            false => proof,
        }
    }

    fn prove_patterns(self, from: TypeId, to: TypeId) -> Proof<Value> {
        let mut language = self.from.language(from);
        if let Shape::Union(_) = self.from.rule(from).shape {
            language.patterns = self.from.patterns(from);
        }
        Proof::all(
            self.to
                .patterns(to)
                .into_iter()
                .map(|pattern| is_within(&language, pattern)),
        )
    }

    fn prove_length(self, from: TypeId, to: TypeId) -> Proof<Value> {
        let (ours, theirs) = (self.from.rule(from).length, self.to.rule(to).length);
        let same_unit = (self.from.is_textual(from) && self.to.is_textual(to))
            || self.from.lexical(from) == self.to.lexical(to);
        if same_unit && theirs.min <= ours.min && ours.max <= theirs.max {
            return Proof::Holds;
        }
        if !self.to.is_textual(to) {
            return Proof::Open(Vec::new());
        }
        let all = self.from.language(from);
        let short = theirs.min.checked_sub(1).map(|max| Language {
            max: max.min(all.max),
            ..all.clone()
        });
        let long = theirs.max.checked_add(1).map(|min| Language {
            min: min.max(all.min),
            ..all.clone()
        });
        Proof::all(
            short
                .iter()
                .chain(&long)
                .map(|outside| none_found(outside.search(None))),
        )
    }

    /// Of a type without an enumeration, only a pattern can show that it has few texts.
    fn prove_enumeration(self, from: TypeId, to: TypeId) -> Proof<Value> {
        let Some(listed) = self
            .to
            .listed(to)
            .filter(|_| self.to.is_textual(to) && !self.from.constrains(from, Aspect::Enumeration))
        else {
            return Proof::Open(Vec::new());
        };
        let escape = |value: &Value| -> String {
            let escaped = value.text.chars().flat_map(|letter| {
                r"\|.?*+(){}[]"
                    .contains(letter)
                    .then_some('\\')
                    .into_iter()
                    .chain([letter])
            });
            escaped.collect()
        };
        let pattern = listed.iter().map(escape).collect::<Vec<_>>().join("|");
        is_within(&self.from.language(from), &pattern)
    }

    fn implies_number_facet(self, from: TypeId, to: TypeId, aspect: Aspect) -> bool {
        if self.from.lexical(from).map(Lexical::primitive)
            != self.to.lexical(to).map(Lexical::primitive)
        {
            return false;
        }
        let (ours, theirs) = (self.from.rule(from), self.to.rule(to));
        let whole =
            self.from.lexical(from) == Some(Lexical::Integer) || ours.fraction_digits == Some(0);
        let (least, greatest) = if whole {
            self.from.table.integer_bounds(from.0)
        } else {
            (None, None)
        };
        let (floor, ceiling) = if whole {
            self.to.table.integer_bounds(to.0)
        } else {
            (None, None)
        };
        let above_floor = least
            .zip(floor)
            .is_some_and(|(least, floor)| least >= floor);
        let below_ceiling = greatest
            .zip(ceiling)
            .is_some_and(|(greatest, ceiling)| greatest <= ceiling);
        let within = |ours, theirs, inside| {
            self.from
                .bound(ours)
                .zip(self.to.bound(theirs))
                .is_some_and(|(ours, theirs)| match ours.compare(theirs) {
                    Some(Ordering::Equal) => theirs.is_inclusive() || !ours.is_inclusive(),
                    order => order == Some(inside),
                })
        };
        let at_most = |ours: Option<u64>, theirs| ours.is_some() && ours <= theirs;
        match aspect {
            Aspect::Lower => {
                within(ours.lower, theirs.lower, Ordering::Greater)
                    || (above_floor && self.fits_i128(theirs.lower))
            }
            Aspect::Upper => {
                within(ours.upper, theirs.upper, Ordering::Less)
                    || (below_ceiling && self.fits_i128(theirs.upper))
            }
            Aspect::TotalDigits => {
                let digits = |number: i128| {
                    u64::from(number.unsigned_abs().checked_ilog10().unwrap_or(0)) + 1
                };
                let widest = least
                    .zip(greatest)
                    .map(|(least, greatest)| digits(least).max(digits(greatest)));
                at_most(ours.total_digits, theirs.total_digits)
                    || at_most(widest, theirs.total_digits)
            }
            _ => {
                whole
                    || at_most(ours.fraction_digits, theirs.fraction_digits)
                    || at_most(ours.total_digits, theirs.fraction_digits)
            }
        }
    }

    /// `integer_bounds` passes over a bound that is too long for it.
    fn fits_i128(self, bound: Option<u32>) -> bool {
        self.to
            .bound(bound)
            .is_some_and(|bound| bound.text().len() < 38)
    }
}

/// Whether every text of a language matches a pattern. The candidates are short texts that do not.
fn is_within(language: &Language<'_>, pattern: &str) -> Proof<Value> {
    none_found(language.search(Some(pattern)))
}

/// Holds if a search has shown that there are no such texts.
fn none_found(texts: Option<Vec<String>>) -> Proof<Value> {
    texts.map_or(Proof::Holds, |texts| {
        Proof::open(texts.into_iter().map(Value::new))
    })
}
