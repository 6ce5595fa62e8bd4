//! Sample documents, and random edits to their values.

use fastrand::Rng;
use serde_json::Value;

/// Calls `$check` with each sample of each schema, and the generated module as `schema`.
macro_rules! for_each_sample {
    ($count:expr, |$xml:ident, $random:ident| $check:block) => {
        $crate::edits::for_each_sample!(@ $count, $xml, $random, $check;
            shapes_with_serde "shapes" V1_0 ["sample", "route", "note", "yard", "tree"],
            payment "payment" V1_0 ["payment"],
            trail "trail" V1_1 ["trail"],
            booking "booking" V1_1 ["bookings"]);
    };
    (@ $count:expr, $xml:ident, $random:ident, $check:block; $($module:ident $file:literal $version:ident $roots:tt),*) => {$({
        use xsdc_showcase::$module as schema;
        let compiler = xsdc_sample::Compiler::new().xsd_version(xsdc_codegen::XsdVersion::$version);
        let compiled = compiler.schema(concat!("schemas/", $file, ".xsd")).compile().unwrap();
        for root in $roots {
            let sampler = xsdc_sample::Sampler::new(&compiled).root(root).unwrap();
            for seed in 0..$count {
                let ($xml, $random) = (sampler.sample(seed).unwrap(), &mut fastrand::Rng::with_seed(seed));
                $check
            }
        }
    })*};
}
pub(crate) use for_each_sample;

/// The JSON pointer of every part of `value`.
fn pointers(value: &Value, own: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .zip(0..)
            .for_each(|(item, place)| pointers(item, format!("{own}/{place}"), found)),
        Value::Object(entries) => entries
            .iter()
            .for_each(|(key, item)| pointers(item, format!("{own}/{key}"), found)),
        _ => {}
    }
    found.push(own);
}

/// Moves, swaps, removes, repeats or changes one part. The result need not be valid.
pub fn edited(value: &Value, random: &mut Rng) -> Value {
    let (mut value, mut all) = (value.clone(), Vec::new());
    pointers(&value, String::new(), &mut all);
    let [target, source] = [(); 2].map(|()| random.choice(&all).unwrap());
    let other = value.pointer(source).unwrap().clone();
    match (value.pointer_mut(target).unwrap(), random.u8(..4)) {
        (Value::Array(items), kind) if !items.is_empty() => {
            let [first, second] = [(); 2].map(|()| random.usize(..items.len()));
            match kind {
                0 | 1 => items.swap(first, second),
                2 => drop(items.remove(first)),
                _ => items.insert(second, items[first].clone()),
            }
        }
        (part, 0) => *part = Value::Null,
        (Value::String(text), 1 | 2) => {
            *text = (*random
                .choice(&[
                    "", " ", "01", "1", "true", "a b", " a", "a\tb\r\n", "<&]]>'\"", "none",
                ])
                .unwrap())
            .into();
        }
        (Value::Bool(truth), _) => *truth = !*truth,
        (part, _) => *part = other,
    }
    value
}
