//! The elements of Schematron, and those of XSLT that it may hold.

use xsdc_schematron::{RuleCompiler, Severity};

use crate::{check, compile, compile_with, schema, showing, texts, texts_of};

#[test]
fn the_first_rule_of_each_pattern_fires() {
    let rule = |context: &str| {
        format!("<rule context='{context}'><report test='1'>{context}</report></rule>")
    };
    let rules = format!(
        "<pattern>{}{}</pattern><pattern>{}</pattern>",
        rule("a[@k]"),
        rule("*"),
        rule("r/a")
    );
    assert_eq!(
        texts(&rules, "<r><a k=''/><a/></r>"),
        ["*", "a[@k]", "r/a", "*", "r/a"]
    );
}

#[test]
fn a_finding_says_where_its_node_is() {
    let rules = compile(&schema(&showing(
        "/ | @k | b/text() | comment() | a[2]",
        "''",
    )))
    .unwrap();
    let report = check(&rules, "<!--c--><r>\n <a/>\n <a k=''><b>t</b></a></r>");
    let places = report
        .findings
        .iter()
        .map(|own| (own.path.as_str(), own.line.zip(own.column)));
    let wanted = [
        ("/", None),
        ("/comment()", None),
        ("/r/a[2]", Some((3, 2))),
        ("/r/a[2]/@k", Some((3, 2))),
        ("/r/a[2]/b/text()", Some((3, 10))),
    ];
    assert_eq!(Vec::from_iter(places), wanted);
}

#[test]
fn abstract_patterns_and_rules_are_written_out() {
    let rules = "<pattern is-a='has'><param name='item ' value='a'/><param name='item-part' value='k'/></pattern>
      <pattern is-a='has'><param name='item' value='b'/><param name='item-part' value='m'/></pattern>
      <pattern abstract='true' id='has'>
        <let name='total' value='count(//$item)'/>
        <rule abstract='true' id='base'><assert test='@$item-part'><name/> of <value-of select='$total'/> lacks <value-of select=\"'$item-part'\"/></assert></rule>
        <rule context='$item'><extends rule='base'/></rule>
      </pattern>";
    assert_eq!(
        texts(rules, "<r><a/><a k=''/><b/></r>"),
        ["a of 2 lacks k", "b of 1 lacks m"]
    );
}

#[test]
fn variables_are_seen_at_every_level_and_fail_only_when_used() {
    let rules = "<pattern><let name='second' value='$first + 1'/></pattern>
      <pattern><rule context='a'>
        <report test='true()'><value-of select='$first, $second, if (. castable as xs:int) then $number else 0'/></report>
        <let name='first' value='10'/><let name='number' value='xs:int(.)'/>
      </rule></pattern>
      <let name='first' value='count(r/a)'/>";
    assert_eq!(
        texts(rules, "<r><a>7</a><a>x</a></r>"),
        ["10 3 7", "10 3 0"]
    );
}

#[test]
fn a_phase_chooses_patterns_and_has_variables() {
    let rules = schema(
        "<phase id='one'><let name='v' value='1'/><active pattern='p'/></phase>
         <phase id='two'><let name='v' value='2'/><active pattern='p'/><active pattern='q'/></phase>
         <pattern id='p'><rule context='/'><report test='1'><value-of select='$v'/></report></rule></pattern>
         <pattern id='q'><rule context='/'><report test='1'>q</report></rule></pattern>",
    )
    .replace("queryBinding", "defaultPhase='one' queryBinding");
    let in_phase = |phase: &str| {
        compile_with(
            &[("a.sch", &rules)],
            RuleCompiler {
                phases: &[phase.into()],
                ..RuleCompiler::default()
            },
        )
    };
    assert_eq!(texts_of(&in_phase("#DEFAULT").unwrap(), "<r/>"), ["1"]);
    assert_eq!(texts_of(&in_phase("two").unwrap(), "<r/>"), ["2", "q"]);
    assert!(
        in_phase("#ALL")
            .unwrap_err()
            .to_string()
            .contains("no variable `$v`")
    );
    assert!(
        in_phase("three")
            .unwrap_err()
            .to_string()
            .contains("expected one of one, two")
    );
}

#[test]
fn the_severity_comes_from_the_flag_the_role_or_the_user() {
    let rules = schema(
        "<pattern id='p'><rule context='r'><assert id='a' test='0' flag='fatal'/><assert id='b' test='0' role='[WARNING]'/>
           <report id='c' test='1' flag='Info'/></rule>
         <rule context='*' role='warn'><assert test='0'/><assert test='0' role='error'/></rule></pattern>",
    );
    let severities = |changes: &[(&str, &str)]| {
        let severities = &Vec::from_iter(changes.iter().map(|own| (own.0.into(), own.1.into())));
        let rules = compile_with(
            &[("a.sch", &rules)],
            RuleCompiler {
                severities,
                ..RuleCompiler::default()
            },
        );
        rules.map(|rules| {
            Vec::from_iter(
                check(&rules, "<r><s/></r>")
                    .findings
                    .iter()
                    .map(|own| own.severity),
            )
        })
    };
    use Severity::{Error, Information, Warning};
    assert_eq!(
        severities(&[]).unwrap(),
        [Error, Warning, Information, Warning, Error]
    );
    assert_eq!(
        severities(&[("p", "info"), ("a", "off"), ("b", "error")]).unwrap(),
        [Error, Information, Information, Information]
    );
    assert!(severities(&[("z", "off")]).is_err() && severities(&[("a", "fatal")]).is_err());
}

