//! `xs:anyURI`: text that is a URI reference (RFC 2396 and 2732) once it has been escaped as XLink
//! says. That escapes every forbidden character but `%`, `#`, `[` and `]`.

use std::net::Ipv6Addr;

use crate::chars::any_byte;

/// Whether `text` is an `xs:anyURI`.
pub fn is_uri_reference(text: &str) -> bool {
    let is_plain = !any_byte(text.as_bytes(), |byte| {
        (byte == b'#') | (byte == b'%') | is_bracket(byte)
    });
    let (address, fragment) = match is_plain {
        true => (text, ""),
        false => text.split_once('#').unwrap_or((text, "")),
    };
    if !is_plain && (fragment.contains('#') || !has_whole_escapes(text)) {
        return false;
    }
    let is_hierarchical = |text: &str| text != "//" && (is_plain || has_brackets_in_place(text));
    match address
        .bytes()
        .position(|byte| matches!(byte, b':' | b'/' | b'?'))
    {
        Some(colon) if address.as_bytes()[colon] == b':' => {
            let rest = &address[colon + 1..];
            is_scheme(&address[..colon])
                && !rest.is_empty()
                && (!rest.starts_with('/') || is_hierarchical(rest))
        }
        _ => is_hierarchical(address),
    }
}

fn has_whole_escapes(text: &str) -> bool {
    let is_hex_pair = |pair: &[u8]| pair.iter().all(u8::is_ascii_hexdigit);
    memchr::memchr_iter(b'%', text.as_bytes())
        .all(|at| text.as_bytes().get(at + 1..at + 3).is_some_and(is_hex_pair))
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.'))
}

fn is_bracket(byte: u8) -> bool {
    (byte == b'[') | (byte == b']')
}

fn has_brackets(text: &str) -> bool {
    any_byte(text.as_bytes(), is_bracket)
}

/// Of an optional authority, a path and an optional query, only the host and query take brackets.
fn has_brackets_in_place(text: &str) -> bool {
    if !has_brackets(text) {
        return true;
    }
    let before_query = text.split_once('?').map_or(text, |(before, _)| before);
    let Some(rest) = before_query.strip_prefix("//") else {
        return !has_brackets(before_query);
    };
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    !has_brackets(path) && (!has_brackets(authority) || is_ipv6_server(authority))
}

fn is_ipv6_server(authority: &str) -> bool {
    let (user, server) = authority.split_once('@').unwrap_or(("", authority));
    let Some((host, rest)) = server
        .strip_prefix('[')
        .and_then(|server| server.split_once(']'))
    else {
        return false;
    };
    let is_port = |port: &str| port.bytes().all(|byte| byte.is_ascii_digit());
    !has_brackets(user)
        && host.parse::<Ipv6Addr>().is_ok()
        && (rest.is_empty() || rest.strip_prefix(':').is_some_and(is_port))
}
