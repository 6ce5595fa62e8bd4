//! The manual's client for ureq.

use xsdc_runtime::soap::http::{Request, Response};

pub fn send(request: Request<Vec<u8>>) -> Result<Response<Vec<u8>>, ureq::Error> {
    let config = ureq::Agent::config_builder().http_status_as_error(false);
    let (head, mut body) = config.build().new_agent().run(request)?.into_parts();
    Ok(Response::from_parts(head, body.read_to_vec()?))
}
