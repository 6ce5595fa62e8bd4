//! `messages` answers each record on standard input. The other commands take the version of SOAP.

mod messages;

mod v1_1 {
    mod model {
        include!(concat!(env!("OUT_DIR"), "/stock.rs"));
    }
    include!("peer.rs");
}

mod v1_2 {
    mod model {
        include!(concat!(env!("OUT_DIR"), "/stock12.rs"));
    }
    include!("peer.rs");
}

#[cfg(feature = "whole")]
mod with_reqwest;
mod with_ureq;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["messages"] => messages::run(),
        ["server", "1.1"] => v1_1::run_server(),
        ["server", "1.2"] => v1_2::run_server(),
        ["client", "1.1", address] => v1_1::run_client(address),
        ["client", "1.2", address] => v1_2::run_client(address),
        ["time", "1.1", address] => v1_1::time(address),
        ["time", "1.2", address] => v1_2::time(address),
        _ => Err(
            "expected messages, server VERSION, client VERSION ADDRESS or time VERSION ADDRESS"
                .into(),
        ),
    }
}
