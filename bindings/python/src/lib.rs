//! The native half of the Python package. It finds cells in Python's objects; the rules are all
//! in `sudoku-check` and `sudoku-check-data`.

mod any_size;
mod array;
mod arrow;
mod batch;
mod board;
mod cells;
mod chat;
mod command;
mod copies;
mod reader;
mod shares;
mod size;
mod source;
mod value;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::any_size::{cells_right, check_any_size, score_any_size};
    #[pymodule_export]
    use crate::arrow::needs_objects;
    #[pymodule_export]
    use crate::batch::{check, count_solutions, score, solves};
    #[pymodule_export]
    use crate::board::{conflicts, find_board, is_valid_sudoku};
    #[pymodule_export]
    use crate::command::{check_files, main};
    #[pymodule_export]
    use crate::copies::duplicates;
    #[pymodule_export]
    use crate::size::sides;
    #[pymodule_export]
    use crate::source::Source;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
