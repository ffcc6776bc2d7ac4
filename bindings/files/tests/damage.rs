//! Damages one line of a good file. At most that line's row is lost, and it is named.

use std::io::Read;

use flakeline_core::id::Encoding;
use flakeline_files::{Event, IdReader, Input, Options};

/// What comes before the rows, a row with `#` for its ID and `~` for a word, what parts two, and the end.
const FORMS: [[&str; 4]; 12] = [
    ["", "#", "\n", "\n"],
    ["tweet_id\n", "#", "\n", "\n"],
    ["tweet_id,lang\n", "#,~", "\n", "\n"],
    ["Export\n\nlang;id;note\n", "~;#;~", "\n", "\n"],
    ["id,note\n", "#,\"~, \"\"~\"\"\"", "\n", "\n"],
    ["a\tid\tb\n", "~\t#\t~", "\n", "\n"],
    ["", "~,#,7", "\n", "\n"],
    ["", r##"{"lang":"~","id":#,"user":{"id":7}}"##, "\n", "\n"],
    ["[\n", r##"  {"id":"#","tags":["~"]}"##, ",\n", "\n]\n"],
    ["", "{\n  \"id\": #,\n  \"user\": {\n    \"lang\": \"~\"\n  }\n}", "\n", "\n"],
    [
        "[\n",
        "  {\n    \"tags\": [\n      {\n        \"id\": 7\n      }\n    ],\n    \"id\": #\n  }",
        ",\n",
        "\n]\n",
    ],
    ["{\n \"data\": [\n", "  {\n   \"id\": \"#\",\n   \"lang\": \"~\"\n  }", ",\n", "\n ]\n}\n"],
];

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(out)
    }
}

/// The IDs with their lines, and the lines that are named.
fn read(text: &str, step: usize) -> (Vec<(u64, u64)>, Vec<u64>) {
    let reader = IdReader::new(None, Encoding::Decimal);
    let (mut ids, mut named) = (Vec::new(), Vec::new());
    let input = Input::open(Trickle(text.as_bytes(), step), Options::default(), reader.query(None))
        .unwrap();
    // A stray bracket is also reported at the end, as never closed.
    let _ = input.read(&mut |event| {
        match event {
            Event::Row(line, row) => match reader.read(row.cells[0]) {
                Ok((id, _)) => ids.push((line, id.0)),
                Err(_) => named.push(line),
            },
            Event::Null(line, _) | Event::Bad(line, ..) => named.push(line),
            Event::Note(note) => named.extend(
                note.message
                    .strip_prefix("line ")
                    .and_then(|rest| rest.split(':').next()?.parse::<u64>().ok()),
            ),
        }
        Ok(())
    });
    (ids, named)
}

fn damage(line: &str, random: &mut fastrand::Rng) -> String {
    let (start, end) = line.split_at(random.usize(..line.len()));
    match random.u8(..5) {
        0 => format!("{start}x"),
        1 => format!("x{end}"),
        2 => format!("{start}\"{end}"),
        3 => format!(
            "{start}{}{end}",
            random.choice([",", ";", "\t", "{", "[", "'", "\0", "é"]).unwrap()
        ),
        _ => random.choice(["oops", "id", "\"", "{", "Total,3826", "<<<<<<< HEAD"]).unwrap().into(),
    }
}

#[test]
fn one_damaged_row_of_an_array_on_one_line_costs_at_most_itself() {
    const ROW: &str = r##"{"tags":[{"id":7},{"id":8}],"id":#,"user":{"id":9,"name":"a b"}}"##;
    let mut failures = Vec::new();
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [head, tail] = random.choice([["[", "]"], ["{\"data\":[", "],\"next\":0}"]]).unwrap();
        let mut ids: Vec<_> = (0..6).map(|_| random.u64(1 << 60..1 << 61)).collect();
        let mut rows: Vec<_> = ids.iter().map(|id| ROW.replace('#', &id.to_string())).collect();
        let (victim, at) = (random.usize(..rows.len()), random.usize(1..ROW.len()));
        rows[victim]
            .insert_str(at, random.choice(["x", "\"", ",", "{", "\\", "\t", "NaN"]).unwrap());
        let own = ids.remove(victim);
        let (found, named) = read(&format!("{head}{}{tail}", rows.join(",")), 61);
        let (kept, others): (Vec<_>, Vec<_>) =
            found.iter().map(|(_, id)| *id).partition(|id| *id == own);
        if others != ids || kept.is_empty() && named.is_empty() {
            failures.push(format!("seed {seed}, row {victim}: {head} {}", rows[victim]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn one_damaged_line_costs_at_most_its_own_row() {
    let mut failures = Vec::new();
    for seed in 0..1260 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [head, row, between, tail] = FORMS[seed as usize % FORMS.len()];
        let ids: Vec<_> =
            (0..random.choice([4, 9, 70]).unwrap()).map(|_| random.u64(1 << 60..1 << 61)).collect();
        let word =
            |random: &mut fastrand::Rng| random.choice(["en", "id", "ID", "two words"]).unwrap();
        let rows: Vec<_> = ids
            .iter()
            .map(|id| row.replace('#', &id.to_string()).replace('~', word(&mut random)))
            .collect();
        let mut lines: Vec<_> =
            format!("{head}{}{tail}", rows.join(between)).lines().map(String::from).collect();
        let (above, height) = (head.lines().count(), row.lines().count());
        let mut expected: Vec<_> = ids
            .iter()
            .enumerate()
            .map(|(at, id)| ((above + at * height + 1) as u64, *id))
            .collect();
        let (end, step) =
            (random.choice(["\n", "\r\n", "\r"]).unwrap(), random.choice([61, 1 << 16]).unwrap());
        assert_eq!(read(&lines.join(end), step).0, expected, "seed {seed}");

        let victim = random.choice([0, 1, ids.len() - 1, ids.len() / 2]).unwrap();
        let at = above + victim * height + random.usize(..height);
        lines[at] = damage(&lines[at], &mut random);
        let first = expected.remove(victim).0;
        let is_victim = |line: &u64| (first..first + height as u64).contains(line);
        let (found, named) = read(&lines.join(end), step);
        let (own, others): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|(line, _)| is_victim(line));
        // Above a single column, that word is its header.
        let is_header = victim == 0 && row == "#" && lines[at] == "id";
        if others != expected || own.is_empty() && !named.iter().any(is_victim) && !is_header {
            failures.push(format!(
                "seed {seed}, form {}, row {victim} of {}, line {}: {:?}",
                seed as usize % FORMS.len(),
                ids.len(),
                at + 1,
                lines[at]
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
