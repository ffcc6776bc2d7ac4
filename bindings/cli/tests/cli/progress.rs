use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;
use std::time::Duration;

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

use crate::command;

const ERASE_LINE: &str = "\x1b[2K";

/// What reaches standard error when the input comes slowly, and has a bad row.
fn screen(args: &str, stderr_is_terminal: bool, stdout_is_terminal: bool) -> String {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = openpt(flags).unwrap();
    unlockpt(&terminal).unwrap();
    let stream = |is_terminal| match is_terminal {
        true => ioctl_tiocgptpeer(&terminal, flags).unwrap().into(),
        false => Stdio::piped(),
    };
    let mut child = command(args)
        .env("TERM", "xterm")
        .env_remove("NO_COLOR")
        .stdin(Stdio::piped())
        .stderr(stream(stderr_is_terminal))
        .stdout(stream(stdout_is_terminal))
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // More than a pipe holds, so the command has begun to read when this returns.
    stdin.write_all(format!("1050118621198921728\n{}\n", " ".repeat(1 << 18)).as_bytes()).unwrap();
    std::thread::sleep(Duration::from_millis(600));
    stdin.write_all(b"x\n1896789227446759429\n").unwrap();
    drop(stdin);
    let mut shown = child.wait_with_output().unwrap().stderr;
    if stderr_is_terminal {
        // A terminal ends with an error once the other side is closed.
        let _ = File::from(terminal).read_to_end(&mut shown);
    }
    String::from_utf8(shown).unwrap()
}

#[test]
fn a_terminal_shows_progress_and_keeps_only_the_messages() {
    for (args, stdout_is_terminal) in [("decode -l twitter", false), ("audit ids -l twitter", true)]
    {
        let shown = screen(args, true, stdout_is_terminal);
        assert!(shown.contains("reading "), "{shown:?}");
        let left: Vec<_> =
            shown.lines().filter_map(|line| line.rsplit(ERASE_LINE).next()).collect();
        assert!(left[0].starts_with("flakeline: line 3: "), "{shown:?}");
        assert!(
            left.iter().all(|line| line.is_empty() || line.starts_with("flakeline: ")),
            "{shown:?}"
        );
    }
}

#[test]
fn there_is_no_progress_in_a_log_or_among_rows() {
    for is_terminal in [false, true] {
        let shown = screen("decode -l twitter", is_terminal, is_terminal);
        assert!(shown.contains("line 3: ") && !shown.contains("reading"), "{shown:?}");
    }
}
