//! Times as databases, languages and tools print them.

use flakeline_core::time::{Syntax, parse_timestamp};
use flakeline_core::{Error, ErrorCode, Timestamp};
use jiff::SignedDuration;
use jiff::civil::{DateTime, datetime};
use jiff::fmt::{strtime, temporal::Pieces};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use crate::cell::is_digits;
use crate::{Problem, Result, Setting};

const MIDNIGHT_1970: DateTime = datetime(1970, 1, 1, 0, 0, 0, 0);
/// As spreadsheets count.
const DAYS_TO_1970: u32 = 25_569;
const DAYS_TO_2100: u32 = 73_051;

/// What is left of each form once its zone is taken out.
const FORMS: [&str; 9] = [
    "%a %b %d %H:%M:%S %Y",    // X, GNU date, Java's Date
    "%a %b %d %I:%M:%S %p %Y", // GNU date in the United States
    "%a %d %b %Y %H:%M:%S",    // GNU date in Britain
    "%a %d %b %Y %I:%M:%S %p",
    "%a, %d %b %Y %H:%M:%S",   // HTTP, email
    "%b %d, %Y @ %H:%M:%S%.f", // Kibana
    "%Y/%m/%d %H:%M:%S%.f",    // Go's log
    "%Y/%m/%d",
    "%d %b %Y %H:%M:%S%.f",
];

/// The unit of a time that is a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// Unix time with this many decimal places of nanoseconds: 9 for seconds, 6 for milliseconds.
    Unix(usize),
    /// A spreadsheet's count of days, in local time.
    Days,
}

/// Reads times. Nothing is assumed about a zone or a unit that is not given.
#[derive(Clone, Default)]
pub struct TimeReader {
    /// The zone of times that have none.
    pub zone: Option<TimeZone>,
    /// The unit of numbers. Without it they are milliseconds, unless their size says otherwise.
    pub unit: Option<Unit>,
    /// Accepts only canonical text, and numbers.
    pub strict: bool,
}

impl TimeReader {
    /// Whether a cell is meant as a time, even if it lacks a zone or a unit.
    pub fn is_time(&self, cell: &[u8]) -> bool {
        let is_settled = |problem: Problem| match problem.setting {
            // So long a number is more often an ID.
            Some(Setting::Unit) => cell.len() < 14 || !is_digits(cell) || self.unit.is_some(),
            setting => setting.is_some(),
        };
        let shortest = if self.unit == Some(Unit::Days) { 5 } else { 9 };
        (shortest..100).contains(&cell.len())
            && Self::default().read(cell).map_or_else(is_settled, |_| true)
    }

    /// The instant that a cell names.
    pub fn read(&self, cell: &[u8]) -> Result<Timestamp> {
        let error =
            match parse_timestamp(cell, if self.strict { Syntax::Strict } else { Syntax::General })
            {
                Ok(time) => return Ok(time),
                Err(error) => error,
            };
        let text = String::from_utf8_lossy(cell);
        match (self.number(&text), error.code()) {
            (Some(time), _) => time,
            (None, _) if self.strict => Err(error.into()),
            (None, ErrorCode::TimestampMissingZone) => {
                let wall = parse_timestamp([cell, b"Z"].concat(), Syntax::General)?;
                let time = local(
                    MIDNIGHT_1970 + SignedDuration::from_millis(wall.unix_ms()),
                    self.zone.as_ref(),
                    None,
                )?;
                // The core took a leap second for one at 23:59 UTC, which it is in no other zone.
                if text.contains(":60") && time != wall {
                    Err(Error::new(ErrorCode::TimestampInvalidTime).into())
                } else {
                    Ok(time)
                }
            }
            (None, ErrorCode::TimestampSyntax) if !text.contains(":60") => {
                self.other_form(&text).unwrap_or(Err(error.into()))
            }
            _ => Err(error.into()),
        }
    }

    fn number(&self, text: &str) -> Option<Result<Timestamp>> {
        let marks: &[_] = if self.unit == Some(Unit::Days) { &['.', ','] } else { &['.'] };
        let (whole, fraction) = text.split_once(marks).unwrap_or((text, "0"));
        let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
        if !is_digits(digits.as_bytes()) || !is_digits(fraction.as_bytes()) {
            return None;
        }
        let places = match self.unit {
            Some(Unit::Unix(places)) => places,
            Some(Unit::Days) => {
                return Some(self.days(format!("{whole}.{fraction}").parse().ok()?));
            }
            None => match (compact(text), likelier_unit(whole, digits, whole != text)) {
                (Some(_), _) if self.strict => return None,
                (Some(wall), _) => return Some(local(wall, self.zone.as_ref(), None)),
                (_, Some(likely)) => {
                    let cause = format!("the number looks like {likely}, not milliseconds");
                    return Some(Err(Problem::new(cause).settled_by(Setting::Unit)));
                }
                _ => 6,
            },
        };
        let ns = format!("{whole}{fraction:0<places$.places$}").parse().unwrap_or(i128::MAX);
        let unix_ms = ns.div_euclid(1_000_000).try_into().unwrap_or(i64::MAX);
        Some(Timestamp::from_unix_ms(unix_ms).map_err(Problem::from))
    }

