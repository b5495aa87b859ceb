//! A board that is given in place of a file.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use sudoku_check_data::unstable::{Notation, read_text};

/// Whether no file has this name, and it is a board, whole or damaged.
pub fn is_board(argument: &OsStr, notation: Notation) -> bool {
    !read_text(argument.as_encoded_bytes(), notation).is_other()
        && Path::new(argument).symlink_metadata().is_err()
}

/// Moves a board whose first blank is `-` to after `--`, where it is no flag.
pub fn shield_boards(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let is_like_a_flag = |argument: &OsString| {
        let is_cell = |byte: &u8| !byte.is_ascii_alphabetic();
        argument.as_encoded_bytes().starts_with(b"-")
            && argument.as_encoded_bytes().iter().all(is_cell)
            && is_board(argument, Notation::default())
    };
    let (boards, mut others): (Vec<_>, Vec<_>) = arguments.into_iter().partition(is_like_a_flag);
    if !boards.is_empty() && !others.iter().any(|argument| argument == "--") {
        others.push("--".into());
    }
    others.extend(boards);
    others
}
