//! Changes after which old code still compiles, and would do something else.

use xsdc_codegen::Config;

use crate::{short, with_lock};

#[track_caller]
fn assert_breaks([old, new]: &[Config; 2], cause: &str) {
    let report = xsdc_diff::diff(old, new).unwrap();
    assert!(
        report.is_breaking() && report.to_string().contains(cause),
        "{report}"
    );
}

#[track_caller]
fn assert_harmless([old, new]: &[Config; 2]) {
    let report = xsdc_diff::diff(old, new).unwrap();
    assert!(!report.is_breaking(), "{report}");
}

fn unit(values: &str) -> [Config; 2] {
    short(&format!(
        "<simpleType name='Unit'><restriction base='xs:token'>{values}</restriction></simpleType>"
    ))
}

#[test]
fn a_rival_takes_a_name_away_unless_it_is_locked() {
    let value = unit("<enumeration value='m'/>«¦<enumeration value='M'/>»");
    assert_breaks(&value, "the variant `M` is gone");
    assert_harmless(&with_lock(value));
    let field = short(
        "<complexType name='T'>«¦<sequence><element name='id' type='xs:string' minOccurs='0'/></sequence>»
           <attribute name='id' type='xs:string'/></complexType>",
    );
    assert_breaks(&field, "the field `id` is gone");
    assert_harmless(&with_lock(field));
}

#[test]
fn a_name_that_passes_to_another_declaration_breaks() {
    let value = unit("<enumeration value='«m¦M»'/>");
    assert_breaks(
        &value,
        "`M` stood for the value `m` and now stands for the value `M`",
    );
    let constant = short("<element name='«id¦ID»' type='xs:int'/>");
    assert_breaks(&constant, "elements::ID: the name stood for `constant id`");
    let [old, new] = short("<complexType name='A'/><complexType name='B'/>");
    let swapped = [old, new.rename("A", "B").rename("B", "A")];
    assert_breaks(
        &swapped,
        "A: the name stood for `type A` and now stands for `type B`",
    );
}

#[test]
fn a_shift_among_namesakes_breaks_even_with_a_lock() {
    let stop = "<element name='stop' type='xs:int' minOccurs='0'/>";
    let route = |particles: String| {
        short(&format!(
            "<complexType name='T'><sequence>{particles}</sequence></complexType>"
        ))
    };
    let before = route(format!("«¦{stop}»<element name='leg'/>{stop}"));
    assert_breaks(
        &before,
        "`stop` now stands for the element `stop` at another position",
    );
    assert_breaks(&with_lock(before), "at another position");
    assert_harmless(&route(format!("{stop}<element name='leg'/>«¦{stop}»")));

    let [digits, letters] = ["[0-9]+", "[a-z]+"].map(|pattern| {
        format!("<simpleType><restriction base='xs:token'><pattern value='{pattern}'/></restriction></simpleType>")
    });
    let members = format!("«{digits}{letters}¦{letters}{digits}»");
    let union = short(&format!(
        "<simpleType name='U'><union>{members}</union></simpleType>"
    ));
    assert_breaks(
        &union,
        "`Token` now stands for the type `token` at another position",
    );
}

#[test]
fn an_order_that_comparisons_show_counts_unless_it_is_locked() {
    let [low, high] = ["low", "high"].map(|value| format!("<enumeration value='{value}'/>"));
    let values = unit(&format!("«{low}{high}¦{high}{low}»"));
    assert_breaks(&values, "`High` now comes before `Low`");
    assert_harmless(&with_lock(values));
    assert_harmless(&unit(&format!(
        "{low}«¦<enumeration value='medium'/>»{high}"
    )));

    let fields = short(
        "<complexType name='T'><attribute name='«a¦b»'/><attribute name='«b¦a»'/></complexType>",
    );
    assert_harmless(&fields);
    assert_breaks(
        &fields.map(|version| version.derive("PartialOrd")),
        "`b` now comes before `a`",
    );
}

#[test]
fn another_default_gives_old_documents_another_value() {
    for declaration in [
        "<complexType name='T'><attribute name='currency' default='«EUR¦USD»'/></complexType>",
        "<element name='currency' type='xs:token' default='«EUR¦USD»'/>",
    ] {
        assert_breaks(&short(declaration), "was `EUR` and is now `USD`");
    }
}
