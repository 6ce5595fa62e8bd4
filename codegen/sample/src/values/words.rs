//! Made-up text that suits the name of an element or attribute.

use fastrand::Rng;

const WORDS: &str = "amber anchor birch bridge cedar cloud copper delta ember fern field garden \
    granite harbor island lantern maple meadow moss north oak orchard pebble pine river sail \
    silver stone summit timber valley willow";

/// How a name may end, in lower case, and texts for such a name. Each `*` becomes a word.
const BY_ENDING: &[(&str, &str)] = &[
    ("mail", "*@example.org"),
    ("url|uri|href|link|website", "https://example.org/*"),
    (
        "phone|fax",
        "+1 202 555 0143|+1 202 555 0178|+44 20 7946 0321",
    ),
    ("city|cityname|town", "Lisbon|Nairobi|Osaka|Oslo|Quito"),
    ("country|countrycode", "DE|FR|JP|KE|US"),
    ("currency|currencycode|currencyid|ccy", "EUR|GBP|JPY|USD"),
    ("street|streetname", "12 * street|7 * lane"),
    ("zip|postcode|postalcode", "10115|75001|90210"),
    ("lang|language", "de|en|fr|ja"),
    ("version", "1.0|1.1|2.0"),
    ("name|title|label", "* *"),
    (
        "comment|description|documentation|note|summary|text",
        "Near the * by the *.|The * and the *.",
    ),
];

pub(super) fn word(random: &mut Rng) -> &'static str {
    one_of(WORDS, ' ', random)
}

/// One of the parts of `list`.
pub(super) fn one_of(list: &'static str, separator: char, random: &mut Rng) -> &'static str {
    let parts: Vec<_> = list.split(separator).collect();
    random.choice(parts).unwrap_or_default()
}

/// A text for the element or attribute called `name`.
pub(super) fn text_for(name: &str, random: &mut Rng) -> String {
    let name = name.replace(['-', '_'], "").to_lowercase();
    let fits = |(endings, _): &&(&str, &str)| endings.split('|').any(|end| name.ends_with(end));
    let (_, forms) = BY_ENDING.iter().find(fits).unwrap_or(&("", "*"));
    let mut text = one_of(forms, '|', random).to_owned();
    while text.contains('*') {
        text = text.replacen('*', word(random), 1);
    }
    text
}

/// Words joined by hyphens, and cut to so many characters.
pub(super) fn of_length(length: usize, random: &mut Rng) -> String {
    let mut text = word(random).to_owned();
    while text.len() < length {
        text.extend(["-", word(random)]);
    }
    text.truncate(length);
    text
}
