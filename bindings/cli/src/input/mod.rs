//! Hands files and standard input to `flakeline-files`, and reports what it finds.

pub mod key;
mod values;

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use flakeline_files::{Event, Options, Problem};

use crate::report::{Failure, Report, Result, excerpt};
pub use values::Values;

#[derive(clap::Args)]
pub struct FileOptions {
    /// The file to read: CSV, TSV, a plain list, JSON or .xlsx, gzipped or not [default: standard input]
    #[arg(short, long)]
    file: Option<PathBuf>,

    /// Treat the first row as column names [default: decided from the data]
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// Treat the first row as data
    #[arg(long)]
    no_header: bool,

    /// Treat quotes as CSV does, even if a quoted cell then takes in lines that look like rows
    #[arg(long, conflicts_with = "no_quotes")]
    quotes: bool,

    /// Treat quotes as ordinary characters, as in the output of psql
    #[arg(long)]
    no_quotes: bool,
}

impl FileOptions {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Whether rows come from standard input, where the next may be long in coming.
    pub fn is_live(&self) -> bool {
        self.path().is_none()
    }

    pub fn options(&self) -> Options {
        let either = |yes: bool, no: bool| (yes || no).then_some(yes);
        Options {
            header: either(self.header, self.no_header),
            quotes: either(self.quotes, self.no_quotes),
            live: self.is_live() && io::stdout().is_terminal(),
        }
    }

    pub fn source(&self, report: &Report) -> Result<Box<dyn Read>> {
        Ok(match self.path() {
            Some(path) => {
                let file = File::open(path).map_err(|error| self.failure(Problem::new(error)))?;
                let size = file.metadata().ok().filter(Metadata::is_file).map(|about| about.len());
                Box::new(report.progress.watch(file, size))
            }
            // A bar would be drawn over what is being typed.
            None if io::stdin().is_terminal() => {
                report.note(
                    "reading standard input: type one value on each line, and end with Ctrl-D",
                );
                Box::new(io::stdin().lock())
            }
            None => Box::new(report.progress.watch(io::stdin().lock(), None)),
        })
    }

    /// Names the input in a problem that ends it.
    pub fn failure(&self, problem: Problem) -> Failure {
        Failure::from(problem).at(self.path().unwrap_or(Path::new("standard input")).display())
    }

    /// Runs a reader, and says how it went.
    pub fn read<T>(
        &self,
        report: &Report,
        read: impl FnOnce(&mut Tally<'_>) -> flakeline_files::Result<T>,
    ) -> Result<T> {
        let mut tally = Tally { report, rows: 0, nulls: 0, first_null: 0, stop: None };
        let outcome = read(&mut tally);
        report.progress.clear();
        let outcome =
            outcome.map_err(|problem| tally.stop.unwrap_or_else(|| self.failure(problem)))?;
        if tally.nulls > 0 {
            report.note(format_args!(
                "rows with an empty or null value: {}, the first on line {}",
                tally.nulls, tally.first_null
            ));
        } else if tally.rows == 0 {
            report.note("the input has no rows to read");
        }
        Ok(outcome)
    }
}

/// Reports and counts a reader's events.
pub struct Tally<'a> {
    report: &'a Report,
    rows: u64,
    nulls: u64,
    first_null: u64,
    /// Carries a failure of the command's past the reader.
    stop: Option<Failure>,
}

impl Tally<'_> {
    /// Gives `visit` a row's line, the row, and whether it is null. A row that it refuses is a bad row.
    #[inline]
    pub fn take<T>(
        &mut self,
        event: Event<'_, T>,
        visit: impl FnOnce(u64, T, bool) -> Result,
    ) -> flakeline_files::Result {
        let (line, row, is_null) = match event {
            Event::Row(line, row) => (line, row, false),
            Event::Null(line, row) => (line, row, true),
            Event::Bad(line, text, problem) => {
                self.rows += 1;
                let failure = Failure::from(problem).at(excerpt(text));
                self.report.finding(format_args!("line {line}: {failure}"));
                return Ok(());
            }
            Event::Note(note) => {
                self.report.note(Failure::from(note));
                return Ok(());
            }
        };
        self.rows += 1;
        self.nulls += u64::from(is_null);
        if is_null && self.nulls == 1 {
            self.first_null = line;
        }
        match visit(line, row, is_null) {
            Ok(()) => {}
            Err(Failure::Message(cause)) => {
                self.report.finding(format_args!("line {line}: {cause}"))
            }
            Err(failure) => return Err(Problem::new(self.stop.insert(failure))),
        }
        Ok(())
    }
}
