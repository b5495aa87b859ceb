//! The native half of the Python package. It finds cells in Python's objects; the rules are all
//! in `sudoku-check` and `sudoku-check-data`.

mod array;
mod arrow;
mod batch;
mod board;
mod command;
mod copies;
mod known;
mod object;
mod score;
mod shares;
mod size;
mod source;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arrow::needs_objects;
    #[pymodule_export]
    use crate::batch::{check, check_any_size, count_solutions, solves};
    #[pymodule_export]
    use crate::board::{conflicts, find_board, is_valid_sudoku};
    #[pymodule_export]
    use crate::command::{check_files, main};
    #[pymodule_export]
    use crate::copies::duplicates;
    #[pymodule_export]
    use crate::score::{cells_right, score, score_any_size};
    #[pymodule_export]
    use crate::size::sides;
    #[pymodule_export]
    use crate::source::Source;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
