//! Findings as rows, and their totals.

use flakeline::{Encoding, format_id};
use flakeline_files::audit::ids::{Audit, Finding, Kind};

use super::ORDERS;
use crate::output::{Column, Format, Output, Value};
use crate::report::{Report, Result};

const COLUMNS: [&str; 10] = [
    "kind",
    "level",
    "line",
    "id",
    "timestamp",
    "slot",
    "other_line",
    "other_id",
    "count",
    "detail",
];
const TOTALS: [Kind; 6] = [
    Kind::Duplicate,
    Kind::Reversal,
    Kind::Future,
    Kind::FloatDamage,
    Kind::Saturation,
    Kind::Skew,
];

pub fn write(audit: &Audit<'_>, encoding: Encoding, format: Format, report: &Report) -> Result {
    if audit.findings.kinds.keys().any(|kind| kind.is_fault()) {
        report.set_found();
    }
    Output::stream(format, Column::all(&COLUMNS), false, |out| {
        audit.listed().into_iter().try_for_each(|finding| row(out, audit, finding, encoding))
    })?;
    report.note(summary(audit));
    Ok(())
}

fn row(out: &mut Output, audit: &Audit<'_>, finding: &Finding, encoding: Encoding) -> Result {
    let (kind, parts) = (finding.evidence.kind(), audit.rows.parts(finding.row));
    // As the input has them, so that a search finds the row.
    let id = format_id(finding.row.id, encoding);
    let other_id = finding.other.map(|other| format_id(other.id, encoding));
    let (count, mut detail) = audit.explain(finding.evidence);
    if kind == Kind::Unordered {
        detail += "; if the rows are as issued, give --order";
    }
    out.row(&[
        Value::Text(kind.name()),
        Value::Text(if kind.is_fault() { "fault" } else { "info" }),
        Value::Number(finding.row.line.into()),
        Value::Text(&id),
        Value::Time(parts.timestamp()),
        Value::Fields(&parts),
        Value::number(finding.other.map(|other| other.line)),
        other_id.as_deref().map_or(Value::Null, Value::Text),
        Value::number(count),
        Value::Text(&detail),
    ])
}

fn summary(audit: &Audit<'_>) -> String {
    let findings = &audit.findings;
    let totals = TOTALS.map(|kind| format!("{} {}", kind.name(), findings.count(kind)));
    let order =
        ORDERS.iter().find(|(_, order)| *order == audit.order).map_or("none", |(name, _)| name);
    let is_cut = findings.kinds.values().any(|kind| kind.count > kind.first.len() as u64);
    format!(
        "rows {}, distinct IDs {}, slots {}, order {order}; {}{}",
        audit.count,
        audit.rows.all().len(),
        audit.rows.slots().count(),
        totals.join(", "),
        if is_cut { "; raise --limit to list them all" } else { "" },
    )
}
