//! A web service that takes orders as XML, and answers with their total or their errors as JSON.
//!
//! `/orders` reads a body whole. `/uploads` streams one of any size, in constant memory.

use std::io;

use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use futures_util::TryStreamExt;
use tokio::net::TcpListener;
use tokio_util::io::{StreamReader, SyncIoBridge};
use xsdc_runtime::{Decimal, Error, ErrorKind, ReadOptions};

use model::Line;
use model::elements::ORDER;

mod model {
    include!(concat!(env!("OUT_DIR"), "/order.rs"));
}

#[cfg(test)]
mod tests;

async fn order(body: Bytes) -> Result<Json<Decimal>, Response> {
    let options = ReadOptions::new().all_errors(true);
    let order = ORDER.read_with(&body[..], &options).map_err(refusal)?.root;
    Ok(Json(order.line.iter().map(|line| &line.amount).sum()))
}

fn refusal(error: Error) -> Response {
    let status = match error.kind() {
        ErrorKind::Syntax | ErrorKind::Io => StatusCode::BAD_REQUEST,
        ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::Limit => StatusCode::PAYLOAD_TOO_LARGE,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, Json(Vec::from_iter(error.all()))).into_response()
}

async fn upload(body: Body) -> Result<Json<Decimal>, Response> {
    let chunks = body.into_data_stream().map_err(io::Error::other);
    let input = SyncIoBridge::new(StreamReader::new(chunks));
    let task = tokio::task::spawn_blocking(move || {
        let mut order = ORDER.stream(input, &ReadOptions::new())?;
        let lines = order.each::<Line>("line");
        lines.map(|line| Ok(line?.amount)).sum()
    });
    let total: Result<Decimal, Error> = task.await.expect("the task does not panic");
    total.map(Json).map_err(refusal)
}

async fn serve(listener: TcpListener) -> io::Result<()> {
    let routes = Router::new()
        .route("/orders", post(order))
        .route("/uploads", post(upload));
    axum::serve(listener, routes).await
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    serve(listener).await
}
