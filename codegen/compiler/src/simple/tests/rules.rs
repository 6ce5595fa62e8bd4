//! Which simple types a schema may declare.

use super::*;

#[test]
fn facets_are_checked_against_each_other_and_the_base() {
    let cases = [
        ("boolean", "enumeration=true", "cos-applicable-facets"),
        ("string", "minInclusive=a", "cos-applicable-facets"),
        ("float", "totalDigits=1", "cos-applicable-facets"),
        ("date", "length=10", "cos-applicable-facets"),
        ("anySimpleType", "", "cos-st-restricts.1.1"),
        ("string", "length=-1", "s4s-att-invalid-value"),
        ("decimal", "totalDigits=0", "s4s-att-invalid-value"),
        ("string", "whiteSpace=trim", "s4s-att-invalid-value"),
        ("string", "pattern=(", "invalid-pattern"),
        ("string", "length=1,length=1", "src-single-facet-value"),
        ("string", "length=1 > length=2", "length-valid-restriction"),
        ("NMTOKENS", "minLength=0", "minLength-valid-restriction"),
        (
            "string",
            "maxLength=2 > maxLength=3",
            "maxLength-valid-restriction",
        ),
        (
            "string",
            "maxLength!=2 > maxLength=2 > maxLength=1",
            "maxLength-valid-restriction",
        ),
        (
            "string",
            "maxLength=2 > minLength=3",
            "minLength-less-than-equal-to-maxLength",
        ),
        (
            "string",
            "length=2,minLength=1",
            "length-minLength-maxLength",
        ),
        (
            "string",
            "length=2 > maxLength=2",
            "length-minLength-maxLength",
        ),
        (
            "string",
            "maxLength=1 > length=2",
            "length-minLength-maxLength",
        ),
        (
            "token",
            "whiteSpace=replace",
            "whiteSpace-valid-restriction",
        ),
        (
            "string",
            "whiteSpace!=replace > whiteSpace=collapse",
            "whiteSpace-valid-restriction",
        ),
        (
            "integer",
            "fractionDigits=1",
            "fractionDigits-valid-restriction",
        ),
        (
            "decimal",
            "totalDigits=2 > totalDigits=3",
            "totalDigits-valid-restriction",
        ),
        (
            "decimal",
            "totalDigits=2 > fractionDigits=3",
            "fractionDigits-totalDigits",
        ),
        ("byte", "maxInclusive=128", "maxInclusive-valid-restriction"),
        ("int", "minInclusive=1.0", "minInclusive-valid-restriction"),
        (
            "int",
            "minInclusive!=1 > minInclusive=2",
            "minInclusive-valid-restriction",
        ),
        (
            "int",
            "maxExclusive=5 > maxInclusive=5",
            "maxInclusive-valid-restriction",
        ),
        (
            "int",
            "maxExclusive=5 > maxInclusive=3 > maxExclusive=5",
            "maxExclusive-valid-restriction",
        ),
        (
            "int",
            "minInclusive=1,minExclusive=0",
            "minInclusive-minExclusive",
        ),
        (
            "gDay",
            "minInclusive=---02,maxInclusive=---01",
            "minInclusive-less-than-equal-to-maxInclusive",
        ),
        (
            "positiveInteger",
            "maxExclusive=1",
            "minInclusive-less-than-maxExclusive",
        ),
        (
            "byte",
            "minExclusive=5,maxInclusive=5",
            "minExclusive-less-than-maxInclusive",
        ),
        (
            "string",
            "pattern=a > enumeration=b",
            "enumeration-valid-restriction",
        ),
        (
            "QName",
            "enumeration=undeclared:a",
            "enumeration-valid-restriction",
        ),
        (
            "NOTATION",
            "enumeration=p:undeclared",
            "enumeration-valid-restriction",
        ),
    ];
    for (base, steps, rule) in cases {
        let mut types = Types::new();
        types.restrict(xs(base), steps);
        assert_eq!(types.broken_rules(), [rule], "{base} {steps}");
    }
}

#[test]
fn edge_cases_that_the_rules_allow() {
    let cases = [
        ("NMTOKENS", "length=5,minLength=1"),
        ("string", "maxLength=99999999999999999999999 > length= +2 "),
        ("int", "maxExclusive!=5 > maxExclusive=05"),
        ("int", "minExclusive=5,maxExclusive=5"),
        ("byte", "minExclusive=127"),
        ("int", "fractionDigits=0,whiteSpace=collapse"),
        ("duration", "minInclusive=P30D,maxInclusive=P1M"),
    ];
    for (base, steps) in cases {
        let mut types = Types::new();
        types.restrict(xs(base), steps);
        assert_eq!(types.broken_rules(), [""; 0], "{base} {steps}");
    }
}

#[test]
fn lists_do_not_nest_even_through_unions() {
    let mut types = Types::new();
    let inner = types.union(&[xs("int"), xs("IDREFS")]);
    let outer = types.union(&[inner]);
    types.list(outer);
    assert_eq!(types.broken_rules(), ["cos-st-restricts.2.1"]);
}

#[test]
fn unions_too_deep_or_wide_to_check_are_refused() {
    for (copies, depth) in [(1, 200), (2, 20)] {
        let mut types = Types::new();
        (0..depth).fold(xs("int"), |member, _| types.union(&vec![member; copies]));
        assert_eq!(types.broken_rules(), ["limit"]);
    }
}

#[test]
fn long_derivations_share_their_enumeration() {
    let mut types = Types::new();
    let listed = types.restrict(xs("string"), "enumeration=a");
    let last = (0..20_000).fold(listed, |base, _| types.restrict(base, ""));
    let table = types.table();
    assert_eq!(
        (table.enumerations.len(), table.rule(last.0).enumeration),
        (1, Some(0))
    );
}

#[test]
fn a_missing_base_type_causes_no_further_errors() {
    let mut types = Types::new();
    let missing = types.restrict(xs("string"), "");
    types.0.unresolved.insert(missing);
    types.restrict(missing, "minInclusive=1 > totalDigits=2");
    assert_eq!(types.broken_rules(), [""; 0]);
}
