//! The baseline: the loop that people write first.

pub fn is_valid(cells: &[u8; 81]) -> bool {
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    for row in 0..9 {
        for column in 0..9 {
            let bit = match cells[row * 9 + column] {
                0 => continue,
                digit @ 1..=9 => 1 << digit,
                _ => return false,
            };
            let in_box = row / 3 * 3 + column / 3;
            if (rows[row] | columns[column] | boxes[in_box]) & bit != 0 {
                return false;
            }
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[in_box] |= bit;
        }
    }
    true
}
