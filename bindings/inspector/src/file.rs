//! A file that the page holds, which gives its bytes and is told of all that is not a row.

use std::io::{self, Read};

use flakeline_files::{Event, Problem};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{problem_json, start_of};

#[wasm_bindgen]
extern "C" {
    /// The class of that name in packages/inspector/src/jobs/open-file.ts.
    pub type OpenFile;

    #[wasm_bindgen(method)]
    fn fill(this: &OpenFile, buffer: &mut [u8]) -> usize;
    #[wasm_bindgen(method, js_name = addNull)]
    fn add_null(this: &OpenFile);
    #[wasm_bindgen(method, js_name = addBadRow)]
    fn add_bad_row(this: &OpenFile, line: f64, text: &str, problem: &str);
    #[wasm_bindgen(method, js_name = addNote)]
    fn add_note(this: &OpenFile, problem: &str);
    #[wasm_bindgen(method, js_name = addStop)]
    fn add_stop(this: &OpenFile, problem: &str);
}

impl Read for &OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.fill(buffer))
    }
}

impl OpenFile {
    /// Gives a row with its line, and reports any other event.
    pub(crate) fn row_of<T>(&self, event: Event<'_, T>) -> Option<(u64, T)> {
        match event {
            Event::Row(line, row) => return Some((line, row)),
            Event::Null(..) => self.add_null(),
            Event::Bad(line, text, problem) => self.bad_row(line, text, &problem),
            Event::Note(problem) => self.add_note(&problem_json(&problem)),
        }
        None
    }

    pub(crate) fn bad_row(&self, line: u64, text: &[u8], problem: &Problem) {
        self.add_bad_row(line as f64, &start_of(text), &problem_json(problem));
    }

    /// Reports why the reading ended early, if it did. The rows before that are still good.
    pub(crate) fn end<T>(&self, result: Result<T, Problem>) {
        if let Err(problem) = result {
            self.add_stop(&problem_json(&problem));
        }
    }
}

/// Stops a reading that has passed the page's limit. The page then refuses the input.
pub(crate) fn check_room(rows: usize, room: usize) -> Result<(), Problem> {
    if rows <= room {
        return Ok(());
    }
    Err(Problem::new("there are too many rows"))
}
