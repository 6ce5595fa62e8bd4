//! Each test starts the service on loopback. The client is a bare socket, so that it can stop half-way.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

const START: &str = "<order placed='2024-05-01'>\n";
const LINE: &str = "<line sku='A-001' amount='0.1'/>\n";
const BAD_LINE: &str = "<line sku='a1' amount='1'/>\n";
const END: &str = "</order>";

/// The service has one thread, so a handler that blocked it would stop every request.
fn start() -> SocketAddr {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().build().unwrap();
    let listener = runtime
        .block_on(super::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || runtime.block_on(super::serve(listener)));
    address
}

/// Sends `body`, and announces that `held_back` more bytes will follow.
fn send(address: SocketAddr, path: &str, body: &str, held_back: usize) -> TcpStream {
    let mut socket = TcpStream::connect(address).unwrap();
    socket
        .set_read_timeout(Some(Duration::from_secs(120)))
        .unwrap();
    let length = body.len() + held_back;
    let head = format!("Host: {address}\r\nConnection: close\r\nContent-Length: {length}");
    let request = format!("POST {path} HTTP/1.1\r\n{head}\r\n\r\n{body}");
    socket.write_all(request.as_bytes()).unwrap();
    socket
}

fn answer(mut socket: TcpStream) -> (u16, Value) {
    let mut text = String::new();
    socket.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    assert!(head.contains("content-type: application/json"), "{text}");
    let status = head.split(' ').nth(1).unwrap().parse().unwrap();
    (status, serde_json::from_str(body).unwrap())
}

fn post(address: SocketAddr, path: &str, body: &str) -> (u16, Value) {
    answer(send(address, path, body, 0))
}

#[test]
fn an_invalid_order_gets_all_its_errors() {
    let body = [START, BAD_LINE, LINE, "<line sku='A-002'/>", END].concat();
    let (status, errors) = post(start(), "/orders", &body);
    assert_eq!((status, errors.as_array().unwrap().len()), (422, 2));
    assert_eq!(errors[0]["path"], "/order/line[1]/@sku");
    assert_eq!(errors[0]["value"], "a1");
    assert_eq!(errors[1]["line"], 4);
}

#[test]
fn a_body_that_is_not_xml_is_a_bad_request() {
    let address = start();
    for path in ["/orders", "/uploads"] {
        for body in ["", "{}", &[START, LINE].concat()] {
            assert_eq!(post(address, path, body).0, 400, "{path} {body}");
        }
    }
}

#[test]
fn an_upload_may_be_larger_than_axum_would_buffer() {
    let body = [START, &LINE.repeat(100_000), END].concat();
    assert!(body.len() > 3_000_000);
    assert_eq!(post(start(), "/uploads", &body), (200, json!("10000.0")));
}

#[test]
fn an_upload_is_refused_before_its_end_has_come() {
    let body = [START, LINE, BAD_LINE, LINE].concat();
    let (status, errors) = answer(send(start(), "/uploads", &body, 1 << 30));
    assert_eq!(status, 422);
    assert_eq!(errors[0]["path"], "/order/line[2]/@sku");
}

#[test]
fn an_upload_that_is_cut_off_gives_no_total() {
    let socket = send(start(), "/uploads", &[START, LINE, END].concat(), 1);
    socket.shutdown(Shutdown::Write).unwrap();
    let (status, errors) = answer(socket);
    assert_eq!((status, &errors[0]["rule"]), (400, &json!("io")));
}

#[test]
fn a_slow_upload_holds_up_no_other_request() {
    let address = start();
    let mut slow = send(address, "/uploads", &[START, LINE].concat(), END.len());
    let body = [START, LINE, LINE, END].concat();
    assert_eq!(post(address, "/orders", &body), (200, json!("0.2")));
    slow.write_all(END.as_bytes()).unwrap();
    assert_eq!(answer(slow), (200, json!("0.1")));
}
