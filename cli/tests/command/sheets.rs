//! Workbooks.

use crate::containers::zip;
use crate::support::*;

/// A workbook with one sheet, whose rows are given as XML. `settings` follow its list of sheets.
fn workbook_with(rows: &str, settings: &str) -> Vec<u8> {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = format!(
        r#"<workbook xmlns:r="{kinds}"><sheets><sheet name="one" sheetId="1" r:id="r1"/></sheets>{settings}</workbook>"#
    );
    zip(&[
        ("[Content_Types].xml", b"<Types/>"),
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/one.xml").as_bytes()),
        (
            "xl/worksheets/one.xml",
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes(),
        ),
    ])
}

pub fn workbook_of(rows: &[Vec<String>]) -> Vec<u8> {
    let cell = |text: &String| {
        format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, text.replace('<', "&lt;"))
    };
    let row =
        |cells: &Vec<String>| format!("<row>{}</row>", cells.iter().map(cell).collect::<String>());
    workbook_with(&rows.iter().map(row).collect::<String>(), "")
}

#[test]
fn a_formula_is_read_only_if_it_has_a_stored_value() {
    let with = |formula: &str, settings: &str| {
        let cell = |cell: char| format!("<c><v>{cell}</v></c>");
        let row =
            |cells: &String| format!("<row>{}</row>", cells.chars().map(cell).collect::<String>());
        let grid: String = rows(SOLUTION, "").iter().map(row).collect();
        run_on(&["--json"], workbook_with(&grid.replacen(&cell('3'), formula, 1), settings))
    };
    with("<c><f>2+3</f><v>5</v></c>", "").has([0, 1, 0, 0]);
    with("<c><f>2-2</f><v>0</v></c>", "").has([1, 0, 0, 0]);
    with("<c><f>2+3</f><v></v></c>", "").refuses("row 1, column 2 has no stored value");
    with("<c><f>2+3</f><v>0</v></c>", r#"<calcPr fullCalcOnLoad="1"/>"#).refuses("no stored value");
}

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
