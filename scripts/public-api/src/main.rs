//! Prints the public items in each of the rustdoc JSON files that are named, one a line.

fn main() -> public_api::Result<()> {
    for path in std::env::args().skip(1) {
        let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
        api.items().for_each(|item| println!("{item}"));
    }
    Ok(())
}
