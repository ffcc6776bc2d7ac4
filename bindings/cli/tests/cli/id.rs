use serde_json::{Value, json};

use crate::{command, outcome, run};

fn record(args: &str) -> Value {
    serde_json::from_str(&run(&format!("{args} --format json")).clean()).unwrap()
}

#[test]
fn published_ids_decode_to_their_times() {
    for (args, time) in [
        ("twitter 1050118621198921728", "2018-10-10T20:19:24.211Z"),
        ("discord 175928847299117063", "2016-04-30T11:18:25.796Z"),
        ("instagram --encoding shortcode aye83DjauH", "2013-06-20T17:15:45.376Z"),
        ("mastodon 103270115826048975", "2019-12-08T03:48:33.849Z"),
        ("tiktok 6854717870488702213", "2020-07-29T02:06:13.000Z"),
        ("linkedin 6685980502161199104", "2020-07-06T18:59:31.226Z"),
        ("sonyflake-v1 314948827708654619", "2020-08-12T17:35:29.980Z"),
        ("cosid --encoding base62 0JferHIEYZk", "2021-12-28T12:23:01.948Z"),
    ] {
        assert_eq!(record(&format!("decode --layout {args}"))["timestamp"], time);
    }
}

#[test]
fn layout_comes_from_the_option_before_the_environment() {
    let with = |value, args| outcome(command(args).env("FLAKELINE_LAYOUT", value)).clean();
    let expected = run("decode -l discord 175928847299117063").clean();
    assert_eq!(with("discord", "decode 175928847299117063"), expected);
    assert_eq!(with("twitter", "decode -l discord 175928847299117063"), expected);
    assert_eq!(with("", "decode 175928847299117063"), run("decode 175928847299117063").clean());
}

#[test]
fn without_a_layout_every_candidate_is_listed() {
    let rows = run("decode 175928847299117063 --format csv").clean();
    assert!(rows.contains(
        "\n175928847299117063,discord,1462015105796,2016-04-30T11:18:25.796Z,7,worker=1 process=0\n"
    ));
    assert!(rows.contains(",twitter,"));
    assert!(!rows.contains(",tiktok,"));
    run("decode 18446744073709551615").says(1, &["no preset", "--layout"]);
}

#[test]
fn bad_arguments_are_reported_and_the_others_decoded() {
    let rows = run(
        "decode -l twitter -1 1.89679E+18 1896789227446759429 9223372036854775813 --format csv",
    )
    .says(
        1,
        &[
            "argument 1: \"-1\": id_negative",
            "argument 2: \"1.89679E+18\": id_lost_precision",
            "id_outside_layout",
        ],
    );
    assert!(
        rows.ends_with(
            "worker\n1896789227446759429,1741064767120,2025-03-04T05:06:07.120Z,5,0,7\n"
        )
    );
    assert_eq!(record("decode -l discord 9223372036854775813")["id"], "9223372036854775813");
}

#[test]
fn compose_builds_published_ids() {
    for (args, id) in [
        (
            "-l discord -t 2016-04-30T11:18:25.796Z -s 7 --field worker=1,process=0",
            "175928847299117063\n",
        ),
        (
            "-l twitter -t 1741064767120 -s 5 --field worker=7 --field datacenter=0",
            "1896789227446759429\n",
        ),
        ("-l sonyflake-v1 -t 1741064767129 -s 3 --field machine=258", "556223711037030658\n"),
        (
            "-l discord -t 1462015105796 -s 7 --field worker=1,process=0 -e hex",
            "0271065ac1020007\n",
        ),
    ] {
        assert_eq!(run(&format!("compose {args}")).clean(), id);
    }
}