    /// Spreadsheets disagree on the days before March 1900.
    fn days(&self, days: f64) -> Result<Timestamp> {
        let unix_ms = ((days - f64::from(DAYS_TO_1970)) * 86_400_000.0).round() as i64;
        match MIDNIGHT_1970.checked_add(SignedDuration::from_millis(unix_ms)) {
            Ok(wall) if days >= 61.0 => local(wall, self.zone.as_ref(), None),
            _ => Err(Problem::new("a count of days must be from March 1900 to the year 9999")),
        }
    }

    fn other_form(&self, text: &str) -> Option<Result<Timestamp>> {
        // Go adds the zone's name after its offset, and a monotonic reading. JavaScript adds a name in brackets.
        let text = text.split(" m=").next()?.split(" (").next()?;
        let (mut offset, mut name, mut words) = (None, None, Vec::new());
        for word in text.split_whitespace() {
            match word {
                "UTC" | "GMT" | "Z" => offset = offset.or(Some(Offset::UTC)),
                _ if word.starts_with(['+', '-']) => {
                    offset = offset.or(Some(
                        Pieces::parse(&format!("1970-01-01T00{word}")).ok()?.to_numeric_offset()?,
                    ));
                }
                _ if words.len() > 1
                    && word.len() > 2
                    && word.bytes().all(|byte| byte.is_ascii_uppercase()) =>
                {
                    name = Some(word)
                }
                _ => words.push(word),
            }
        }
        let (text, mut zone) = (words.join(" "), self.zone.clone());
        let wall = match Pieces::parse(&text) {
            Ok(pieces) => {
                offset = pieces.to_numeric_offset().or(offset);
                if offset.is_none() {
                    zone = pieces.to_time_zone().ok()?.or(zone);
                }
                pieces.date().to_datetime(pieces.time().unwrap_or_default())
            }
            Err(_) => FORMS
                .iter()
                .find_map(|form| strtime::parse(form, &text).ok()?.to_datetime().ok())?,
        };
        Some(match offset {
            Some(offset) => instant(wall, offset),
            None => local(wall, zone.as_ref(), name),
        })
    }
}

/// What a number more likely is than milliseconds, as which it would be from 1970 to 1973 or after the year 9999.
fn likelier_unit(whole: &str, digits: &str, has_fraction: bool) -> Option<&'static str> {
    let is_day = |days: u32| (DAYS_TO_1970..DAYS_TO_2100).contains(&days);
    match digits.trim_start_matches('0').len() {
        9..=11 if digits == whole => Some("Unix seconds"),
        16 => Some("Unix microseconds"),
        19 => Some("Unix nanoseconds"),
        ..=8 if has_fraction || whole.parse().is_ok_and(is_day) => {
            Some("a spreadsheet's count of days")
        }
        _ => None,
    }
}

/// A date from 1970 to 2099 in digits alone, such as `20250304` or `20250304050607`.
fn compact(text: &str) -> Option<DateTime> {
    let wall: DateTime = match text.len() {
        8 => text.parse().ok()?,
        12 | 14 => format!("{}T{}", &text[..8], &text[8..]).parse().ok()?,
        _ => return None,
    };
    (1970..2100).contains(&wall.year()).then_some(wall)
}

/// `name` is an abbreviation such as `CST`, which several zones share.
fn local(wall: DateTime, zone: Option<&TimeZone>, name: Option<&str>) -> Result<Timestamp> {
    let missing =
        || Problem::from(Error::new(ErrorCode::TimestampMissingZone)).settled_by(Setting::Zone);
    let zone = zone.ok_or_else(missing)?;
    let (place, found) =
        (zone.iana_name().unwrap_or("the zone"), zone.to_ambiguous_timestamp(wall));
    let spelled = |offset: Offset| {
        format!("{offset}{}", if offset.seconds() % 3600 == 0 { ":00" } else { "" })
    };
    Err(match (found.offset(), name) {
        (AmbiguousOffset::Gap { before, after }, _) => Problem::new(format!(
            "the clocks of {place} skipped this time, going from {} to {}; check the zone, or add an offset to the time",
            spelled(before),
            spelled(after)
        )),
        (_, Some(name)) => {
            let mut offsets = [found.earlier(), found.later()]
                .into_iter()
                .flatten()
                .map(|time| zone.to_offset_info(time));
            match offsets.find(|info| info.abbreviation() == name || zone.iana_name().is_none()) {
                Some(info) => return instant(wall, info.offset()),
                None => Problem::new(format!("{place} was not on {name} at this time"))
                    .settled_by(Setting::Zone),
            }
        }
        (AmbiguousOffset::Unambiguous { offset }, None) => return instant(wall, offset),
        (AmbiguousOffset::Fold { before, after }, None) => Problem::new(format!(
            "the clocks of {place} showed this time twice; add {} to it for the first, or {} for the second",
            spelled(before),
            spelled(after)
        )),
    })
}

fn instant(wall: DateTime, offset: Offset) -> Result<Timestamp> {
    let wall_ms = wall.duration_since(MIDNIGHT_1970).as_nanos().div_euclid(1_000_000) as i64;
    Ok(Timestamp::from_unix_ms(wall_ms - i64::from(offset.seconds()) * 1000)?)
}
