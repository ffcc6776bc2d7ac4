//! Flakeline against its Rust peers, in one run. Arguments name the topics; the default is all.

mod chain;
mod clock;
mod generate;
mod id;
mod public;
mod race;
mod time;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for (topic, run) in [
        ("time", time::run as fn()),
        ("id", id::run),
        ("public", public::run),
        ("clock", clock::run),
        ("generate", generate::run),
        ("chain", chain::run),
    ] {
        if wanted.is_empty() || wanted.iter().any(|name| name == topic) {
            run();
        }
    }
}
