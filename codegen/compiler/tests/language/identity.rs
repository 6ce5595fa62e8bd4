//! What `unique`, `key` and `keyref` ask of documents.

use xsdc_compiler::Compiled;
use xsdc_engine::ReadOptions;

use crate::{VALID, broken_rules, compile};

/// `r` and `s` hold any of `s`, `e`, `v` (a decimal), `n` (nillable) and `x` (skipped).
fn declarations(on_root: &str, on_section: &str) -> String {
    format!(
        "<element name='r' type='t:T'>{on_root}</element>
         <complexType name='T'>
           <choice minOccurs='0' maxOccurs='unbounded'>
             <element name='s' type='t:T'>{on_section}</element>
             <element name='e' type='t:T' nillable='true'/>
             <element name='v' type='decimal' default='7'/>
             <element name='n' type='int' nillable='true'/>
             <any namespace='urn:u' processContents='skip'/>
           </choice>
           <attribute name='k' type='decimal'/><attribute name='to' type='int'/>
           <attribute name='text' type='string'/><attribute name='d' type='int' default='5'/>
         </complexType>"
    )
}

fn constraint(kind: &str, selector: &str, fields: &[&str]) -> String {
    let fields: String = fields
        .iter()
        .map(|field| format!("<field xpath='{field}'/>"))
        .collect();
    let refer = if kind == "keyref" {
        "refer='t:key'"
    } else {
        ""
    };
    format!("<{kind} name='{kind}' {refer}><selector xpath='{selector}'/>{fields}</{kind}>")
}

fn document(content: &str) -> String {
    format!(
        "<t:r xmlns:t='urn:t' xmlns:u='urn:u' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'>\n{content}</t:r>"
    )
}

fn faults(schema: &Compiled, content: &str) -> Vec<(String, u64)> {
    let validator = schema
        .validator()
        .options(ReadOptions::new().all_errors(true));
    let error = validator.validate(document(content).as_bytes()).err();
    let all = error.iter().flat_map(|error| error.all());
    all.map(|error| {
        (
            error.rule().replace("cvc-identity-constraint.", ""),
            error.line().unwrap(),
        )
    })
    .collect()
}

/// Each content must break exactly the clauses beside it.
#[track_caller]
fn expect(on_root: &str, on_section: &str, cases: &[(&str, &str)]) {
    let schema = compile(&declarations(on_root, on_section)).unwrap();
    for (expected, content) in cases {
        let found: Vec<_> = faults(&schema, content)
            .into_iter()
            .map(|(rule, _)| rule)
            .collect();
        assert_eq!(found.join(" "), *expected, "{content}");
    }
}

#[test]
fn compares_values_not_texts() {
    expect(
        &constraint("unique", "e", &["@k|@text"]),
        "",
        &[
            ("4.1", "<e k='1'/><e k='01.0'/>"),
            (VALID, "<e k='1'/><e text='1'/><e/><e/>"),
            (VALID, "<e k='1'><e k='1'/></e><s k='1'/>"),
            ("3", "<e k='1' text='a'/>"),
        ],
    );
}

#[test]
fn compares_whole_tuples() {
    expect(
        &constraint("unique", ".//e", &["@text", "v"]),
        "",
        &[
            (
                VALID,
                "<e text='a1'><v>2</v></e><e text='a'><v>12</v></e><e text='a'/><e text='a'/>",
            ),
            ("4.1", "<e text='a'><e text='a'><v>2</v></e><v>2</v></e>"),
            ("3", "<e text='a'><v>1</v><v>1</v></e>"),
        ],
    );
}

#[test]
fn takes_defaults() {
    expect(
        &constraint("key", "e", &["@d"]),
        "",
        &[(VALID, "<e/><e d='6'/>"), ("4.2.2", "<e/><e d='5'/>")],
    );
    expect(
        &constraint("key", "v", &["."]),
        "",
        &[(VALID, "<v/><v>6</v>"), ("4.2.2", "<v/><v>7</v>")],
    );
}

