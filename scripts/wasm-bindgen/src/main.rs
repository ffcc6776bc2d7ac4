//! The one step of the wasm-bindgen command that the npm package needs. As a workspace member it
//! compiles quickly, and Cargo.lock keeps its version equal to the `wasm-bindgen` crate's.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: flakeline-wasm-bindgen MODULE.wasm OUTPUT_FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
