use crate::{pipe, run};

#[test]
fn converts_both_ways_and_never_guesses_seconds() {
    for (given, row) in [
        ("1741064767120", "1741064767120,2025-03-04T05:06:07.120Z"),
        ("2025-03-04T08:06:07.120999+03:00", "1741064767120,2025-03-04T05:06:07.120Z"),
        ("-250", "-250,1969-12-31T23:59:59.750Z"),
        ("1969-12-31T23:59:59.9995Z", "-1,1969-12-31T23:59:59.999Z"),
    ] {
        let expected = format!("unix_ms,timestamp\n{row}\n");
        assert_eq!(run(&format!("time {given} --format csv")).clean(), expected);
        assert_eq!(pipe(given, "time --format csv").clean(), expected);
        assert_eq!(pipe(format!("n,Timestamp\n1,{given}"), "time --format csv").clean(), expected);
    }
}

#[test]
fn bad_times_get_their_cause() {
    for (given, args, code) in [
        ("2025-03-04T05:06:07", "time", "timestamp_missing_zone"),
        ("2023-02-29T00:00:00Z", "time", "timestamp_invalid_date"),
        ("1741064767.120", "time", "--unit s|ms|us|ns"),
        ("1741064767", "time", "--unit s|ms|us|ns"),
        ("1741064767120000", "time", "microseconds"),
        ("43383.8468", "time", "spreadsheet"),
        ("43383", "time", "spreadsheet"),
        ("43383", "time --unit days", "--zone"),
        ("60", "time --unit days -z UTC", "March 1900"),
        ("20250304", "time", "--zone"),
        ("20250304050607", "time", "--zone"),
        ("03/04/2025", "time -z UTC", "timestamp_syntax"),
        ("-1000000000000000000000000000000000000000000", "time", "timestamp_out_of_range"),
        ("2025-03-04T05:06:07Z", "time --strict", "timestamp_strict_fraction"),
        ("\"2025-03-04T05:06:07.120Z\"", "time --strict", "timestamp_quoted"),
    ] {
        run(&format!("{args} {given}")).says(1, &["argument 1", code]);
        let good = "1970-01-01T00:00:00.000Z\n";
        assert!(pipe(format!("{given}\n{good}"), args).says(1, &["line 1", code]).ends_with(good));
    }
    run("range -l twitter --start 2025 --end 2026-01-01T00:00:00Z").says(2, &["a year"]);
}

#[test]
fn a_zone_serves_times_that_have_none() {
    for (zone, given, utc) in [
        ("UTC", "2025-03-04 05:06:07.120", "2025-03-04T05:06:07.120Z"),
        ("Z", "2016-12-31 23:59:60", "2016-12-31T23:59:59.999Z"),
        ("+05:30", "2025-03-04T10:36:07.120999", "2025-03-04T05:06:07.120Z"),
        ("-08:00", "1969-12-31 15:59:59.9995", "1969-12-31T23:59:59.999Z"),
        ("Europe/Berlin", "2025-01-15 12:00:00", "2025-01-15T11:00:00.000Z"),
        ("europe/berlin", "2025-07-15 12:00:00", "2025-07-15T10:00:00.000Z"),
        ("Europe/Berlin", "2025-03-30 01:59:59.999", "2025-03-30T00:59:59.999Z"),
        ("Europe/Berlin", "2025-03-30 03:00:00", "2025-03-30T01:00:00.000Z"),
        ("Europe/Berlin", "9999-12-31 23:59:59.999", "9999-12-31T22:59:59.999Z"),
        ("Europe/Berlin", "2025-10-26T02:30:00+01:00", "2025-10-26T01:30:00.000Z"),
        ("Asia/Tokyo", "1741064767120", "2025-03-04T05:06:07.120Z"),
    ] {
        let rows =
            pipe(format!("n;timestamp\n1;{given}\n"), &format!("time --zone {zone}")).clean();
        assert!(rows.ends_with(&format!(" {utc}\n")), "{given} in {zone}: {rows}");
    }
}

#[test]
fn a_time_that_a_zone_skips_or_repeats_is_not_guessed() {
    for (given, cause) in [
        ("2025-03-09 02:30:00", "America/New_York skipped this time, going from -05:00 to -04:00"),
        ("2025-11-02 01:30:00", "twice; add -04:00 to it for the first, or -05:00 for the second"),
        ("2025-02-29 01:30:00", "timestamp_invalid_date"),
        ("2016-12-31 23:59:60", "timestamp_invalid_time"),
        ("9999-12-31 23:00:00", "timestamp_out_of_range"),
    ] {
        let outcome = pipe(format!("0\n{given}\n"), "time --zone America/New_York --format csv");
        assert_eq!(
            outcome.says(1, &["line 2", cause]),
            "unix_ms,timestamp\n0,1970-01-01T00:00:00.000Z\n"
        );
    }
    for zone in ["Berlin", "+3", "+24:00", "Etc/Unknown", "../zoneinfo/UTC"] {
        assert_eq!(run(&format!("time 0 --zone {zone}")).says(2, &["--zone", "not a zone"]), "");
    }
}

#[test]
fn times_are_read_as_tools_print_them() {
    let table = String::from_utf8(crate::cases::fixture("timestamps.tsv")).unwrap();
    let expected: Vec<_> = table.lines().map(|row| row.rsplit('\t').next().unwrap()).collect();
    let rows = pipe(&table, "time -c text -z UTC --format csv").clean();
    assert_eq!(
        rows.lines().map(|row| row.split(',').next().unwrap()).collect::<Vec<_>>(),
        expected
    );
    assert_eq!(
        pipe(&table, "time -c text --format csv").says(1, &["line 14", "--zone"]).lines().count(),
        13
    );
    assert_eq!(pipe(&table, "time -c text --strict --format csv").says(1, &[]).lines().count(), 1);
    for (given, args, unix_ms) in [
        ("Tue, 04 Mar 2025 05:06:07 GMT", "", 1741064767000i64),
        ("Tue Mar  4 05:06:07 UTC 2025", "", 1741064767000),
        ("Tue Mar  4 12:06:07 AM EST 2025", "-z America/New_York", 1741064767000),
        ("20250304T050607Z", "", 1741064767000),
        ("2025-03-04", "-z +01:00", 1741042800000),
        ("1741064767.1209", "--unit s", 1741064767120),
        ("-1", "--unit us", -1),
        ("43383", "--unit days -z UTC", 1539129600000),
        ("n;at\n1;43383,75", "--unit days -z Europe/Berlin -c at", 1539187200000),
        ("43383", "--unit ms", 43383),
        ("20250304050607", "-z UTC", 1741064767000),
        ("202503040506", "-z UTC", 1741064760000),
        ("1741064767120999999", "--unit ns", 1741064767120),
        ("1741064767", "--unit ms", 1741064767),
    ] {
        let rows = pipe(given, &format!("time --format csv {args}")).clean();
        assert!(rows.contains(&format!("\n{unix_ms},")), "{given}: {rows}");
    }
    pipe("Tue Mar  4 00:06:07 CST 2025", "time -z Europe/Berlin").says(1, &["not on CST"]);
    pipe("2025-03-04", "time").says(1, &["--zone"]);
    assert!(
        pipe(crate::cases::fixture("sheet.xlsx"), "time -z UTC")
            .says(0, &["first of 2 sheets"])
            .contains("1741064767120")
    );
}
