//! Input that is made to hurt, under a cap on memory and time.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use crate::{Project, SCHEMA};

/// 256 MB of address space, which is stricter than resident memory, and CPU seconds that leave
/// room for a debug build. Each thread's own arena would reserve 64 MB of the former.
const CAPS: &str = "ulimit -v 262144; ulimit -t 20; export MALLOC_ARENA_MAX=1";

/// The command, in a shell that has run `setup`.
fn after(setup: &str, project: &Project, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {line}")]);
    shell.arg(env!("CARGO_BIN_EXE_xsdc"));
    shell.current_dir(project.path("."));
    shell
}

#[track_caller]
fn expect(mut command: Command, status: i32, words: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    let start: String = said.chars().take(2000).collect();
    assert_eq!(output.status.code(), Some(status), "{words}: {start}");
    assert!(said.contains(words), "{words}: {start}");
    assert!(said.len() < 200_000, "{} bytes: {start}", said.len());
}

fn schema(body: &str) -> String {
    format!(
        "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='t' targetNamespace='t'>{body}</schema>"
    )
}

fn note(text: &str) -> String {
    schema(&format!(
        "<annotation><appinfo>{text}</appinfo></annotation>"
    ))
}

/// Validates `document` against a schema whose element `a` has this content.
#[track_caller]
fn validate(declaration: &str, document: &str, status: i32, words: &str) {
    let project = Project::new();
    let text = schema(&format!("<element name='a'>{declaration}</element>"));
    project.write("a.xsd", text.replace("targetNamespace='t'", ""));
    project.write("a.xml", document);
    expect(
        after(CAPS, &project, "validate -s a.xsd a.xml"),
        status,
        words,
    );
}

#[track_caller]
fn generate(schema: &str, status: i32, words: &str) {
    let project = Project::new();
    project.write("a.xsd", schema);
    expect(
        after(CAPS, &project, "generate a.xsd --out a.rs"),
        status,
        words,
    );
}

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn restriction(base: &str, facets: &str) -> String {
    format!("<simpleType><restriction base='{base}'>{facets}</restriction></simpleType>")
}

/// A DOCTYPE whose entity `e9` is 10⁹ times `leaf`.
fn laughs(leaf: &str) -> String {
    let level = |n| format!("<!ENTITY e{} '{}'>", n + 1, format!("&e{n};").repeat(10));
    format!("<!DOCTYPE a [<!ENTITY e0 '{leaf}'>{}]>", each(9, level))
}

#[test]
fn entity_bombs_in_documents() {
    let wide = format!("<!DOCTYPE a [<!ENTITY e '{}'>]>", "x".repeat(100_000));
    let defaults = each(1000, |n| format!(" d{n} CDATA '{}'", "x".repeat(100)));
    let level = |n| {
        format!(
            "<!ENTITY % p{} '{}'>",
            n + 1,
            format!("&#37;p{n};").repeat(10)
        )
    };
    for document in [
        laughs("ha") + "<a>&e9;</a>",
        laughs("") + "<a b='&e9;'/>",
        format!("{wide}<a>{}</a>", "&e;".repeat(100_000)),
        format!(
            "<!DOCTYPE a [<!ENTITY % p0 ' '>{}%p9;]><a/>",
            each(9, level)
        ),
        format!(
            "<!DOCTYPE a [<!ATTLIST b{defaults}>]><a>{}</a>",
            "<b/>".repeat(100_000)
        ),
    ] {
        validate("", &document, 1, "entity_expansion");
    }
}

#[test]
fn deep_and_large_documents() {
    let long = "9".repeat(1 << 20);
    validate("", &"<a>".repeat(1 << 20), 1, "`depth`");
    validate("", &format!("<a{long}/>"), 1, "name_size");
    validate("", &format!("<a xmlns='{long}'/>"), 1, "name_size");
    let attributes = each(150_000, |n| format!(" xmlns:p{n}='u'"));
    validate("", &format!("<a{attributes}/>"), 1, "attribute_count");
    for (base, value) in [
        ("integer", long.clone()),
        ("decimal", format!("0.{long}")),
        ("duration", format!("P{long}D")),
        ("gYear", long.clone()),
    ] {
        validate(
            &restriction(base, ""),
            &format!("<a>{value}</a>"),
            1,
            "digits",
        );
    }
}

