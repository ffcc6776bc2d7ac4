//! Every command that reads files, on every way that people save one.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::{command, outcome, pipe};

const DECODE: &str = "decode -l twitter";
const KEEP: &str = "decode -l twitter --keep";
const AUDIT_IDS: &str = "audit ids -l twitter";
const AUDIT_ORDER: &str = "audit order --key key --time at --version version";
const AUDIT_HEADERS: &str = "audit headers";

/// A duplicate ID, an inversion, and a total that does not add up. The key is never tidied, so it
/// is first, and the rest are values.
const TABLE: [&str; 4] = [
    "key id at version origin-created-at created-at stage-duration-ms chain-processing-ms chain-wait-ms chain-total-ms",
    "a 1050118621198921728 2025-03-04T05:06:07.100Z 1 2025-03-04T05:06:07.120Z 2025-03-04T05:06:07.127Z 1 3 4 7",
    "a 1896789227446759429 2025-03-04T05:06:07.300Z 3 2025-03-04T05:06:07.120Z 2025-03-04T05:06:07.127Z 1 3 4 70",
    "a 1896789227446759429 2025-03-04T05:06:07.200Z 2 2025-03-04T05:06:07.120Z 2025-03-04T05:06:07.127Z 1 3 4 7",
];

fn table(delimiter: &str, value: impl Fn(&str) -> String) -> String {
    let line = |(number, row): (usize, &&str)| {
        let cells = row.split(' ').enumerate();
        let cells = cells.map(|(at, cell)| if number * at > 0 { value(cell) } else { cell.into() });
        cells.collect::<Vec<_>>().join(delimiter) + "\n"
    };
    TABLE.iter().enumerate().map(line).collect()
}

fn csv() -> String {
    table(",", str::to_owned)
}

