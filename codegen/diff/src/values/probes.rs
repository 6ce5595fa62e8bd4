//! Guesses at texts that one simple type accepts and another refuses.

use xsdc_compiler::model::TypeId;
use xsdc_sample::internal::Value;

use crate::side::Direction;

impl Direction<'_> {
    /// Texts that `from` may accept and `to` may not.
    pub(super) fn probes(self, from: TypeId, to: TypeId) -> Vec<Value> {
        let mut probes = self.from.near_edges(from, self.to, self.to.rule(to));
        for &part in self.to.parts(to) {
            probes.extend(self.from.near_edges(from, self.to, self.to.rule(part)));
        }
        probes.extend(self.from.listed(from).unwrap_or_default());
        let samples = self.from.stock(from);
        probes.extend_from_slice(samples);
        for sample in samples.iter().take(4) {
            let text = &sample.text;
            let spellings = [
                format!(" {text} "),
                format!("\t{text}"),
                format!("+{text}"),
                format!("0{text}"),
                format!("{text}.0"),
            ];
            probes.extend(spellings.map(|text| sample.with_text(text)));
        }
        let length = self.from.rule(from).length;
        let longest = self
            .from
            .of_length(from, length.max.min(self.to.rule(to).length.max));
        probes.extend(longest.map(|value| value.with_text(format!(" {} ", value.text))));
        probes
    }
}
