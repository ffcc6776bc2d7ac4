//! `flakeline completions`

use std::io::{self, Write};

use clap::CommandFactory;

use super::Cli;
use crate::report::{Failure, Result};

const EXAMPLES: &str = "\
Examples:
  flakeline completions bash > flakeline.bash
  flakeline completions zsh > _flakeline";

/// Print a tab-completion script for your shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result {
        // The generator panics if a write fails, so it never sees the real output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "flakeline", &mut script);
        io::stdout().write_all(&script).map_err(Failure::Write)
    }
}
