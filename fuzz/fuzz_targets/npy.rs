//! NumPy arrays.

#![no_main]

use sudoku_check_fuzz::command::*;

fn npy(header: &[u8], data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header, data].concat()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The first two lines are the type and the shape.
    let mut parts = data.splitn(3, |&byte| byte == b'\n');
    let [descr, shape, values] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let order: &[u8] = if data.len().is_multiple_of(2) { b"True" } else { b"False" };
    let header =
        [b"{'descr': '", descr, b"', 'fortran_order': ", order, b", 'shape': (", shape, b")}"]
            .concat();
    assert_same_however_read(&npy(&header, &expand(values)), &[]);
    assert_same_however_read(&[b"\x93NUMPY", data].concat(), &[]);

    assert_round_trip(data, |boards, rng| {
        let (kind, size) =
            pick(rng, &[('u', 1), ('i', 1), ('u', 2), ('i', 4), ('i', 8), ('f', 4), ('f', 8)]);
        let (is_big, is_fortran, is_square, count) =
            (rng.bool(), rng.bool(), rng.bool(), boards.len());
        let value = |at: usize| {
            let (board, cell) = match (is_fortran, is_square) {
                (false, _) => (at / 81, at % 81),
                (true, false) => (at % count, at / count),
                (true, true) => (at % count, at / count % 9 * 9 + at / count / 9),
            };
            let digit = boards[board].as_bytes()[cell].saturating_sub(b'0');
            let bits = match (kind, size) {
                ('f', 4) => f32::from(digit).to_bits().into(),
                ('f', _) => f64::from(digit).to_bits(),
                _ => u64::from(digit),
            };
            if is_big {
                bits.to_be_bytes()[8 - size..].to_vec()
            } else {
                bits.to_le_bytes()[..size].to_vec()
            }
        };
        let (order, fortran) =
            (if is_big { '>' } else { '<' }, if is_fortran { "True" } else { "False" });
        let shape = if is_square { "9, 9" } else { "81" };
        let header = format!(
            "{{'descr': '{order}{kind}{size}', 'fortran_order': {fortran}, 'shape': ({count}, {shape})}}"
        );
        npy(header.as_bytes(), &(0..81 * count).flat_map(value).collect::<Vec<u8>>())
    });
});
