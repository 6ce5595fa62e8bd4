//! Which texts the table accepts, and what it says of them.

use xsdc_engine::names::{NoPrefixes, PrefixList};
use xsdc_engine::simple::Reference;

use super::*;

/// The normalised text, or the rule that is broken.
fn verdict(table: &SimpleTable, id: TypeId, raw: &str) -> Result<String, String> {
    let declared = prefixes();
    let scope = PrefixList(&declared);
    match table.check(id.0, raw, &scope, &mut String::new()) {
        Ok(text) => Ok(text.to_owned()),
        Err(_) => Err(table.explain(id.0, raw, &scope).rule().to_owned()),
    }
}

fn key(table: &SimpleTable, id: TypeId, text: &str) -> Vec<u8> {
    let mut key = Vec::new();
    table.key(id.0, text, &PrefixList(&prefixes()), &mut key);
    key
}

#[test]
fn facets_are_compared_in_value_space() {
    const SPELLING: &str = "datatype-valid.1.2.1";
    // The base, the facets, texts that are valid, texts that are not, and the rule that they break.
    let cases = [
        ("string", "length=2", "é😀|a ", "😀|abc", "length-valid"),
        (
            "token",
            "maxLength=3",
            " a \n b ",
            "a  bc",
            "maxLength-valid",
        ),
        ("hexBinary", "minLength=2", "00ff", "00|", "minLength-valid"),
        (
            "base64Binary",
            "length=2",
            "Zm 8=",
            "Zm9v|Zg==",
            "length-valid",
        ),
        ("IDREFS", "", "a b", " ", "minLength-valid"),
        (
            "QName",
            "length=1",
            "p:long|xml:lang",
            "r:a|p:|a b",
            SPELLING,
        ),
        (
            "language",
            "",
            "en|x-1a",
            "|1a|en-|abcdefghi|en us",
            SPELLING,
        ),
        (
            "anyURI",
            "",
            "|#a|a b/é|urn:a[1]|//[::1]:80/?q[]|file:///c:/%20",
            ":a|a:|%|%g0|a#b#|1a:b|a[1]|http://|//[x]",
            SPELLING,
        ),
        (
            "unsignedByte",
            "",
            "-0|+255|000255",
            "256|99999999999999999999999",
            "maxInclusive-valid",
        ),
        (
            "decimal",
            "totalDigits=3",
            "001.2300|0.001|100",
            "0.0001|1000",
            "totalDigits-valid",
        ),
        (
            "decimal",
            "fractionDigits=1",
            "1.50",
            "1.05",
            "fractionDigits-valid",
        ),
        (
            "decimal",
            "minExclusive=-1.5",
            "-1.49|0",
            "-1.50|-10",
            "minExclusive-valid",
        ),
        (
            "float",
            "maxInclusive=1",
            "1.00000001|-INF",
            "1.001|NaN|INF",
            "maxInclusive-valid",
        ),
        (
            "double",
            "enumeration=0,enumeration=NaN",
            "-0|0e5|NaN",
            "1e-300",
            "enumeration-valid",
        ),
        (
            "date",
            "minInclusive=2000-01-02Z",
            "2000-01-03|2000-01-02Z",
            "2000-01-02",
            "minInclusive-valid",
        ),
        (
            "duration",
            "maxExclusive=P1M",
            "P27D|-P1Y",
            "P28D|P1M",
            "maxExclusive-valid",
        ),
        (
            "time",
            "enumeration=12:00:00Z",
            "13:00:00.0+01:00",
            "12:00:00",
            "enumeration-valid",
        ),
        (
            "QName",
            "enumeration=p:a",
            "q:a",
            "a|p:b",
            "enumeration-valid",
        ),
        (
            "int",
            "pattern=1.,pattern=2. > pattern=.5",
            " 15|25",
            "35|16|015",
            "pattern-valid",
        ),
    ];
    for (base, steps, valid, invalid, rule) in cases {
        let mut types = Types::new();
        let id = types.restrict(xs(base), steps);
        let table = types.table();
        for text in valid.split('|') {
            assert_eq!(verdict(&table, id, text).err(), None, "{base} {text}");
        }
        for text in invalid.split('|') {
            assert_eq!(
                verdict(&table, id, text),
                Err(format!("cvc-{rule}")),
                "{base} {text}"
            );
        }
    }
}

#[test]
fn a_union_takes_the_value_and_spacing_of_its_first_fitting_member() {
    let mut types = Types::new();
    let numbers = types.list(xs("int"));
    let inner = types.union(&[xs("boolean"), numbers]);
    let outer = types.union(&[inner, xs("string")]);
    let listed = types.restrict(
        outer,
        "enumeration=true,enumeration=2 3,enumeration=a,enumeration=02 3",
    );
    let table = types.table();
    assert_eq!(verdict(&table, outer, " 2\n 3").unwrap(), "2 3");
    assert_eq!(verdict(&table, outer, " a\n").unwrap(), " a\n");
    assert_eq!(
        verdict(&table, inner, "a").unwrap_err(),
        "cvc-datatype-valid.1.2.3"
    );
    assert_eq!(
        verdict(&table, listed, "01").unwrap_err(),
        "cvc-enumeration-valid"
    );
    assert_eq!(table.union_member(outer.0, "a", &NoPrefixes), Some(1));
    let places = ["1", "+2  3", "02 3", "a", " a"]
        .map(|text| table.enumeration_index(listed.0, text, &NoPrefixes));
    assert_eq!(places, [Some(0), Some(1), Some(1), Some(2), None]);
}

