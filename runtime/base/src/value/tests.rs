use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt::{Debug, Display};
use std::hash::{BuildHasher, Hash, RandomState};
use std::str::FromStr;

use super::*;

fn parse<T: FromStr<Err = Error>>(text: &str) -> T {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Each of the `kept` words is written back unchanged, and none of the `refused` is read.
#[track_caller]
fn assert_spellings<T: FromStr<Err = Error> + Display>(kept: &str, refused: &str) {
    for text in kept.split(' ') {
        assert_eq!(parse::<T>(&format!("\n{text} ")).to_string(), text);
    }
    for text in refused.split(' ').chain([""]) {
        assert!(text.parse::<T>().is_err(), "{text}");
    }
}

#[track_caller]
fn assert_order<T>(left: &str, order: Option<Ordering>, right: &str)
where
    T: FromStr<Err = Error> + PartialOrd + Hash + Debug,
{
    let (left, right, hasher) = (parse::<T>(left), parse::<T>(right), RandomState::new());
    assert_eq!(left.partial_cmp(&right), order, "{left:?} {right:?}");
    assert_eq!(right.partial_cmp(&left), order.map(Ordering::reverse));
    assert_eq!(left == right, order == Some(Equal));
    assert_eq!(
        hasher.hash_one(&left) == hasher.hash_one(&right),
        left == right
    );
}

#[test]
fn decimals_keep_their_scale_and_nothing_else() {
    let long = "-123456789012345678901234567890123456789012.000000000000000000000000000010";
    assert_spellings::<Decimal>(
        &format!("0 0.00 1.50 -0.5 {long}"),
        ". - +. 1e2 1.2.3 --1 ٣",
    );
    assert_spellings::<Integer>("0 -12 340282366920938463463374607431768211456", "1.0 1. +");
    let tidied = [
        ("+1.50", "1.50"),
        ("007", "7"),
        (".5", "0.5"),
        ("-.5", "-0.5"),
        ("5.", "5"),
        ("-0.0", "0.0"),
        ("-00", "0"),
        (".0", "0.0"),
        ("00.1", "0.1"),
        ("-01", "-1"),
    ];
    for (text, tidy) in tidied {
        assert_eq!(parse::<Decimal>(text).to_string(), tidy);
    }
    assert_eq!(format!("{:>6}", Decimal::new(-5, 2)), " -0.05");
}

#[test]
fn decimals_order_as_scaled_integers_do() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..3000 {
        let [(a, a_text), (b, b_text)] = [(); 2].map(|()| {
            let (units, scale) = (
                random.i128(-12..12) * 10i128.pow(random.u32(..4)),
                random.u8(..4),
            );
            (
                units * 10i128.pow(4 - u32::from(scale)),
                Decimal::new(units, scale).to_string(),
            )
        });
        assert_order::<Decimal>(&a_text, Some(a.cmp(&b)), &b_text);
    }
}

#[test]
fn numbers_convert_exactly_or_not_at_all() {
    assert_eq!(i128::try_from(Integer::from(i128::MIN)).unwrap(), i128::MIN);
    assert_eq!(u8::try_from(parse::<Decimal>("255.00")).unwrap(), 255);
    assert!(u8::try_from(Integer::from(256)).is_err());
    assert!(i64::try_from(parse::<Decimal>("1.5")).is_err());
    assert_eq!(Decimal::try_from(1e-7).unwrap().to_string(), "0.0000001");
    assert!(Decimal::try_from(f64::NAN).is_err());
    assert_eq!(parse::<Decimal>("-1.25").to_f64(), -1.25);
}

#[test]
fn floats_use_xsd_spellings_and_read_back_exactly() {
    for text in [
        "inf", "Infinity", "nan", "-NaN", "1e", "e1", ".", "", "1 2", "1f",
    ] {
        assert!(parse_f64(text).is_err(), "{text}");
    }
    assert_eq!(parse_f32(" -.5E+1 ").unwrap(), -5.0);
    assert!(parse_f64("NaN").unwrap().is_nan());
    let mut random = fastrand::Rng::with_seed(5);
    let floats = (0..2000)
        .map(|_| f64::from_bits(random.u64(..)))
        .filter(|float| !float.is_nan());
    for float in floats.chain([-0.0, f64::INFINITY, f64::NEG_INFINITY]) {
        let (mut wide, mut narrow) = (String::new(), String::new());
        write_f64(float, &mut wide);
        write_f32(float as f32, &mut narrow);
        assert_eq!(parse_f64(&wide).unwrap().to_bits(), float.to_bits());
        assert_eq!(
            parse_f32(&narrow).unwrap().to_bits(),
            (float as f32).to_bits()
        );
        assert!(wide.len() < 30, "{wide}");
    }
}

