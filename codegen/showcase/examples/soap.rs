//! A SOAP client and its server, without a network between them.

use xsdc_runtime::soap::http::{Request, Response};
use xsdc_runtime::soap::{Error, Fault, FaultCode};
use xsdc_showcase::stock::elements::UNKNOWN_ARTICLE;
use xsdc_showcase::stock::operations::warehouse::{BINDING, GET_STOCK};
use xsdc_showcase::stock::{GetStock, Stock};

fn serve(request: &Request<Vec<u8>>) -> Result<Response<Vec<u8>>, Error> {
    let fault = match BINDING.receive(request)?.input(GET_STOCK)? {
        Some(question) if question.body.article == "A-100" => {
            return GET_STOCK.response(&Stock::new(12));
        }
        Some(question) => Fault::new(FaultCode::Sender, "no such article")
            .with_detail(UNKNOWN_ARTICLE, &question.body.article)?,
        None => Fault::new(FaultCode::Receiver, "not implemented"),
    };
    Err(fault.into())
}

fn ask(article: &str) -> Result<Stock, Error> {
    let request = GET_STOCK.request("http://localhost/stock", &GetStock::new(article))?;
    let response = serve(&request).unwrap_or_else(|error| BINDING.refuse(&error));
    println!("{}", String::from_utf8_lossy(response.body()));
    GET_STOCK.reply(&response)
}

fn main() -> Result<(), Error> {
    assert_eq!(ask("A-100")?.pieces, 12);
    let Err(Error::Fault(fault)) = ask("Z-999") else {
        panic!("expected a fault")
    };
    assert_eq!(fault.detail(UNKNOWN_ARTICLE)?.as_deref(), Some("Z-999"));
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
