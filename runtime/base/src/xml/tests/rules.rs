use super::*;
use crate::ErrorKind;

#[test]
fn untidy_documents_read_like_clean_ones() {
    for (document, expected) in [
        ("<a>\r\r\n\r\u{FFFD}\n</a>", "(a:\n\n\n\u{FFFD}\n)"),
        ("<a>x\r\ny\rz&#13;</a>", "(a:x\ny\nz\r)"),
        ("<a b='x\r\n\ty&#10;'/>", "(a b=\"x  y\\n\":)"),
        (
            "<a>1<!-- - -->2<?p x?>3<![CDATA[<&]]]>]]</a >",
            "(a:123<&]]])",
        ),
        (
            "<?xml version='1.0' standalone='no' ?><?xml-model?><a/><!---->\n",
            "(a:)",
        ),
        (
            "<p:a xmlns:p='u' xmlns='v' b='' p:b=''><c xmlns=''/></p:a>",
            "({u}a b=\"\" {u}b=\"\":(c:))",
        ),
        ("<é·:ñ xmlns:é·='u'/>", "({u}ñ:)"),
        ("<a xmlns:p='u' p:xmlns='v'/>", "(a {u}xmlns=\"v\":)"),
        ("<xml:a/>", "({http://www.w3.org/XML/1998/namespace}a:)"),
        (
            "<?xml version='1.1'?><a>&#1;\r\u{85}\u{85}\u{2028}</a>",
            "(a:\u{1}\n\n\n)",
        ),
        (
            "<?xml version='1.1'?><a xmlns:p='u'><b xmlns:p=''/></a>",
            "(a:(b:))",
        ),
        (
            "<a>\u{85}\u{2028}\u{FFFD}</a>",
            "(a:\u{85}\u{2028}\u{FFFD})",
        ),
    ] {
        assert_eq!(outline(document).unwrap(), expected, "{document}");
    }
}

#[test]
fn the_doctype_gives_entities_and_defaults() {
    for (subset, root, expected) in [
        (
            "<!ENTITY e '<b c=\"&f;\">&f;</b>]'><!ENTITY f 'x'>",
            "<a>&e;&e;</a>",
            "(a:(b c=\"x\":x)](b c=\"x\":x)])",
        ),
        (
            "<!ENTITY e 'first'><!ENTITY e 'second'>",
            "<a>&e;</a>",
            "(a:first)",
        ),
        (
            "<!ENTITY e \"&#38;#60;'&lt;&#10;\">",
            "<a b='&e;'/>",
            "(a b=\"<'< \":)",
        ),
        (
            "<!ENTITY % p '<!ENTITY e \"x\">'> %p;",
            "<a>&e;</a>",
            "(a:x)",
        ),
        (
            "<!ATTLIST a b CDATA ' 1 ' c (x|y) ' x ' d ID #IMPLIED>",
            "<a d=' i '/>",
            "(a d=\"i\" b=\" 1 \" c=\"x\":)",
        ),
        (
            "<!ATTLIST a xmlns CDATA #FIXED 'u' b CDATA '1'>",
            "<a b='2'/>",
            "({u}a b=\"2\":)",
        ),
        (
            "<!ENTITY % p SYSTEM 'p'>%p;<!ATTLIST a b CDATA '1'>",
            "<a/>",
            "(a:)",
        ),
        (
            "<!ELEMENT a ((b|c)*,d?)+><!ELEMENT b (#PCDATA|c)*><!NOTATION n PUBLIC 'n'>",
            "<a/>",
            "(a:)",
        ),
    ] {
        let document = format!("<!DOCTYPE a PUBLIC '-//A' 'a.dtd' [{subset}]>{root}");
        assert_eq!(outline(&document).unwrap(), expected, "{document}");
    }
}

