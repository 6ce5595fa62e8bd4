//! A SOAP call and its reply. The envelope and the messages are generated apart.

use xsdc_runtime::{Error, ReadOptions};
use xsdc_showcase::envelope::elements::ENVELOPE;
use xsdc_showcase::envelope::{Envelope, EnvelopeBody};
use xsdc_showcase::stock::elements::{GET_STOCK, STOCK};
use xsdc_showcase::stock::{GetStock, Stock};

/// The server takes the question out of the typed envelope, and puts its answer into a new one.
fn serve(request: &str) -> Result<String, Error> {
    let question = GET_STOCK.from_any(&ENVELOPE.from_xml(request)?.body.any)?;
    let pieces = if question.article == "A-100" { 12 } else { 0 };
    let answer = STOCK.to_any(&Stock::new(pieces))?;
    ENVELOPE.to_xml(&Envelope::new(EnvelopeBody::new(answer)))
}

fn main() -> Result<(), Error> {
    let question = GET_STOCK.to_any(&GetStock::new("A-100"))?;
    let request = ENVELOPE.to_xml(&Envelope::new(EnvelopeBody::new(question)))?;
    let reply = serve(&request)?;
    println!("{request}\n{reply}");

    // A client that wants only the payload needs no types for the envelope.
    let stock = STOCK.read_with(reply.as_bytes(), &ReadOptions::new().in_envelope(true))?;
    assert_eq!(stock.root.pieces, 12);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
