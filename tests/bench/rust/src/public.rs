//! Public IDs, against Sqids with its default alphabet and blocklist.

use flakeline::{Id, PublicIds};
use sqids::Sqids;

use crate::race::Race;

pub fn run() {
    let (ours, theirs) = (PublicIds::new("ord", &[[7; 32]]).unwrap(), Sqids::default());
    let mut rng = fastrand::Rng::with_seed(1);
    let ids: Vec<u64> = (0..200).map(|_| rng.u64(..1 << 63)).collect();
    let both = |&id| (ours.encode(Id(id)).to_string(), theirs.encode(&[id]).unwrap());
    let texts: Vec<_> = ids.iter().map(both).collect();
    assert_eq!(
        (ours.decode(&texts[0].0), theirs.decode(&texts[0].1)),
        (Ok(Id(ids[0])), vec![ids[0]])
    );
    Race::new("encode a public ID")
        .each("flakeline", &ids, |&id| ours.encode(Id(id)))
        .each("sqids", &ids, |&id| theirs.encode(&[id]))
        .run();
    Race::new("decode a public ID")
        .each("flakeline", &texts, |(text, _)| ours.decode(text))
        .each("sqids", &texts, |(_, text)| theirs.decode(text))
        .run();
}
