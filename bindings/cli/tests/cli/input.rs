use crate::{Outcome, command, outcome, pipe};

const DECODE: &str = "decode -l twitter --format csv";
const HEADER: &str = "id,unix_ms,timestamp,sequence,datacenter,worker\n";
const BOTH: &str = "id,unix_ms,timestamp,sequence,datacenter,worker\n\
    1050118621198921728,1539202764211,2018-10-10T20:19:24.211Z,0,10,27\n\
    1896789227446759429,1741064767120,2025-03-04T05:06:07.120Z,5,0,7\n";

/// Puts the two IDs of `BOTH` in place of `$A` and `$B`.
fn filled(template: &str) -> String {
    template.replace("$A", "1050118621198921728").replace("$B", "1896789227446759429")
}

fn decode(template: &str) -> Outcome {
    pipe(filled(template), DECODE)
}

#[test]
fn files_as_people_save_them_read_like_a_clean_one() {
    for template in [
        "$A\n$B",
        "\r\n$A\r\n\r\n$B\r\n",
        "$A\r$B\r",
        "\u{feff}$A\n$B\n",
        " $A\u{a0}\n\t\"$B\"\n",
        "=\"$A\"\n'$B\n",
        "\"=\"\"$A\"\"\"\n$B,\n",
        "id\n$A\n$B\n",
        "name,id\nZoë,$A\n\"李, \"\"x\"\"\nсын\",$B\n",
        "\u{feff}ID;price\r\n$A;1,5\r\n;\r\n$B;2,5\r\n",
        "Export, March 2025\n\nname\t Id \na,b\t$A\nc;d\t$B\n",
        "sep=;\nname;id;\na;=\"$A\";\nb;'$B;\n",
        "name, \"id\"\na, \"$A\"\nb,\"=\"\"$B\"\"\"\n",
        "id,note\n$A\n$B,x,\n",
        "ID,id\n1,$A\n2,$B\n",
        "{\"id\":$A,\"x\":[{\"id\":1}]}\r\n\r\n{\"x\":\"é\",\"ID\":\"$B\"}",
        "{\"tweet\":$A}\n{\"tweet\":$B}\n",
        "[$A,\"$B\"]",
        "\u{feff}\n [\n {\n \"id\": $A\n },\n {\"id\": $B}\n]\n",
        "[{\"id\":$A}]\n[{\"id\":$B}]\n",
        "{\n  \"id\": $A\n}\n{\n  \"id\": $B\n}\n",
    ] {
        let outcome = decode(template);
        let said = outcome
            .stderr
            .lines()
            .filter(|line| !line.ends_with("a title") && !line.ends_with("still read"));
        assert_eq!(
            (outcome.status, said.count(), &*outcome.stdout),
            (0, 0, BOTH),
            "{template:?}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn utf16_and_foreign_bytes_in_other_columns_are_read() {
    let text = filled("\u{feff}имя\tid\r\nЯ\t$A\r\n😀\t$B\r\n");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(pipe(bytes, DECODE).clean(), BOTH);
    }
    let latin1: Vec<u8> = filled("prénom,id\nZoë,$A\nRené,$B\n").chars().map(|c| c as u8).collect();
    assert_eq!(pipe(latin1, DECODE).clean(), BOTH);
}

#[test]
fn a_named_column_is_read_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for template in ["id,Tweet ID\n1,$A\n2,$B\n", "[{\"id\":1,\"Tweet ID\":$A},{\"tweet id\":$B}]"]
    {
        std::fs::write(&file, filled(template)).unwrap();
        let mut decode = command(DECODE);
        assert_eq!(
            outcome(decode.args(["--column", "tweet id", "--file"]).arg(file.path())).clean(),
            BOTH
        );
    }
}

#[test]
fn the_only_column_is_used_and_its_heading_is_told() {
    assert_eq!(decode("tweet_id\n$A\n$B\n").says(0, &["line 1: \"tweet_id\""]), BOTH);
    assert_eq!(decode("Tweets, 2025\n\nColumn1\n$A\n$B\n").says(0, &["line 1", "line 3"]), BOTH);
}

#[test]
fn a_damaged_first_row_is_never_taken_for_a_header() {
    for first in [
        "1.89679E+18",
        "1,89679E+18",
        "l050118621198921728",
        "ID $A",
        "$Aabc",
        "-5",
        "NaN",
        "#NUM!",
        "1,050,118",
    ] {
        assert_eq!(
            decode(&format!("{first}\n$A\n$B\n")).says(1, &["line 1: ", "id_"]),
            BOTH,
            "{first}"
        );
    }
    assert_eq!(decode("1.89679E+18\nid\n$A\n$B\n").says(1, &["line 1: "]), BOTH);
    assert_eq!(decode("abc\n").says(1, &["id_invalid_character"]), HEADER);
}

