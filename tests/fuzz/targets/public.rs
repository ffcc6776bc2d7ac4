#![no_main]

use std::sync::LazyLock;

use flakeline_core::{Id, PublicIds};

static ORDERS: LazyLock<PublicIds> =
    LazyLock::new(|| PublicIds::new("ord", &[[b'k'; 32]]).unwrap());

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(id) = ORDERS.decode(text) {
        assert!(ORDERS.encode(id).as_bytes().eq_ignore_ascii_case(text));
    }
    if let Some(id) = text.first_chunk().map(|&bytes| Id(u64::from_le_bytes(bytes))) {
        assert_eq!(ORDERS.decode(ORDERS.encode(id)), Ok(id));
    }
});
