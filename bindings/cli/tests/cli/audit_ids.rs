use serde_json::{Value, json};

use crate::{Outcome, pipe, run};

/// From Twitter's epoch to 2025-03-04T05:06:07.120Z.
const START: u64 = 1741064767120 - 1288834974657;
const FAULTS: [&str; 5] = ["float_damage", "duplicate", "duplicate_slot", "reversal", "future"];

fn id(ms: u64, worker: u64, sequence: u64) -> u64 {
    (START + ms) << 22 | worker << 12 | sequence
}

fn audit(ids: &[u64], options: &str) -> Outcome {
    let list: String = ids.iter().map(|id| format!("{id}\n")).collect();
    pipe(list, &format!("audit ids -l classic --format json {options}"))
}

/// The findings, after checking that the exit status is 1 for faults alone.
fn findings(ids: &[u64], options: &str) -> Vec<Value> {
    let outcome = audit(ids, options);
    let rows: Vec<Value> = outcome.stdout.lines().map(|row| row.parse().unwrap()).collect();
    let is_fault = |row: &Value| FAULTS.contains(&row["kind"].as_str().unwrap());
    assert!(rows.iter().all(|row| row["level"] == if is_fault(row) { "fault" } else { "info" }));
    assert_eq!(outcome.status, i32::from(rows.iter().any(is_fault)), "{}", outcome.stderr);
    rows
}

/// The findings whose kind starts with `kind`, as `kind line/other_line`.
fn found(kind: &str, ids: &[u64], options: &str) -> String {
    let show =
        |f: &Value| format!("{} {}/{}", f["kind"].as_str().unwrap(), f["line"], f["other_line"]);
    let all = findings(ids, options);
    all.iter().map(show).filter(|row| row.starts_with(kind)).collect::<Vec<_>>().join(", ")
}

/// Sound IDs of four workers, up to `burst` in a tick, from `since_epoch` ms.
fn traffic(seed: u64, since_epoch: u64, burst: u64, count: usize) -> Vec<u64> {
    let (mut random, mut ms) = (fastrand::Rng::with_seed(seed), since_epoch);
    let tick = || {
        ms += random.u64(1..500);
        let first = ms << 22 | random.u64(..4) << 12;
        first..first + random.u64(1..=burst)
    };
    std::iter::repeat_with(tick).flatten().take(count).collect()
}

#[test]
fn duplicates_name_both_rows_and_are_counted_by_slot() {
    let (a, b, c) = (id(0, 1, 1), id(1, 7, 1), id(2, 7, 1));
    let ids = [a, b, a, c, c, b, c];
    assert_eq!(
        found("", &ids, ""),
        "duplicate 3/1, duplicate 5/4, duplicate 6/2, duplicate 7/4, duplicate_slot 5/4, duplicate_slot 3/1"
    );
    assert_eq!(
        findings(&ids, "")[4],
        json!({"kind": "duplicate_slot", "level": "fault", "line": 5, "id": c.to_string(),
            "timestamp": "2025-03-04T05:06:07.122Z", "slot": {"worker": 7}, "other_line": 4,
            "other_id": c.to_string(), "count": 3, "detail": "the first of this slot's duplicates"})
    );
    assert_eq!(found("", &ids, "--limit 1"), "duplicate 3/1, duplicate_slot 5/4");
    let totals = "rows 7, distinct IDs 3, slots 2, order oldest-first; duplicate 4, reversal 0";
    assert_eq!(audit(&ids, "--limit 0").says(1, &[totals, "--limit"]), "");
}

#[test]
fn a_reversal_is_one_finding_in_either_direction() {
    // Worker 1's clock steps back after its tenth ID. Worker 2's is always behind.
    let pair = |n: u64| [id(if n < 10 { 900 + n } else { 800 + n }, 1, 1), id(n, 2, 2)];
    let mut ids: Vec<_> = (0..20).flat_map(pair).collect();
    assert_eq!(found("reversal", &ids, ""), "reversal 21/19");
    assert_eq!(findings(&ids, "")[0]["detail"], "99 ms before the ID that its slot issued last");
    assert_eq!(found("reversal", &ids, "--order none"), "");
    ids.reverse();
    assert_eq!(found("reversal", &ids, ""), "reversal 20/22");
    audit(&ids, "").says(1, &["order newest-first"]);
    audit(&ids, "--order oldest-first").says(1, &["reversal 37,"]);
}

#[test]
fn rows_in_no_order_have_no_reversals_unless_an_order_is_given() {
    let mut ids = traffic(1, START, 3, 2000);
    fastrand::Rng::with_seed(1).shuffle(&mut ids);
    assert_eq!(findings(&ids, "")[0]["kind"], "unordered");
    let few = [id(5, 1, 1), id(9, 1, 1), id(7, 1, 1)];
    assert_eq!(found("", &few, ""), "unordered 3/2");
    assert_eq!(found("", &few, "--order oldest-first"), "reversal 3/2");
}

#[test]
fn an_id_is_future_past_the_tolerance() {
    let ids = [id(0, 1, 1), id(60_000, 1, 1), id(60_001, 1, 1)];
    assert_eq!(found("", &ids, "--now 2025-03-04T05:06:07.120Z"), "future 3/null");
    assert_eq!(
        found("", &ids, "--now 1741064767120 --tolerance-ms 0"),
        "future 2/null, future 3/null"
    );
    assert_eq!(found("", &[ids[0], i64::MAX as u64], ""), "future 2/null");
}

