//! From the system's clock to `xs:dateTime`.

use std::time::{SystemTime, UNIX_EPOCH};

use super::exact::Exact;
use super::moment::Moment;
use super::year::Year;
use super::{DateTime, does_not_fit};
use crate::Error;

/// In UTC. Fails before the year 1.
impl TryFrom<SystemTime> for DateTime {
    type Error = Error;

    fn try_from(time: SystemTime) -> Result<Self, Error> {
        let since_1970 = match time.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos() as i128,
            Err(before) => -(before.duration().as_nanos() as i128),
        };
        match Moment::at(&Exact::new(since_1970, 9), Some(0)) {
            Some(moment) if moment.year > Year::Near(0) => {
                Ok(Self(moment.map_fraction(Into::into)))
            }
            _ => Err(does_not_fit(&format!("{time:?}"), "xs:dateTime")),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn gives_the_calendar_date_on_both_sides_of_1970() {
        let shown = |time: SystemTime| DateTime::try_from(time).unwrap().to_string();
        let seconds = Duration::from_secs;
        assert_eq!(
            shown(UNIX_EPOCH + seconds(951_868_799)),
            "2000-02-29T23:59:59Z"
        );
        assert_eq!(
            shown(UNIX_EPOCH + seconds(4_107_542_400)),
            "2100-03-01T00:00:00Z"
        );
        assert_eq!(
            shown(UNIX_EPOCH - Duration::from_millis(250)),
            "1969-12-31T23:59:59.75Z"
        );
    }
}
