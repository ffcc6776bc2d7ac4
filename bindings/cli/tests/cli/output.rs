use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{command, file_of, outcome, pipe, run};

#[test]
fn each_format_has_its_exact_shape() {
    let decode =
        |format| run(&format!("decode -l discord 175928847299117063 --format {format}")).clean();
    assert_eq!(
        decode("table"),
        "id                  unix_ms        timestamp                 sequence  worker  process\n\
         175928847299117063  1462015105796  2016-04-30T11:18:25.796Z  7         1       0\n"
    );
    assert_eq!(
        decode("json").trim_end(),
        r#"{"id":"175928847299117063","unix_ms":1462015105796,"timestamp":"2016-04-30T11:18:25.796Z","sequence":7,"fields":{"worker":1,"process":0}}"#
    );
    assert_eq!(
        decode("csv"),
        "id,unix_ms,timestamp,sequence,worker,process\n\
         175928847299117063,1462015105796,2016-04-30T11:18:25.796Z,7,1,0\n"
    );
    assert!(
        run("decode -l mastodon 114102348578000001 --format json")
            .clean()
            .ends_with(",\"fields\":{}}\n")
    );
}

#[test]
fn a_field_cannot_take_another_columns_name() {
    let rows = run("decode -l epoch=0,tick=1ms,time:41,id:4 17 --format csv").clean();
    assert!(rows.starts_with("id,unix_ms,timestamp,sequence,fields.id\n"));
}

#[test]
fn csv_text_is_never_a_formula() {
    for (node, cell) in [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =1", "' =1"),
        ("a;=1", "a;'=1"),
        ("a,=1", "\"a,=1\""),
        ("a-b", "a-b"),
    ] {
        let rows = pipe(format!("0000000000000001-{node}"), "clock lamport --format csv").clean();
        assert_eq!(rows, format!("counter,node\n1,{cell}\n"));
    }
}

#[test]
fn control_characters_never_reach_a_terminal() {
    let outcome = pipe("0000000000000001-\x1b[2J\n\x1b[2J\n", "clock lamport");
    assert!(!outcome.stderr.contains('\x1b'));
    assert!(outcome.says(1, &["line 2"]).ends_with("\\u001b[2J\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in [
        "decode -l twitter",
        "decode --format json",
        "decode --format csv",
        "completions zsh",
        "--help",
    ] {
        for input in [
            "1050118621198921728\n".repeat(5000),
            format!("[{}1]", "1050118621198921728,".repeat(5000)),
        ] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            outcome(command(args).stdin(file_of(input)).stdout(writer)).clean();
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    outcome(command("layout").stdout(full)).says(2, &["cannot write the output"]);
}

#[test]
fn rows_come_out_before_the_input_ends() {
    for format in ["table", "json", "csv"] {
        let mut decode = command(&format!("decode -l twitter --format {format}"));
        let mut child = decode.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // Few enough bytes to fit a pipe, and enough rows to fill the output's buffer.
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all("1050118621198921728\n".repeat(2000).as_bytes())
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.nth(1).unwrap().unwrap().contains("2018-10-10T20:19:24.211Z"));
        drop(child.stdin.take());
        assert_eq!(lines.count(), if format == "json" { 1998 } else { 1999 });
        assert!(child.wait().unwrap().success());
    }
}
