//! The manual's client for reqwest.

use xsdc_runtime::soap::http::{Request, Response};

pub async fn send(request: Request<Vec<u8>>) -> reqwest::Result<Response<Vec<u8>>> {
    let reply = reqwest::Client::new().execute(request.try_into()?).await?;
    let mut head = Response::new(());
    (*head.status_mut(), *head.headers_mut()) = (reply.status(), reply.headers().clone());
    let bytes = reply.bytes().await?;
    Ok(head.map(|()| bytes.into()))
}
