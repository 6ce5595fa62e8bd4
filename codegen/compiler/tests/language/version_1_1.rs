//! The structures and datatypes of XSD 1.1.

use xsdc_compiler::{Compiled, Compiler, Diagnostics, XsdVersion};

use crate::{VALID, broken_rules, document};

fn compile(attributes: &str, body: &str) -> Result<Compiled, Diagnostics> {
    let compiler = Compiler::new().xsd_version(XsdVersion::V1_1);
    compiler
        .schema_text("a.xsd", document(attributes, body))
        .compile()
}

/// A schema document without a target namespace, in which `xs` stands for XSD's.
fn plain(attributes: &str, body: &str) -> String {
    let body = body.replace("<", "<xs:").replace("<xs:/", "</xs:");
    format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' {attributes}>{body}</xs:schema>"
    )
}

fn compile_plain(attributes: &str, body: &str) -> Result<Compiled, Diagnostics> {
    let compiler = Compiler::new().xsd_version(XsdVersion::V1_1);
    compiler
        .schema_text("a.xsd", plain(attributes, body))
        .compile()
}

#[track_caller]
fn judge(schema: &Compiled, valid: &[&str], invalid: &[&str]) {
    for text in valid {
        schema
            .validate(text.as_bytes())
            .unwrap_or_else(|error| panic!("{text}: {error}"));
    }
    for text in invalid {
        assert!(schema.validate(text.as_bytes()).is_err(), "{text}");
    }
}

/// Judges lists of children of `r`, which has this `content`. Each letter is an empty child.
#[track_caller]
fn judge_children(content: &str, valid: &[&str], invalid: &[&str]) {
    let body = format!("<element name='r'><complexType>{content}</complexType></element>");
    let schema = compile_plain("", &body).unwrap();
    for (words, verdict) in [(valid, true), (invalid, false)] {
        for word in words {
            let children: String = word.chars().map(|name| format!("<{name}/>")).collect();
            let outcome = schema.validate(format!("<r>{children}</r>").as_bytes());
            assert_eq!(outcome.is_ok(), verdict, "{word}: {outcome:?}");
        }
    }
}

#[test]
fn open_content_takes_what_no_particle_can() {
    let open = |mode, model| {
        format!(
            "<openContent mode='{mode}'><any notQName='z' processContents='skip'/></openContent>{model}"
        )
    };
    let sequence = "<sequence><element name='a'/><element name='b' minOccurs='0'/></sequence>";
    judge_children(
        &open("interleave", sequence),
        &["a", "xaxbx", "baa"],
        &["x", "az"],
    );
    judge_children(
        &open("suffix", sequence),
        &["ax", "abxa", "axb"],
        &["xa", "ba"],
    );
    let all = "<all minOccurs='0'><element name='a'/><element name='z'/></all>";
    judge_children(&open("suffix", all), &["x", "zax"], &["axz", "xz", "ax"]);
}

#[test]
fn all_groups_count_their_members() {
    let all = "<all><element name='a' minOccurs='2' maxOccurs='3'/>\
               <any notQName='##definedSibling' minOccurs='0' processContents='skip'/></all>";
    judge_children(all, &["aa", "axaa"], &["a", "aaaa", "xaxa"]);
}

#[test]
fn an_element_wins_over_a_wildcard_and_keeps_its_type() {
    let schema = compile_plain(
        "",
        "<element name='r'><complexType><sequence>\
           <element name='a' type='xs:int' minOccurs='0'/>\
           <element name='b' type='xs:int' minOccurs='0'/>\
           <any minOccurs='0' processContents='lax'/>\
         </sequence></complexType></element><element name='b' type='xs:string'/>",
    );
    let invalid = [
        "<r><a>x</a></r>",
        "<r><a>1</a><a>x</a></r>",
        "<r><b>1</b><b>2</b></r>",
    ];
    judge(
        &schema.unwrap(),
        &["<r><a>1</a><a>2</a></r>", "<r><b>1</b><c/></r>"],
        &invalid,
    );
}

#[test]
fn an_element_may_stand_for_several_heads() {
    let schema = compile_plain(
        "",
        "<element name='r'><complexType><sequence><element ref='a'/><element ref='top'/></sequence>\
         </complexType></element><element name='a'/><element name='top'/>\
         <element name='b' substitutionGroup='top'/><element name='both' substitutionGroup='a b'/>",
    );
    judge(
        &schema.unwrap(),
        &["<r><both/><both/></r>"],
        &["<r><b/><both/></r>"],
    );
}

#[test]
fn an_id_identifies_an_element_however_often_it_has_it() {
    let schema = compile_plain(
        "defaultAttributes='ids'",
        "<attributeGroup name='ids'><attribute name='a' type='xs:ID'/><attribute name='b' type='xs:ID'/></attributeGroup>\
         <element name='r'><complexType><choice minOccurs='0' maxOccurs='9'><element ref='r'/><element ref='id'/></choice>\
         </complexType></element><element name='id' type='xs:ID'/>",
    );
    let invalid = [
        "<r a='x'><r b='x'/></r>",
        "<r a='x'><r><id>x</id></r></r>",
        "<id>x</id>",
    ];
    judge(
        &schema.unwrap(),
        &["<r a='x' b='x'><id>x</id></r>"],
        &invalid,
    );
}

