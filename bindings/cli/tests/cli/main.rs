//! Runs the real binary. Expected values are published IDs, or arithmetic on a layout's definition.

mod audit_headers;
mod audit_ids;
mod audit_order;
mod cases;
mod clock;
mod generate;
mod help;
mod id;
mod input;
mod keep;
mod output;
mod partition;
mod pasted;
#[cfg(target_os = "linux")]
mod progress;
mod public;
mod saved;
mod secrets;
mod time;

use std::io::{Seek, Write};
use std::process::Command;

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    #[track_caller]
    fn clean(self) -> String {
        assert_eq!((self.status, &*self.stderr), (0, ""));
        self.stdout
    }

    /// Standard output, after checking the status and that standard error has each part.
    #[track_caller]
    fn says(self, status: i32, parts: &[&str]) -> String {
        assert_eq!(self.status, status, "{}", self.stderr);
        for part in parts {
            assert!(self.stderr.contains(part), "{part:?} is not in {:?}", self.stderr);
        }
        self.stdout
    }
}

/// `args` is split at spaces.
fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flakeline"));
    command
        .args(args.split(' ').filter(|arg| !arg.is_empty()))
        .env_remove("FLAKELINE_LAYOUT")
        .env_remove("FLAKELINE_STORE");
    command
}

fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn file_of(content: impl AsRef<[u8]>) -> std::fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(content.as_ref()).unwrap();
    file.rewind().unwrap();
    file
}

fn run(args: &str) -> Outcome {
    outcome(&mut command(args))
}

fn pipe(stdin: impl AsRef<[u8]>, args: &str) -> Outcome {
    outcome(command(args).stdin(file_of(stdin)))
}
