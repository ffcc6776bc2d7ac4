//! Many strings and byte arrays in one argument.

/// The items that the package packed. Each runs from its offset in `bytes` to the next offset.
pub fn unpack<'a>(bytes: &'a [u8], offsets: &[u32]) -> Vec<&'a [u8]> {
    offsets.windows(2).map(|at| &bytes[at[0] as usize..at[1] as usize]).collect()
}

/// Cuts `items` into runs of these lengths.
pub fn runs<'a, T>(mut items: &'a [T], lengths: &[f64]) -> impl Iterator<Item = &'a [T]> {
    lengths.iter().map_while(move |&length| items.split_off(..length as usize))
}