#[test]
fn a_shared_constraint_applies_to_each_element() {
    let list = "<complexType><sequence><element name='v' type='int' maxOccurs='9'/></sequence></complexType>";
    let schema = compile(
        "targetNamespace='urn:t' elementFormDefault='qualified' xpathDefaultNamespace='##targetNamespace'",
        &format!(
            "<element name='a'>{list}<unique name='u'><selector xpath='v'/><field xpath='.'/></unique></element>\
             <element name='b'>{list}<unique ref='t:u'/></element>"
        ),
    );
    judge(
        &schema.unwrap(),
        &["<b xmlns='urn:t'><v>1</v><v>2</v></b>"],
        &["<b xmlns='urn:t'><v>1</v><v>01</v></b>"],
    );
}

#[test]
fn values_follow_the_version() {
    let zone = |way| format!("<explicitTimezone value='{way}'/>");
    let cases = [
        (
            "dateTimeStamp",
            String::new(),
            "2000-01-01T00:00:00-05:00",
            "2000-01-01T00:00:00",
        ),
        ("dayTimeDuration", String::new(), "P1DT2M", "P2M"),
        ("yearMonthDuration", String::new(), "-P1Y2M", "P1YT2M"),
        ("gDay", zone("prohibited"), "---01", "---01Z"),
        ("date", zone("required"), "0000-02-29Z", "2000-01-01"),
        ("double", "<minInclusive value='0'/>".into(), "+INF", "NaN"),
        (
            "dateTime",
            "<enumeration value='0000-12-31T23:00:00Z'/>".into(),
            "0001-01-01T00:00:00+01:00",
            "-0001-12-31T23:00:00Z",
        ),
        ("string", "<pattern value='[a-c-1]'/>".into(), "-", "0"),
    ];
    for (base, facet, valid, invalid) in cases {
        let body = format!(
            "<element name='v'><simpleType><restriction base='xs:{base}'>{facet}</restriction></simpleType></element>"
        );
        let [valid, invalid] = [valid, invalid].map(|text| format!("<v>{text}</v>"));
        judge(&compile_plain("", &body).unwrap(), &[&valid], &[&invalid]);
    }
    let older = crate::compile("<element name='y' type='gYear'/><element name='f' type='float'/>");
    judge(
        &older.unwrap(),
        &[],
        &["<y xmlns='urn:t'>0000</y>", "<f xmlns='urn:t'>+INF</f>"],
    );
}

#[test]
fn a_restriction_may_accept_any_part_of_its_base() {
    const LOOSER: &str = "derivation-ok-restriction.2.4.2";
    let element = |name: &str, min, max| {
        format!("<element name='{name}' minOccurs='{min}' maxOccurs='{max}'/>")
    };
    let group = |kind: &str, members: &[&str]| format!("<{kind}>{}</{kind}>", members.concat());
    let (a, b) = (&*element("a", 1, 1), &*element("b", 1, 1));
    let many = |max| {
        (0..60)
            .map(|number| element(&format!("e{number}"), 0, max))
            .collect::<String>()
    };
    let (any, number) = (
        "<any minOccurs='0' processContents='lax'/>",
        "<element name='a' type='xs:int' minOccurs='0'/>",
    );
    let cases = [
        (
            VALID,
            group("all", &[a, b]),
            group(
                "choice",
                &[&group("sequence", &[a, b]), &group("sequence", &[b, a])],
            ),
        ),
        (
            VALID,
            group("sequence", &[&element("a", 14, 14)]),
            group("sequence", &[&element("a", 7, 7).repeat(2)]),
        ),
        (
            LOOSER,
            group("sequence", &[&element("a", 13, 13)]),
            group("sequence", &[&element("a", 7, 7).repeat(2)]),
        ),
        (LOOSER, group("sequence", &[a, b]), group("all", &[a, b])),
        (
            VALID,
            group("all", &[&many(5), any]),
            group("all", &[&many(2)]),
        ),
        (LOOSER, group("all", &[&many(2)]), group("all", &[&many(5)])),
        (
            LOOSER,
            group("sequence", &[number, any]),
            group("sequence", &[any]),
        ),
        (
            VALID,
            group("sequence", &[&element("a", 0, 9_000_000), any]),
            group("sequence", &[&element("a", 0, 8_000_000)]),
        ),
    ];
    for (expected, base, own) in cases {
        let body = format!(
            "<complexType name='B'>{base}</complexType><complexType name='R'><complexContent>\
             <restriction base='B'>{own}</restriction></complexContent></complexType>"
        );
        assert_eq!(broken_rules(&compile_plain("", &body)), expected, "{body}");
    }
}

