//! Long documents, and the limits.

use xsdc_base::{ErrorKind, Limits};
use xsdc_schematron::RuleCompiler;

use crate::{check_within, compile, compile_with, schema, showing};

const LINES: usize = 2_000;

fn document() -> String {
    let line = |n| {
        format!(
            "<line id='l{n}' ref='l{}' unit='u{n}' kind='a'><amount>1</amount></line>",
            LINES - 1 - n
        )
    };
    format!(
        "<r>{}<total>{LINES}</total></r>",
        String::from_iter((0..LINES).map(line))
    )
}

#[test]
fn the_steps_grow_in_line_with_the_document() {
    let codes = format!(
        "<codes>{}</codes>",
        String::from_iter((0..LINES).map(|n| format!("<code value='u{n}'/>")))
    );
    let (document, limits) = (document(), Limits::new().rule_steps(250 * LINES));
    for (context, test) in [
        ("line", "../total = sum(../line/amount)"),
        (
            "line/amount",
            ". &lt; ancestor::r/total and . &lt; /r/total",
        ),
        ("line", "count(//*[@id = current()/@id]) = 1"),
        (
            "line",
            "count($all[@id = current()/@ref]) = 1 and count($own[@id = $ref]) = 1",
        ),
        (
            "line",
            "some $other in $all satisfies $other/@id eq current()/@ref",
        ),
        (
            "line",
            "@ref = ../line/@id and //line[@kind = current()/@kind]",
        ),
        ("line", "key('by-id', @ref)"),
        ("line", "@unit = document('codes.xml')//code/@value"),
        ("line", "$codes/codes/code[@value = current()/@unit]"),
        (
            "line",
            "not(following-sibling::line[1]/@id = @id) and not(preceding-sibling::total)",
        ),
        ("line", "not(preceding-sibling::line[@id = current()/@id])"),
        ("line", "not(@id = following::line/@id)"),
        (
            "r[line[last()]/amount = count(line) div total]/line[position() > 1]",
            "amount",
        ),
    ] {
        let rules = schema(&format!(
            "<let name='all' value='//*[@id]'/><xsl:key name='by-id' match='line' use='@id'/>
             <pattern><rule context='{context}'><let name='own' value='//line'/><let name='ref' value='@ref'/>
               <let name='codes' value=\"document('codes.xml')\"/><report test=\"{test}\"/></rule></pattern>"
        ));
        let rules = compile_with(
            &[("a.sch", &rules), ("codes.xml", &codes)],
            RuleCompiler::default(),
        );
        let report = check_within(&rules.unwrap(), &document, &limits);
        assert!(report.errors.is_empty(), "{test}: {:?}", report.errors);
        assert!(report.findings.len() >= LINES - 1, "{test}");
    }
}

#[test]
fn each_limit_ends_the_check_with_its_name() {
    let function = "<xsl:function name='f:f'><xsl:param name='n'/><xsl:sequence select='f:f($n + 1)'/></xsl:function>";
    let limits = Limits::new().rule_steps(500_000).xpath_memory(1 << 20);
    for (select, limit) in [
        ("f:f(0)", "stack_bytes"),
        (
            "count(../line[count(preceding::*) = count(current()/following::*)])",
            "rule_steps",
        ),
        (
            "string-join(for $n in 1 to 100 return 'many letters')",
            "xpath_memory",
        ),
    ] {
        let rules = compile(&schema(&(showing("line", select) + function))).unwrap();
        let limits = if limit == "rule_steps" {
            limits.clone()
        } else {
            limits.clone().rule_steps(usize::MAX)
        };
        let report = check_within(&rules, &document(), &limits);
        let errors = Vec::from_iter(report.errors.iter().map(|own| (own.kind(), own.rule())));
        assert_eq!(errors, [(ErrorKind::Limit, limit)]);
    }
}
