//! The limits that keep memory within 64 MiB. `docs/formats.md` states them for users.

pub const KIB: usize = 1 << 10;
pub const MIB: usize = 1 << 20;

/// Bytes in a line, a CSV record or a JSON string.
pub const RECORD: usize = 2 * MIB;
/// Fields in a CSV record.
pub const FIELDS: usize = 16_384;
/// Bytes of text from which an input is planned, and to which that grows while there is doubt.
pub const SAMPLES: [usize; 3] = [64 * KIB, 512 * KIB, 4 * MIB];
/// Rows of an array or a column, likewise.
pub const SAMPLE_ROWS: [usize; 3] = [256, 4096, 65_536];
/// Bytes of an object in a JSON document that is read as one piece.
pub const JSON_PIECE: usize = 8 * MIB;
/// Values in such a piece, or in a line. A board counts as one.
pub const JSON_VALUES: usize = 100_000;
/// Keys with boards in such a piece, or in the lines of a file.
pub const JSON_FIELDS: usize = 256;
/// Lists and objects within one another.
pub const JSON_DEPTH: usize = 127;
/// Bytes in the header of an `.npy` file.
pub const NPY_HEADER: usize = 64 * KIB;
/// Archives and compressed files within one another.
pub const CONTAINER_DEPTH: usize = 4;
/// The base-2 logarithm of the window of a zstd frame.
pub const ZSTD_WINDOW_LOG: u32 = 25;
/// Bytes in the dictionary of xz: what `xz -9` uses.
pub const XZ_DICTIONARY: usize = 64 * MIB;
/// Bytes of the strings of a workbook, which are all held.
pub const SHARED_STRINGS: u64 = 512 * MIB as u64;
/// Threads that read one file. Memory runs out of bandwidth before that.
pub const THREADS: usize = 16;
