//! Large bounds and models, and the engine's limits.

use xsdc_engine::{ErrorKind, Limits};

use super::*;

fn repeated(count: usize) -> String {
    format!("<r>{}</r>", "<a/>".repeat(count))
}

fn nested(inner: (u64, u64), outer: (u64, u64)) -> Tables {
    let bounds = |(min, max)| format!("minOccurs='{min}' maxOccurs='{max}'");
    let (inner, outer) = (bounds(inner), bounds(outer));
    tables(&root(&format!(
        "<xs:sequence {outer}><xs:element name='a' {inner}/></xs:sequence>"
    )))
}

#[test]
fn large_nested_bounds_are_counted_exactly() {
    for (inner, outer) in [
        ((1, 40), (1, 50)),
        ((1, 5), (400, 400)),
        ((2, 3), (700, 700)),
        ((2000, 2001), (1, 1)),
    ] {
        let tables = nested(inner, outer);
        let (least, most) = ((inner.0 * outer.0) as usize, (inner.1 * outer.1) as usize);
        for (count, valid) in [
            (least - 1, false),
            (least, true),
            (most, true),
            (most + 1, false),
        ] {
            let outcome = validate(&tables, &repeated(count), &ReadOptions::new());
            let kind = outcome.err().map(|error| error.kind());
            assert_eq!(
                kind,
                (!valid).then_some(ErrorKind::Invalid),
                "{count} in {inner:?}{outer:?}"
            );
        }
    }
}

#[test]
fn tables_grow_with_the_model_and_not_with_its_bounds() {
    let packed_size = |tables: Tables| write_records(&tables, &Default::default()).0.len();
    let huge = 1_000_000_000;
    assert!(packed_size(nested((2, huge), (2, huge))) < packed_size(nested((2, 3), (2, 3))) + 20);
    for group in ["sequence", "choice"] {
        let wide = |count| {
            let members = (0..count).map(|n| format!("<xs:element name='e{n}' minOccurs='0'/>"));
            tables(&root(&format!(
                "<xs:{group} maxOccurs='9'>{}</xs:{group}>",
                String::from_iter(members)
            )))
        };
        let large = wide(3000);
        assert!(broken_rules(&large, "<r><e2999/><e7/><e1500/></r>").is_empty());
        assert!(packed_size(large) < 11 * packed_size(wide(300)));
    }
}

#[test]
fn groups_that_multiply_are_refused() {
    let groups = (0..60).map(|n| {
        let inner = format!("<xs:group ref='g{n}'/>").repeat(2);
        format!(
            "<xs:group name='g{}'><xs:sequence>{inner}</xs:sequence></xs:group>",
            n + 1
        )
    });
    let first = "<xs:group name='g0'><xs:sequence><xs:element name='a'/></xs:sequence></xs:group>";
    let schema = format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>{first}{}{}</xs:schema>",
        String::from_iter(groups),
        root("<xs:group ref='g60'/>")
    );
    let limits = xsdc_compiler::Limits::new().expanded_size(10_000);
    let refusal = Compiler::new()
        .limits(limits)
        .schema_text("test.xsd", schema)
        .compile()
        .unwrap_err();
    assert!(refusal.to_string().contains("expanded_size"), "{refusal}");
}

#[test]
fn the_engine_keeps_its_limits() {
    let refusal = |tables: &Tables, document: &str, limits| {
        let outcome = validate(tables, document, &ReadOptions::new().limits(limits));
        outcome
            .err()
            .map(|error| (error.kind(), error.rule().to_owned()))
    };
    let past = |name: &str| Some((ErrorKind::Limit, name.to_owned()));
    let values =
        tables("<xs:element name='n' type='xs:integer'/><xs:element name='s' type='xs:string'/>");
    assert_eq!(
        refusal(&values, "<n> -1234 </n>", Limits::new().digits(4)),
        None
    );
    assert_eq!(
        refusal(&values, "<n>12345</n>", Limits::new().digits(4)),
        past("digits")
    );
    assert_eq!(
        refusal(&values, "<s>12345</s>", Limits::new().digits(4)),
        None
    );
    for document in ["<s>123456789</s>", "<s>1234&amp;6789</s>"] {
        assert_eq!(refusal(&values, document, Limits::new().text_size(9)), None);
        assert_eq!(
            refusal(&values, document, Limits::new().text_size(8)),
            past("text_size")
        );
    }
    let ambiguous = nested((2, 3), (9, 9));
    assert_eq!(
        refusal(&ambiguous, &repeated(20), Limits::new().ambiguity(1)),
        past("ambiguity")
    );
}