#[test]
fn a_key_needs_a_simple_value_that_cannot_be_nil() {
    expect(
        &constraint("key", "e", &["*"]),
        "",
        &[
            (VALID, "<e><v/></e>"),
            ("4.2.1", "<e/>"),
            ("4.2.3", "<e><n>1</n></e>"),
            ("3", "<e><e/></e>"),
        ],
    );
    expect(
        &constraint("unique", "n", &["."]),
        "",
        &[(VALID, "<n i:nil='1'/><n i:nil='1'/>")],
    );
}

#[test]
fn a_nil_field_still_needs_a_simple_type() {
    let unique = constraint("unique", "e", &["."]);
    expect(&unique, "", &[("3", "<e i:nil='true'/>")]);
}

#[test]
fn two_paths_to_one_node_count_once() {
    let key = constraint(
        "key",
        "e | ./e | .//e",
        &["@k | attribute::k", "v | child::v | .//v"],
    );
    expect(
        &key,
        "",
        &[
            (VALID, "<e k='1'><v/></e>"),
            ("4.2.2", "<e k='1'><v/></e><e k='1'><v/></e>"),
        ],
    );
}

#[test]
fn passes_over_skipped_content() {
    expect(
        &constraint("key", ".//e", &["@k"]),
        "",
        &[(VALID, "<u:x><e/></u:x><e k='1'/>")],
    );
}

#[test]
fn each_element_is_a_scope_of_its_own() {
    expect(
        "",
        &constraint("key", ".//e", &["@k"]),
        &[
            (VALID, "<s><e k='1'/></s><s><e k='1'/></s><e/>"),
            ("4.2.2", "<s><s><e k='1'/></s><s><e k='1'/></s></s>"),
        ],
    );
}

#[test]
fn references_look_both_ways_within_their_scope() {
    let both = constraint("keyref", "e", &["@to"]) + &constraint("key", "v", &["."]);
    expect(
        "",
        &both,
        &[
            (VALID, "<s><e to='1'/><v>1.0</v><e to='1'/><e/></s>"),
            (VALID, "<s><e to='1'/><s><v>1</v></s></s>"),
            ("4.3", "<s><v>1</v><s><e to='1'/></s></s>"),
        ],
    );
}

#[test]
fn keys_pass_up_unless_two_children_have_them() {
    expect(
        &constraint("keyref", "e", &["@to"]),
        &constraint("key", "v", &["."]),
        &[
            (VALID, "<e to='1'/><e><e><s><v>1</v></s></e></e>"),
            ("4.3", "<e to='1'/><s><v>1</v></s><s><v>1</v></s>"),
            (
                "4.3",
                "<s><v>1</v></s><e to='1'/><s><v>1</v></s><s><v>1</v></s>",
            ),
            (
                VALID,
                "<e to='1'/><s><v>1</v><s><v>1</v></s><s><v>1</v></s></s>",
            ),
            (
                VALID,
                "<e to='1'/><e><s><v>1</v></s><s><v>1</v></s></e><s><v>1</v></s>",
            ),
        ],
    );
}

#[test]
fn errors_point_at_the_selected_element() {
    let both = constraint("key", "e", &["@k"]) + &constraint("keyref", "s", &["@to"]);
    let schema = compile(&declarations(&both, "")).unwrap();
    let found = faults(
        &schema,
        "<s to='9'/>\n<e k='1'/>\n<e k='1'>\n</e><s to='8'/>\n",
    );
    let expected = [("4.2.2", 4), ("4.3", 2), ("4.3", 5)];
    assert_eq!(found, expected.map(|(rule, line)| (rule.to_owned(), line)));
}

#[test]
fn refuses_what_is_outside_the_subset() {
    let rules = |selector, field| {
        broken_rules(&compile(&declarations(
            &constraint("key", selector, &[field]),
            "",
        )))
    };
    for selector in [
        "", "/e", "//e", "e/", "e//e", "..", "@k", "e[1]", "e|", "z:e", "t: e", "self::e", ".//",
    ] {
        assert_eq!(rules(selector, "."), "c-selector-xpath", "{selector}");
    }
    for field in ["@k/e", "@", "text()", "@z:k"] {
        assert_eq!(rules("e", field), "c-fields-xpaths", "{field}");
    }
    assert_eq!(rules(" . // t:* / . / * | . ", ".//@ xml:lang"), VALID);
}
