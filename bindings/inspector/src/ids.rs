//! One pasted ID, a file's IDs, and their audit.

use std::collections::{BTreeMap, BTreeSet};

use flakeline_core::id::Encoding;
use flakeline_core::{Id, Layout, Timestamp};
use flakeline_files::audit::ids::{Rows, Settings};
use flakeline_files::{IdReader, Input, Options, Value, looks_rounded};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Refusal;
use crate::file::{OpenFile, check_room};

/// An ID, a link's IDs, or another kind of ID with its time.
#[wasm_bindgen(js_name = readValue)]
pub fn read_value(text: &str, encoding: &str) -> Result<String, Refusal> {
    let named = |(name, id): (&str, Id)| json!({ "name": name, "id": id.0.to_string(), "looksRounded": looks_rounded(id) });
    let value = match flakeline_files::read_value(text.as_bytes(), encoding.parse()?)? {
        Value::Id(id) => json!({ "ids": [named(("ID", id))] }),
        Value::Link(link) => {
            let ids: Vec<_> = link.ids.into_iter().map(named).collect();
            json!({ "ids": ids, "service": link.service, "preset": link.preset })
        }
        Value::Foreign { kind, time } => {
            json!({ "ids": [], "foreign": { "kind": kind, "unixMs": time.unix_ms() } })
        }
    };
    Ok(value.to_string())
}

/// Refuses an ID that a file's row could not hold under this layout.
#[wasm_bindgen(js_name = checkId)]
pub fn check_id(id: u64, layout: &str, preset: Option<String>) -> Result<(), Refusal> {
    let layout = Layout::parse(layout)?;
    Ok(IdReader::new(Some(&layout), Encoding::Decimal).check(Id(id), preset.as_deref())?)
}

/// A file's IDs in its order, each with its line.
#[derive(Default)]
#[wasm_bindgen(getter_with_clone)]
pub struct FileIds {
    /// None while the user has to choose a column.
    pub ids: Vec<u64>,
    /// From 1.
    pub lines: Vec<u32>,
    /// As JSON: the format, the columns, the chosen one, and the presets of the rows' links.
    pub about: String,
}

/// Reads one more ID than `room` at most. Gives nothing for a file that cannot be opened.
#[wasm_bindgen(js_name = readIds)]
pub fn read_ids(
    file: &OpenFile,
    layout: Option<String>,
    encoding: &str,
    column: Option<String>,
    header: Option<bool>,
    quotes: Option<bool>,
    room: usize,
) -> Result<Option<FileIds>, Refusal> {
    let layout = layout.map(Layout::parse).transpose()?;
    let reader = IdReader::new(layout.as_ref(), encoding.parse()?);
    let options = Options { header, quotes, ..Options::default() };
    let input = match Input::open(file, options, reader.query(column.as_deref())) {
        Ok(input) => input,
        Err(problem) => {
            file.end::<()>(Err(problem));
            return Ok(None);
        }
    };
    let columns: Vec<_> =
        input.columns().iter().map(|c| json!({ "name": c.name, "example": c.example })).collect();
    let mut about = json!({ "format": input.format(), "columns": columns });
    let (mut found, mut presets) = (FileIds::default(), BTreeSet::new());
    match input.chosen() {
        Err(problem) => about["question"] = problem.message.into(),
        Ok(chosen) => {
            about["column"] = chosen.into();
            file.end(input.read(&mut |event| {
                let Some((line, row)) = file.row_of(event) else { return Ok(()) };
                match reader.read(row.cells[0]) {
                    Ok((id, preset)) => {
                        found.ids.push(id.0);
                        found.lines.push(line as u32);
                        presets.insert(preset);
                    }
                    Err(problem) => file.bad_row(line, row.cells[0], &problem),
                }
                check_room(found.ids.len(), room)
            }));
        }
    }
    about["presets"] = json!(presets);
    Ok(Some(FileIds { about: about.to_string(), ..found }))
}

/// What `flakeline audit ids` finds: each kind's count, and the first `limit` findings of each.
#[wasm_bindgen(js_name = auditIds)]
pub fn audit_ids(
    ids: &[u64],
    lines: &[u32],
    layout: &str,
    now_ms: f64,
    limit: usize,
) -> Result<String, Refusal> {
    let layout = Layout::parse(layout)?;
    let mut rows = Rows::new(&layout)?;
    for (&id, &line) in ids.iter().zip(lines) {
        rows.push(line.into(), Id(id))?;
    }
    let mut settings = Settings::new(Timestamp::from_unix_ms(now_ms as i64)?);
    settings.limit = limit;
    let audit = rows.audit(&settings);
    let counts: BTreeMap<_, _> =
        audit.findings.kinds.iter().map(|(kind, listed)| (kind.name(), listed.count)).collect();
    let listed = audit.listed().into_iter().map(|finding| {
        json!({
            "kind": finding.evidence.kind().name(),
            "isFault": finding.evidence.kind().is_fault(),
            "line": finding.row.line,
            "id": finding.row.id.0.to_string(),
            "otherLine": finding.other.map(|other| other.line),
            "detail": audit.explain(finding.evidence).1,
        })
    });
    Ok(json!({ "counts": counts, "listed": listed.collect::<Vec<_>>() }).to_string())
}