/// `^` marks where the error is reported.
const ILL_FORMED: &[&str] = &[
    "^",
    "<a>^",
    "<a>\né^<b",
    "<a>\r\n<b>^</a></b>",
    "<a/>^<a/>",
    "<a/>^x",
    "^x<a/>",
    "<^1/>",
    "<a:b^:c/>",
    "^<p:a/>",
    "^<xmlns:a/>",
    "<a ^p:b=''/>",
    "<a b=''^c=''/>",
    "<a b=^c/>",
    "<a b^/>",
    "<a ^/ >",
    "<a b='' ^b=''/>",
    "<a a='' b='' c='' d='' e='' f='' g='' h='' i='' ^c=''/>",
    "<a xmlns:p='u' xmlns:q='u' p:b='' ^q:b=''/>",
    "<a ^xmlns:p=''/>",
    "<a ^xmlns:xml='u'/>",
    "<a ^xmlns:xmlns='u'/>",
    "<a ^xmlns='http://www.w3.org/XML/1998/namespace'/>",
    "<a><b xmlns:p='u'/>^<p:c/></a>",
    "<a b='^<'/>",
    "<a b='^&'/>",
    "<a>^& </a>",
    "<a>^&e;</a>",
    "<a>^&#0;</a>",
    "<a>^&#1;</a>",
    "<a>^&#xD800;</a>",
    "<a>^&#99999999999;</a>",
    "<a>&#^X20;</a>",
    "<a>]^]]></a>",
    "<a>^\u{1}</a>",
    "<a><!--^\u{FFFF}--></a>",
    "<a><!-- ^-- --></a>",
    "<a><!-- ^---></a>",
    "<a><?p^:q?></a>",
    "<a><!^DOCTYPE a></a>",
    " ^<?xml version='1.0'?><a/>",
    "<?xml version=^'2.0'?><a/>",
    "<?xml ^encoding='UTF-8'?><a/>",
    "<?xml version='1.0'^standalone='yes'?><a/>",
    "<?xml version='1.1'?><a>^\u{80}</a>",
    "<!DOCTYPE a><^!DOCTYPE a><a/>",
    "<!DOCTYPE a [<!ELEMENT a (b,c^|d)>]><a/>",
    "<!DOCTYPE a [<!ELEMENT a (#PCDATA|b)^>]><a/>",
    "<!DOCTYPE a [<!ATTLIST a b ^TEXT #IMPLIED>]><a/>",
    "<!DOCTYPE a [<!ENTITY e '^%p;'>]><a/>",
    "<!DOCTYPE a PUBLIC '^{' ''><a/>",
    "<!DOCTYPE a [<!ENTITY e '<b>'>]><a>^&e;</b></a>",
    "<!DOCTYPE a [<!ENTITY e '</b><b>'>]><a><b>^&e;</b></a>",
    "<!DOCTYPE a [<!ENTITY e '<b'>]><a>^&e;/></a>",
    "<!DOCTYPE a [<!ENTITY e '&f;'><!ENTITY f '&e;'>]><a>^&e;</a>",
    "<!DOCTYPE a [<!ENTITY e '<'>]><a b='^&e;'/>",
    "<!DOCTYPE a [<!ENTITY e SYSTEM 'e.xml'>]><a>^&e;</a>",
    "<!DOCTYPE a [<!ENTITY e SYSTEM 'e' NDATA n>]><a>^&e;</a>",
];

#[test]
fn ill_formed_documents_are_refused_at_the_fault() {
    for marked in ILL_FORMED {
        let (before, after) = marked.split_once('^').unwrap();
        let error = outline([before, after].concat()).expect_err(marked);
        let line = before.split('\n').count() as u64;
        let column = before.rsplit('\n').next().unwrap().chars().count() as u64 + 1;
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (ErrorKind::Syntax, Some(line), Some(column)),
            "{marked}: {error}"
        );
    }
}

#[test]
fn each_limit_admits_its_value_and_refuses_one_more() {
    for (name, limit, document) in [
        ("depth", 3, "<a><b><c/></b></a>"),
        ("name_size", 3, "<abc/>"),
        ("name_size", 3, "<a abc=''/>"),
        ("name_size", 8, "<a xmlns='urn:abcd'/>"),
        ("attribute_size", 3, "<a b='x&amp;z'/>"),
        ("attribute_count", 2, "<a b='' xmlns='u'/>"),
        ("text_size", 20, "<a><!--0123456789abc--></a>"),
        (
            "entity_expansion",
            38,
            "<!DOCTYPE a [<!ENTITY e 'xyz'>]><a b='&e;'>&e;</a>",
        ),
    ] {
        let read = |limit| {
            let mut limits = Limits::new();
            assert!(limits.set(name, limit));
            outline_of(Input::text(document), &limits)
        };
        assert!(read(limit).is_ok(), "{document}");
        let error = read(limit - 1).expect_err(document);
        assert_eq!((error.kind(), error.rule()), (ErrorKind::Limit, name));
    }
}

#[test]
fn entities_that_multiply_are_refused_even_when_empty() {
    let levels = (0..30).map(|n| format!("<!ENTITY e{} '&e{n};&e{n};'>", n + 1));
    let doctype = format!(
        "<!DOCTYPE a [<!ENTITY e0 ''>{}]>",
        String::from_iter(levels)
    );
    for root in ["<a>&e30;</a>", "<a b='&e30;'/>"] {
        let limits = Limits::new().entity_expansion(10_000);
        let error = outline_within([&doctype, root].concat().as_bytes(), &limits).unwrap_err();
        assert_eq!(error.rule(), "entity_expansion");
    }
}

#[test]
fn an_endless_token_is_refused_without_reading_it_all() {
    let endless = b"<a><!--".chain(io::repeat(b'x'));
    let outcome = outline_of(
        Input::bytes(Box::new(endless)),
        &Limits::new().text_size(1 << 18),
    );
    assert_eq!(outcome.unwrap_err().rule(), "text_size");
}
