//! Sets the condition `napi` for every target but WebAssembly.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(napi)");
    if std::env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
        println!("cargo::rustc-cfg=napi");
    }
}
