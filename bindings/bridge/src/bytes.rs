//! Private bytes, for state that another language keeps so that there is nothing to free. They are
//! never stored, and may change in any release.

/// Stands for a number or a length that is absent.
const ABSENT: u64 = u64::MAX;

pub(crate) fn put_word(bytes: &mut Vec<u8>, word: u64) {
    bytes.extend(word.to_le_bytes());
}

pub(crate) fn put_part(bytes: &mut Vec<u8>, part: Option<&[u8]>) {
    put_word(bytes, part.map_or(ABSENT, |part| part.len() as u64));
    bytes.extend(part.unwrap_or_default());
}

pub(crate) fn take_word(rest: &mut &[u8]) -> Option<u64> {
    rest.split_off(..8)?.try_into().ok().map(u64::from_le_bytes)
}

pub(crate) fn take_part<'a>(rest: &mut &'a [u8]) -> Option<Option<&'a [u8]>> {
    match take_word(rest)? {
        ABSENT => Some(None),
        length => rest.split_off(..usize::try_from(length).ok()?).map(Some),
    }
}
