// A client and a server for the peer's service, in the version of SOAP of the `model` beside them.

use std::hint::black_box;
use std::time::Instant;

use axum::body::{Body, Bytes};
use axum::http::{Request, Response, request::Parts};
use xsdc_runtime::soap::{Error, Fault, FaultCode, Headers, Options};
use xsdc_runtime::{Nillable, WriteOptions};

use crate::Outcome;
use model::elements::{RECEIPT, SESSION, UNKNOWN_ARTICLE};
use model::operations::stock::{BINDING, GET_STOCK, REPEAT};
use model::{
    GetStock, GetStockResponse, Receipt, Repeat, RepeatResponse, Session, Stock, StringArray,
    UnknownArticle,
};

const TOKEN: &str = "open-sesame";

type Send<'a> = &'a dyn Fn(Request<Vec<u8>>) -> Outcome<Response<Vec<u8>>>;

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
}

fn value<T>(field: Option<Nillable<T>>) -> Option<T> {
    match field {
        Some(Nillable::Value(value)) => Some(value),
        _ => None,
    }
}

fn serve(request: &Request<Bytes>) -> Result<Response<Vec<u8>>, Error> {
    let call = BINDING.receive(request)?;
    if let Some(input) = call.input(REPEAT)? {
        let (text, times) = (
            value(input.body.text).unwrap_or_default(),
            value(input.body.times).unwrap_or(0),
        );
        let copies: StringArray = (0..times.min(10_000))
            .map(|_| Nillable::Value(text.clone()))
            .collect();
        return REPEAT.response(&RepeatResponse::new().with_repeat_result(Nillable::Value(copies)));
    }
    let article = call
        .input(GET_STOCK)?
        .ok_or(Fault::new(FaultCode::Receiver, "not implemented"))?
        .body
        .article;
    if call
        .header(SESSION)?
        .is_none_or(|session| session.token != TOKEN)
    {
        return Err(Fault::new(FaultCode::Sender, "The Session header is missing or wrong").into());
    }
    let stock = match &*article {
        "A-100" => Stock::new(article, 12, "19.90".parse()?),
        "B-200" => Stock::new(article, 0, "19.90".parse()?)
            .with_next_delivery(Nillable::Value("2030-01-15".parse()?)),
        _ => {
            let fault = Fault::new(FaultCode::Sender, format!("No article {article}"));
            return Err(fault
                .with_detail(UNKNOWN_ARTICLE, &UnknownArticle::new(article))?
                .into());
        }
    };
    let (output, headers) = (
        GetStockResponse::new().with_get_stock_result(Nillable::Value(stock)),
        Headers::new().with(RECEIPT, &Receipt::new("axum"))?,
    );
    GET_STOCK.response_with(&output, &headers, &WriteOptions::new())
}

async fn handle(head: Parts, body: Bytes) -> Response<Body> {
    let response = serve(&Request::from_parts(head, body));
    response
        .unwrap_or_else(|error| BINDING.refuse(&error))
        .map(Body::from)
}

/// Prints its address, and serves until it is killed.
pub fn run_server() -> Outcome {
    runtime()?.block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        println!("http://{}/", listener.local_addr()?);
        Ok(axum::serve(
            listener,
            axum::Router::new().route("/", axum::routing::post(handle)),
        )
        .await?)
    })
}

fn ask_for(article: &str, address: &str) -> Result<Request<Vec<u8>>, Error> {
    let headers = Headers::new().with(SESSION, &Session::new(TOKEN))?;
    GET_STOCK.request_with(
        address,
        &GetStock::new(article),
        &headers,
        &WriteOptions::new(),
    )
}

fn ask_to_repeat(text: &str, times: i32, address: &str) -> Result<Request<Vec<u8>>, Error> {
    REPEAT.request(
        address,
        &Repeat::new()
            .with_text(Nillable::Value(text.into()))
            .with_times(Nillable::Value(times)),
    )
}

pub fn run_client(address: &str) -> Outcome {
    #[cfg(feature = "whole")]
    check(address, &|request| {
        Ok(runtime()?.block_on(crate::with_reqwest::send(request))?)
    })?;
    check(address, &|request| Ok(crate::with_ureq::send(request)?))
}

/// The five checks of the peer's own client.
fn check(address: &str, send: Send) -> Outcome {
    let reply = GET_STOCK.reply_with(&send(ask_for("A-100", address)?)?, &Options::new())?;
    let stock = value(reply.body.get_stock_result).ok_or("no stock")?;
    assert_eq!(
        (stock.pieces, stock.price, value(stock.next_delivery)),
        (12, "19.90".parse()?, None)
    );
    assert!(
        !reply
            .headers
            .get(RECEIPT)?
            .ok_or("no receipt")?
            .served_by
            .is_empty()
    );

    let stock = value(
        GET_STOCK
            .reply(&send(ask_for("B-200", address)?)?)?
            .get_stock_result,
    )
    .ok_or("no stock")?;
    assert_eq!(
        (stock.pieces, value(stock.next_delivery)),
        (0, Some("2030-01-15".parse()?))
    );

    let text = "Grüße <&> 将棋";
    let copies = value(
        REPEAT
            .reply(&send(ask_to_repeat(text, 3, address)?)?)?
            .repeat_result,
    )
    .ok_or("no list")?;
    assert_eq!(copies.string, vec![Nillable::Value(text.to_owned()); 3]);

    let error = GET_STOCK
        .reply(&send(ask_for("Z-999", address)?)?)
        .unwrap_err();
    let fault = error.fault().ok_or(error.to_string())?;
    assert_eq!(
        (fault.code, &*fault.reason),
        (FaultCode::Sender, "No article Z-999")
    );
    assert_eq!(
        fault.detail(UNKNOWN_ARTICLE)?,
        Some(UnknownArticle::new("Z-999"))
    );

    let error = GET_STOCK
        .reply(&send(GET_STOCK.request(address, &GetStock::new("A-100"))?)?)
        .unwrap_err();
    assert!(
        error
            .fault()
            .is_some_and(|fault| fault.reason.contains("Session")),
        "{error}"
    );
    Ok(())
}

/// Times building a call and reading its reply, without HTTP.
pub fn time(address: &str) -> Outcome {
    let small = crate::with_ureq::send(ask_for("A-100", address)?)?;
    let large = crate::with_ureq::send(ask_to_repeat("some text", 1000, address)?)?;
    let stock = median(100, &|| {
        black_box(ask_for("A-100", address)?);
        let reply = GET_STOCK.reply_with(&small, &Options::new())?;
        black_box((reply.headers.get(RECEIPT)?, reply));
        Ok(())
    })?;
    let repeat = median(5, &|| {
        black_box((
            ask_to_repeat("some text", 1000, address)?,
            REPEAT.reply(&large)?,
        ));
        Ok(())
    })?;
    println!("GetStock: build and parse {stock:.1} µs\nRepeat: build and parse {repeat:.1} µs");
    Ok(())
}

/// The microseconds of one call, as the median of many short rounds.
fn median(calls: u32, call: &dyn Fn() -> Outcome) -> Outcome<f64> {
    let mut rounds = Vec::new();
    for _ in 0..51 {
        let start = Instant::now();
        (0..calls).try_for_each(|_| call())?;
        rounds.push(start.elapsed() / calls);
    }
    rounds.sort();
    Ok(rounds[rounds.len() / 2].as_secs_f64() * 1e6)
}
