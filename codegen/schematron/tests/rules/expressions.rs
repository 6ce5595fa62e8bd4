//! The expressions of rules. The values are those that Saxon gives.

use crate::{check, compile, schema, showing};

const DOCUMENT: &str = "<!DOCTYPE r [<!ATTLIST b key ID #IMPLIED ref IDREFS #IMPLIED>]><!--before-->\
    <r xmlns:p='urn:p' a='0.1'><b key='x' n=''>1.005</b><b xml:id='y' ref='y x'>2</b>\
    <?go now?><!--inside--><p:c xml:lang='de' xml:base='http://h/a/'/></r>";

#[test]
fn expressions_have_saxons_values() {
    let (mut wrong, mut count) = (Vec::new(), 0);
    for (line, wanted) in include_str!("expressions.txt")
        .lines()
        .filter_map(|line| line.rsplit_once(" => "))
    {
        let rules = match line.strip_prefix("1: ") {
            Some(select) => schema(&showing("r", select)).replace("'xslt2'", "'xslt'"),
            None => schema(&showing("r", line)),
        };
        let report = check(&compile(&rules).unwrap(), DOCUMENT);
        let is_right = match (
            wanted.strip_prefix("! "),
            &report.errors[..],
            &report.findings[..],
        ) {
            (Some(code), [error], []) => error.message().contains(code),
            (None, [], [finding]) => finding.text == wanted,
            _ => false,
        };
        wrong.extend((!is_right).then(|| {
            format!(
                "{line}\n    {:?} {:?}",
                report.errors,
                report.findings.first().map(|own| &own.text)
            )
        }));
        count += 1;
    }
    assert!(count > 30 && wrong.is_empty(), "{}", wrong.join("\n"));
}
