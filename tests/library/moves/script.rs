//! Playing moves that bytes describe. The fuzz targets share this file.

use sudoku_check::{Board, Digit, Game, Masks, Position, reference};

fn is_valid(board: &Board) -> bool {
    reference::is_valid_sudoku(
        &<[[u8; 9]; 9]>::from(*board).map(|row| row.map(|digit| (b'0' + digit).into())),
    )
}

/// Each two bytes are a cell, and a digit to write there or 0 to erase it.
pub fn play(script: &[u8]) {
    let (mut board, mut game, mut masks) = (Board::EMPTY, Game::default(), Masks::new());
    for &[cell, digit] in script.as_chunks().0 {
        let (cell, digit) =
            (Position::from_index(usize::from(cell) % 81).unwrap(), Digit::new(digit % 12));
        let (old, mut wanted) = (board.get(cell), board);
        wanted.set(cell, digit);
        let is_allowed = is_valid(&wanted);

        assert!(old.is_none_or(|old| masks.remove(cell, old)));
        let emptied = masks;
        if let Some(digit) = digit {
            assert_eq!(
                [masks.allows(cell, digit), game.candidates(cell).contains(digit)],
                [is_allowed; 2]
            );
            assert_eq!(game.candidates(cell), masks.candidates(cell));
            // Masks refuse to remove a digit that any of the three units lacks.
            let lacks = |same_unit: &dyn Fn(Position) -> bool| {
                !Position::all().any(|other| {
                    other != cell && same_unit(other) && board.get(other) == Some(digit)
                })
            };
            if lacks(&|other| other.row() == cell.row())
                || lacks(&|other| other.column() == cell.column())
                || lacks(&|other| {
                    (other.row() / 3, other.column() / 3) == (cell.row() / 3, cell.column() / 3)
                })
            {
                assert!(!masks.remove(cell, digit) && masks == emptied);
            }
            assert_eq!(masks.place(cell, digit).is_ok(), is_allowed);
            assert_eq!(game.place(cell, digit).ok(), is_allowed.then_some(old));
        } else {
            assert_eq!(game.erase(cell), old);
        }
        if is_allowed {
            board = wanted;
        } else {
            assert!(masks == emptied && old.is_none_or(|old| masks.place(cell, old).is_ok()));
        }
        assert_eq!(
            (Ok(masks), Ok(game), game.board()),
            (Masks::from_board(&board), Game::new(board), &board)
        );
    }
}