#[test]
fn saturation_is_a_tick_that_ran_out_and_not_a_counter_that_wraps() {
    let tick = |ms, count| (0..count).map(move |sequence| id(ms, 1, sequence));
    let ids: Vec<_> = tick(0, 4095).chain(tick(1, 4096)).collect();
    assert_eq!(found("", &ids, ""), "saturation 8191/4096");
    assert_eq!(found("", &[id(0, 1, 0), id(5, 1, 0), id(9, 1, 4095)], ""), "saturation 3/null");
    let wrapping: Vec<_> = (0..9000).map(|n| id(n / 3, 1, n % 4096)).collect();
    assert_eq!(found("", &wrapping, ""), "");
}

#[test]
fn skew_gives_the_fullest_remainder() {
    let quiet: Vec<_> = (0..400).map(|n| id(n, 1, u64::from(n % 4 > 0))).collect();
    let skew = &findings(&quiet, "")[0];
    assert_eq!(json!([skew["kind"], skew["line"], skew["count"]]), json!(["skew", 2, 300]));
    assert!(skew["detail"].as_str().unwrap().starts_with("id % 16 is 1 for 75.0% of IDs"));
    assert_eq!(found("", &quiet, "--shards 7"), "");
    assert_eq!(found("", &quiet, "--shards 1"), "");
    run("audit ids -l classic --shards 0 1").says(2, &["--shards"]);
}

/// As JavaScript prints a number.
fn printed(id: u64) -> u64 {
    (id as f64).to_string().parse().unwrap()
}

/// As a spreadsheet keeps one.
fn fifteen_digits(id: u64) -> u64 {
    id - id % 10u64.pow(id.ilog10() - 14)
}

/// As pandas turns one back into an integer.
fn rounded(id: u64) -> u64 {
    id as f64 as u64
}

#[test]
fn float_damage_is_told_from_sound_traffic_of_any_rate() {
    // IDs of 17, 18 and 19 digits.
    for (seed, since_epoch) in [(1, START / 25), (2, START / 4), (3, START)] {
        for burst in [1, 3, 300] {
            let sound = traffic(seed, since_epoch, burst, 6000);
            let is_flagged = |ids: &[u64]| found("float", ids, "").starts_with("float_damage");
            let case = format!("seed {seed}, burst {burst}");
            assert!(!is_flagged(&sound), "{case}");
            for damage in [printed, fifteen_digits] {
                assert!(
                    is_flagged(&sound.iter().copied().map(damage).collect::<Vec<_>>()),
                    "{case}"
                );
            }
        }
    }
    let timed: Vec<_> = (0..50).map(|n| printed(id(1000 * n, n % 4, 1))).collect();
    assert!(found("float", &timed, "").starts_with("float_damage"));
    let busy: Vec<_> = traffic(4, START, 3000, 20_000).into_iter().map(rounded).collect();
    assert!(found("float", &busy, "").starts_with("float_damage"));
}

#[test]
fn damage_to_a_few_rows_is_found_and_they_are_named() {
    let mut ids = traffic(5, START, 3, 2000);
    ids[1000..1020].iter_mut().for_each(|id| *id = printed(*id));
    let rows = findings(&ids, "");
    let damaged = rows.iter().filter(|row| row["kind"] == "float_damage");
    let lines: Vec<_> = damaged.map(|row| row["line"].as_u64().unwrap()).collect();
    // The other damaged rows have become duplicates of these.
    let firsts = (1001..=1020).filter(|&line| ids[line - 1] != ids[line - 2]);
    assert_eq!(lines, firsts.map(|line| line as u64).collect::<Vec<_>>());
}

#[test]
fn what_only_looks_like_float_damage_is_no_fault() {
    assert_eq!(found("float", &traffic(6, START, 1, 2000), ""), "float_possible 1/null");
    // One of these runs, made once a second, has only IDs that end in 00.
    for start in 0..25 {
        let timed: Vec<_> = (0..50).map(|n| id(start + 1000 * n, 1, 4)).collect();
        assert!(!found("float", &timed, "").contains("damage"));
    }
    // With a clock that moves 10 ms at a time, some sequences end in 00 far more often than others.
    for start in 0..5 {
        let burst = |n: u64| {
            (0..if n.is_multiple_of(101) { 40 } else { 5 }).map(move |s| id(start + 10 * n, 1, s))
        };
        assert_eq!(found("float", &(0..1000).flat_map(burst).collect::<Vec<_>>(), ""), "");
    }
    let small: Vec<_> = (100..300).map(|n| n * 1_000_000_000).collect();
    assert_eq!(found("float", &small, ""), "");
    // Sonyflake's lowest field is the machine, here 256.
    let list: String =
        (0..200u64).map(|n| format!("{}\n", ((1 << 34) + n) << 24 | 1 << 16 | 256)).collect();
    pipe(list, "audit ids -l sonyflake-v1").says(0, &["float_damage 0"]);
}

#[test]
fn ids_are_shown_in_the_inputs_encoding_and_no_rows_are_clean() {
    let rows =
        run("audit ids -l instagram -e shortcode aye83DjauH aye83DjauH --format csv").says(1, &[]);
    assert!(rows.contains("\nduplicate,fault,2,aye83DjauH,2013-06-20T17:15:45.376Z,"), "{rows}");
    assert_eq!(audit(&[], "").says(0, &["no rows", "rows 0,"]), "");
    run("audit ids 1").says(2, &["--layout"]);
}
