use xsdc_runtime::{ReadOptions, WriteOptions};
use xsdc_showcase::order::{Line, Sku, elements::ORDER};
use xsdc_showcase::shapes::{ParkedElement, Percent, Tree, Van, elements};

fn line(number: u32) -> Line {
    Line::new(
        format!("A-{:03}", number % 1000).parse().unwrap(),
        number.into(),
    )
}

#[test]
fn children_are_written_and_read_one_at_a_time() {
    let mut written = Vec::new();
    let mut out = ORDER.stream_to(&mut written, &WriteOptions::new());
    out.attribute("placed", "2024-05-01").unwrap();
    (0..5000).for_each(|number| out.write("line", &line(number)).unwrap());
    out.finish().unwrap();

    let mut input = ORDER
        .stream(written.as_slice(), &ReadOptions::new())
        .unwrap();
    assert_eq!(input.attributes()[0].value, "2024-05-01");
    assert!(
        input
            .each::<Line>("line")
            .map(Result::unwrap)
            .eq((0..5000).map(line))
    );
}

#[test]
fn a_stream_goes_into_and_past_children() {
    let xml = "<tree><tree><shoot name='a'/><shoot name='b'/></tree>\n<shoot name='c'/><shoot name='d'/></tree>";
    let mut input = elements::TREE
        .stream(xml.as_bytes(), &ReadOptions::new())
        .unwrap();
    assert_eq!(input.peek().unwrap(), Some("tree"));
    input.enter().unwrap();
    assert_eq!(input.read::<Tree>().unwrap(), Tree::new().with_name("a"));
    input.leave().unwrap();
    assert_eq!(
        (input.peek().unwrap().is_some(), input.position()),
        (true, (2, 1))
    );
    input.skip().unwrap();
    assert_eq!(input.read::<Tree>().unwrap(), Tree::new().with_name("d"));
    assert_eq!(input.peek().unwrap(), None);
    input.finish().unwrap();
}

#[test]
fn what_a_stream_passes_over_is_validated() {
    let xml = r#"<order placed="2024-05-01"><line sku="A-001" amount="1"/><line/></order>"#;
    assert!(
        ORDER
            .stream(xml.as_bytes(), &ReadOptions::new())
            .unwrap()
            .finish()
            .is_err()
    );
    let mut input = ORDER.stream(xml.as_bytes(), &ReadOptions::new()).unwrap();
    let verdicts: Vec<bool> = input
        .each::<Line>("line")
        .map(|line| line.is_ok())
        .collect();
    assert_eq!(verdicts, [true, false]);

    let mut out = ORDER.stream_to(Vec::new(), &WriteOptions::new());
    out.attribute("placed", "2024-05-01").unwrap();
    assert!(out.finish().is_err());
}

#[test]
fn a_stream_refuses_the_wrong_type() {
    let stream = |xml: &'static str| {
        elements::SAMPLE
            .stream(xml.as_bytes(), &ReadOptions::new())
            .unwrap()
    };
    assert_eq!(
        *stream("<sample><share>5</share></sample>")
            .read::<Percent>()
            .unwrap(),
        5
    );
    assert_eq!(
        stream("<sample><text>500</text></sample>")
            .read::<Percent>()
            .unwrap_err()
            .rule(),
        "stream"
    );
    assert_eq!(
        stream("<sample><text>x</text></sample>")
            .read::<Sku>()
            .unwrap_err()
            .rule(),
        "stream"
    );

    let mut out = elements::YARD.stream_to(Vec::new(), &WriteOptions::new());
    out.write("towed", &Van::new("a", 1)).unwrap();
    out.write("parked", &ParkedElement::Towed(Van::new("b", 1)))
        .unwrap();
    assert_eq!(
        out.write("parked", &Tree::new()).unwrap_err().rule(),
        "stream"
    );
    assert!(out.finish().is_err());
}

#[test]
fn a_value_that_the_rust_type_refuses_is_placed_at_its_element() {
    let xml = "<route><stop>a</stop>\n<leg>300</leg><free/><stop>b</stop></route>";
    let mut input = elements::ROUTE
        .stream(xml.as_bytes(), &ReadOptions::new())
        .unwrap();
    let error = input.each::<u8>("leg").next().unwrap().unwrap_err();
    assert_eq!(
        (error.line(), error.path(), error.value()),
        (Some(2), Some("/route/leg"), Some("300"))
    );
}