#[test]
fn dates_and_times_keep_their_spelling() {
    assert_spellings::<DateTime>(
        "2000-02-29T24:00:00.0Z -0044-03-15T01:02:03.1230+00:00 123456789012345678901-01-01T00:00:00.0000000000000000000000001-14:00",
        "02000-01-01T00:00:00 +2000-01-01T00:00:00 1900-02-29T00:00:00 2000-01-01T24:00:00.1 2000-01-01T00:00 2000-01-01t00:00:00",
    );
    assert_spellings::<Date>(
        "2024-04-30-05:30 10000000000-02-29",
        "2024-04-31 2024-13-01 2024-00-01 2024-01-00 999-01-01 10000000100-02-29",
    );
    assert_spellings::<Time>(
        "23:59:59.9+14:00",
        "23:59:60 25:00:00 1:00:00 01:00:00. 01:00:00+14:01 01:00:00+01:60 01:00:00+01 01:00:00z",
    );
    assert_spellings::<GYearMonth>("2024-05 2024-05-05:00", "2024 2024-05-05");
    assert_spellings::<GYear>("2024 2024-05:00 -12345Z", "24 2024-05");
    assert_spellings::<GMonthDay>("--02-29 --12-31Z", "--02-30 -02-01");
    assert_spellings::<GMonth>("--12 --05-05:00", "--05-- --13");
    assert_spellings::<GDay>("---31", "---32 --31");
}

#[test]
fn each_place_of_a_time_takes_only_its_own_characters() {
    for place in 0..8 {
        for other in '!'..='\u{17F}' {
            let mut text = String::from("10:23:45");
            text.replace_range(place..=place, other.encode_utf8(&mut [0; 4]));
            let greatest = ['1', '9', ':', '5', '9', ':', '5', '9'][place];
            let least = if greatest == ':' { ':' } else { '0' };
            let is_valid = (least..=greatest).contains(&other) || text == "20:23:45";
            let read = text.parse::<Time>().map(|time| time.to_string());
            assert_eq!(read.ok(), is_valid.then_some(text));
        }
    }
}

#[test]
fn dates_and_times_have_a_partial_order() {
    let order = assert_order::<DateTime>;
    order(
        "1999-12-31T24:00:00",
        Some(Equal),
        "2000-01-01T00:00:00.000",
    );
    order(
        "2000-01-01T01:00:00+02:00",
        Some(Equal),
        "1999-12-31T23:00:00Z",
    );
    order(
        "-0001-12-31T23:00:00-01:00",
        Some(Equal),
        "0001-01-01T00:00:00Z",
    );
    order(
        "999999999-12-31T24:00:00",
        Some(Equal),
        "1000000000-01-01T00:00:00",
    );
    order(
        "1000000000-01-01T00:00:00+01:00",
        Some(Equal),
        "999999999-12-31T23:00:00Z",
    );
    order(
        "-10000000000-12-31T24:00:00",
        Some(Equal),
        "-9999999999-01-01T00:00:00",
    );
    order(
        "2000-01-01T00:00:00.5",
        Some(Greater),
        "2000-01-01T00:00:00.49",
    );
    order("2000-01-01T00:00:00", None, "2000-01-01T14:00:00Z");
    order("2000-01-01T00:00:00", Some(Less), "2000-01-01T14:00:01Z");
    assert_order::<Time>("24:00:00", Some(Equal), "00:00:00");
    assert_order::<Date>("2000-01-02+12:00", Some(Equal), "2000-01-01-12:00");
    assert_order::<GDay>("---01Z", Some(Less), "---31");
}

