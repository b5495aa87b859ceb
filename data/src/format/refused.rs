//! Files that must not be read as text, in which only some of their boards would be found.

use memchr::memmem;

use crate::failure::{Absence, ErrorKind, Failure};
use crate::limits;

/// Formats that may hold boards, and are not read: their first bytes, and what to say.
const FORMATS: [(&[u8], &str); 9] = [
    (b"\x04\x22\x4D\x18", "LZ4-compressed: pipe it through `lz4 -dc`"),
    (b"7z\xBC\xAF\x27\x1C", "a 7z archive: unpack it with `7z x`"),
    (b"Rar!\x1A\x07", "a RAR archive: unpack it with `unrar x`"),
    (b"\x89HDF", "HDF5: read it with h5py, and pass the arrays to `numpy.save` or `check_batch`"),
    (
        b"SQLite format 3",
        "an SQLite database: pipe `sqlite3 -csv -header FILE 'SELECT * FROM table'`",
    ),
    (b"\xD0\xCF\x11\xE0", "an old or encrypted Office document: save it as xlsx or CSV"),
    (b"%PDF-", "a PDF document: pipe `pdftotext -layout FILE -`"),
    (b"Obj\x01", "Avro: pipe it through `fastavro`"),
    (b"\x1F\x9D", "compressed by `compress`: pipe it through `gzip -dc`"),
];

/// The same for marks that a text may have too, as a header `PARENT` has, each with its offset.
const MARKED_BY_A_WORD: [(usize, &[u8], &str); 4] = [
    (0, b"PARE", "encrypted Parquet: decrypt it with PyArrow, and save it again"),
    (0, b"ORC", "ORC: read it with PyArrow, and save it as Parquet"),
    (0, b"FEA1", "Feather of version 1: read it with PyArrow, and save it again"),
    (8, b"DUCK", "a DuckDB database: pipe `duckdb -csv FILE 'SELECT * FROM table'`"),
];

/// Why a file that starts with `head` is not read as text.
pub fn refusal(head: &[u8]) -> Option<Failure> {
    let is_marked = |(offset, mark, _): &&(usize, &[u8], &str)| {
        head.get(*offset..).is_some_and(|rest| rest.starts_with(mark))
            && head.iter().take(limits::BINARY_HEADER).any(is_control)
    };
    let by_magic = FORMATS.iter().find(|(magic, _)| head.starts_with(magic)).map(|own| own.1);
    if let Some(format) = by_magic.or(MARKED_BY_A_WORD.iter().find(is_marked).map(|own| own.2)) {
        return Some(Failure::new(ErrorKind::Unsupported, format!("it is {format}")));
    }
    let no_boards = |cause: &str| Some(Failure::NoBoards(Absence::Described(cause.into())));
    if is_pickle(head) && are_weights(head) {
        no_boards("no board found: it holds the weights of a model")
    } else if is_pickle(head) {
        let message = "pickled data is refused: load it in Python, and save it with NumPy";
        Some(Failure::new(ErrorKind::Unsupported, message))
    } else if is_binary(head) {
        no_boards("no board found: it is not text")
    } else {
        None
    }
}

/// A pickle starts with a mark, the number of its protocol and an instruction.
fn is_pickle(head: &[u8]) -> bool {
    matches!(head, [0x80, 2..=5, 1..=u8::MAX, ..])
}

/// PyTorch saves a model as tensors with names such as `fc1.weight`. Other tensors may be boards.
fn are_weights(pickle: &[u8]) -> bool {
    [&b"torch"[..], b"weight"].iter().all(|word| memmem::find(pickle, word).is_some())
}

fn is_control(byte: &u8) -> bool {
    matches!(byte, 0..=6 | 0x0E..=0x19 | 0x1C..=0x1F)
}

/// Binary formats have lengths among their first bytes, which are control codes in text. Later
/// ones, or just one, are damage to a text.
pub fn is_binary(head: &[u8]) -> bool {
    let count = |bytes: usize| head.iter().take(bytes).filter(|byte| is_control(byte)).count();
    let (early, all) = (count(limits::BINARY_HEADER), count(head.len()));
    let starts_within_a_character = matches!(head, [0x80..=0xBF, ..]);
    starts_within_a_character || early > 1 || early == 1 && all > limits::STRAY_CONTROL_CODES
}
