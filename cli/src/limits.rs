//! The limits that keep memory within 64 MiB. `docs/formats.md` states them for users.

pub const KIB: usize = 1 << 10;
pub const MIB: usize = 1 << 20;

/// Bytes in a line, a CSV record or a JSON string.
pub const RECORD: usize = 2 * MIB;
/// Fields in a CSV record.
pub const FIELDS: usize = 16_384;
/// Bytes of JSON boards and their paths that are held to be paired: about 35,000 boards.
pub const JSON_HELD: usize = 8 * MIB;
/// Bytes of text in which the first board must start.
pub const SAMPLE: usize = 4 * MIB;
/// Bytes in the header of an `.npy` file.
pub const NPY_HEADER: usize = 64 * KIB;
/// Archives and compressed files within one another.
pub const CONTAINER_DEPTH: usize = 4;
/// The base-2 logarithm of the window of a zstd frame.
pub const ZSTD_WINDOW_LOG: u32 = 25;
/// Threads that read one file. Memory runs out of bandwidth before that.
pub const THREADS: usize = 16;
