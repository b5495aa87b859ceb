//! The boards of the self-test, which the host and each chip make from one seed.

pub fn all() -> impl Iterator<Item = [u8; 81]> {
    let mut state = 81u32;
    let mut below = move |limit: u16| {
        state = state.wrapping_mul(747_796_405).wrapping_add(1);
        (((state >> 16) * u32::from(limit)) >> 16) as u8
    };
    (0..2400).map(move |_| {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        (1..9).for_each(|last| digits.swap(last, below(last as u16 + 1).into()));
        let mut cells: [u8; 81] =
            core::array::from_fn(|cell| digits[(cell / 9 * 3 + cell / 27 + cell % 9) % 9]);
        for _ in 0..below(3) * 90 {
            cells[usize::from(below(81))] = 0;
        }
        for _ in 0..below(3) {
            let limit = [10, 10, 18, 256][usize::from(below(4))];
            cells[usize::from(below(81))] = below(limit);
        }
        cells
    })
}
