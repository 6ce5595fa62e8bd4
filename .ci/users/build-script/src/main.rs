//! A crate that generates its types in its own build script.

mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

fn main() -> Result<(), xsdc_runtime::Error> {
    let mut order = schema::Order::from_xml(include_str!("order.xml"))?;
    assert_eq!(order.count[..], [3, 4]);
    println!("{}", order.to_xml("order")?);
    order.count.push(5);
    assert!(order.validate().is_err());
    Ok(())
}
