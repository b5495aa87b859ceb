//! Bytes: files, pipes and directories, and what is packed inside them.

mod archive;
mod file;
mod stream;
mod unpack;
mod walk;

pub use archive::Archive;
pub use file::SharedFile;
pub use stream::{Input, Utf16, line_length, lines, too_long};
pub use walk::{Source, read_source};