/// With bare numbers, and the same entries again as kcat's headers.
fn objects() -> Vec<String> {
    let object = |row: &&str| {
        let pairs = || TABLE[0].split(' ').zip(row.split(' '));
        let entries = pairs().map(|(name, cell)| match cell.parse::<u64>() {
            Ok(_) => format!("{name:?}:{cell}"),
            Err(_) => format!("{name:?}:{cell:?}"),
        });
        let headers: Vec<_> = pairs().flat_map(<[_; 2]>::from).collect();
        format!("{{{},\"headers\":{headers:?}}}", entries.collect::<Vec<_>>().join(","))
    };
    TABLE[1..].iter().map(object).collect()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

/// The rows of JSON output, without what may differ: lines, and columns that were only kept.
fn result(args: &str, input: &[u8]) -> (i32, Vec<Value>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let args = format!("{args} --format json");
    let (piped, named) =
        (pipe(input, &args), outcome(command(&args).arg("--file").arg(file.path())));
    assert_eq!((piped.status, &piped.stdout), (named.status, &named.stdout));
    assert!(
        piped.stderr.lines().all(|line| !line.contains("line ") || line.ends_with("a title")),
        "{args}: {}",
        piped.stderr
    );
    let row = |line: &str| {
        let mut row: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        row = row.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect();
        row.retain(|key, _| match args.contains("--keep") {
            true => ["key", "id", "unix_ms", "timestamp", "sequence", "fields"].contains(&&**key),
            false => !key.ends_with("line"),
        });
        Value::Object(row)
    };
    (piped.status, piped.stdout.lines().map(row).collect())
}

#[test]
fn each_way_of_saving_gives_the_result_of_the_clean_file() {
    let (clean, lines) = (csv(), objects().join("\n"));
    let indented = |json: &str| format!("{:#}\n", serde_json::from_str::<Value>(json).unwrap());
    let array = format!("[{}]", objects().join(","));
    let files: [(&str, Vec<u8>); _] = [
        ("semicolons", table(";", str::to_owned).into()),
        ("tabs", table("\t", str::to_owned).into()),
        ("byte-order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16LE", utf16(&clean, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&clean, u16::to_be_bytes)),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("blank rows", format!("\n{}", clean.replace('\n', "\n\n,,,\n")).into()),
        ("title", format!("Export of 4 March, all regions\n\n{clean}").into()),
        (
            "upper case",
            clean
                .replace(&TABLE[0].replace(' ', ","), &TABLE[0].replace(' ', ",").to_uppercase())
                .into(),
        ),
        ("spaces", table(",", |cell| format!(" {cell} ")).into()),
        ("quotes", table(",", |cell| format!("\"{cell}\"")).into()),
        ("formula", table(",", |cell| format!("=\"{cell}\"")).into()),
        ("quoted formula", table(",", |cell| format!("\"=\"\"{cell}\"\"\"")).into()),
        ("apostrophe", table(",", |cell| format!("'{cell}")).into()),
        ("other scripts", clean.replace('\n', ",\"имя, 名前 نام 😀\"\n").into()),
        ("JSON Lines", lines.clone().into()),
        ("JSON Lines in UTF-16", utf16(&lines.replace('\n', "\r\n\r\n"), u16::to_le_bytes)),
        ("JSON array", array.clone().into()),
        ("indented array", indented(&array).into()),
        ("indented objects", lines.lines().map(indented).collect::<String>().into()),
    ];
    for (args, status, rows) in [
        (DECODE, 0, 3),
        (KEEP, 0, 3),
        (AUDIT_IDS, 1, 2),
        (AUDIT_ORDER, 1, 1),
        (AUDIT_HEADERS, 1, 2),
    ] {
        let expected = result(args, clean.as_bytes());
        assert_eq!((expected.0, expected.1.len()), (status, rows), "{args}");
        for (way, file) in &files {
            assert_eq!(result(args, file), expected, "{args}: {way}");
        }
    }
    let list = "1050118621198921728\r\n\r\n'1896789227446759429\r\n=\"1896789227446759429\"";
    for args in [DECODE, AUDIT_IDS] {
        assert_eq!(result(args, list.as_bytes()), result(args, clean.as_bytes()), "{args}");
    }
}

#[test]
fn a_damaged_cell_is_reported_and_the_other_rows_are_read() {
    let rounded = ("1050118621198921728", "1.89679E+18", "id_lost_precision");
    for (args, (cell, damaged, cause), rest) in [
        (DECODE, rounded, "2025-03-04T05:06:07.120Z"),
        (KEEP, rounded, "1741064767120"),
        (AUDIT_IDS, rounded, "duplicate"),
        (AUDIT_ORDER, ("07.100Z", "07.100", "give --zone"), "inversion"),
    ] {
        let stdout = pipe(csv().replacen(cell, damaged, 1), args).says(1, &["line 2: ", cause]);
        assert!(stdout.contains(rest), "{args}");
    }
    let stdout = pipe(csv().replacen("07.127Z", "07.127", 1), AUDIT_HEADERS).says(1, &[]);
    assert!(
        stdout.contains("header_invalid  2") && stdout.contains("total_mismatch  3"),
        "{stdout}"
    );
}

#[test]
fn an_endless_line_is_refused_as_soon_as_it_passes_the_limit() {
    for (args, mib) in
        [(DECODE, 4), (KEEP, 4), (AUDIT_IDS, 4), (AUDIT_ORDER, 4), (AUDIT_HEADERS, 64)]
    {
        let mut child = command(args).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, block) = (child.stdin.take().unwrap(), vec![b'7'; 1 << 20]);
        let taken = (0..mib + 2).take_while(|_| stdin.write_all(&block).is_ok()).count();
        drop(stdin);
        let output = child.wait_with_output().unwrap();
        let cause = format!("input_too_long: line 1: the row is longer than {mib} MiB");
        assert!(String::from_utf8_lossy(&output.stderr).contains(&cause), "{args}");
        assert_eq!((output.status.code(), taken), (Some(2), mib), "{args}");
    }
}
