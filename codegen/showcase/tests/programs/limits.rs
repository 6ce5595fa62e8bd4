use xsdc_runtime::{ErrorKind, Limits, ReadOptions};
use xsdc_showcase::shapes::{self, Tree, elements::TREE};

const DEPTH: usize = 256;

fn nested(name: &str, depth: usize) -> String {
    format!("<{name}>").repeat(depth) + &format!("</{name}>").repeat(depth)
}

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(test)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn the_deepest_document_fits_a_small_stack() {
    on_small_stack(|| {
        for xml in [
            nested("tree", DEPTH),
            format!("<sample>{}</sample>", nested("open", DEPTH - 1)),
        ] {
            let document = shapes::read(xml.as_bytes()).unwrap();
            assert_eq!(document.clone(), document);
            shapes::write(&document, std::io::sink()).unwrap();
        }
    });
}

#[test]
fn one_level_more_is_refused_both_ways() {
    assert_eq!(
        TREE.from_xml(&nested("tree", DEPTH + 1))
            .unwrap_err()
            .rule(),
        "depth"
    );
    let tree = (0..DEPTH).fold(Tree::new(), |inner, _| Tree::new().with_tree(inner));
    assert_eq!(TREE.to_xml(&tree).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(tree.validate().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_raised_depth_cannot_overflow_the_stack() {
    on_small_stack(|| {
        let options = ReadOptions::new().limits(Limits::new().depth(usize::MAX));
        let error = TREE
            .read_with(nested("tree", 100_000).as_bytes(), &options)
            .unwrap_err();
        assert_eq!(error.rule(), "stack_bytes");
    });
}
