//! The inspector's WebAssembly: the command's readers and audits, for the page and its workers.
//!
//! Results cross as JSON text, except for columns of IDs and lines, which cross as typed arrays.
//! A refusal is thrown as the JSON text of its problem.

pub mod file;
pub mod ids;
pub mod messages;

use std::borrow::Cow;

use flakeline_files::Problem;
use serde_json::json;
use wasm_bindgen::JsValue;

/// A problem on its way to the page.
pub struct Refusal(Problem);

impl<T: Into<Problem>> From<T> for Refusal {
    fn from(problem: T) -> Self {
        Self(problem.into())
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(problem): Refusal) -> Self {
        problem_json(&problem).into()
    }
}

fn problem_json(problem: &Problem) -> String {
    let setting = problem.setting.map(|setting| setting.as_str());
    json!({ "message": problem.message, "code": problem.code, "setting": setting }).to_string()
}

/// More of a user's text than the page shows.
fn start_of(text: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(&text[..text.len().min(512)])
}
