//! Kafka dumps, and the audit of their timing headers.

use flakeline_core::chain::ChainOptions;
use flakeline_files::audit::headers::Summary;
use flakeline_files::{Options, read_messages};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::file::{OpenFile, check_room};
use crate::start_of;

/// What `flakeline audit headers` finds in the files read so far.
#[derive(Default)]
#[wasm_bindgen]
pub struct HeaderAudit(Summary);

#[wasm_bindgen]
impl HeaderAudit {
    /// An audit of no messages.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A file's messages, as a JSON array. It reads one more than `room` at most.
    pub fn read(
        &mut self,
        file: &OpenFile,
        header: Option<bool>,
        quotes: Option<bool>,
        room: usize,
    ) -> String {
        let mut messages = Vec::new();
        let options = Options { header, quotes, ..Options::default() };
        file.end(read_messages(file, options, &mut |event| {
            let Some((line, message)) = file.row_of(event) else { return Ok(()) };
            let timing = self.0.add(&message, ChainOptions::default())?;
            let anomalies = timing.anomalies.iter().map(|anomaly| {
                let raw = anomaly.raw.as_deref().map(start_of);
                json!({ "code": anomaly.code.as_str(), "message": anomaly.to_string(), "raw": raw })
            });
            let figures = timing.figures;
            let message = json!({
                "line": line,
                "topic": message.topic.as_deref().map(String::from_utf8_lossy),
                "partition": message.partition,
                // As text, since it may have more digits than a JavaScript number keeps.
                "offset": message.offset.map(|offset| offset.to_string()),
                "key": message.key.as_deref().map(key_text),
                "figures": {
                    "originCreatedAt": figures.origin_created_at.map(|time| time.unix_ms()),
                    "stageDurationMs": figures.stage_duration_ms,
                    "processingMs": figures.processing_ms,
                    "waitMs": figures.wait_ms,
                    "totalMs": figures.total_ms,
                },
                "anomalies": anomalies.collect::<Vec<_>>(),
            });
            messages.push(message.to_string());
            check_room(messages.len(), room)
        }));
        format!("[{}]", messages.join(","))
    }

    /// As JSON: the count of each anomaly, and the percentiles of each figure.
    pub fn summary(&self) -> String {
        let [wait, processing, total] = self.0.figures.each_ref().map(|figure| figure.statistics());
        let percentiles = json!({ "waitMs": wait, "processingMs": processing, "totalMs": total });
        json!({ "anomalies": self.0.anomalies, "percentiles": percentiles }).to_string()
    }
}

/// A binary key is escaped, so that two keys that differ never read as one.
fn key_text(key: &[u8]) -> String {
    str::from_utf8(key).map_or_else(|_| key.escape_ascii().to_string(), str::to_owned)
}
