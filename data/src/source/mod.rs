//! Named streams of bytes: files, pipes, the members of directories and archives, and what
//! compression or UTF-16 hides. Nothing here knows a format of boards.

mod ahead;
mod compression;
mod directory;
mod exclude;
mod file;
mod gzip;
mod listing;
mod member;
mod overlap;
mod saved_dataset;
mod stream;
mod tar;
mod unpack;
mod workbook;
mod zip;

pub use compression::{Compression, Encoder, encoder, without_compression};
pub use file::{Region, Spool};
pub use member::{Container, Member, Opened, STDIN, stem_of};
pub use overlap::separate;
pub use stream::{BOM, Input, Utf16, line_ends, line_length, lines, too_long, without_bom};
