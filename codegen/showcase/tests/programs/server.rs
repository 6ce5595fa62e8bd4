//! Members in the order of a lock, and a mapped type that refuses valid text.

use xsdc_showcase::server::{Priority, Server, ServerChoice, elements::SERVER};

#[test]
fn members_in_the_order_of_a_lock_read_and_write_as_the_schema_says() {
    let server = Server::new_rack(Priority::Value1, 7, "Oslo");
    assert_eq!(
        server,
        Server::new(Priority::Value1, ServerChoice::Rack(7), "Oslo")
    );
    let xml = r#"<server site="Oslo" priority="1"><rack>7</rack></server>"#;
    assert_eq!(server.to_xml("server").unwrap(), xml);
    assert_eq!(SERVER.from_xml(xml).unwrap(), server);

    assert_eq!(
        Priority::ALL,
        [Priority::Value1, Priority::Value2, Priority::Value3]
    );
    assert!(Priority::ALL.is_sorted());
    for (priority, text) in Priority::ALL.iter().zip(["1", "2", "3"]) {
        assert_eq!(priority.as_str(), text);
        // Another spelling is looked up in the tables, which have the schema's order.
        assert_eq!(format!("0{text}").parse::<Priority>().unwrap(), *priority);
    }
}

#[test]
fn a_default_that_a_mapped_type_refuses_is_an_error() {
    let server = Server::new_cloud(Priority::Value2, "north", "Oslo");
    assert_eq!(server.gateway().unwrap().to_string(), "10.0.0.1");
    let error = server.host().unwrap_err();
    assert_eq!(
        (error.rule(), error.value()),
        ("user-type", Some("localhost"))
    );
    let host = xsdc_runtime::Parsed([10, 0, 0, 2].into());
    assert_eq!(server.with_host(host).host().unwrap(), host);
}

#[test]
fn the_error_of_a_mapped_type_points_at_its_attribute() {
    let xml = "<server site='Oslo' priority='1'\n  host='nowhere'><rack>7</rack></server>";
    let error = SERVER.from_xml(xml).unwrap_err().to_string();
    assert!(error.starts_with("2:3: /server/@host: "), "{error}");
}
