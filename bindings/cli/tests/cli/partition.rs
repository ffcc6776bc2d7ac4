//! Hashes from Kafka's own tests and the published vectors, with their low five bits:
//! murmur2 of `abc` 27, `21` 12, `foobar` 30; CRC-32 of `abc` 2, `foobar` 21; |FNV-1a| 11 and 24.

use crate::{pipe, run};

const PLACE: &str = "partition --partitions 32 --partitioner murmur2 --format json";

#[test]
fn keys_are_placed_from_arguments_lists_and_columns() {
    let both = "{\"key\":\"abc\",\"partition\":27}\n{\"key\":\"21\",\"partition\":12}\n";
    assert_eq!(run(&format!("{PLACE} abc 21")).clean(), both);
    assert_eq!(pipe("\u{feff}abc\r\n\r\n21", PLACE).clean(), both);
    for input in
        ["k\n\"abc\"\n21\n", "Keys\n\nx;K\n1;\"abc\"\n2;21", "{\"k\":\"\\u0061bc\"}\n{\"k\":21}"]
    {
        assert_eq!(pipe(input, &format!("{PLACE} --column k")).says(0, &[]), both, "{input}");
    }
}

#[test]
fn growth_says_which_keys_move() {
    assert_eq!(
        run("partition --from 16 --to 32 -p murmur2 --format csv abc 21 foobar")
            .says(0, &["murmur2 moves 2 of 3 keys (66.7%) from 16 to 32"]),
        "key,from,to,moves\nabc,11,27,true\n21,12,12,false\nfoobar,14,30,true\n"
    );
}

#[test]
fn several_partitioners_say_where_they_disagree() {
    assert_eq!(
        run("partition -n 16 -p murmur2,fnv1a --format csv abc foobar")
            .says(0, &["disagree on 1 of 2 keys (50.0%)"]),
        "key,murmur2,fnv1a,disagree\nabc,11,11,false\nfoobar,14,8,true\n"
    );
    assert_eq!(
        run("partition --from 16 --to 32 -p murmur2,crc32 --format csv abc")
            .says(0, &["murmur2 moves 1 of 1", "crc32 moves 0 of 1"]),
        "key,murmur2_from,murmur2_to,murmur2_moves,crc32_from,crc32_to,crc32_moves,disagree\n\
         abc,11,27,true,2,2,false,true\n"
    );
}

#[test]
fn a_key_is_never_tidied_and_a_doubtful_one_is_told() {
    for (input, args, key, note) in [
        (" abc \n", "", r#"" abc ""#, "spaces or quotes"),
        ("\"abc\"\n", "", r#""\"abc\"""#, "spaces or quotes"),
        ("k,x\n'007,1\n", "-c k", r#""'007""#, "spaces or quotes"),
        ("k\r\n\"a\r\nb\"\r\n", "-c k", r#""a\nb""#, "line break"),
        ("{\"id\":1}\n", "", r#""{\"id\":1}""#, "--column"),
        ("order_id\nabc\n", "", r#""order_id""#, "--column"),
        ("e\u{301}\n", "", "\"e\u{301}\"", "combining accent"),
        ("k,x\nTotal,9\n", "-c k", r#""Total""#, "sheet's total"),
        ("k,x\nab", "-c k", r#""ab""#, "fewer cells"),
        ("a,b\n", "", r#""a,b""#, "--column"),
    ] {
        let stdout = pipe(input, &format!("{PLACE} {args}")).says(0, &[note]);
        assert!(stdout.starts_with(&format!("{{\"key\":{key},")), "{stdout}");
    }
}

#[test]
fn a_key_whose_bytes_are_lost_is_a_bad_row() {
    for (input, cause) in [
        (&b"k,x\nZo\xeb,1\n"[..], "not UTF-8"),
        (b"k;x\n1,89679E+18;1\n", "rounded"),
        (b"\n{\"k\":null}\n", "empty or null"),
        (b"k\na,b\n", "2 cells"),
    ] {
        assert_eq!(pipe(input, &format!("{PLACE} -c k")).says(1, &["line 2: ", cause]), "");
    }
}

#[test]
fn bad_options_stop_the_command() {
    for (args, cause) in [
        ("-n 0 -p murmur2", "--partitions: partition_count_invalid"),
        ("--from 1 --to 4294967297 -p murmur2", "--to: partition_count_invalid"),
        ("-n 4 -p md5", "partitioner_unknown"),
        ("-n 4 -p crc32,crc32", "twice"),
        ("--from 4 -p crc32", "--to"),
    ] {
        run(&format!("partition {args} abc")).says(2, &[cause]);
    }
}
