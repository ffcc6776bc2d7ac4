use crate::{Outcome, command, file_of, pipe, run};

const ADDED: &str = "unix_ms,timestamp,sequence,datacenter,worker";

/// `$ID` is an ID. `$CSV` and `$JSON` are what it holds, and `$ADDED` their header.
fn filled(template: &str) -> String {
    let json = r#""unix_ms":1741064767120,"timestamp":"2025-03-04T05:06:07.120Z","sequence":5,"fields":{"datacenter":0,"worker":7}"#;
    template
        .replace("$ID", "1896789227446759429")
        .replace("$CSV", "1741064767120,2025-03-04T05:06:07.120Z,5,0,7")
        .replace("$JSON", json)
        .replace("$ADDED", ADDED)
}

fn keep(template: &str, args: &str) -> Outcome {
    pipe(filled(template), &format!("decode -l twitter --keep --format {args}"))
}

#[test]
fn columns_are_kept_from_each_format_to_each() {
    for (input, format, expected) in [
        (
            "a;ID;b\nZoë;'$ID;1,5\n\"x\ny\";$ID\n",
            "csv",
            "a,ID,b,$ADDED\nZoë,$ID,\"1,5\",$CSV\n\"x\ny\",$ID,,$CSV\n",
        ),
        ("a,id,b\n007,$ID\n", "json", "{\"a\":\"007\",\"id\":\"$ID\",\"b\":null,$JSON}\n"),
        ("$ID\n", "csv", "id,$ADDED\n$ID,$CSV\n"),
        ("[$ID]", "json", "{\"id\":\"$ID\",$JSON}\n"),
        ("a,id\n", "csv", "a,id,$ADDED\n"),
        (
            "{\"n\":123456789012345678901234567890,\"id\":$ID,\"x\":-1.10e400}\n{\"id\":\"$ID\",\"y\":null}",
            "json",
            "{\"n\":123456789012345678901234567890,\"id\":\"$ID\",\"x\":-1.10e400,$JSON}\n{\"id\":\"$ID\",\"y\":null,$JSON}\n",
        ),
        (
            "[{\n \"id\": $ID,\n \"x\": [\n  $ID,\n  \" a\\n\"\n ]\n}]",
            "json",
            "{\"id\":\"$ID\",\"x\":[$ID,\" a\\n\"],$JSON}\n",
        ),
        (
            "{\"n\":$ID,\"id\":$ID,\"x\":\"\\u00e9\"}\n{\"x\":[-1.50],\"ID\":$ID}\n{\"n\":null,\"id\":$ID,\"x\":-1.50}",
            "csv",
            "n,id,x,$ADDED\n$ID,$ID,é,$CSV\n,$ID,[-1.50],$CSV\n,$ID,-1.50,$CSV\n",
        ),
    ] {
        assert_eq!(keep(input, format).says(0, &[]), filled(expected), "{input:?}");
    }
}

#[test]
fn another_encoding_stays_and_the_decimal_id_is_added() {
    let args = "decode -l instagram -e shortcode -c code --keep --format csv";
    let rows = pipe("code,n\naye83DjauH,1\n", args).clean();
    assert!(rows.starts_with("code,n,id,unix_ms,"));
    assert!(rows.contains("\naye83DjauH,1,482584233761418119,1371748545376,"), "{rows}");
}

