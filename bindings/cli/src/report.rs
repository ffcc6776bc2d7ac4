//! What goes to standard error, and the exit status that follows from it.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::io::{self, Write};

pub use flakeline_files::excerpt;
use flakeline_files::{Problem, Setting, hide_passwords};

use crate::output::printable;
use crate::progress::Progress;

pub const COULD_NOT_RUN: u8 = 2;

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a row, or a whole command, failed.
#[derive(Debug)]
pub enum Failure {
    /// The cause and the remedy.
    Message(String),
    /// A row that is past a limit of the whole input, so no later row can be read either.
    Limit(String),
    /// Standard output failed, which ends any command.
    Write(io::Error),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// For a problem that no later row can escape.
    pub fn limit(problem: Problem) -> Self {
        Self::Limit(problem.to_string())
    }

    /// Says where the failure is, such as an option or a line.
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Message(message) => {
                Self::Message(format!("{}: {message}", safe(&place.to_string())))
            }
            Self::Limit(_) | Self::Write(_) => self,
        }
    }
}

impl From<flakeline::Error> for Failure {
    fn from(error: flakeline::Error) -> Self {
        Self::Message(format!("{}: {error}", error.code()))
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        let remedy = problem.setting.map_or("", |setting| match setting {
            Setting::Column => "; choose with --column",
            Setting::Header => "; give --no-header if it is a row",
            Setting::Quotes => "; if that is wrong, give --quotes or --no-quotes",
            Setting::Layout => "; check --layout",
            Setting::Zone => "; or give --zone",
            Setting::Unit => "; give --unit s|ms|us|ns|days",
        });
        Self::Message(format!("{problem}{remedy}"))
    }
}

impl From<flakeline::GenerateError> for Failure {
    fn from(error: flakeline::GenerateError) -> Self {
        Self::Message(format!("{}: {error}", error.code()))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(message) => f.write_str(message),
            Self::Limit(message) => f.write_str(message),
            Self::Write(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

/// Names the option or argument that a failure came from.
pub trait At<T> {
    fn at(self, place: &str) -> Result<T>;
}

impl<T, E: Into<Failure>> At<T> for std::result::Result<T, E> {
    fn at(self, place: &str) -> Result<T> {
        self.map_err(|error| error.into().at(place))
    }
}

/// Remembers whether a command found anything wrong.
#[derive(Default)]
pub struct Report {
    found: Cell<bool>,
    pub progress: Progress,
}

impl Report {
    /// Tells the user something that leaves the exit status alone.
    pub fn note(&self, message: impl Display) {
        // One write keeps the line whole. Nothing can be done if standard error fails.
        let line = format!("flakeline: {}\n", safe(&message.to_string()));
        let _ = self.progress.suspend(|| io::stderr().write_all(line.as_bytes()));
    }

    /// Reports a bad row or a finding. The command goes on, and exits with 1.
    pub fn finding(&self, message: impl Display) {
        self.set_found();
        self.note(message);
    }

    /// Makes the command exit with 1, for a finding that goes to standard output.
    pub fn set_found(&self) {
        self.found.set(true);
    }

    pub fn has_found(&self) -> bool {
        self.found.get()
    }

    pub fn exit_status(&self, outcome: Result) -> u8 {
        match outcome {
            Ok(()) => self.found.get().into(),
            // The reader, such as `head`, has all that it wants.
            Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.found.get().into()
            }
            Err(failure) => {
                self.note(failure);
                COULD_NOT_RUN
            }
        }
    }
}

/// Text with no password in it, and nothing that a terminal would act on.
pub fn safe(text: &str) -> String {
    printable(hide_passwords(text).as_bytes())
}