#[test]
fn a_bad_row_has_its_line_and_cause_and_the_others_come_out() {
    for (template, report) in [
        ("$A\r\n\r\n1.89679E+18\r\n$B\r\n", "line 3: \"1.89679E+18\": id_lost_precision"),
        ("id\n$A\n1,89679E+18\n$B\n", "line 3: \"1,89679E+18\": id_lost_precision"),
        (
            "\r\n\r\nid,x\r\n$A,\"a\r\nb\"\r\n\r\n12.0,\"c\r\nd\"\r\n$B,\r\n",
            "line 7: \"12.0\": id_lost_precision",
        ),
        ("x,id\na,$A\n1,5,77\nb,$B\n", "line 3: \"1,5,77\": the row has 3 cells"),
        ("id,x\n$A,a\n1,\"oh\n$B,say \"hi\"\n", r#"line 3: "1,\"oh": a quote is not closed"#),
        ("{\"id\":$A}\n\n{\"id\":1.8e18}\n{\"id\":$B}\n", "line 3: \"1.8e18\": id_lost_precision"),
        ("{\"id\":$A}\n{\"id\":\n{\"id\":$B}\n", r#"line 2: "{\"id\":": invalid JSON"#),
        ("{\"id\":$A}\n{\"id\":1,\"id\":2}\n{\"id\":$B}\n", r#":2}": the key "id" is repeated"#),
        ("{\"a\":1,\"b\":2}\n{\"id\":$A}\n{\"id\":$B}\n", r#":2}": the row has no "id""#),
        ("[$A,\n18446744073709551616\n,$B]", "line 2: \"18446744073709551616\": id_too_large"),
    ] {
        let outcome = decode(template);
        assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
        assert_eq!(outcome.says(1, &[report]), BOTH, "{template:?}");
    }
}

#[test]
fn an_unclear_column_stops_with_those_that_exist() {
    for template in [
        "Tweets\nuser;tweet\n$B;$A\n",
        "user,tweet\n$A,\n,$B\n",
        "user,tweet\n1,2\n",
        "{\"user\":$B,\"tweet\":$A}\n",
    ] {
        assert_eq!(decode(template).says(2, &["\"user\", \"tweet\"", "--column"]), "");
    }
    decode(",tweet\n0,$A\n").says(0, &["the column \"tweet\" is read", "--column"]);
    decode("id,id\n$A,$B\n").says(2, &["several columns"]);
    pipe("id\n1\n", "decode --column tweet").says(2, &["no column is named \"tweet\"", "\"id\""]);
}

#[test]
fn a_cut_file_keeps_its_rows_and_fails() {
    assert_eq!(
        decode("id,x\n$A,a\n$B,b\n1,\"c").says(1, &["line 4: ", "a quote is not closed"]),
        BOTH
    );
    assert_eq!(decode("[{\"id\":$A},{\"id\":$B},{\"id\":10").says(2, &["invalid JSON"]), BOTH);
}

#[test]
fn input_without_rows_is_clean_and_says_so() {
    for template in ["", "\n\n", "id,x\n", "[]"] {
        assert_eq!(decode(template).says(0, &["no rows"]), HEADER);
    }
}

#[test]
fn the_limit_is_on_a_row_and_not_on_an_array() {
    let long = "7".repeat((4 << 20) + 1);
    for start in ["\n", "id,x\n1,", "[1,\n\""] {
        decode(&format!("{start}{long}")).says(2, &["input_too_long: line 2", "4 MiB"]);
    }
    let half = &long[..2 << 20];
    assert_eq!(
        decode(&format!("[{{\"id\":$A,\"x\":\"{half}\"}},{{\"id\":$B,\"x\":\"{half}\"}}]")).clean(),
        BOTH
    );
}

#[test]
fn more_columns_or_headers_than_the_limit_are_refused() {
    decode(&format!("id{}\n$A\n", ",c".repeat(16_383))).says(0, &[]);
    decode(&format!("id{}\n$A\n", ",c".repeat(16_384))).says(2, &["16,384 columns"]);
    let headers = format!("{{\"headers\":[{}\"a\",\"b\"]}}", "\"a\",\"b\",".repeat(16_384));
    pipe(headers, "audit headers").says(1, &["16,384 headers"]);
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_a_message() {
    let script = "ulimit -d 20000; yes 1050118621198921728 | \"$0\" audit ids -l twitter";
    let mut shell = std::process::Command::new("sh");
    outcome(shell.args(["-c", script, env!("CARGO_BIN_EXE_flakeline")]))
        .says(2, &["out_of_memory"]);
}
