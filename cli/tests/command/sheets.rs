//! Workbooks.

use crate::support::*;

fn workbook(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

#[test]
fn a_table_with_a_board_that_became_a_number() {
    let run = run_on(&["--json"], workbook("table.xlsx"));
    run.has([3, 1, 2, 0]).says(r#""file":"in/pairs","line":3"#).says("in/notes: passed over");
    assert_eq!(run.summary()["records"], 3);
}

#[test]
fn grids_anywhere_on_a_sheet() {
    run_on(&["--json"], workbook("grids.xlsx")).has([2, 1, 0, 0]).says(r#""line":4,"field":"N4""#);
}

#[test]
fn a_damaged_workbook_is_an_error() {
    let mut bytes = workbook("grids.xlsx");
    let name = bytes.windows(10).position(|window| window == b"sheet1.xml").unwrap();
    bytes[name + 200] ^= 0x10;
    run_on(&[], bytes).refuses("corrupt");
}
