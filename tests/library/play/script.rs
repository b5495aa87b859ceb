//! Playing a game that bytes describe, beside a plain model of it. The fuzz targets share this file.

use sudoku_check::{Board, Digit, Play, Position, reference};

use crate::samples::SOLUTION;

fn is_valid(cells: impl IntoIterator<Item = (usize, u8)>) -> bool {
    let mut rows = [['.'; 9]; 9];
    cells.into_iter().for_each(|(cell, digit)| rows[cell / 9][cell % 9] = (b'0' + digit).into());
    reference::is_valid_sudoku(&rows)
}

/// Whether the reference refuses one digit in both cells.
static ARE_PEERS: std::sync::LazyLock<[[bool; 81]; 81]> = std::sync::LazyLock::new(|| {
    std::array::from_fn(|one| std::array::from_fn(|other| !is_valid([(one, 1), (other, 1)])))
});

/// Every `spacing`th cell is free, and the rest are clues. Each two bytes of `moves` are a cell, and
/// a digit, an erasure, an undo, the right digit or a reload. Gives whether the game was ever won.
pub fn play(spacing: u8, moves: &[u8]) -> bool {
    let spacing = usize::from(spacing % 32) + 1;
    let puzzle: [u8; 81] =
        std::array::from_fn(|cell| (SOLUTION[cell] - b'0') * u8::from(cell % spacing != 0));
    let mut play = Play::new(Board::from_digits(&puzzle).unwrap()).unwrap();
    let (mut cells, mut history, mut was_won) = (puzzle, Vec::new(), false);
    for &[cell, action] in moves.as_chunks().0 {
        let step = if action < 240 { spacing } else { 1 };
        let cell = usize::from(cell) % 81 / step * step;
        let (position, old) = (Position::from_index(cell).unwrap(), cells[cell]);
        match action % 20 {
            10 | 11 => {
                let undone = history.pop().inspect(|&(cell, old)| cells[cell] = old);
                assert_eq!(play.undo().map(Position::index), undone.map(|(cell, _)| cell));
            }
            12 if action < 20 => {
                let saved = play.save(action.into());
                assert_eq!(saved.load().as_ref(), Ok(&play));
                (play, history) = (saved.load().unwrap(), Vec::new());
            }
            number => {
                let new = if number < 10 { number } else { SOLUTION[cell] - b'0' };
                let outcome = match Digit::new(new) {
                    Some(digit) => play.enter(position, digit),
                    None => play.erase(position),
                };
                let expected = if puzzle[cell] == 0 { Ok(Digit::new(old)) } else { Err(position) };
                assert_eq!(outcome.map_err(|fixed| fixed.position), expected);
                if puzzle[cell] == 0 && new != old {
                    history.push((cell, std::mem::replace(&mut cells[cell], new)));
                    history.drain(..history.len().saturating_sub(32));
                }
            }
        }
        let clashes = |&cell: &usize| {
            cells[cell] != 0
                && (0..81).any(|other| cells[other] == cells[cell] && ARE_PEERS[cell][other])
        };
        assert_eq!(play.board().as_digits(), &cells);
        assert!(play.clashes().iter().map(Position::index).eq((0..81).filter(clashes)), "{play:?}");
        assert!(
            play.clues().iter().map(Position::index).eq((0..81).filter(|&cell| puzzle[cell] != 0))
        );
        assert_eq!(play.is_won(), !cells.contains(&0) && is_valid(cells.into_iter().enumerate()));
        was_won |= play.is_won();
    }
    was_won
}
