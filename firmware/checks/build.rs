//! Asks the reference, on the host, for the answers of the self-test.

#[path = "src/boards.rs"]
mod boards;

fn verdict(digits: &[u8; 81]) -> u8 {
    let symbol = |cell: usize| char::from_digit(digits[cell].into(), 10).unwrap_or('?');
    let rows = std::array::from_fn(|row| std::array::from_fn(|column| symbol(row * 9 + column)));
    match sudoku_check::reference::is_valid_sudoku(&rows) {
        true => u8::from(!digits.contains(&0)),
        false => 2 + u8::from(digits.iter().any(|&cell| cell > 9)),
    }
}

fn main() {
    let verdicts: Vec<u8> = boards::all().map(|digits| verdict(&digits)).collect();
    assert!((0..4).all(|kind| verdicts.iter().filter(|&&verdict| verdict == kind).count() > 200));
    // Four to a byte, to fit in an ATmega's RAM.
    let packed =
        verdicts.chunks(4).map(|four| four.iter().rfold(0, |byte, verdict| byte << 2 | verdict));
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    std::fs::write(out.join("answers"), packed.collect::<Vec<u8>>()).unwrap();
    println!("cargo::rustc-link-arg-bin=optional=-Tdefmt.x");
}