#[test]
fn an_added_column_never_hides_one_of_the_inputs() {
    let header = |input, args| keep(input, args).says(0, &[]).lines().next().unwrap().to_owned();
    let input = "id,Timestamp,id_timestamp,worker\n$ID,a,b,c\n";
    keep(input, "csv").says(0, &["\"worker\" as \"id_worker\""]);
    assert_eq!(
        header(input, "csv"),
        "id,Timestamp,id_timestamp,worker,unix_ms,id_id_timestamp,sequence,datacenter,id_worker"
    );
    assert_eq!(
        header("id,n\n$ID,1\n", "csv --prefix x_"),
        format!("id,n,x_{}", ADDED.replace(',', ",x_"))
    );
    assert!(header("{\"id\":$ID,\"fields\":1}", "json").contains("\"fields\":1,\"unix_ms\""));
    assert!(header("{\"id\":$ID,\"fields\":1}", "json").contains("\"id_fields\":{"));
    assert!(
        header("a,a,a_2,id\n1,2,3,$ID\n", "json").starts_with(r#"{"a":"1","a_3":"2","a_2":"3","#)
    );

    let late = "{\"id\":$ID}\n{\"id\":$ID,\"sequence\":1}\n";
    assert_eq!(
        keep(late, "json").says(1, &["line 2: ", "\"sequence\"", "--prefix"]).lines().count(),
        1
    );
    assert_eq!(keep(late, "json --prefix x_").clean().lines().count(), 2);
}

#[test]
fn a_row_with_a_bad_id_comes_out_with_nothing_added() {
    assert_eq!(
        keep("n,id\na,1.89679E+18\nb,\nc,$ID\n", "csv")
            .says(1, &["line 2: \"1.89679E+18\"", "null value: 1, the first on line 3"]),
        filled("n,id,$ADDED\na,1.89679E+18,,,,,\nb,,,,,,\nc,$ID,$CSV\n")
    );
    assert_eq!(
        keep("{\"id\":1.8e18,\"n\":1}", "json").says(1, &["line 1: ", "id_lost_precision"]),
        "{\"id\":1.8e18,\"n\":1,\"unix_ms\":null,\"timestamp\":null,\"sequence\":null,\"fields\":null}\n"
    );
}

#[test]
fn a_key_that_csv_has_no_column_for_is_reported_once() {
    let outcome = keep("{\"id\":$ID}\n{\"id\":$ID,\"x\":1}\n{\"x\":1,\"id\":$ID}\n", "csv");
    assert_eq!(outcome.stderr.lines().count(), 1);
    assert_eq!(outcome.says(1, &["line 2: the key \"x\" is left out"]).lines().count(), 4);
}

#[test]
fn kept_text_is_never_a_formula_and_negative_numbers_are_untouched() {
    for (cell, written) in [
        ("-5", "-5"),
        ("-.5", "-.5"),
        ("-2.5E-3", "-2.5E-3"),
        ("-1,234.50", "\"-1,234.50\""),
        ("-1+2", "'-1+2"),
        ("-E1", "'-E1"),
        ("-1e", "'-1e"),
        ("-", "'-"),
        ("+49", "'+49"),
        ("=A1", "'=A1"),
        ("@A1", "'@A1"),
        ("＝A1", "'＝A1"),
        ("-1;=A1", "'-1;'=A1"),
    ] {
        let expected = filled(&format!("'=x,id,$ADDED\n{written},$ID,$CSV\n"));
        assert_eq!(keep(&format!("=x\tid\n{cell}\t$ID\n"), "csv").clean(), expected);
        assert_eq!(keep(&format!("{{\"=x\":\"{cell}\",\"id\":$ID}}"), "csv").clean(), expected);
    }
}

#[test]
fn bytes_that_are_not_utf8_stay_in_csv_and_are_reported_for_json() {
    let latin1 = |text| filled(text).chars().map(|c| c as u8).collect::<Vec<_>>();
    let input = latin1("prénom,id\nZoë,$ID\n");
    let csv = command("decode -l twitter --keep --format csv").stdin(file_of(&input)).output();
    assert_eq!(csv.unwrap().stdout, latin1("prénom,id,$ADDED\nZoë,$ID,$CSV\n"));
    pipe(&input, "decode -l twitter --keep --format json")
        .says(1, &["the header: ", "line 2: ", "not UTF-8"]);
    assert!(pipe(&input, "decode -l twitter --keep").clean().contains("\nZo\\xeb  "));
}

#[test]
fn a_long_cell_does_not_widen_the_table() {
    let input = format!("text,id\n{},$ID\nshort,$ID\n", "x".repeat(70_000));
    let widths: Vec<_> = keep(&input, "table").clean().lines().map(str::len).collect();
    assert!(widths[0] < 250 && widths[1] > 70_000 && widths[2] < 250, "{widths:?}");
}

#[test]
fn keeping_needs_a_layout_and_a_file() {
    pipe("1\n", "decode --keep").says(2, &["--layout"]);
    run("decode -l twitter --keep 1").says(2, &["cannot be used with"]);
}
