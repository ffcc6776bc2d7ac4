//! Sets the linker flags of a Node addon.

fn main() {
    // Elsewhere it would link to Node, whose functions this addon looks up as it loads.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        napi_build::setup();
    }
}
