//! XPath, by way of assertions.

use xsdc_compiler::{Compiler, Diagnostics, XsdVersion};
use xsdc_engine::tables::Tables;
use xsdc_engine::{Limits, ReadOptions};

use crate::{XSI, root, tables_from, validate};

const MODEL: &str = "<xs:sequence>
      <xs:element name='n' type='xs:int' maxOccurs='3'/>
      <xs:element name='price' type='xs:decimal'/>
      <xs:element name='day' type='xs:date'/>
      <xs:element name='name' type='xs:QName'/>
      <xs:element name='nil' type='xs:int' nillable='true'/>
      <xs:element name='mixed'/>
      <xs:element name='any'/>
    </xs:sequence>
    <xs:attribute name='list'><xs:simpleType><xs:list itemType='xs:int'/></xs:simpleType></xs:attribute>
    <xs:attribute name='preset' type='xs:int' default='7'/>
    <xs:anyAttribute processContents='skip'/>";

const DOCUMENT: &str = "<r XSI xmlns:q='urn:q' list='1 2' xml:lang='de-CH'>
      <n> 01 </n><n>2</n><n>3</n><price>19.99</price><day>2024-01-31</day><name>q:local</name>
      <nil xsi:nil='true'/><mixed>on<!-- hidden -->e <i/>two</mixed>
      <any><a><b>x</b><b k=''>y</b></a><b>5</b></any>
    </r>";

fn asserting(test: &str) -> Result<Tables, Diagnostics> {
    let test = test.replace('<', "&lt;").replace('"', "&quot;");
    let compiler = Compiler::new().xsd_version(XsdVersion::V1_1);
    tables_from(
        compiler,
        &root(&format!("{MODEL}<xs:assert test=\"{test}\"/>")),
    )
}

/// The error for the document, or nothing if the test is true.
fn outcome(test: &str) -> String {
    let options = ReadOptions::new().limits(Limits::new().xpath_steps(1_000_000));
    match asserting(test) {
        Ok(tables) => validate(&tables, &DOCUMENT.replace("XSI", XSI), &options)
            .err()
            .map(|error| error.to_string())
            .unwrap_or_default(),
        Err(refusal) => format!("refused: {refusal}"),
    }
}

#[test]
fn expressions_mean_what_the_specification_says() {
    let lines = include_str!("expressions.txt").lines().skip(2);
    let mut wrong = Vec::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with("==")) {
        let refused = line
            .strip_prefix("? ")
            .and_then(|rest| rest.rsplit_once(" ? "));
        let (found, is_right) = match (refused, line.split_once(" ! ")) {
            (Some((test, message)), _) => {
                let found = outcome(test);
                (
                    found.clone(),
                    found.starts_with("refused") && found.contains(message),
                )
            }
            (None, Some((code, test))) => {
                let found = outcome(test);
                (
                    found.clone(),
                    found.contains("cannot be evaluated") && found.contains(code),
                )
            }
            (None, None) => {
                let (found, negated) = (outcome(line), outcome(&format!("not({line})")));
                (
                    found.clone(),
                    found.is_empty() && negated.contains("fails the assertion"),
                )
            }
        };
        wrong.extend((!is_right).then(|| format!("{line}\n    {found}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn only_nesting_limits_the_size_of_an_expression() {
    let nested = |depth| {
        format!(
            "{}n{}",
            "1 and 1 = 1 + -count(n | (n[".repeat(depth),
            "])) + 3".repeat(depth)
        )
    };
    assert!(!outcome(&nested(21)).starts_with("refused"));
    assert!(outcome(&nested(22)).contains("nests more than 64 deep"));
    assert_eq!(outcome(&format!("{}1 eq 20001", "1 + ".repeat(20_000))), "");
    assert_eq!(
        outcome(&format!("{}1", "if (0) then 0 else ".repeat(5_000))),
        ""
    );
}

#[test]
fn searches_in_loops_take_time_in_line_with_the_list() {
    const COUNT: u64 = 3_000;
    let model = "<xs:sequence><xs:element name='head' type='xs:int'/>
        <xs:element name='x' maxOccurs='unbounded'><xs:complexType>
          <xs:sequence><xs:element name='v' type='xs:int'/></xs:sequence>
          <xs:attribute name='id' type='xs:integer'/><xs:attribute name='ref' type='xs:integer'/>
          <xs:attribute name='s' type='xs:string'/><xs:attribute name='t' type='xs:string'/>
        </xs:complexType></xs:element></xs:sequence>";
    let item = |n| {
        let (id, other) = (format!("8944500000000000{n:05}"), COUNT - 1 - n);
        format!("<x id='{id}' ref='8944500000000000{other:05}' s='s{n}' t='t{n}'><v>1</v></x>")
    };
    let document = format!(
        "<r><head>9</head>{}</r>",
        String::from_iter((0..COUNT).map(item))
    );
    let options = ReadOptions::new().limits(Limits::new().xpath_steps(100 * COUNT as usize));
    for test in [
        "every $a in x satisfies $a/v le head",
        "not(x[v gt ../head])",
        "not(x/@s = x/@t)",
        "not(x/v != x/v) and not(x/v > x/@id)",
        "every $a in x satisfies $a/v le sum(x/v)",
        "every $a in x satisfies $a/@ref = x/@id",
        "every $a in x satisfies x[@id = $a/@ref]",
        "every $a in x satisfies some $b in x satisfies $b/@id eq $a/@ref",
        "every $i in 2 to count(x) satisfies x[$i]/@id gt x[$i - 1]/@id",
        "not(x[count(../x[v = 1]) ne count(../x)])",
        "count(distinct-values(x/@id)) eq count(x)",
    ] {
        let compiler = Compiler::new().xsd_version(XsdVersion::V1_1);
        let tables = tables_from(
            compiler,
            &root(&format!("{model}<xs:assert test='{test}'/>")),
        )
        .unwrap();
        validate(&tables, &document, &options).unwrap();
    }
}
