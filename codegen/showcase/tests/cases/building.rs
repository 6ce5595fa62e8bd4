//! The short ways to build and inspect values.

use std::time::{Duration, SystemTime};

use xsdc_showcase::order::{Line, Order, elements::ORDER};
use xsdc_showcase::payment::{Account, Amount, Iban, Payment, Sent};
use xsdc_showcase::shapes::{AnyVehicle, Van};

#[test]
fn each_branch_has_a_constructor_and_an_accessor() {
    let account = Account::new_iban("DE89370400440532013000".parse().unwrap());
    assert_eq!(
        account.as_iban().map(Iban::as_str),
        Some("DE89370400440532013000")
    );
    assert_eq!(
        (account.as_other(), Account::new_other("cash").as_other()),
        (None, Some("cash"))
    );

    let payment =
        Payment::new(Payment::VERSION, account, Amount::new("EUR", 1.into())).choose_urgent();
    assert!(payment.is_urgent() && payment.validate().is_ok());
    let payment = payment.choose_due("2025-03-01".parse().unwrap());
    assert!(!payment.is_urgent() && payment.as_due().is_some());
}

#[test]
fn values_convert_and_compare() {
    assert!(matches!(Van::new("B 1", 3).into(), AnyVehicle::Van(_)));
    let iban: Iban = "DE89X".parse().unwrap();
    assert!(iban == "DE89X" && "DE89Y" != iban);
    let second = Duration::from_secs(1);
    assert_eq!(
        Sent::try_from(SystemTime::UNIX_EPOCH + second)
            .unwrap()
            .to_string(),
        "1970-01-01T00:00:01Z"
    );
    assert!(Sent::try_from(SystemTime::UNIX_EPOCH - second).is_err());
}

#[test]
fn an_error_in_a_built_value_names_its_row() {
    let line = Line::new("A-100".parse().unwrap(), 1.into());
    let mut order = Order::new("2025-03-01".parse().unwrap(), vec![line; 2]);
    order.line[1].amount = "1".repeat(5000).parse().unwrap();
    let error = ORDER.validate(&order).unwrap_err();
    assert_eq!(
        (error.path(), error.indexed_path()),
        (Some("/order/line/@amount"), Some("/order/line[2]/@amount"))
    );
    assert!(error.to_string().starts_with("/order/line[2]/@amount: "));
}
