//! The commands on the operations of a WSDL file.

use crate::Project;

const OFFICE: &str = include_str!("../../../showcase/schemas/office.wsdl");
const STOCK: &str = include_str!("../../../showcase/schemas/stock.wsdl");

fn project() -> Project {
    let project = Project::new();
    project.write("office.wsdl", OFFICE);
    project.write("stock.wsdl", STOCK);
    project
}

#[test]
fn operations_are_generated_only_on_request() {
    let project = project();
    let generate = |flags| {
        project
            .expect(&format!("generate office.wsdl -o - {flags}"), 0, "")
            .out
    };
    assert!(!generate("").contains("rt::soap") && !generate("").contains("struct Add"));
    let all = generate("--operations");
    assert!(all.contains("const FETCH: Operation<") && all.contains("struct Add"));
    let one = generate("--operation Desk/Fetch");
    assert!(
        one.contains("const FETCH")
            && one.contains("const TICKET")
            && !one.contains("struct Parcel")
            && !one.contains("SHRED")
    );
    project.expect(
        "generate office.wsdl -o - --operation Fech",
        2,
        "did you mean `Fetch`",
    );
    project.expect("generate counts.xsd -o - --operations", 0, "no WSDL file");
}

#[test]
fn what_cannot_be_used_is_left_out_with_a_warning() {
    let project = project();
    for (from, to, words, gone) in [
        (
            r#"use="literal" namespace"#,
            r#"use="encoded" namespace"#,
            "`Calculator` is left out: it is rpc/encoded",
            "ADD",
        ),
        (
            "<soap:binding ",
            "<o:binding ",
            "`Calculator` is left out: it binds to plain HTTP",
            "ADD",
        ),
        (
            "xs:long",
            "o:Gone",
            "the type `{urn:office}Gone` is not defined",
            "ADD",
        ),
        (
            r#"element="o:Parcel""#,
            r#"element="o:Gone""#,
            "`Desk/Post` is left out: the element",
            "POST",
        ),
        (
            r#"element="o:Parcel""#,
            r#"type="xs:int""#,
            "document style needs an element",
            "POST",
        ),
        (
            r#"message="o:Parcel""#,
            r#"message="o:Terms""#,
            "several parts",
            "POST",
        ),
        (
            r#"message="o:Parcel""#,
            r#"message="o:Gone""#,
            "the message `o:Gone` is not defined",
            "POST",
        ),
        (
            r#"element name="Parcel""#,
            r#"element name="add""#,
            "has the name of another element",
            "POST",
        ),
    ] {
        project.write("a.wsdl", OFFICE.replace(from, to));
        let rust = project
            .expect("generate a.wsdl --operations -o -", 0, words)
            .out;
        assert!(
            rust.contains("const FETCH") && !rust.contains(&format!("const {gone}:")),
            "{words}"
        );
        assert_eq!(project.expect("generate a.wsdl -o -", 0, "").err, "");
    }
}

