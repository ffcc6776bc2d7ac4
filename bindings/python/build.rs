//! Sets the linker's flags. It sends the calls in `guarded_calls.txt` through `src/thread_exit.rs`.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=guarded_calls.txt");
    let system = env::var("CARGO_CFG_TARGET_OS")?;
    if system == "macos" {
        // Python's functions are found in the process that loads the module.
        println!("cargo::rustc-link-arg-cdylib=-undefined");
        println!("cargo::rustc-link-arg-cdylib=dynamic_lookup");
    }
    // Only glibc unwinds the stack of a thread that it ends.
    if system != "linux" || env::var("CARGO_CFG_TARGET_ENV")? != "gnu" {
        return Ok(());
    }
    let names = fs::read_to_string("guarded_calls.txt")?;
    for name in names.lines() {
        // Without `-u`, lld leaves `__real_NAME` undefined if this build never calls the function.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-u,{name},-wrap,{name}");
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("guarded.rs"),
        format!("guard! {{ {names} }}"),
    )?)
}