#[test]
fn a_command_that_cannot_run_names_the_cause_and_prints_nothing() {
    for (args, cause) in [
        ("decode -l twiter 1 --format csv", "layout_unknown_preset"),
        ("decode -e base64 1", "encoding_unknown"),
        ("decode -f absent.csv --format csv", "absent.csv"),
        ("decode -f a.csv 1", "cannot be used with"),
        ("compose -t 0", "FLAKELINE_LAYOUT"),
        ("compose -l classic -t 1741064767120", "field_missing"),
        ("compose -l classic -t 1741064767120 --field worker=1,rack=1", "field_unknown"),
        ("compose -l classic -t 1741064767120 --field worker=1,worker=1", "field_repeated"),
        ("compose -l classic -t 1741064767120 --field worker=-1", "field_out_of_range"),
        ("compose -l classic -t 1741064767120 --field worker", "NAME=VALUE"),
        ("compose -l classic -t 1741064767120 --field worker=1 -s 4096", "field_out_of_range"),
        ("compose -l classic -t 2080-07-10T17:30:30.209Z --field worker=1", "time_outside_layout"),
        ("range -l twitter --start 2025-03-04T00:00:00 --end 0", "--start: timestamp_missing_zone"),
        ("layout epoch=0,tick=1ms,time:60,worker:5", "layout_too_wide"),
        ("", "Usage"),
    ] {
        assert_eq!(run(args).says(2, &[cause]), "", "{args}");
    }
}

#[test]
fn range_covers_exactly_the_span() {
    let first = 1346347957988884480u64;
    assert_eq!(
        record("range -l discord --start 2025-03-04T05:06:07.120Z --end 1741064767121"),
        json!({"first": first.to_string(), "last": (first + (1 << 22) - 1).to_string()})
    );
    assert_eq!(run("range -l discord --start 1741064767120 --end -1").says(1, &["no ID"]), "");
}

#[test]
fn range_fits_a_bigint_unless_unsigned() {
    let all = "range -l discord --start 0 --end 9999-01-01T00:00:00Z";
    assert_eq!(record(all)["last"], i64::MAX.to_string());
    assert_eq!(record(&format!("{all} --unsigned"))["last"], u64::MAX.to_string());
    run("range -l discord --start 2090-01-01T00:00:00Z --end 2091-01-01T00:00:00Z")
        .says(1, &["--unsigned"]);
}

#[test]
fn layout_lists_presets_and_describes_one() {
    assert_eq!(run("layout --format json").clean().lines().count(), 16);
    let twitter = record("layout Twitter");
    assert_eq!(
        twitter["layout"],
        "epoch=2010-11-04T01:42:54.657Z,tick=1ms,time:41,datacenter:5,worker:5,sequence:12"
    );
    assert_eq!(
        twitter["fields"],
        json!({"time": 41, "datacenter": 5, "worker": 5, "sequence": 12})
    );
    assert_eq!((&twitter["slots"], &twitter["ids_per_tick"]), (&json!(1024), &json!(4096)));
    assert_eq!(twitter["expires_at"], "2080-07-10T17:30:30.209Z");
    assert_eq!(twitter["js_safe_until_ms"], 1288834974657i64 + (1 << 31));
    assert_eq!(record("layout mastodon")["expires_at"], Value::Null);
}

#[test]
fn layout_prints_the_librarys_sql() {
    let layout: flakeline::Layout = "discord".parse().unwrap();
    for &dialect in flakeline::Dialect::ALL {
        let (args, sql) =
            (format!("layout discord --sql {dialect}"), |name| layout.sql(name, dialect).unwrap());
        assert_eq!(run(&args).clean(), sql("id") + "\n");
        assert_eq!(record(&format!("{args} --column a\"`b"))["sql"], sql("a\"`b"));
    }
    run("layout discord --sql oracle").says(2, &["--sql: dialect_unknown"]);
    run("layout discord --sql spark --column ${x}").says(2, &["--column: column_name_invalid"]);
    run("layout --sql spark").says(2, &["<LAYOUT>"]);
    run("layout discord --column id").says(2, &["--sql"]);
}
