//! Reads the recorded messages of real services as their types, and writes them again.

use serde_json::{Value, json};
use xsdc_runtime::soap::http::{Request, Response};
use xsdc_runtime::soap::{Binding, Error, Fault, Headers, Operation, Options, Payload};
use xsdc_runtime::{AnyElement, Element, ElementContent, WriteOptions};

use crate::Outcome;

include!(concat!(env!("OUT_DIR"), "/services.rs"));

/// From a record of the test data to the same keys, as we write them.
type Trip = fn(&Value) -> Outcome<Value>;

pub fn run() -> Outcome {
    for line in std::io::stdin().lines() {
        let record: Value = serde_json::from_str(&line?)?;
        let trip = service(text(&record, "name")).ok_or("this operation was not generated".into());
        let written = trip.and_then(|trip| trip(&record));
        println!(
            "{}",
            written.unwrap_or_else(|error| json!({ "error": error.to_string() }))
        );
    }
    Ok(())
}

fn text<'r>(record: &'r Value, key: &str) -> &'r str {
    record[key].as_str().unwrap_or_default()
}

/// The constant of a header or a fault, whatever its type.
trait Declared {
    fn is(&self, element: &AnyElement) -> bool;
    fn copy_header(&self, from: &Headers, to: Headers) -> Outcome<Headers>;
    fn copy_detail(&self, from: &Fault, to: Fault) -> Outcome<Fault>;
}

impl<T: ElementContent> Declared for Element<T> {
    fn is(&self, element: &AnyElement) -> bool {
        self.matches(element)
    }

    fn copy_header(&self, from: &Headers, to: Headers) -> Outcome<Headers> {
        Ok(to.with(*self, &from.get(*self)?.ok_or("the header is gone")?)?)
    }

    fn copy_detail(&self, from: &Fault, to: Fault) -> Outcome<Fault> {
        Ok(to.with_detail(*self, &from.detail(*self)?.ok_or("the detail is gone")?)?)
    }
}

fn trip<I: Payload, O: Payload>(
    binding: Binding,
    operation: Operation<I, O>,
    declared: &[&dyn Declared],
    record: &Value,
) -> Outcome<Value> {
    let find = |element: &AnyElement| declared.iter().find(|own| own.is(element));
    let retyped = |headers: &Headers| {
        headers
            .to_any()?
            .iter()
            .try_fold(Headers::new(), |copy, header| match find(header) {
                Some(declared) => declared.copy_header(headers, copy),
                None if header.name.namespace().ends_with("/addressing") => {
                    Ok(copy.with_any(header)?)
                }
                None => Err(format!("{} is not declared", header.name).into()),
            })
    };
    let (mut written, options) = (json!({}), WriteOptions::new());
    if let Some(xml) = record["request"].as_str() {
        let head = Request::builder().header("content-type", text(record, "content_type"));
        let request = head
            .header("soapaction", format!("\"{}\"", text(record, "action")))
            .body(xml)?;
        let input = binding
            .receive(&request)?
            .input(operation)?
            .ok_or("another operation was found")?;
        let request =
            operation.request_with("/", &input.body, &retyped(&input.headers)?, &options)?;
        let header = |name| {
            request
                .headers()
                .get(name)
                .and_then(|value| value.to_str().ok())
        };
        written = json!({ "request": str::from_utf8(request.body())?, "content_type": header("content-type"), "soap_action": header("soapaction") });
    }
    let response =
        match operation.reply_with(&Response::new(text(record, "response")), &Options::new()) {
            Ok(output) => {
                operation.response_with(&output.body, &retyped(&output.headers)?, &options)?
            }
            Err(Error::Fault(fault)) => {
                let declared = find(&fault.any_details()?[0]).ok_or("the fault is not declared")?;
                binding.refuse(
                    &declared
                        .copy_detail(&fault, Fault::new(fault.code, &fault.reason))?
                        .into(),
                )
            }
            Err(error) => return Err(error.into()),
        };
    written["response"] = Some(str::from_utf8(response.body())?)
        .filter(|xml| !xml.is_empty())
        .into();
    Ok(written)
}
