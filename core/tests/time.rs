//! Timestamps, with chrono as the oracle.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, SecondsFormat, Utc};
use flakeline_core::time::{Syntax, format_timestamp, format_timestamps, parse_timestamp};
use flakeline_core::{ErrorCode, Rows, Timestamp};
use proptest::prelude::*;

mod common;

#[test]
fn every_day_of_ten_thousand_years_matches_chrono() {
    let mut rng = fastrand::Rng::with_seed(3);
    let days =
        NaiveDate::from_ymd_opt(0, 1, 1).unwrap().iter_days().take_while(|day| day.year() <= 9999);
    let mut count = 0;
    for day in days {
        let midnight = day.and_hms_opt(0, 0, 0).unwrap().and_utc();
        let expected = midnight + Duration::from_millis(rng.u64(..86_400_000));
        let text = expected.to_rfc3339_opts(SecondsFormat::Millis, true);
        let time = Timestamp::from_unix_ms(expected.timestamp_millis()).unwrap();
        assert_eq!(*format_timestamp(time), text);
        assert_eq!(parse_timestamp(&text, Syntax::Strict), Ok(time));
        assert_eq!(parse_timestamp(text.to_lowercase(), Syntax::General), Ok(time));
        count += 1;
    }
    assert_eq!(count, 3_652_425);
}

#[test]
fn a_date_exists_exactly_when_chrono_says_so() {
    for year in (0..=9999).step_by(25) {
        for (month, day) in
            (0..=13).flat_map(|month| [0, 1, 28, 29, 30, 31, 32].map(|day| (month, day)))
        {
            let text = format!("{year:04}-{month:02}-{day:02}T00:00:00.000Z");
            assert_eq!(
                text.parse::<Timestamp>().is_ok(),
                NaiveDate::from_ymd_opt(year, month, day).is_some(),
                "{text}"
            );
        }
    }
}

#[test]
fn system_time_is_floored_on_both_sides_of_1970() {
    let half = Duration::from_micros(500);
    assert_eq!(Timestamp::try_from(UNIX_EPOCH + half).unwrap().unix_ms(), 0);
    let before = Timestamp::try_from(UNIX_EPOCH - half).unwrap();
    assert_eq!(before.unix_ms(), -1);
    assert_eq!(SystemTime::try_from(before), Ok(UNIX_EPOCH - 2 * half));
}

#[test]
fn a_chrono_leap_second_reads_as_the_last_millisecond_of_its_day() {
    let leap = DateTime::parse_from_rfc3339("2015-06-30T23:59:60.500Z").unwrap();
    assert_eq!(Timestamp::try_from(leap).unwrap().to_string(), "2015-06-30T23:59:59.999Z");
}

#[test]
fn a_short_output_column_is_refused() {
    let error = format_timestamps(&[0, 1], &mut [[0; 24]], Rows::All).unwrap_err();
    assert_eq!(error.code(), ErrorCode::BufferTooSmall);
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn offsets_and_fine_fractions_match_chrono(
        second in -62_167_000_000i64..253_402_000_000,
        nanos in 0u32..1_000_000_000,
        minutes in -1439..=1439,
    ) {
        let utc = DateTime::from_timestamp(second, nanos).unwrap();
        let local = utc.with_timezone(&FixedOffset::east_opt(minutes * 60).unwrap());
        let parsed: Timestamp = local.to_rfc3339().parse().unwrap();
        prop_assert_eq!(parsed.unix_ms(), utc.timestamp_millis());
        prop_assert_eq!(Timestamp::try_from(local), Ok(parsed));
        prop_assert_eq!(DateTime::<Utc>::from(parsed).timestamp_millis(), parsed.unix_ms());
    }

    #[test]
    fn text_order_is_time_order(a in common::time(), b in common::time()) {
        prop_assert_eq!(a.to_string().cmp(&b.to_string()), a.cmp(&b));
    }
}

#[test]
fn an_error_names_the_near_miss() {
    for (text, cause) in [
        ("2025-03-04 05:06:07.12+00", "+HH:MM"),
        ("2025-03-04T05:06:07.120+0000", "+HH:MM"),
        ("1971-06-01 11:15:30-00:44:30", "cannot have seconds"),
        ("2025-03-04T05:06:07,120+00:00", "comma"),
        ("2025-03-04 05:06:07.12 +0000 UTC", "no space"),
        ("2025-03-04T06:06:07.120+01:00[Europe/Paris]", "brackets"),
        ("2025-03-04T06:06+01:00", "seconds are missing"),
        ("Tue Mar 04 05:06:07 +0000 2025", "in digits"),
        ("20250304T050607Z", "basic form"),
        ("2025-03-04", "date alone"),
        ("1741064767", "a number"),
    ] {
        let error = parse_timestamp(text, Syntax::General).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}
