//! Where Kafka's clients put a key. Their defaults disagree.

use super::Partitioner;
use crate::error::{ErrorCode, Result};

static CRC32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The partition that a producer puts `key` in, among `count`, for 1 ≤ `count` < 2^31.
pub fn partition(key: impl AsRef<[u8]>, count: u32, partitioner: Partitioner) -> Result<u32> {
    let key = key.as_ref();
    if count == 0 || count >= 1 << 31 {
        return Err(ErrorCode::PartitionCountInvalid.into());
    }
    let hash = match partitioner {
        Partitioner::Murmur2 => murmur2::murmur2(key, murmur2::KAFKA_SEED) & 0x7fff_ffff,
        Partitioner::Crc32 if key.is_empty() => return Err(ErrorCode::KeyEmpty.into()),
        Partitioner::Crc32 => CRC32.checksum(key),
        Partitioner::Fnv1a => {
            let hash = key.iter().fold(0x811c_9dc5u32, |hash, &byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            });
            hash.cast_signed().unsigned_abs()
        }
    };
    Ok(hash % count)
}