#[test]
fn rpc_parts_need_no_schema_and_encoded_types_get_advice() {
    let project = project();
    let (start, end) = (
        OFFICE.find("<types>").unwrap(),
        OFFICE.find("<message").unwrap(),
    );
    project.write("a.wsdl", [&OFFICE[..start], &OFFICE[end..]].concat());
    project.expect("check a.wsdl", 0, "");
    project.expect("generate a.wsdl -o -", 3, "the option `operations`");
    assert!(
        project
            .expect("generate a.wsdl --operation add -o -", 0, "")
            .out
            .contains("const ADD")
    );
    let array = r#"xmlns:e="http://schemas.xmlsoap.org/soap/encoding/" type="e:Array""#;
    project.write("a.wsdl", OFFICE.replace(r#"type="xs:token""#, array));
    project.expect("check a.wsdl", 3, "rpc/encoded");
}

#[test]
fn a_sample_is_a_valid_envelope_that_names_its_operations() {
    let project = project();
    for (flags, operations) in [
        ("Fetch", r#"["Fetch","Shred"]"#),
        ("Fetch --response", r#"["Fetch"]"#),
        ("Ping", r#"["Ping"]"#),
        ("add --response", r#"["add"]"#),
    ] {
        project.write(
            "a.xml",
            project
                .expect(&format!("sample -s office.wsdl --operation {flags}"), 0, "")
                .out,
        );
        let record = project
            .expect("validate -s office.wsdl a.xml --json", 0, "")
            .out;
        assert!(
            record.contains(&format!(r#""operations":{operations}"#)),
            "{record}"
        );
    }
    project.expect(
        "sample -s office.wsdl --operation Shred --response",
        2,
        "one-way",
    );
}

#[test]
fn each_part_of_an_envelope_is_validated() {
    let project = project();
    let envelope = |header: &str, body: &str| {
        format!(
            "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/' xmlns:s='urn:example:stock'>\n<e:Header>{header}</e:Header>\n<e:Body>{body}</e:Body></e:Envelope>"
        )
    };
    let stock = "<s:Stock><s:pieces>1</s:pieces></s:Stock>";
    let fault = |detail| {
        format!(
            "<e:Fault><faultcode>e:Client</faultcode><faultstring/><detail>{detail}</detail></e:Fault>"
        )
    };
    for valid in [
        envelope(
            "<s:Session e:mustUnderstand='1'>a</s:Session><other/>",
            stock,
        ),
        envelope("", &fault("<s:UnknownArticle>a</s:UnknownArticle>")),
    ] {
        project.write("a.xml", valid);
        assert_eq!(
            project.expect("validate -s stock.wsdl a.xml", 0, "").out,
            "a.xml: valid, for GetStock\n"
        );
    }
    for (invalid, words) in [
        (envelope("<s:Session><a/></s:Session>", stock), "a.xml:2:"),
        (envelope("", &stock.replace('1', "x")), "a.xml:3:"),
        (envelope("", &stock.repeat(2)), "after the payload"),
        (
            envelope("", "<s:Session/>"),
            "one of the service's operations",
        ),
        (envelope("", ""), "is empty"),
        (envelope("", "<e:Fault/>"), "a fault with a code"),
        (
            envelope("", &fault("<s:UnknownArticle><a/></s:UnknownArticle>")),
            "a.xml:3:",
        ),
        (
            envelope("", stock).replace("e:Header", "e:Head"),
            "then one `Body`",
        ),
        (
            envelope("", stock).replace(
                "schemas.xmlsoap.org/soap/envelope/",
                "www.w3.org/2003/05/soap-envelope",
            ),
            "no literal binding",
        ),
    ] {
        project.write("a.xml", invalid);
        project.expect("validate -s stock.wsdl a.xml", 1, words);
    }
    project.write("a.xml", envelope("", "<Stock><pieces>1</pieces></Stock>"));
    let mended = project.expect("validate -s stock.wsdl a.xml --lenient", 0, "warning");
    assert_eq!(mended.out, "a.xml: valid once mended, for GetStock\n");
    project.write("a.xml", "<Session xmlns='urn:example:stock'/>");
    assert_eq!(
        project.expect("validate -s stock.wsdl a.xml", 0, "").out,
        "a.xml: valid\n"
    );
}

#[test]
fn diff_reports_operations_also_from_a_snapshot() {
    let project = project();
    project.write(
        "xsdc.toml",
        "schemas = 'office.wsdl'\noperations = true\nout = 'a.rs'\nsnapshot = 'a.snapshot'",
    );
    project.expect("generate --config xsdc.toml", 0, "");
    assert_eq!(
        project.expect("diff a.snapshot xsdc.toml", 0, "").out,
        "no changes\n"
    );
    for (from, to, rules) in [
        ("urn:shred", "urn:tear", &["operation-changed"][..]),
        (
            r#"name="b" type="xs:int""#,
            r#"name="c" type="xs:int""#,
            &["operation-changed"],
        ),
        ("Ping", "Pong", &["operation-added", "operation-removed"]),
    ] {
        project.write("new.wsdl", OFFICE.replace(from, to));
        for old in ["office.wsdl", "a.snapshot"] {
            let report = project.expect(&format!("diff {old} new.wsdl"), 1, "").out;
            assert!(rules.iter().all(|rule| report.contains(rule)), "{report}");
        }
    }
    let ping = OFFICE.lines().filter(|line| !line.contains("Ping"));
    project.write("old.wsdl", String::from_iter(ping));
    assert!(
        project
            .expect("diff old.wsdl office.wsdl --operations", 0, "")
            .out
            .contains("operations::desk::PING")
    );
}