#[test]
fn nested_restricted_unions_are_checked_without_blowing_up() {
    let mut types = Types::new();
    let deepest = (0..120).fold(xs("int"), |member, _| {
        let union = types.union(&[member]);
        types.restrict(union, "enumeration=1")
    });
    assert_eq!(verdict(&types.table(), deepest, "01").unwrap(), "01");
}

#[test]
fn keys_are_equal_just_for_equal_values() {
    let table = Types::new().table();
    let groups: [&[(&str, &str)]; 9] = [
        &[("decimal", "1.0"), ("byte", "+01")],
        &[("float", "1"), ("float", "10e-1")],
        &[("double", "1")],
        &[("boolean", "1"), ("boolean", "true")],
        &[("string", "1"), ("NMTOKEN", " 1"), ("anySimpleType", "1")],
        &[("anyURI", "1")],
        &[("string", "a b")],
        &[("NMTOKENS", "a b"), ("IDREFS", "a\n b")],
        &[("hexBinary", "0a"), ("hexBinary", "0A")],
    ];
    let keys: Vec<_> = (groups.iter().enumerate())
        .flat_map(|(group, values)| values.iter().map(move |value| (group, value)))
        .map(|(group, value)| (group, value, key(&table, xs(value.0), value.1)))
        .collect();
    for (a, b) in keys.iter().flat_map(|a| keys.iter().map(move |b| (a, b))) {
        assert_eq!(a.2 == b.2, a.0 == b.0, "{:?} {:?}", a.1, b.1);
    }
}

#[test]
fn references_and_long_numbers_are_found_inside_lists_of_unions() {
    let mut types = Types::new();
    let item = types.union(&[xs("decimal"), xs("IDREF")]);
    let list = types.list(item);
    let (table, mut found) = (types.table(), Vec::new());
    let text = "1.23 a12345";
    table.references(list.0, text, &NoPrefixes, &mut |kind, name| {
        found.push((kind, name.to_owned()))
    });
    assert_eq!(found, [(Reference::IdRef, "a12345".to_owned())]);
    assert!(table.has_references(list.0) && !table.has_references(xs("NCName").0));
    assert_eq!(
        [2, 3].map(|limit| table.exceeds_digits(list.0, text, &NoPrefixes, limit)),
        [true, false]
    );
}

#[test]
fn integer_bounds_are_the_outermost_valid_integers() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut types, mut ids) = (Types::new(), Vec::new());
    for _ in 0..200 {
        let [min, max] = [(); 2].map(|()| random.choice(["In", "Ex"]).unwrap());
        let low = f64::from(random.i8(-30..10)) / 2.0;
        let high = low + f64::from(random.u8(3..30)) / 2.0;
        ids.push(types.restrict(
            xs("decimal"),
            &format!("min{min}clusive={low},max{max}clusive={high}"),
        ));
    }
    ids.push(types.restrict(xs("byte"), "totalDigits=1"));
    let table = types.table();
    for id in ids {
        let valid =
            || (-40..40).filter(|number: &i128| verdict(&table, id, &number.to_string()).is_ok());
        assert_eq!(
            table.integer_bounds(id.0),
            (valid().next(), valid().next_back())
        );
    }
    assert_eq!(
        table.integer_bounds(xs("positiveInteger").0),
        (Some(1), None)
    );
}

#[test]
fn errors_name_the_type_the_facet_and_what_was_expected() {
    let error = Types::new()
        .table()
        .explain(xs("unsignedByte").0, " 256 ", &NoPrefixes);
    assert_eq!(
        error.to_string(),
        "not a valid xs:unsignedByte (facet maxInclusive): \"256\"; expected at most 255 [cvc-maxInclusive-valid]"
    );
}

#[test]
fn no_text_makes_a_built_in_type_panic() {
    let table = Types::new().table();
    let pieces = [
        "0", "12", "2000", "-", "--", ":", ".", "T", "Z", "P", "Y", "S", "+", "e", " ", "%", "=",
        "é", "[", "/",
    ];
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..1500 {
        let text: String = (0..random.usize(..8))
            .filter_map(|_| random.choice(pieces))
            .collect();
        for id in (0..table.rules.len() as u32).map(TypeId) {
            if let Ok(normalised) = verdict(&table, id, &text) {
                assert_eq!(key(&table, id, &text), key(&table, id, &normalised));
            }
        }
    }
}
