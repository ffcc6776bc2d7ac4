use serde_json::{Value, json};

use crate::{command, outcome, pipe};

const VERSIONS: &str = "audit order --key k --time t --version v --format json";
const LIFECYCLE: &str =
    r#"{"created":["paid","cancelled"],"paid":["shipped"],"shipped":["refunded"]}"#;
const STATES: &str = "audit order --key k --time t --state v --format json --lifecycle";

fn rows(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each finding as `kind line/other_line`, for one key whose events are `step@time` from line 2.
fn found(events: &str, args: &str) -> String {
    let lines = events.split(' ').map(|event| format!("a,{}\n", event.replace('@', ",")));
    let outcome = pipe(format!("k,v,t\n{}", lines.collect::<String>()), args);
    let findings = rows(&outcome.stdout);
    assert_eq!(outcome.status, i32::from(!findings.is_empty()), "{}", outcome.stderr);
    let show =
        |f: &Value| format!("{} {}/{}", f["kind"].as_str().unwrap(), f["line"], f["other_line"]);
    findings.iter().map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_fault_of_a_counter_is_one_finding() {
    for (events, expected) in [
        ("1@10 2@20 3@30", ""),
        ("1@10 3@30 2@20", "inversion 3/4"),
        ("3@30 1@10 2@20", "inversion 2/4"),
        ("2@20 3@30 1@10", "inversion 2/4, inversion 3/4"),
        ("1@10 2@20 1@10 3@30 1@99", "duplicate 4/2, duplicate 6/2"),
        ("2@20 2@20 1@10", "inversion 2/4, duplicate 3/2"),
        ("1@10 5@50 6@60", "gap 3/2"),
        ("2@20", "gap 2/null"),
        ("0@5 1@10 0@5", "illegal 2/null, duplicate 4/2"),
        ("1@10 2@10 3@10", "tie 3/2, tie 4/2"),
        ("2@10 1@10", "inversion 2/3, tie 3/2"),
        ("1@10 2@20 3@10", "inversion 4/3, tie 4/2"),
        ("1@999 2@20 3@30", "inversion 3/2"),
        ("3@10 1@20 2@30", "inversion 2/4"),
    ] {
        assert_eq!(found(events, VERSIONS), expected, "{events}");
    }
    assert_eq!(found("0@5 1@10", &format!("{VERSIONS} --first 0")), "");
    assert_eq!(found("18446744073709551615@5", VERSIONS), "gap 2/null");
}

#[test]
fn each_fault_of_a_lifecycle_is_one_finding() {
    for (events, expected) in [
        ("created@1 paid@2", ""),
        ("created@1 shipped@3 paid@2 refunded@4", "inversion 3/4"),
        ("cancelled@2 created@1", "inversion 2/3"),
        ("created@1 refunded@4", "gap 3/2"),
        ("created@1 paid@2 shipped@3 created@1", "duplicate 5/2"),
        ("created@1 paid@2 cancelled@3 shipped@4", "illegal 4/3"),
        ("created@1 cancelled@2 paid@3 shipped@4", "illegal 4/3, illegal 5/3"),
        ("created@5 paid@4", "inversion 3/2"),
    ] {
        assert_eq!(found(events, &format!("{STATES} {LIFECYCLE}")), expected, "{events}");
    }
    let shortcut = format!(r#"{STATES} {{"z":["y","x"],"y":["x"]}}"#);
    assert_eq!(found("z@1 x@3", &shortcut), "");
    assert_eq!(found("z@1 x@3 y@2", &shortcut), "inversion 3/4");
}

#[test]
fn skew_excuses_only_what_rests_on_the_clocks() {
    for (events, expected) in [
        ("1@100 2@95", "undecidable 3/2"),
        ("1@100 2@94", "inversion 3/2"),
        ("1@100 2@96 3@92", "undecidable 3/2, inversion 4/2"),
        ("1@100 2@101", ""),
        ("2@101 1@100", "inversion 2/3"),
        ("1@100 2@100", "tie 3/2"),
    ] {
        assert_eq!(found(events, &format!("{VERSIONS} --skew-ms 5")), expected, "{events}");
    }
}

#[test]
fn a_finding_names_both_rows() {
    let input = r#"{"k":7,"v":"refunded","t":"2025-03-04T08:06:07.120+03:00","Partition":17,"offset":0}
{"k":"7","v":"created","t":1741064767000,"partition":1}"#;
    let summary = "rows 2, keys 1, keys with findings 1; inversion 1, duplicate 0, gap 1, tie 0";
    let found = rows(&pipe(input, &format!("{STATES} {LIFECYCLE}")).says(1, &[summary]));
    assert_eq!(
        found[0],
        json!({"kind": "inversion", "key": "7", "line": 1, "other_line": 2, "partition": 17,
            "offset": 0, "other_partition": 1, "other_offset": null, "state": "refunded",
            "other_state": "created", "time": "2025-03-04T05:06:07.120Z",
            "other_time": "2025-03-04T05:06:07.000Z", "by": "arrival",
            "detail": "consumed before an event that it follows"})
    );
    assert_eq!(found[1]["detail"], "never arrived: paid, shipped");
    let gaps = rows(&pipe("k,v,t\na,2,1\na,6,2\n", VERSIONS).stdout);
    assert_eq!(
        [&gaps[0]["detail"], &gaps[1]["detail"]],
        ["never arrived: 1", "never arrived: 3 to 5"]
    );
}

#[test]
fn rows_on_one_line_keep_their_order() {
    let array = r#"[{"k":"a","v":2,"t":2},{"k":"a","v":1,"t":1}]"#;
    assert_eq!(rows(&pipe(array, VERSIONS).stdout)[0]["by"], "arrival");
}

#[test]
fn a_bad_row_has_its_line_and_cause() {
    for (row, cause) in [
        ("a,2,2025-03-04 05:06:07", "zone"),
        ("a,2,", "t is empty"),
        ("a,2.0,5", "v \"2.0\": a version is a whole number"),
        (",2,5", "the key is empty"),
        ("1.89679E+18,1,5", "a spreadsheet has rounded"),
        ("k,v,t", "the header is repeated"),
    ] {
        let input = format!("k,v,t\na,1,1\n{row}\n");
        assert_eq!(pipe(input, VERSIONS).says(1, &["line 3: ", cause, "rows 1,"]), "");
    }
    pipe("k,v,t\na,lost,1\n", &format!("{STATES} {LIFECYCLE}"))
        .says(1, &["line 2", "state_unknown"]);
    pipe("k,v,t,offset\na,1,1,+03:00\n", VERSIONS).says(0, &["not a Kafka offset", "rows 1,"]);
    pipe("k,v,when\na,1,1\n", VERSIONS).says(2, &["no column is named \"t\""]);
}

#[test]
fn a_lifecycle_is_json_or_a_file_and_is_checked() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}{}\r\n", LIFECYCLE.replace(',', ",\r\n"))).unwrap();
    let input = crate::file_of("k;v;t\r\na; paid ;2\r\n");
    outcome(command(STATES).arg(file.path()).stdin(input)).says(1, &["gap 1"]);
    for (lifecycle, cause) in [
        (r#"{"a":["b"],"b":["a"]}"#, "lifecycle_cycle"),
        (r#"{"a":["b"],"a":["c"]}"#, "state_repeated"),
        (r#"{"a":"b"}"#, "not a list"),
        ("{a}", "invalid JSON"),
        ("absent.json", "absent.json"),
    ] {
        pipe("", &format!("{STATES} {lifecycle}")).says(2, &["--lifecycle", cause]);
    }
}

#[test]
fn shuffled_histories_give_exactly_the_planted_faults() {
    const STEPS: [&str; 6] = ["new", "held", "paid", "packed", "sent", "done"];
    let edges = STEPS.windows(2).map(|pair| (pair[0].to_owned(), json!([pair[1]])));
    let mut edges: serde_json::Map<_, _> = edges.collect();
    edges["new"] = json!(["held", "void"]);
    let states = format!("{STATES} {}", Value::Object(edges));
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let by_state = seed % 2 == 1;
        // An event is its version, its time, and the finding that it should get.
        let mut histories: Vec<Vec<(usize, usize, &str)>> = Vec::new();
        for _ in 0..1500 {
            let mut events: Vec<_> = (1..=random.usize(3..=6)).map(|v| (v, v * 100, "")).collect();
            let at = random.usize(1..events.len());
            let (earlier, later) = (random.usize(..at), random.usize(at + 1..=events.len()));
            match random.u8(..10) {
                0 => {
                    let (version, time, _) = events.remove(at);
                    events.insert(earlier, (version, time, "inversion"));
                }
                1 => events.insert(later, (events[at].0, events[at].1, "duplicate")),
                2 => {
                    events[at].2 = "gap";
                    events.drain(earlier..at);
                }
                3 => events[at] = (at + 1, at * 100, "tie"),
                4 => events[at] = (at + 1, at * 100 - random.usize(11..100), "inversion"),
                5 => events[at] = (at + 1, at * 100 - random.usize(1..=10), "undecidable"),
                6 => events.insert(later, (0, 1, "illegal")),
                _ => {}
            }
            histories.push(events.into_iter().rev().collect());
        }
        let mut turns: Vec<_> = histories
            .iter()
            .enumerate()
            .flat_map(|(key, events)| vec![key; events.len()])
            .collect();
        random.shuffle(&mut turns);
        let (mut input, mut expected) = ("k,v,t,offset\n".to_owned(), Vec::new());
        for (line, key) in (2..).zip(turns) {
            let (version, time, kind) = histories[key].pop().unwrap();
            let state = version.checked_sub(1).map_or("void", |index| STEPS[index]);
            let step = if by_state { state.to_owned() } else { version.to_string() };
            input += &format!("{key},{step},{time},{}\n", line * 3);
            expected
                .extend((!kind.is_empty()).then(|| json!([kind, key.to_string(), line, line * 3])));
        }
        let args = format!("{} --skew-ms 10", if by_state { &states } else { VERSIONS });
        let found = rows(&pipe(input, &args).says(1, &["keys 1500,"]));
        let found = found.iter().map(|f| json!([f["kind"], f["key"], f["line"], f["offset"]]));
        assert_eq!(found.collect::<Vec<_>>(), expected, "seed {seed}");
    }
}

#[test]
fn a_zone_puts_local_times_among_the_others() {
    let input = "k,v,t\na,1,2025-03-04T05:30:00Z\na,2,2025-03-04 06:00:00\n";
    pipe(input, &format!("{VERSIONS} --zone UTC")).says(0, &["rows 2,"]);
    let found = rows(&pipe(input, &format!("{VERSIONS} --zone Europe/Berlin")).says(1, &[]));
    assert_eq!([&found[0]["kind"], &found[0]["time"]], ["inversion", "2025-03-04T05:00:00.000Z"]);
}

#[test]
fn a_path_leads_into_the_payload_of_each_tools_dump() {
    for file in ["rpk-consume.json", "console-consumer.txt", "kafka-ui.json"] {
        let args = "audit order --key key --time timestamp --version payload.n --format json";
        let found =
            rows(&pipe(crate::cases::fixture(file), args).says(1, &["rows 6,", "gap 5,", "key"]));
        assert_eq!(
            (found[4]["version"].as_u64(), found[4]["offset"].as_u64()),
            (Some(7), Some(43)),
            "{file}"
        );
    }
}
