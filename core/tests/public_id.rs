//! Seeded properties of public IDs. The golden cases hold the bytes.

use fastrand::Rng;
use flakeline_core::{Id, PublicIds};

#[test]
fn each_id_has_one_text_in_any_case_and_neighbours_are_unrelated() {
    let (mut rng, orders) =
        (Rng::with_seed(1), PublicIds::new("ord", &[[7; 32], [8; 32]]).unwrap());
    let mut shared_digits = 0;
    for _ in 0..300 {
        let id = Id(rng.u64(..u64::MAX));
        let text = orders.encode(id).as_bytes().to_vec();
        assert_eq!(orders.decode(text.to_ascii_uppercase()), Ok(id));
        for (at, byte) in (0..text.len()).map(|at| (at, rng.u8(..128))) {
            let (mut added, mut dropped, mut changed) = (text.clone(), text.clone(), text.clone());
            added.insert(at, byte);
            dropped.remove(at);
            changed[at] = byte;
            assert!(orders.decode(added).is_err() && orders.decode(dropped).is_err());
            assert_eq!(orders.decode(changed).is_ok(), byte.eq_ignore_ascii_case(&text[at]));
        }
        shared_digits += text
            .iter()
            .zip(orders.encode(Id(id.0 + 1)).bytes())
            .skip(5)
            .filter(|(a, b)| *a == b)
            .count();
    }
    // By chance, 300 * 25 / 32 are the same.
    assert!((170..300).contains(&shared_digits), "{shared_digits}");
    assert_eq!(format!("{orders:?}"), r#"PublicIds { prefix: "ord", .. }"#);
}
