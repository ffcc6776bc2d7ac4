//! The `flakeline` command, as a function that a binary or another language's package can call.

mod commands;
mod input;
mod options;
mod output;
mod progress;
mod report;
mod signals;
mod time_options;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use clap::Parser;
use flakeline::{Error, ErrorCode};

use commands::Cli;
use report::{Failure, Report};

/// Runs a command line, whose first item is the program's name, and returns its exit status:
/// 0 if clean, 1 for findings or bad rows, 2 if it could not run.
///
/// It has flushed its output when it returns. `new` takes over Ctrl-C and SIGTERM, so the process
/// should then exit.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let report = Report::default();
    let args: Vec<_> = args.into_iter().collect();
    let outcome = match Cli::try_parse_from(&args) {
        Ok(cli) => catch_unwind(AssertUnwindSafe(|| cli.run(&report)))
            .unwrap_or_else(|_| Err(Error::new(ErrorCode::Internal).into())),
        Err(usage) if usage.use_stderr() => {
            // clap quotes arguments, or pieces of them, so its message is made from safe copies.
            let safe = args.iter().map(|arg| report::safe(&arg.to_string_lossy()));
            let usage = Cli::try_parse_from(safe).err().unwrap_or(clap::Error::new(usage.kind()));
            // There is nowhere left to report a failure of standard error.
            let _ = usage.print();
            return report::COULD_NOT_RUN;
        }
        Err(help) => help.print().map_err(Failure::Write),
    };
    let flushed = io::stdout().flush().map_err(Failure::Write);
    report.exit_status(outcome.and(flushed))
}