#[test]
fn remarks_and_subjects_come_with_a_finding() {
    let rules = compile(&schema(
        "<pattern><rule context='r' subject='a[2]'><let name='v' value='7'/>
           <assert test='0' diagnostics='d broken' properties='p copy'>a <emph>b</emph></assert></rule></pattern>
         <diagnostics><diagnostic id='d' xml:lang='de'>ist <value-of select='$v'/></diagnostic>
           <diagnostic id='broken'><value-of select='f:unknown()'/></diagnostic></diagnostics>
         <properties><property id='p' role='r'><name/></property><property id='copy'><xsl:copy-of select='.'/></property></properties>",
    ))
    .unwrap();
    assert_eq!(rules.warnings.iter().count(), 2);
    let finding = &check(&rules, "<r><a/><a/></r>").findings[0];
    assert_eq!((&*finding.text, &*finding.path), ("a b", "/r"));
    assert_eq!(
        finding.location,
        "/*[local-name()='r'][1]/*[local-name()='a'][2]"
    );
    let remarks = finding.diagnostics.iter().chain(&finding.properties);
    assert_eq!(
        Vec::from_iter(remarks.map(|own| (&*own.text, own.language.as_deref()))),
        [("ist 7", Some("de")), ("r", None)]
    );
}

#[test]
fn functions_have_the_instructions_of_xslt() {
    let functions = "<xsl:function name='f:even' as='xs:boolean'><xsl:param name='n' as='xs:integer'/>
        <xsl:variable name='rest' select='f:even($n - 2)'/>
        <xsl:choose><xsl:when test='$n lt 2'><xsl:value-of select='$n = 0'/></xsl:when>
          <xsl:otherwise><xsl:sequence select='$rest'/></xsl:otherwise></xsl:choose></xsl:function>
      <xsl:function name='f:list'><xsl:param name='items'/>
        <xsl:variable name='text'><xsl:for-each select='$items'>
          <xsl:value-of select='$items[. = current()][1]/@k'/><xsl:if test='position() != last()'><xsl:text>, </xsl:text></xsl:if>
        </xsl:for-each></xsl:variable>
        <xsl:text>it's </xsl:text><xsl:variable name='n' as='xs:integer'><xsl:value-of select='count($items)'/></xsl:variable>
        <xsl:value-of select='$n + 1, $text' separator=':'/></xsl:function>
      <xsl:function name='f:no'><xsl:value-of select='false()'/></xsl:function>";
    let rules = showing("r", "f:even(@n), f:even(3), boolean(f:no()), f:list(a)") + functions;
    assert_eq!(
        texts(
            &rules,
            "<r n='6'><a k='x'>1</a><a k='y'>2</a><a k='z'>1</a></r>"
        ),
        ["true false true it's 4:x, y, x"]
    );
}

#[test]
fn variables_hold_literal_elements() {
    let variables = "<xsl:variable name='list' as='element()*'><unit xmlns='' code='{{kg}}'>mass</unit><unit xmlns='' code='m'/></xsl:variable>
      <let name='tree'><f:a><f:b>x</f:b> <f:b>y</f:b></f:a></let>";
    let rules = showing(
        "r",
        "$list/string(@code), $list[1], count($tree/f:a/f:b), $tree",
    ) + variables;
    assert_eq!(texts(&rules, "<r/>"), ["{kg} m mass 2 xy"]);
}

#[test]
fn keys_find_nodes_by_value() {
    let keys = "<xsl:key name='f:k' match='a' use='tokenize(@k, \",\")'/><xsl:key name='f:k' match='b'><xsl:value-of select='@m'/></xsl:key>";
    let rules = showing(
        "r",
        "key('f:k', ('y', 'z'))/name(), count(key('f:k', 'x', s))",
    ) + &showing("key('f:k', 'z')", "@m")
        + keys;
    assert_eq!(
        texts(&rules, "<r><b m='z'/><a k='x,y'/><s><a k='x'/></s></r>"),
        ["b a 1", "z"]
    );
}

#[test]
fn an_error_names_its_rule_and_only_a_context_may_fail() {
    let rules = "<pattern><rule context='a[xs:int(.) > 0]'><report test='1'/></rule>
      <rule context='a'><assert id='R-1' test='xs:int(.) = 0' flag='warning'/></rule></pattern>";
    let report = check(&compile(&schema(rules)).unwrap(), "<r>\n<a>x</a></r>");
    assert!(!report.is_valid() && report.findings.is_empty());
    assert!(
        report.warnings[0]
            .message()
            .starts_with("the context `a[xs:int(.) > 0]` of rules.sch cannot")
    );
    assert_eq!(
        report.errors[0].to_string(),
        "2:1: /r/a: the rule `R-1` of rules.sch cannot be evaluated: \"x\" is not a valid xs:int (FORG0001) [R-1]"
    );
}

#[test]
fn any_text_survives_the_records() {
    let rules = showing("r", "'\"#\\u41;\u{202E}\\q\u{85}'");
    assert_eq!(texts(&rules, "<r/>"), ["\"#\\u41;\u{202E}\\q\u{85}"]);
}
