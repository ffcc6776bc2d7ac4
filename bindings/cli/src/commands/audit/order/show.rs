//! Findings as rows, and their totals.

use flakeline::format_timestamp;
use flakeline_files::audit::order::{Event, Fault, Finding, KeyList, Sequence};

use crate::output::{Column, Format, Output, Value};
use crate::report::{Report, Result};

const KINDS: [&str; 6] = ["inversion", "duplicate", "gap", "tie", "illegal", "undecidable"];

pub struct Audit<'a> {
    pub events: &'a [Event],
    pub keys: &'a KeyList,
    pub sequence: &'a Sequence,
    pub findings: &'a [Finding],
}

impl Audit<'_> {
    pub fn write(&self, format: Format, report: &Report) -> Result {
        let has_bad_rows = report.has_found();
        if !self.findings.is_empty() {
            report.set_found();
        }
        let (noun, other_noun) = (self.sequence.noun(), format!("other_{}", self.sequence.noun()));
        let columns = Column::all(&[
            "kind",
            "key",
            "line",
            "other_line",
            "partition",
            "offset",
            "other_partition",
            "other_offset",
            noun,
            &other_noun,
            "time",
            "other_time",
            "by",
            "detail",
        ]);
        Output::stream(format, columns, false, |out| {
            self.findings.iter().try_for_each(|finding| self.row(out, finding))
        })?;
        report.note(self.summary());
        if has_bad_rows && self.count("gap") > 0 {
            report.note("bad rows were left out, which may be the cause of a gap");
        }
        Ok(())
    }

    fn row(&self, out: &mut Output, finding: &Finding) -> Result {
        let event = self.events[finding.row as usize];
        let other = (finding.other != finding.row).then(|| self.events[finding.other as usize]);
        let other_time = other.map(|other| format_timestamp(other.time));
        out.row(&[
            Value::Text(finding.fault.kind()),
            Value::Text(self.keys.get(event.key)),
            Value::Number(event.line.into()),
            Value::number(other.map(|other| other.line)),
            Value::number(event.partition()),
            Value::number(event.offset()),
            Value::number(other.and_then(Event::partition)),
            Value::number(other.and_then(Event::offset)),
            self.step(event.step),
            other.map_or(Value::Null, |other| self.step(other.step)),
            Value::Text(&format_timestamp(event.time)),
            other_time.as_deref().map_or(Value::Null, Value::Text),
            match finding.fault {
                Fault::Overtook => Value::Text("arrival"),
                Fault::Backdated | Fault::WithinSkew => Value::Text("time"),
                _ => Value::Null,
            },
            Value::Text(&self.detail(finding.fault, event, other)),
        ])
    }

    fn step(&self, step: u64) -> Value<'_> {
        self.sequence.state(step).map_or(Value::Number(step.into()), Value::Text)
    }

    fn detail(&self, fault: Fault, event: Event, other: Option<Event>) -> String {
        let back_ms = other.map_or(0, |other| other.time.unix_ms() - event.time.unix_ms());
        match fault {
            Fault::Overtook => "consumed before an event that it follows".into(),
            Fault::Backdated => format!("timed {back_ms} ms before an event that it follows"),
            Fault::WithinSkew => {
                format!("timed {back_ms} ms before an event that it follows, within the skew")
            }
            Fault::Duplicate if back_ms == 0 => "delivered again".into(),
            Fault::Duplicate => "delivered again, with another time".into(),
            Fault::Gap => {
                let missing = self.sequence.between(other.map(|other| other.step), event.step);
                format!("never arrived: {missing}")
            }
            Fault::Tie => "in the same millisecond as another event".into(),
            Fault::Illegal if other.is_some() => "on another branch of the lifecycle".into(),
            Fault::Illegal => "below the first version; see --first".into(),
        }
    }

    fn count(&self, kind: &str) -> usize {
        self.findings.iter().filter(|finding| finding.fault.kind() == kind).count()
    }

    fn summary(&self) -> String {
        let mut is_faulty = vec![false; self.keys.count()];
        for finding in self.findings {
            is_faulty[self.events[finding.row as usize].key as usize] = true;
        }
        format!(
            "rows {}, keys {}, keys with findings {}; {}",
            self.events.len(),
            self.keys.count(),
            is_faulty.iter().filter(|faulty| **faulty).count(),
            KINDS.map(|kind| format!("{kind} {}", self.count(kind))).join(", "),
        )
    }
}
