//! The parser for all of RFC 3339. It reads left to right, so the leftmost fault wins.

use super::{Syntax, Timestamp, calendar};
use crate::error::{Detail, Error, ErrorCode as Code, Result};

const SECOND_POSITION: usize = 17;

struct Reader<'a> {
    text: &'a [u8],
    at: usize,
    strict: bool,
}

#[inline(never)]
pub(super) fn parse(text: &[u8], syntax: Syntax) -> Result<Timestamp> {
    read(text, syntax).map_err(|error| match (error.code(), error.position()) {
        (Code::TimestampSyntax, Some(at)) => {
            near_miss(text, at).map_or(error, |note| error.note(note))
        }
        _ => error,
    })
}

/// Names a form that a common tool prints, from where the text leaves RFC 3339.
#[cold]
fn near_miss(text: &[u8], at: usize) -> Option<&'static str> {
    let (before, rest) = text.split_at_checked(at)?;
    Some(match (before, rest) {
        ([], [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b' ' | b',', ..]) => {
            "write the date in digits, as 2025-03-04"
        }
        _ if at == 4 && text.iter().all(u8::is_ascii_digit) => "this is a number, not a date",
        (_, [b'0'..=b'9', ..]) if at == 4 => {
            "ISO 8601's basic form needs - and : between its parts"
        }
        (_, []) if at == 10 => "a date alone needs a time and a zone",
        (_, [] | [b'Z' | b'+' | b'-', ..]) if at == 16 => "the seconds are missing",
        (_, [b',', b'0'..=b'9', ..]) if at == 19 => "a fraction follows a point, not a comma",
        _ if at < 19 => return None,
        ([.., b'+' | b'-', _, _], [] | [b'0'..=b'9', ..]) => "write the offset as +HH:MM",
        ([.., b'+' | b'-', _, _, b':', _, _], [b':', ..]) => "an offset cannot have seconds",
        (_, [b'[', ..]) => "remove the zone's name in brackets",
        (_, [b' ', _, ..]) => "end with Z or +HH:MM, with no space or zone's name",
        _ => return None,
    })
}

fn read(text: &[u8], syntax: Syntax) -> Result<Timestamp> {
    if matches!(text.first(), Some(b'"' | b'\'')) {
        return Err(Error::at(Code::TimestampQuoted, 0));
    }
    let mut reader = Reader { text, at: 0, strict: syntax == Syntax::Strict };
    let midnight = reader.date()?;
    reader.separator()?;
    let minute_of_day = reader.hours_and_minutes(Code::TimestampInvalidTime)?;
    reader.literal(b':')?;
    let second = reader.bounded(0, 60, Code::TimestampInvalidTime)?;
    if second == 60 {
        reader.unless_strict(Code::TimestampStrictForm, SECOND_POSITION)?;
    }
    let mut ms_of_minute = second * 1000 + reader.fraction()?;
    let utc_minute = minute_of_day - reader.zone()?;
    if second == 60 {
        if utc_minute.rem_euclid(1440) != 1439 {
            return Err(Error::at(Code::TimestampInvalidTime, SECOND_POSITION));
        }
        ms_of_minute = 59_999;
    }
    let time = Timestamp::from_unix_ms(midnight + utc_minute * 60_000 + i64::from(ms_of_minute))
        .map_err(|error| error.shifted(0))?;
    match reader.peek() {
        None => Ok(time),
        Some(_) => Err(reader.unexpected().note("expected the end")),
    }
}

impl Reader<'_> {
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn unexpected(&self) -> Error {
        Error::at(Code::TimestampSyntax, self.at)
    }

    fn unless_strict(&self, code: Code, position: usize) -> Result<()> {
        if self.strict { Err(Error::at(code, position)) } else { Ok(()) }
    }

    fn literal(&mut self, byte: u8) -> Result<()> {
        if self.peek() != Some(byte) {
            return Err(self.unexpected().with(Detail::Expected(byte)));
        }
        self.at += 1;
        Ok(())
    }

    fn digit(&mut self) -> Result<u32> {
        let byte = self.peek().filter(u8::is_ascii_digit);
        let byte = byte.ok_or_else(|| self.unexpected().note("expected a digit"))?;
        self.at += 1;
        Ok(u32::from(byte - b'0'))
    }

    fn pair(&mut self) -> Result<u32> {
        Ok(self.digit()? * 10 + self.digit()?)
    }

    fn bounded(&mut self, min: u32, max: u32, code: Code) -> Result<u32> {
        let value = self.pair()?;
        if value < min || value > max {
            return Err(Error::at(code, self.at - 2));
        }
        Ok(value)
    }

    fn date(&mut self) -> Result<i64> {
        let year = self.pair()? * 100 + self.pair()?;
        self.literal(b'-')?;
        let month = self.bounded(1, 12, Code::TimestampInvalidDate)?;
        self.literal(b'-')?;
        let day = self.pair()?;
        if !calendar::is_date(year, month, day) {
            return Err(Error::at(Code::TimestampInvalidDate, self.at - 2));
        }
        Ok(calendar::midnight(year, month, day))
    }

    fn separator(&mut self) -> Result<()> {
        if !matches!(self.peek(), Some(b't' | b' ')) {
            return self.literal(b'T');
        }
        self.at += 1;
        self.unless_strict(Code::TimestampStrictForm, self.at - 1)
    }

    fn hours_and_minutes(&mut self, code: Code) -> Result<i64> {
        let hours = self.bounded(0, 23, code)?;
        self.literal(b':')?;
        Ok(i64::from(hours * 60 + self.bounded(0, 59, code)?))
    }

    /// Whole milliseconds. Dropping the finer digits floors, since a fraction is never negative.
    fn fraction(&mut self) -> Result<u32> {
        if self.peek() != Some(b'.') {
            self.unless_strict(Code::TimestampStrictFraction, self.at)?;
            return Ok(0);
        }
        self.at += 1;
        let start = self.at;
        let (mut ms, mut weight) = (self.digit()? * 100, 10);
        while let Some(byte @ b'0'..=b'9') = self.peek() {
            ms += u32::from(byte - b'0') * weight;
            weight /= 10;
            self.at += 1;
        }
        if self.at != start + 3 {
            self.unless_strict(Code::TimestampStrictFraction, self.at.min(start + 3))?;
        }
        Ok(ms)
    }

    /// Minutes east of UTC.
    fn zone(&mut self) -> Result<i64> {
        let (start, first) = (self.at, self.peek());
        self.at += 1;
        match first {
            Some(b'Z') => Ok(0),
            Some(b'z') => self.unless_strict(Code::TimestampStrictForm, start).map(|()| 0),
            Some(sign @ (b'+' | b'-')) => {
                self.unless_strict(Code::TimestampStrictOffset, start)?;
                let minutes = self.hours_and_minutes(Code::TimestampInvalidOffset)?;
                Ok(if sign == b'-' { -minutes } else { minutes })
            }
            Some(_) => Err(Error::at(Code::TimestampSyntax, start).note("expected Z or an offset")),
            None => Err(Error::at(Code::TimestampMissingZone, start)),
        }
    }
}
