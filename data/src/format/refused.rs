//! Files that must not be read as text, in which only some of their boards would be found.

use crate::failure::Absence;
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

/// Why a file that starts with `head` is not read as text.
pub fn refusal(head: &[u8]) -> Option<Absence> {
    if let Some((_, format)) = FORMATS.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Some(Absence::Unsupported(format!("it is {format}")));
    }
    if is_pickle(head) {
        let message = "pickled data is refused: load it in Python, and save it with NumPy";
        return Some(Absence::Unsupported(message.into()));
    }
    is_binary(head).then(|| Absence::Described("no board found: it is not text".into()))
}

/// A pickle starts with a mark and the number of its protocol.
fn is_pickle(head: &[u8]) -> bool {
    matches!(head, [0x80, 2..=5, ..])
}

/// Binary formats have lengths among their first bytes, which are control codes in text. Later
/// ones, or just one, are damage to a text.
fn is_binary(head: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=6 | 0x0E..=0x19 | 0x1C..=0x1F);
    let early = head.iter().take(limits::BINARY_HEADER).filter(is_control).count();
    let all = head.iter().filter(is_control).count();
    let starts_within_a_character = matches!(head, [0x80..=0xBF, ..]);
    starts_within_a_character || early > 1 || early == 1 && all > limits::STRAY_CONTROL_CODES
}