#[test]
fn a_large_attachment_takes_at_most_twice_its_text() {
    let project = Project::new();
    project.write("a.xsd", schema("<element name='a' type='base64Binary'/>"));
    let text = format!("{}\n", "QUJD".repeat(19)).repeat(50_000_000 / 57);
    project.write("a.xml", format!("<a xmlns='t'>{text}</a>"));
    // The cap is on address space, of which the program itself takes some.
    let cap = format!("ulimit -v {}", (2 * text.len() + (64 << 20)) >> 10);
    expect(after(&cap, &project, "validate -s a.xsd a.xml"), 0, "");
}

#[test]
fn a_document_without_an_end() {
    let project = Project::new();
    for start in ["<counts><n>", "<!--"] {
        let mut command = after(CAPS, &project, "validate -s counts.xsd -");
        let (reader, mut writer) = std::io::pipe().unwrap();
        command.stdin(reader);
        let feeder = std::thread::spawn(move || {
            use std::io::{Read, copy, repeat};
            copy(
                &mut start.as_bytes().chain(repeat(b'1').take(1 << 30)),
                &mut writer,
            )
        });
        expect(command, 1, "text_size");
        assert!(feeder.join().unwrap().is_err(), "it read to the end");
    }
}

#[test]
fn pattern_bombs() {
    let pattern = |text: &str| restriction("string", &format!("<pattern value='{text}'/>"));
    let document = format!("<a>{}!</a>", "a".repeat(100_000));
    for text in ["(a*)*b", "(a|aa)+", "[ab]*a[ab]{40}", r"(\w{1,140}\s?)*"] {
        validate(&pattern(text), &document, 1, "pattern");
    }
    validate(&pattern("((a{999}b){999}c){999}"), "", 3, "pattern_size");
    validate(&pattern(&"(".repeat(100_000)), "", 3, "schema");
}

#[test]
fn automaton_bombs() {
    let content = |particle: &str| format!("<complexType>{particle}</complexType>");
    let optional = each(5000, |n| format!("<element name='e{n}' minOccurs='0'/>"));
    let sequence = content(&format!("<sequence>{optional}</sequence>"));
    validate(&sequence, "<a><e9/><e4999/></a>", 0, "");

    let document = format!("<a>{}</a>", "<b/>".repeat(20_000));
    let huge = "<sequence><element name='b' minOccurs='4000000000' maxOccurs='99999999999999999999'/></sequence>";
    validate(&content(huge), &document, 1, "`b`");
    let open = "<sequence minOccurs='20' maxOccurs='40'>".repeat(8);
    let nested = open + "<element name='b' maxOccurs='9'/>" + &"</sequence>".repeat(8);
    validate(&content(&nested), &document, 1, "ambiguity");
}

#[test]
fn schemas_that_double_at_each_step() {
    let groups = each(60, |n| {
        let inner = format!("<group ref='t:g{}'/>", n + 1).repeat(2);
        format!("<group name='g{n}'><sequence>{inner}</sequence></group>")
    });
    let ends = "<group name='g60'><sequence><element name='e'/></sequence></group>
        <complexType name='T'><group ref='t:g0'/></complexType>";
    generate(&schema(&(groups + ends)), 3, "limit");

    let unions = each(60, |n| {
        let inner = format!("t:u{} ", n + 1).repeat(2);
        format!("<simpleType name='u{n}'><union memberTypes='{inner}'/></simpleType>")
    });
    let end = "<simpleType name='u60'><restriction base='int'/></simpleType>";
    generate(&schema(&(unions + end)), 3, "limit");
}

#[test]
fn schemas_that_ask_for_too_much_rust() {
    let attributes = each(900, |n| format!("<attribute name='a{n}'/>"));
    let group = format!("<attributeGroup name='g'>{attributes}</attributeGroup>");
    let user = |n| format!("<complexType name='c{n}'><attributeGroup ref='t:g'/></complexType>");
    generate(&schema(&(group + &each(200, user))), 3, "generated_size");

    let name = "a".repeat(100_000);
    let children = each(2000, |n| {
        format!("<element name='e{n}'><complexType/></element>")
    });
    let parent = format!("<complexType name='{name}'><all>{children}</all></complexType>");
    generate(&schema(&parent), 3, "generated_size");
}

#[test]
fn schemas_that_keep_the_parser_searching() {
    let open = |depth| format!("<x{}>", each(900, |n| format!(" xmlns:p{depth}_{n}='u'")));
    generate(&note(&each(100, open)), 3, "too many prefixes");
    let entities = each(50_000, |n| format!("<!ENTITY e{n} ''>"));
    let uses = note(&"&e49999;".repeat(50_000));
    generate(&format!("<!DOCTYPE a [{entities}]>{uses}"), 0, "wrote");
}

