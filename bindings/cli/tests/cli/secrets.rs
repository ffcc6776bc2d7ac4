use crate::{command, outcome};

#[test]
fn no_message_shows_a_password() {
    let urls = [
        "postgres://u:hunter2@127.0.0.1/db",
        "redis://:hunter2,x=y/z@hunter2-and-more-than-an-excerpt-holds@127.0.0.1",
        "postgres://127.0.0.1/db?password=hunter2",
        "host=127.0.0.1 password='a hunter2'",
    ];
    let places = [
        "",
        "new",
        "new -l",
        "new -l twitter --field",
        "new -l twitter --slot",
        "new --encoding",
        "new --on-rollback",
        "new --stor",
        "slots",
        "decode",
        "decode --file",
        "time --zone",
        "time --unit",
        "layout",
        "help",
        "clock merge",
        "partition -n 1 -p",
        "compose -l twitter -t 0 --field",
        "audit order -k k -t t --state s --lifecycle",
    ];
    for url in urls {
        for place in places {
            let outcome = outcome(command(place).arg(url));
            assert!(
                outcome.status > 0 && !outcome.stderr.contains("hunter2"),
                "{place}: {}",
                outcome.stderr
            );
        }
        let help = outcome(command("new --help").env("FLAKELINE_LAYOUT", url)).clean();
        assert!(!help.contains("hunter2"));
    }
}

#[test]
fn a_message_cannot_command_a_terminal_or_reverse_its_text() {
    for place in ["decode --file", "new", "decode"] {
        let stderr = outcome(command(place).arg("a\x1b]0;b\u{202e}c")).stderr;
        assert!(stderr.contains("202e") && !stderr.contains(['\x1b', '\u{202e}']), "{stderr}");
    }
}