#[test]
fn each_new_rule_is_checked() {
    let derived = |name: &str, base: &str, method: &str, own: &str| {
        format!(
            "<complexType name='{name}'><complexContent><{method} base='{base}'>{own}</{method}></complexContent></complexType>"
        )
    };
    let base = |own: &str| format!("<complexType name='B'>{own}</complexType>");
    let open = |mode| format!("<openContent mode='{mode}'><any/></openContent>");
    let typed =
        |ty| format!("<sequence><element name='a' type='xs:{ty}' minOccurs='0'/></sequence>");
    let cases = [
        (VALID, base("<all><element name='a'/></all>") + &derived("E", "B", "extension", "<all><element name='b'/></all>")),
        ("cos-particle-extend.3.1", base("<all><element name='a'/></all>") + &derived("E", "B", "extension", "<all minOccurs='0'><element name='b'/></all>")),
        ("cos-ct-extends.1.4.3.2.2.3", base(&open("interleave")) + &derived("E", "B", "extension", &open("suffix"))),
        ("cos-ct-extends.1.6", base(&typed("int")) + &derived("R", "B", "restriction", "") + &derived("E", "R", "extension", &typed("date"))),
        ("src-ct.3", base("<openContent/>")),
        ("src-wildcard", base("<anyAttribute namespace='##any' notNamespace='##local'/>")),
        ("w-props-correct.4", base("<anyAttribute namespace='urn:a' notQName='b'/>")),
        ("src-attribute.6.3", base("<attribute name='a' targetNamespace='urn:a'/>")),
        (VALID, base("<anyAttribute/>") + &derived("R", "B", "restriction", "<attribute name='a' targetNamespace='urn:a'/>")),
        (VALID, "<attributeGroup name='g'><attributeGroup ref='g'/></attributeGroup>".into()),
        ("cos-st-restricts", "<simpleType name='s'><list itemType='xs:anyAtomicType'/></simpleType>".into()),
        ("timezone-valid-restriction", "<simpleType name='s'><restriction base='xs:dateTimeStamp'><explicitTimezone value='optional'/></restriction></simpleType>".into()),
    ];
    for (expected, body) in cases {
        assert_eq!(broken_rules(&compile_plain("", &body)), expected, "{body}");
    }
    assert_eq!(
        broken_rules(&compile("", "<element name='a' vc:minVersion='next'/>")),
        "src-cip"
    );
}

#[test]
fn an_override_reaches_through_includes_and_survives_printing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    let code = |name, base| {
        format!("<simpleType name='{name}'><restriction base='xs:{base}'/></simpleType>")
    };
    write("deep.xsd", plain("", &code("Code", "string")));
    write(
        "base.xsd",
        plain(
            "",
            "<include schemaLocation='deep.xsd'/><element name='code' type='Code'/>",
        ),
    );
    let open = "<defaultOpenContent appliesToEmpty='true'><any processContents='skip'/></defaultOpenContent>";
    write(
        "open.xsd",
        plain(
            "",
            &format!("{open}<element name='open'><complexType/></element>"),
        ),
    );
    let main = format!(
        "<include schemaLocation='open.xsd'/><override schemaLocation='base.xsd'>{}{}</override>\
         <element name='shut'><complexType/></element>",
        code("Code", "int"),
        code("Typo", "int")
    );
    write("main.xsd", plain("", &main));
    let compiler = Compiler::new().xsd_version(XsdVersion::V1_1);
    let (schema, printed) = compiler
        .clone()
        .schema(folder.path())
        .compile_and_print()
        .unwrap();
    let (_, snapshot) = compiler
        .clone()
        .schema(folder.path())
        .compile_and_snapshot()
        .unwrap();
    assert_eq!(
        Vec::from_iter(schema.warnings().iter().map(|own| own.rule())),
        ["unused-override"]
    );
    write("a.snapshot", snapshot);
    let from_snapshot = Compiler::new().schema(folder.path().join("a.snapshot"));
    let from_print = compiler.schema_text(folder.path().join("printed.xsd"), printed);
    for schema in [
        schema,
        from_print.compile().unwrap(),
        from_snapshot.compile().unwrap(),
    ] {
        judge(
            &schema,
            &["<code>1</code>", "<open><a/></open>"],
            &["<code>a</code>", "<shut><a/></shut>"],
        );
    }
}

#[test]
fn the_older_version_names_the_switch() {
    for body in [
        "<element name='a' type='dayTimeDuration'/>",
        "<complexType name='c'><openContent mode='none'/></complexType>",
        "<complexType name='c'><all><element name='a' maxOccurs='2'/></all></complexType>",
        "<attribute name='a' type='ID' default='a'/>",
    ] {
        let message = crate::compile(body).unwrap_err().to_string();
        assert!(message.contains("--xsd-version 1.1"), "{message}");
        compile("", body).unwrap();
    }
}
