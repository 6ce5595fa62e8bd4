//! Rules that must be refused.

use xsdc_compiler::Failure;
use xsdc_schematron::RuleCompiler;

use crate::{NAMESPACES, compile, compile_with, schema, showing};

#[test]
fn each_mistake_is_named() {
    let rule = |content: &str| format!("<pattern><rule context='r'>{content}</rule></pattern>");
    let function = |body: &str| format!("<pattern/><xsl:function name='f:f'>{body}</xsl:function>");
    for (content, words) in [
        (String::new(), "no pattern"),
        (rule("<assert/>"), "`assert` needs the attribute `test`"),
        (rule("<asert test='1'/>"), "`asert` is not supported in `rule`"),
        (rule("<assert test='p:a'/>"), "the prefix `p` is not declared"),
        (rule("<assert test='$v'/>"), "no variable `$v`"),
        (rule("<assert test='unparsed-text(.)'/>"), "`unparsed-text` is not supported"),
        (rule("<assert test=\"key('k', .)\"/>"), "no key `k`"),
        (rule("<let name='v' value='1'/><let name='v' value='2'/>"), "`$v` is defined twice"),
        (rule("<extends rule='x'/>"), "no abstract rule `x`"),
        ("<pattern><rule abstract='true' id='x'><extends rule='x'/></rule><rule context='r'><extends rule='x'/></rule></pattern>".into(), "circle"),
        ("<pattern is-a='x'/>".into(), "no abstract pattern `x`"),
        ("<pattern documents='@href'/>".into(), "`documents` of `pattern` is not supported"),
        ("<pattern><include href='rules.sch'/></pattern>".into(), "circle"),
        ("<include href='gone.sch'/>".into(), "there is no file"),
        ("<pattern/><let name='a' value='$b'/><let name='b' value='$a'/>".into(), "`$a` depends on itself"),
        ("<pattern/><xsl:template match='a'/>".into(), "`xsl:template` is not supported in `schema`"),
        (showing("../a", "1"), "no pattern"),
        (function("<xsl:analyze-string/>"), "`xsl:analyze-string` is not supported in `xsl:function`"),
        (function("<xsl:for-each select='1'><xsl:sort/></xsl:for-each>"), "`xsl:sort` is not supported"),
        (function("<a xmlns='' b='{1}'/>"), "an expression in braces"),
        (function("<xsl:sequence select='current()'/>"), "no `current()`"),
        (function("") + &showing("r", "f:f(1)"), "`f` does not take 1 arguments"),
    ] {
        let refusal = compile(&schema(&content)).expect_err(&content);
        assert_eq!(refusal.failure(), Some(Failure::Schema), "{content}");
        assert!(refusal.iter().any(|own| own.message().contains(words) && own.line().is_some()), "{content}: {refusal}");
    }
    let other_binding = schema("<pattern/>").replace("xslt2", "stx");
    assert!(
        compile(&other_binding)
            .unwrap_err()
            .to_string()
            .contains("`stx`")
    );
}

#[test]
fn a_mistake_points_into_its_expression() {
    let part = format!(
        "<xsl:function {NAMESPACES} name='f:f'>\n<xsl:variable name='v' select='1'/>\n<xsl:sequence select='$v + $w'/></xsl:function>"
    );
    let files = [
        ("main.sch", &*schema("<pattern/><include href='part.sch'/>")),
        ("part.sch", &part),
    ];
    let refusal = compile_with(&files, RuleCompiler::default()).unwrap_err();
    let mistake = refusal.iter().next().unwrap();
    assert!(mistake.path().unwrap().ends_with("part.sch"));
    assert_eq!((mistake.line(), mistake.column()), (Some(3), Some(28)));
}

#[test]
fn rules_that_double_at_each_level_are_stopped() {
    let level = |n: usize| {
        format!(
            "<rule abstract='true' id='r{n}'><extends rule='r{0}'/><extends rule='r{0}'/></rule>",
            n + 1
        )
    };
    let leaf = format!(
        "<rule abstract='true' id='r30'><assert test='1'>{}</assert></rule>",
        "x".repeat(50_000)
    );
    let rules = format!(
        "<pattern>{}{leaf}<rule context='r'><extends rule='r0'/></rule></pattern>",
        String::from_iter((0..30).map(level))
    );
    assert!(
        compile(&schema(&rules))
            .unwrap_err()
            .to_string()
            .contains("more than 256 MB")
    );
}
