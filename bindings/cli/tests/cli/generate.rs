use flakeline::{IdGenerator, IdOptions};

use crate::{command, outcome, run};

fn store() -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("file://{}", folder.path().display());
    (folder, url)
}

fn numbers(output: &str) -> Vec<u64> {
    output.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn runs_one_after_another_keep_increasing_in_their_slot() {
    let (_folder, url) = store();
    let new = |count| {
        numbers(
            &run(&format!("new -l twitter --field datacenter=2,worker=3 --store {url} -n {count}"))
                .clean(),
        )
    };
    let ids = [new(70_000), new(1), new(0), new(2)].concat();
    assert_eq!(ids.len(), 70_003);
    assert!(ids.is_sorted_by(|a, b| a < b) && ids.iter().all(|id| id / 4096 % 1024 == 67));
}

#[test]
fn a_counter_starts_where_it_is_told() {
    let (_folder, url) = store();
    assert_eq!(
        run(&format!("new --counter invoices --start 500 -n 2 --store {url}")).clean(),
        "500\n501\n"
    );
    assert!(numbers(&run(&format!("new --counter invoices --store {url}")).clean())[0] > 501);
}

#[test]
fn slots_shows_the_holder_that_new_and_repair_are_refused_by() {
    let (_folder, url) = store();
    let ids = IdGenerator::open(&"twitter".parse().unwrap(), IdOptions::new().store(&url).slot(7))
        .unwrap();
    let slots = || run(&format!("slots -l twitter --store {url} --format json")).clean();
    assert!(
        slots().starts_with(r#"{"slot":7,"#)
            && slots().contains(&format!(":{}\"", std::process::id()))
    );
    run(&format!("new -l twitter --slot 7 --store {url}")).says(2, &["slot_busy", "slots"]);
    run(&format!("slots -l twitter --repair 7 --store {url}")).says(2, &["slot_busy"]);
    ids.close();
    assert!(slots().contains(r#""holder":null,"expires_at":null,"ceiling":null"#));
}

#[test]
fn help_does_not_show_the_store_from_the_environment() {
    let help =
        outcome(command("new --help").env("FLAKELINE_STORE", "redis://:hunter2@127.0.0.1")).clean();
    assert!(help.contains("FLAKELINE_STORE") && !help.contains("hunter2"));
}

#[test]
fn the_store_comes_from_the_environment_and_a_range_needs_one() {
    let (_folder, url) = store();
    for args in ["new -l twitter --slots 8-15", "new --counter invoices"] {
        run(args).says(2, &["store_required"]);
        assert_eq!(numbers(&outcome(command(args).env("FLAKELINE_STORE", &url)).clean()).len(), 1);
    }
}

#[test]
fn a_spread_moves_the_first_sequence_of_a_tick() {
    let (_folder, url) = store();
    let new = |spread| run(&format!("new -l twitter --slot 7 --store {url} --spread {spread}"));
    assert!((0..4).any(|_| !numbers(&new(4096).clean())[0].is_multiple_of(4096)));
    new(4097).says(2, &["spread"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_or_a_closed_pipe_gives_the_slot_back() {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Some(Signal::INT), Some(Signal::TERM), None] {
        let (_folder, url) = store();
        let mut new = command(&format!("new -l twitter --slot 7 --store {url} -n 9000000000"));
        let mut child = new.stdout(std::process::Stdio::piped()).spawn().unwrap();
        // Nothing more is read, so the command is soon stuck on a full pipe.
        let mut stdout = child.stdout.take();
        stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        match signal {
            Some(signal) => kill_process(Pid::from_child(&child), signal).unwrap(),
            None => drop(stdout.take()),
        }
        assert_eq!(child.wait().unwrap().signal(), signal.map(Signal::as_raw));
        let slots = run(&format!("slots -l twitter --store {url} --format json")).clean();
        assert!(slots.contains(r#""holder":null"#), "{slots}");
    }
}
