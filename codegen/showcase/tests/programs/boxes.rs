//! The sizes at which members are boxed decide public types, so a change would break programs.

use xsdc_showcase::boxes::*;

fn is_boxed<Owner, Member>(_: fn(Owner) -> Member) -> bool {
    std::any::type_name::<Member>().contains("Box<")
}

#[test]
fn members_are_boxed_from_the_same_sizes() {
    assert!(!is_boxed(|it: Required| it.small));
    assert!(is_boxed(|it: Required| it.large));
    assert!(!is_boxed(|it: Roomy| it.small));
    assert!(is_boxed(|it: Alone| it.large));
    assert!(!is_boxed(|it: Crowded| it.small));
    assert!(is_boxed(|it: Crowded| it.large));
    let _: fn(Of5) -> VariantsChoice = VariantsChoice::Small;
    let _: fn(Box<Of6>) -> VariantsChoice = VariantsChoice::Large;
}