#[test]
fn entity_bombs_in_schemas() {
    generate(&(laughs("ha") + &note("&e9;")), 3, "limit");
    let elements = format!("<!DOCTYPE a [<!ENTITY e '{}'>]>", "<a/>".repeat(25_000));
    generate(&(elements + &note(&"&e;".repeat(600))), 3, "limit");
}

#[test]
fn deep_schemas() {
    let open = "<element name='a'><complexType><sequence>";
    let nested = |depth| open.repeat(depth) + &"</sequence></complexType></element>".repeat(depth);
    generate(&schema(&nested(42)), 0, "wrote");
    generate(&schema(&nested(20_000)), 3, "depth");
    for link in [
        "<simpleType name='n@'><restriction base='t:n#'/></simpleType>",
        "<element name='n@' substitutionGroup='t:n#'/>",
        "<group name='n@'><choice><group ref='t:n#'/></choice></group>",
        "<attributeGroup name='n@'><attributeGroup ref='t:n#'/></attributeGroup>",
        "<complexType name='n@'><complexContent><extension base='t:n#'/></complexContent></complexType>",
    ] {
        let numbered = |n: usize| {
            link.replace('@', &n.to_string())
                .replace('#', &(n + 1).to_string())
        };
        generate(&schema(&each(5000, numbered)), 3, "error");
    }
}

/// Opening a named pipe blocks until `timeout` ends the command, with another status.
#[test]
fn a_document_opens_no_file() {
    let project = Project::new();
    let made = Command::new("mkfifo").arg(project.path("trap")).status();
    assert!(made.unwrap().success());
    let counts =
        |attributes: &str, body: &str| format!("<counts {attributes}><n>1</n>{body}</counts>");
    let hints = "xmlns:i='http://www.w3.org/2001/XMLSchema-instance' \
        i:schemaLocation='urn:other trap' i:noNamespaceSchemaLocation='trap'";
    let include = "<include xmlns='http://www.w3.org/2001/XInclude' href='trap'/>";
    for (prolog, root, status, words) in [
        ("", counts(hints, ""), 0, ""),
        ("<?xml-stylesheet href='trap'?>", counts("", ""), 0, ""),
        ("<!DOCTYPE counts SYSTEM 'trap'>", counts("", ""), 0, ""),
        (
            "<!DOCTYPE counts [<!ENTITY % p SYSTEM 'trap'>%p;]>",
            counts("", ""),
            0,
            "",
        ),
        (
            "<!DOCTYPE counts [<!ENTITY e SYSTEM 'trap'>]>",
            counts("", "&e;"),
            1,
            "never read",
        ),
        ("", counts("", include), 1, "include"),
    ] {
        project.write("a.xml", prolog.to_owned() + &root);
        let mut command = Command::new("timeout");
        command.args([
            "60",
            env!("CARGO_BIN_EXE_xsdc"),
            "validate",
            "-s",
            "counts.xsd",
            "a.xml",
        ]);
        command.current_dir(project.path("."));
        expect(command, status, words);
    }
}

/// A cap on the size of files fails a write half-way, as a full disk does, and by default also
/// kills the process there.
#[test]
fn a_full_disk_or_a_kill_leaves_the_old_file() {
    let project = Project::new();
    let line = "generate counts.xsd --out src/counts.rs";
    project.expect(line, 0, "wrote");
    let good = project.read("src/counts.rs");
    project.write("counts.xsd", SCHEMA.replace("xs:byte", "xs:int"));

    expect(
        after("trap '' XFSZ; ulimit -f 1", &project, line),
        2,
        "cannot write",
    );
    assert_eq!(fs::read_dir(project.path("src")).unwrap().count(), 1);
    let killed = after("ulimit -c 0; ulimit -f 1", &project, line).output();
    assert_eq!(killed.unwrap().status.code(), None);
    assert_eq!(project.read("src/counts.rs"), good);
    project.expect(line, 0, "wrote");
}

#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let project = Project::new();
    project.write("a.xml", "<counts><n>1</n></counts>");
    for line in [
        "print counts.xsd",
        "generate counts.xsd --out -",
        "validate -s counts.xsd a.xml",
    ] {
        let mut command = project.command(line);
        let full = File::options().write(true).open("/dev/full").unwrap();
        command.stdout(Stdio::from(full));
        expect(command, 2, "cannot write");
    }
}
