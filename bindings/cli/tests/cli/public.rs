use crate::{command, file_of, outcome, run};

const TEXT: &str = "ord_70478m70cdw6qqr786hxc3kftw";

#[test]
fn the_first_key_encodes_and_any_decodes() {
    let (old, new) = ("k".repeat(32), run("public key").clean());
    assert!(new.len() == 65 && new != run("public key").clean());
    let with = |keys: &str, args: &str, input: &str| {
        outcome(command(args).env("FLAKELINE_PUBLIC_KEYS", keys).stdin(file_of(input)))
    };
    assert_eq!(with(&old, "public encode -p ord 175928847299117063", "").clean().trim(), TEXT);
    let (keys, table) = (format!("{},{old}", new.trim()), format!("n,id\n1,{TEXT}\n2,ord_x\n"));
    assert_eq!(
        with(&keys, "public decode -p ord", &table).says(1, &["line 3", "public_id_invalid"]),
        "175928847299117063\n"
    );
    let short = with("hunter2", "public encode -p ord 1", "");
    assert!(short.status == 2 && !short.stderr.contains("hunter2"));
    run(&format!("decode {TEXT}")).says(1, &["cannot be read without its key"]);
}
