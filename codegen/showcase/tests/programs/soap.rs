//! SOAP clients and servers.

use xsdc_runtime::soap::http::{Request, Response};
use xsdc_runtime::soap::{Error, Fault, FaultCode, Headers, Options, UsernameToken, Version};
use xsdc_runtime::{QName, ReadOptions, WriteOptions};
use xsdc_showcase::office::elements::{NAME, TICKET};
use xsdc_showcase::office::operations::calculator::ADD;
use xsdc_showcase::office::operations::desk::{BINDING, FETCH, PING, POST, SHRED};
use xsdc_showcase::office::{Add, AddResponse, Scan};

const ADDRESS: &str = "http://localhost/";
const SCAN: &str = "<o:Scan><o:image>AQI=</o:image></o:Scan>";
const FAULT: &str = "<e:Fault><e:Code><e:Value>e:Sender</e:Value></e:Code><e:Reason><e:Text>No paper</e:Text></e:Reason>\
    <e:Detail><o:Name>x</o:Name></e:Detail></e:Fault>";

fn envelope(header: &str, body: &str) -> String {
    let namespace = Version::V1_2.namespace();
    format!(
        "<e:Envelope xmlns:e='{namespace}' xmlns:o='urn:office'><e:Header>{header}</e:Header>\n<e:Body>{body}</e:Body></e:Envelope>"
    )
}