#[test]
fn dates_are_built_and_taken_apart() {
    let built = DateTime::new(-5, 1, 2, 3, 4, 5)
        .unwrap()
        .with_nanosecond(60_000_000)
        .unwrap();
    let built = built.with_offset_minutes(-90).unwrap();
    assert_eq!(built.to_string(), "-0005-01-02T03:04:05.06-01:30");
    assert_eq!(
        (built.year(), built.nanosecond(), built.fraction()),
        ((-5).into(), 60_000_000, Decimal::new(6, 2))
    );
    assert_eq!(
        (built.date(), built.time()),
        (parse("-0005-01-02-01:30"), parse("03:04:05.06-01:30"))
    );
    assert!(built.clone().with_offset_minutes(i16::MIN).is_err());
    assert!(built.with_nanosecond(1_000_000_000).is_err());
    assert!(Date::new(2023, 2, 29).is_err() && GMonth::new(200).is_err());
}

#[test]
fn durations_keep_their_fields() {
    assert_spellings::<Duration>(
        "P1Y2M3DT4H5M6.70S -P0D PT90M P1M",
        "P PT P1DT P1S P1H P1M1Y PT1.S PT.5S PT1.5 P1.5D P-1D +P1D PT1.5M PY",
    );
    let duration = -Duration::new(1, 0, 0, 0, 90, 10);
    assert_eq!(duration.to_string(), "-P1YT90M10S");
    assert_eq!(
        (duration.years(), duration.days(), duration.seconds()),
        (1.into(), 0.into(), 10.into())
    );
    assert!(duration.is_negative() && std::time::Duration::try_from(&-duration).is_err());
    assert_eq!(
        Duration::from(std::time::Duration::from_millis(1500)).to_string(),
        "PT1.5S"
    );
    assert_eq!(Duration::new(0, 0, 0, 0, 0, 0).to_string(), "PT0S");
}

#[test]
fn durations_have_a_partial_order() {
    // The shortest and longest that each can be, from the specification's table.
    for (months, least, most) in [("P1M", 28, 31), ("P5M", 150, 153), ("P1Y", 365, 366)] {
        for days in least - 1..=most + 1 {
            let order = (days < least)
                .then_some(Greater)
                .or((days > most).then_some(Less));
            assert_order::<Duration>(months, order, &format!("P{days}D"));
        }
    }
    let order = assert_order::<Duration>;
    order("P1Y1D", Some(Equal), "P12MT24H0.0S");
    order("-P0D", Some(Equal), "PT0S");
    order("-P1M", Some(Less), "-P27D");
    order("-PT0.1S", Some(Less), "PT0S");
    order(
        "P400000000000000000000000000Y",
        Some(Equal),
        "P146097000000000000000000000000D",
    );
}

#[test]
fn binary_values_read_back() {
    assert_eq!(parse::<HexBinary>("c0Fe").to_string(), "C0FE");
    assert_eq!(*parse::<Base64Binary>("Zm9v\n Yg= ="), *b"foob");
    assert!("abc".parse::<HexBinary>().is_err());
    for text in [
        "Zg", "Zg=", "Zh==", "Zm9=", "Zg==Zg==", "====", "Z===", "Zm-v",
    ] {
        assert!(text.parse::<Base64Binary>().is_err(), "{text}");
    }
    let mut random = fastrand::Rng::with_seed(6);
    for length in 0..50 {
        let bytes: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
        let (hex, base64) = (HexBinary::from(bytes.clone()), Base64Binary::from(&*bytes));
        assert_eq!(parse::<HexBinary>(&hex.to_string()), hex);
        assert_eq!(Vec::from(parse::<Base64Binary>(&base64.to_string())), bytes);
    }
}

#[test]
fn qualified_names_are_spelt_with_their_namespace() {
    assert_spellings::<QName>("local {urn:a}b", "p:b {urn:a} {urn:a 1");
    assert_eq!(parse::<QName>("{urn:a}b"), QName::new("urn:a", "b"));
}

#[test]
fn the_types_hold_what_either_version_of_xsd_allows() {
    assert_eq!(GYear::new(0).unwrap().to_string(), "0000");
    assert_eq!(parse::<Date>("-0000-02-29").to_string(), "0000-02-29");
    assert_eq!(parse_f64("+INF").unwrap(), f64::INFINITY);
}
