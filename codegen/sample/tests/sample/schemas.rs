//! Schemas for which a valid document is hard to come by, or impossible.

use xsdc_sample::Sampler;

use crate::{DETAILS, compile};

/// The title, the line after it, and the schema.
fn cases(text: &str) -> impl Iterator<Item = [&str; 3]> {
    let case = |case| <[&str; 3]>::try_from(Vec::from_iter(str::splitn(case, 3, '\n'))).unwrap();
    text.split("\n== ").skip(1).map(case)
}

#[test]
fn hard_schemas_get_valid_samples() {
    for [title, expected, schema] in cases(include_str!("possible.txt")) {
        let schema = compile(schema);
        for detail in DETAILS {
            let sampler = Sampler::new(&schema).root("r").unwrap().detail(detail);
            for seed in 0..12 {
                let sample = sampler.sample(seed);
                let sample = sample.unwrap_or_else(|error| panic!("{title}, {detail:?}: {error}"));
                schema.validate(sample.as_bytes()).unwrap();
                assert!(sample.contains(expected), "{title}, {detail:?}: {sample}");
            }
        }
    }
}

#[test]
fn where_there_is_no_sample_the_error_says_why() {
    for [title, expected, schema] in cases(include_str!("impossible.txt")) {
        let error = Sampler::new(&compile(schema)).sample(0).unwrap_err();
        let line = error.iter().next().unwrap().to_string();
        assert!(line.contains(expected), "{title}: {line}");
    }
}

#[test]
fn every_built_in_type_has_values() {
    let names = "anyType anySimpleType string normalizedString token language Name NCName NMTOKEN \
        NMTOKENS ID ENTITY ENTITIES QName anyURI boolean decimal integer long int short byte \
        nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger unsignedLong \
        unsignedByte float double duration dateTime time date gYearMonth gYear gMonthDay gDay \
        gMonth hexBinary base64Binary";
    for name in names.split_whitespace() {
        let schema = compile(&format!("<element name='r' type='xs:{name}'/>"));
        let sampler = Sampler::new(&schema);
        let mut samples = Vec::from_iter((0..12).map(|seed| sampler.sample(seed).unwrap()));
        samples.dedup();
        assert!(samples.len() > 1, "{name}: {samples:?}");
    }
}