fn response(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Response<Vec<u8>> {
    let head = Response::builder()
        .status(status)
        .header("content-type", content_type);
    head.body(body.into()).unwrap()
}

fn reply(header: &str, body: &str) -> Response<Vec<u8>> {
    response(200, "application/soap+xml", envelope(header, body))
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn fetch_with(headers: &Headers) -> Request<Vec<u8>> {
    FETCH
        .request_with(ADDRESS, &"x".into(), headers, &WriteOptions::new())
        .unwrap()
}

#[test]
fn each_version_has_its_own_place_for_the_action() {
    let request = ADD.request(ADDRESS, &Add::new(1, 2)).unwrap();
    assert_eq!(request.headers()["content-type"], "text/xml; charset=utf-8");
    assert_eq!(request.headers()["soapaction"], "\"\"");
    assert!(text(request.body()).contains("<a>1</a><b>2</b></o:add></soap:Body>"));
    assert_eq!(
        ADD.reply(&ADD.response(&AddResponse::new(3)).unwrap())
            .unwrap()
            .sum,
        3
    );

    let request = fetch_with(&Headers::new());
    assert_eq!(
        request.headers()["content-type"],
        "application/soap+xml; charset=utf-8; action=\"urn:fetch\""
    );
    assert!(!request.headers().contains_key("soapaction"));
    assert!(matches!(
        FETCH.request("no address", &"x".into()),
        Err(Error::Http(_))
    ));
}

#[test]
fn a_server_goes_by_the_body_and_then_by_the_action() {
    let name = |request: &Request<Vec<u8>>| BINDING.receive(request).map(|call| call.name());
    let with_action = |mut request: Request<Vec<u8>>, action: &str| {
        let content_type = format!("application/soap+xml;action={action}");
        request
            .headers_mut()
            .insert("content-type", content_type.parse().unwrap());
        request
    };
    let shred = SHRED.request(ADDRESS, &"x".into()).unwrap();
    assert_eq!(name(&shred).unwrap(), "Shred");
    assert_eq!(
        name(&with_action(shred.clone(), "urn:fetch")).unwrap(),
        "Fetch"
    );
    assert_eq!(
        name(&with_action(
            PING.request(ADDRESS, &()).unwrap(),
            "urn:fetch"
        ))
        .unwrap(),
        "Ping"
    );
    let addressed = fetch_with(
        &Headers::new()
            .with_addressing(FETCH, ADDRESS)
            .must_understand(),
    );
    assert_eq!(name(&with_action(addressed, "")).unwrap(), "Fetch");

    let call = BINDING.receive(&shred).unwrap();
    assert!(call.input(FETCH).unwrap().is_none());
    assert_eq!(call.input(SHRED).unwrap().unwrap().body, "x");

    let untidy = Request::new(envelope("", "<Parcel/>"));
    let mending = ReadOptions::new().mend_namespace("").into();
    assert_eq!(
        BINDING.receive_with(&untidy, &mending).unwrap().name(),
        "Post"
    );

    let other_version = SHRED
        .in_version(Version::V1_1)
        .request(ADDRESS, &"x".into())
        .unwrap();
    for (request, status, code) in [
        (
            with_action(shred.clone(), "urn:other"),
            400,
            FaultCode::Sender,
        ),
        (
            Request::new(b"<e:Envelope".to_vec()),
            400,
            FaultCode::Sender,
        ),
        (other_version, 500, FaultCode::VersionMismatch),
    ] {
        let refusal = BINDING.refuse(&name(&request).unwrap_err());
        assert_eq!(refusal.status(), status);
        assert_eq!(
            SHRED.reply(&refusal).unwrap_err().fault().unwrap().code,
            code
        );
    }
}

#[test]
fn a_message_may_have_no_parts_and_an_operation_no_response() {
    let accepted = SHRED.response(&()).unwrap();
    assert_eq!(
        (accepted.status().as_u16(), accepted.body().len()),
        (202, 0)
    );
    SHRED.reply(&accepted).unwrap();
    PING.reply(&PING.response(&()).unwrap()).unwrap();
    assert!(matches!(
        PING.reply(&reply("", SCAN)),
        Err(Error::Received(_))
    ));
    assert!(matches!(
        FETCH.reply(&reply("", "")),
        Err(Error::Received(_))
    ));
    assert!(matches!(
        SHRED.reply(&response(503, "", "")),
        Err(Error::NoReply { .. })
    ));
}

#[test]
fn a_fault_is_never_taken_for_a_reply() {
    let lenient = Options::from(ReadOptions::new().lenient(true).mend_order(true));
    for body in [
        FAULT.to_owned(),
        format!("{FAULT}{SCAN}"),
        format!("{SCAN}{FAULT}"),
    ] {
        for options in [&Options::new(), &lenient] {
            let error = FETCH.reply_with(&reply("", &body), options).unwrap_err();
            assert!(error.to_string().contains("No paper"), "{error}");
        }
    }
    // The payload stands in the fault's detail, and in the header before it.
    for header in ["", "<o:Name>y</o:Name>"] {
        let error = NAME.read_with(
            envelope(header, FAULT).as_bytes(),
            &ReadOptions::new().in_envelope(true),
        );
        let error = error.unwrap_err();
        assert_eq!((error.rule(), error.line()), ("soap-fault", Some(2)));
        assert!(error.message().ends_with("e:Sender No paper"), "{error}");
    }
}

#[test]
fn a_fault_reads_back_in_both_versions() {
    for version in [Version::V1_1, Version::V1_2] {
        let mut fault = Fault::new(FaultCode::Sender, "<no>\n")
            .with_detail(TICKET, &7)
            .unwrap();
        (fault.subcodes, fault.node) = (vec![QName::new("", "Denied")], Some("urn:desk".into()));
        let refusal = BINDING.in_version(version).refuse(&fault.clone().into());
        assert!(text(refusal.body()).contains(if version == Version::V1_1 {
            "soap:Client.Denied"
        } else {
            "soap:Sender"
        }));
        let error = FETCH.reply(&refusal).unwrap_err();
        let read = error.fault().unwrap();
        assert_eq!(
            (read.code, &read.subcodes, &read.node),
            (fault.code, &fault.subcodes, &fault.node)
        );
        assert_eq!(
            (read.detail(TICKET).unwrap(), read.detail(NAME).unwrap()),
            (Some(7), None)
        );
        assert_eq!(error.to_string(), "SOAP fault Sender.Denied: <no>");
    }
    let own_failure = FETCH.request(ADDRESS, &" secret ".into()).unwrap_err();
    assert!(!text(BINDING.refuse(&own_failure).body()).contains("secret"));
}

#[test]
fn what_is_no_reply_gives_its_status() {
    for (status, body) in [
        (
            502,
            "<!DOCTYPE html><html><body><p>Bad gateway<br></body></html>".into(),
        ),
        (200, "Sign in".into()),
        (200, String::new()),
        (200, format!("<!DOCTYPE e>{}", envelope("", SCAN))),
        (500, envelope("", SCAN)),
    ] {
        let error = FETCH
            .reply(&response(status, "text/html", body))
            .unwrap_err();
        assert!(matches!(error, Error::NoReply { status: own, .. } if own == status));
        assert!(error.to_string().contains(&status.to_string()));
    }
}

#[test]
fn a_payload_is_read_in_place_with_the_options() {
    let untidy =
        "\n<o:Scan><o:image>AQI=</o:image><o:kind>o:photo</o:kind><o:new/></o:Scan><o:Name/>";
    let Err(Error::Received(error)) = FETCH.reply(&reply("", untidy)) else {
        panic!()
    };
    assert_eq!((error.line(), error.path()), (Some(3), Some("/Scan/kind")));
    let options = ReadOptions::new().lenient(true).mend_order(true);
    let message = FETCH
        .reply_with(&reply("<o:Scan/>", untidy), &options.into())
        .unwrap();
    assert_eq!(message.body.kind, Some(QName::new("urn:office", "photo")));
    assert_eq!(message.notes.len(), 3, "{:?}", message.notes);
    assert!(FETCH.reply(&reply("", &format!("{SCAN}{SCAN}"))).is_err());
}

#[test]
fn a_lenient_read_keeps_the_payload_of_a_strict_wildcard() {
    let request = Request::new(envelope(
        "",
        "<o:Parcel><invoice xmlns='urn:other'/></o:Parcel>",
    ));
    assert!(BINDING.receive(&request).unwrap().input(POST).is_err());
    let call = BINDING.receive_with(&request, &ReadOptions::new().lenient(true).into());
    let message = call.unwrap().input(POST).unwrap().unwrap();
    assert_eq!(
        (message.body.any.name.local(), message.notes.len()),
        ("invoice", 1)
    );
}

#[test]
fn a_header_that_must_be_understood_is_declared_or_named() {
    let tracing = "<t:Trace xmlns:t='urn:t'>1</t:Trace>".parse().unwrap();
    let declared = Headers::new().with(TICKET, &7).unwrap().must_understand();
    let request = fetch_with(&declared.clone().with_any(&tracing).unwrap());
    let call = BINDING.receive(&request).unwrap();
    assert_eq!(call.header(TICKET).unwrap(), Some(7));
    assert_eq!(call.headers().to_any().unwrap()[1], tracing);

    let request = fetch_with(&declared.with_any(&tracing).unwrap().must_understand());
    let refusal = BINDING.refuse(&BINDING.receive(&request).unwrap_err());
    assert_eq!(
        FETCH.reply(&refusal).unwrap_err().fault().unwrap().code,
        FaultCode::MustUnderstand
    );
    BINDING
        .receive_with(&request, &Options::new().understand("urn:t", "Trace"))
        .unwrap();

    let demand = |role| reply(&format!("<o:Name e:mustUnderstand='1' {role}/>"), SCAN);
    assert!(matches!(
        FETCH.reply(&demand("")),
        Err(Error::NotUnderstood(_))
    ));
    FETCH.reply(&demand("e:role='urn:gateway'")).unwrap();
    let message = FETCH.reply_with(&reply("\n<o:Ticket>x</o:Ticket>", SCAN), &Options::new());
    assert_eq!(
        message.unwrap().headers.get(TICKET).unwrap_err().line(),
        Some(2)
    );
}

#[test]
fn the_charset_of_the_content_type_comes_before_the_declaration() {
    let xml = format!(
        "<?xml version='1.0' encoding='UTF-8'?>{}",
        envelope("", &FAULT.replace("No paper", "é"))
    );
    let latin: Vec<u8> = xml.chars().map(|character| character as u8).collect();
    let marked = [&[0xEF, 0xBB, 0xBF], xml.as_bytes()].concat();
    for body in [latin, marked] {
        let error = FETCH
            .reply(&response(500, "text/xml; Charset=\"ISO-8859-1\"", body))
            .unwrap_err();
        assert_eq!(error.fault().unwrap().reason, "é");
    }
}

#[test]
fn a_multipart_reply_gets_its_attachments_back() {
    let include = "<x:Include xmlns:x='http://www.w3.org/2004/08/xop/include' href='cid:a%40b'/>";
    let xml = envelope("", &SCAN.replace("AQI=", include));
    let content_type =
        "multipart/related; type=application/xop+xml; start=\"<root>\"; boundary=\"b;1\"";
    let body = format!(
        "preamble\r\n--b;1\r\nContent-ID: <a@b>\r\n\r\n\0\r\n--b;12\r\n\r\n--b;1\r\ncontent-id:\r\n <root>\r\n\r\n{xml}\r\n\
         --b;1\r\nContent-ID: <more>\r\nContent-Transfer-Encoding: base64\r\n\r\nAQI=\r\n--b;1--\r\n"
    );
    let read = |body: &str| FETCH.reply_with(&response(200, content_type, body), &Options::new());
    let message = read(&body).unwrap();
    assert_eq!(message.body, Scan::new(b"\0\r\n--b;12\r\n".to_vec().into()));
    assert_eq!(
        (&*message.attachments[0].id, &*message.attachments[0].bytes),
        ("more", &[1, 2][..])
    );
    assert!(
        read(&body.replace("a%40b", "gone")).is_err()
            && read(&body.replace(include, &include.repeat(2))).is_err()
    );
    for length in 0..body.len() - "\r\n".len() {
        assert!(read(&body[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_password_is_sent_and_never_shown() {
    for (token, is_plain) in [
        (UsernameToken::text("ann", "s3cret"), true),
        (UsernameToken::digest("ann", "s3cret"), false),
    ] {
        let headers = Headers::new().with_username_token(&token).unwrap();
        let request = fetch_with(&headers);
        assert_eq!(
            text(request.body()).contains("#PasswordText\">s3cret<"),
            is_plain
        );
        let call = BINDING.receive(&request).unwrap();
        assert!(
            !format!("{token:?} {headers:?} {call:?} {:?}", call.input(FETCH)).contains("s3cret")
        );
    }
    let error = Headers::new()
        .with_username_token(&UsernameToken::text("ann", "s3cret\0"))
        .unwrap_err();
    assert!(!format!("{error} {error:?}").contains("s3cret"));
}

#[test]
fn a_reply_relates_to_its_request() {
    let request = fetch_with(&Headers::new().with_addressing(FETCH, ADDRESS));
    let call = BINDING.receive(&request).unwrap();
    let texts = |headers: &Headers| {
        Vec::from_iter(
            headers
                .to_any()
                .unwrap()
                .iter()
                .map(|own| own.content.text()),
        )
    };
    let (sent, answer) = (
        texts(call.headers()),
        Headers::new().with_reply_addressing(FETCH, call.headers()),
    );
    assert_eq!(
        [&sent[0], &sent[1][..9], &sent[2]],
        ["urn:fetch", "urn:uuid:", ADDRESS]
    );
    assert_eq!(texts(&answer), ["urn:office:Desk:FetchResponse", &sent[1]]);
}
