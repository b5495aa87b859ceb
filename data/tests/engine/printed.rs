//! Every way to print a board gives the same cells through every door, whole or damaged.

use std::ops::ControlFlow;

use fastrand::Rng;
use serde_json::json;
use sudoku_check_data::unstable::{Blank, Notation, Seek};

use super::find_board;
use sudoku_check_data::{Options, inspect};

use super::size::{Size, digits};

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// A puzzle whose first and last rows are all blanks, and so may look like rules.
const HOLLOW: &str =
    ".........6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5.........";

/// The cells of each row, with a dot for a blank.
type Rows = Vec<Vec<String>>;

struct Form {
    name: &'static str,
    blank: &'static str,
    /// Whether its cells stand apart, so that they can be numbers.
    has_numbers: bool,
    print: fn(&Rows, Size) -> String,
}

const fn packed(name: &'static str, blank: &'static str, print: fn(&Rows, Size) -> String) -> Form {
    Form { name, blank, has_numbers: false, print }
}

const fn apart(name: &'static str, blank: &'static str, print: fn(&Rows, Size) -> String) -> Form {
    Form { name, blank, has_numbers: true, print }
}

fn latex_head(Size(boxes, columns): Size) -> String {
    format!(
        "$$\\begin{{array}}{{|{}}}\n\\hline\n",
        format!("{}|", "c".repeat(columns)).repeat(boxes)
    )
}

fn markdown_rule(size: Size) -> String {
    format!("|{}\n", "---|".repeat(size.side()))
}

/// A line over each box, of `width` strokes for each of its cells and `more` besides.
fn rule(size: Size, stroke: &str, [width, more]: [usize; 2], joint: &str) -> String {
    vec![stroke.repeat(size.1 * width + more); size.0].join(joint)
}

/// The number of each column, in place of the `%` of `label`.
fn axis(size: Size, label: &str) -> String {
    (1..=size.side()).map(|column| label.replace('%', &column.to_string())).collect()
}

#[rustfmt::skip]
const FORMS: &[Form] = &[
    packed("one line", ".", |rows, _| rows.concat().concat()),
    packed("one line in backticks", "0", |rows, _| format!("`{}`", rows.concat().concat())),
    packed("one line in tags", ".", |rows, _| format!("<grid>{}</grid>", rows.concat().concat())),
    packed("bare rows", ".", |rows, _| each(rows, "", "@", "\n")),
    packed("bare rows with CRLF and x", "x", |rows, _| each(rows, "", "@", "\r\n")),
    packed("rows in one line", "0", |rows, _| each(rows, "", "@", " ")),
    packed("rows between slashes", ".", |rows, _| each(rows, "", "@", "/")),
    packed("boxes", ".", |rows, size| banded(rows, size, "", "@", "|", &(rule(size, "-", [1, 0], "+") + "\n"))),
    packed("a list of strings", ".", |rows, _| format!("['{}']", each(rows, "", "@", "', '"))),
    packed("bold rows", "0", |rows, _| each(rows, "", "**@**", "\n")),
    apart("spaced", "_", |rows, _| each(rows, " ", "@", "\n")),
    apart("spaced in one line", "0", |rows, _| rows.concat().join(" ")),
    apart("commas and empty fields", "", |rows, _| each(rows, ",", "@", "\n")),
    apart("tabs", "?", |rows, _| each(rows, "\t", "@", "\n")),
    apart("an empty line under each row", ".", |rows, _| each(rows, " ", "@", "\n\n")),
    apart("ruled", ".", |rows, size| banded(rows, size, " ", "@", " | ", &(rule(size, "-", [2, 0], "+") + "\n"))),
    apart("boxed in ASCII", "0", |rows, size| {
        let rule = &format!("+{}+\n", rule(size, "-", [2, 1], "+"));
        format!("{rule}{}{rule}", banded(rows, size, " ", "| @ |", " | ", rule))
    }),
    apart("boxed in Unicode", "·", |rows, size| {
        let [top, middle, bottom] = ["┬", "┼", "┴"].map(|joint| rule(size, "─", [2, 1], joint));
        format!("┌{top}┐\n{}└{bottom}┘", banded(rows, size, " ", "│ @ │", " │ ", &format!("├{middle}┤\n")))
    }),
    apart("a box for each cell", " ", |rows, size| {
        let rule = &format!("+{}\n", "---+".repeat(size.side()));
        format!("{rule}{}{rule}", each(rows, " | ", "| @ |\n", rule))
    }),
    apart("Markdown", " ", |rows, size| {
        format!("|{}\n{}{}", axis(size, " c% |"), markdown_rule(size), each(rows, " | ", "| @ |", "\n"))
    }),
    apart("Markdown in bold", ".", |rows, _| each(rows, "** | **", "| **@** |", "\n")),
    apart("Markdown with numbered axes", ".", |rows, size| {
        format!("|   |{}\n|:-:{}{}", axis(size, " % |"), markdown_rule(size), each(rows, " | ", "| **%** | @ |", "\n"))
    }),
    apart("bullets", "_", |rows, _| each(rows, " ", "- @", "\n")),
    apart("a numbered list", "0", |rows, _| each(rows, " ", "%. @", "\n")),
    apart("LaTeX with rules", "", |rows, size| {
        format!("{}{}\n\\end{{array}}$$", latex_head(size), each(rows, " & ", "@ \\\\ \\hline", "\n"))
    }),
    apart("LaTeX in one line", "0", |rows, _| {
        format!("\\begin{{bmatrix}} {} \\end{{bmatrix}}", each(rows, " & ", "@", " \\\\ "))
    }),
    apart("LaTeX in bold", "0", |rows, size| {
        format!("{}{}\n\\end{{array}}$$", latex_head(size), each(rows, "} & \\mathbf{", "\\mathbf{@}", " \\\\\n"))
    }),
    apart("lists", "0", |rows, _| format!("board = [{}]", each(rows, ", ", "[@]", ", "))),
    apart("lists of strings", ".", |rows, _| format!("[{}]", each(rows, "', '", "['@']", ",\n "))),
    apart("lists with None", "None", |rows, _| format!("grid = [\n{}\n]", each(rows, ", ", "  [@],", "\n"))),
    apart("lists with a cell a line", "0", |rows, _| {
        format!("grid = [\n{}\n]", each(rows, ",\n    ", "  [\n    @\n  ]", ",\n"))
    }),
    apart("tuples", "0", |rows, _| format!("({})", each(rows, ", ", "(@)", ", "))),
    apart("lists in angles", "0", |rows, _| format!("<<<[{}]>>>", each(rows, ",", "[@]", ","))),
    apart("NumPy", "0", |rows, _| format!("[{}]", each(rows, " ", "[@]", "\n "))),
    apart("NumPy floats", "0", |rows, _| {
        format!("array([{}], dtype=float32)", each(rows, "., ", "[@.]", ",\n       "))
    }),
    apart("NumPy, flat and wrapped", "0", |rows, size| {
        let lines: Vec<String> = rows.concat().chunks(size.cells() * 4 / 9).map(|line| line.join(" ")).collect();
        format!("[{}]", lines.join("\n "))
    }),
    apart("NumPy scalars", "0", |rows, _| {
        format!("[{}]", each(rows, "), np.int64(", "[np.int64(@)]", ", "))
    }),
    apart("MATLAB", "0", |rows, _| format!("A = [{}];", each(rows, " ", "@", "; "))),
    apart("labelled axes", ".", |rows, size| {
        format!("  {}\n{}", axis(size, " C%"), each(rows, "  ", "R% @", "\n"))
    }),
    apart("numbered axes", ".", |rows, size| format!(" {}\n{}", axis(size, " %"), each(rows, " ", "% @", "\n"))),
    apart("Row labels", "0", |rows, _| each(rows, ", ", "Row %: @", "\n")),
    apart("bold Row labels with ticks", "_", |rows, _| each(rows, " ", "**Row %:** @ ✓", "\n")),
    apart("tags", "0", |rows, _| format!("<grid>{}</grid>", each(rows, " ", "@", "\n"))),
    apart("a code fence", ".", |rows, _| format!("```text\n{}\n```", each(rows, " ", "@", "\n"))),
];

/// Puts the cells of each row in place of the `@` of `frame`, and its number in place of `%`.
fn each(rows: &[Vec<String>], between_cells: &str, frame: &str, between_rows: &str) -> String {
    let print = |(row, number): (&Vec<String>, u8)| {
        frame.replace('%', &number.to_string()).replace('@', &row.join(between_cells))
    };
    rows.iter().zip(1..).map(print).collect::<Vec<_>>().join(between_rows)
}

fn banded(
    rows: &Rows,
    size: Size,
    between_cells: &str,
    frame: &str,
    bar: &str,
    rule: &str,
) -> String {
    let boxes =
        |row: &Vec<String>| row.chunks(size.1).map(|cells| cells.join(between_cells)).collect();
    let rows: Rows = rows.iter().map(boxes).collect();
    let bands: Vec<String> =
        rows.chunks(size.0).map(|band| each(band, bar, frame, "\n") + "\n").collect();
    bands.join(rule)
}

impl Form {
    fn with_blank(&self, rows: &Rows, size: Size, blank: &str) -> String {
        let cell = |cell: &String| if cell == "." { blank.to_owned() } else { cell.clone() };
        (self.print)(&rows.iter().map(|row| row.iter().map(cell).collect()).collect(), size)
    }

    fn text(&self, rows: &Rows, size: Size) -> String {
        self.with_blank(rows, size, self.blank)
    }

    /// Where cells stand apart, a digit over 9 is a number and not a letter.
    fn rows(&self, board: &str) -> Rows {
        let cell = |(symbol, digit): (char, u8)| match digit {
            10.. if self.has_numbers => digit.to_string(),
            _ => symbol.to_string(),
        };
        let cells: Vec<String> = board.chars().zip(digits(board)).map(cell).collect();
        cells.chunks(board.len().isqrt()).map(<[String]>::to_vec).collect()
    }
}

/// A puzzle, its solution, and a puzzle whose first and last rows are blank.
fn boards(size: Size) -> [String; 3] {
    if size == Size::NINE {
        return [PUZZLE, SOLUTION, HOLLOW].map(String::from);
    }
    let [puzzle, solution] = size.pair(&mut Rng::with_seed(1)).map(|board| board.replace('0', "."));
    // With a cell too many, a last blank would pass for a full stop.
    let puzzle = format!("{}{}", &puzzle[..size.cells() - 1], &solution[size.cells() - 1..]);
    let blanks = ".".repeat(size.side());
    let hollow = format!("{blanks}{}{blanks}", &puzzle[size.side()..size.cells() - size.side()]);
    [puzzle, solution, hollow]
}

/// Every form for 9x9 boards, and for these sizes.
fn forms(others: &[Size]) -> impl Iterator<Item = (&'static Form, Size)> {
    let sizes = [Size::NINE].into_iter().chain(others.iter().copied());
    sizes.flat_map(|size| FORMS.iter().map(move |form| (form, size)))
}

/// A way in, which is given several printed boards.
#[derive(Clone, Copy, Debug)]
enum Door {
    File,
    CsvField,
    JsonString,
    Prompt,
    Reply,
    FindBoard,
}

impl Door {
    const ALL: [Self; 6] =
        [Self::File, Self::CsvField, Self::JsonString, Self::Prompt, Self::Reply, Self::FindBoard];

    /// The cells that it finds for each text, or `None` where the board is malformed.
    fn read(self, texts: &[String], size: Size, options: &Options) -> Vec<Option<Vec<u8>>> {
        let (side, [_, solution, _]) = (size.side(), boards(size));
        let lines = |line: &dyn Fn(&String) -> String| texts.iter().map(line).collect::<String>();
        let (content, field) = match self {
            Self::File => (lines(&|text| format!("Next one\n{text}\n\n")), 0),
            Self::CsvField => {
                ("id,puzzle\n".to_owned() + &lines(&|text| format!("7,\"{text}\"\n")), 0)
            }
            Self::JsonString => (lines(&|text| format!("{}\n", json!({"puzzle": text}))), 0),
            Self::Prompt => {
                let ask = |text: &str| {
                    format!("Solve this {side}x{side} Sudoku:\n{text}\nUse the digits 1-{side}.")
                };
                (
                    lines(&|text| {
                        format!("{}\n", json!({"prompt": ask(text), "response": solution}))
                    }),
                    0,
                )
            }
            Self::Reply => {
                let reply = |text: &str| {
                    format!("Row 4 lacks 2, 5 and 9, so:\n\n{text}\n\nI hope that helps.")
                };
                let puzzle = format!("3{}", ".".repeat(size.cells() - 1));
                (
                    lines(&|text| {
                        format!("{}\n", json!({"prompt": puzzle, "response": reply(text)}))
                    }),
                    1,
                )
            }
            Self::FindBoard => return texts.iter().map(|text| found_in(text, options)).collect(),
        };
        boards_in_file(&content, field, options)
            .inspect_err(|error| println!("{error}"))
            .unwrap_or_default()
    }
}

fn found_in(text: &str, options: &Options) -> Option<Vec<u8>> {
    let notation = Notation {
        offset: options.offset,
        blank: options.blank.map(|mark| mark.0),
        sizes: options.size.unwrap_or_default(),
    };
    let reading = find_board(text.as_bytes(), notation, Seek::Reply);
    reading.resolve(Blank::of(&reading)).ok().map(|digits| digits.to_vec())
}

fn boards_in_file(
    content: &str,
    field: usize,
    options: &Options,
) -> Result<Vec<Option<Vec<u8>>>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    let mut boards = Vec::new();
    let outcome = inspect([file.path()], options, |record| {
        let board = record.values().nth(field).and_then(|value| value.digits());
        boards.push(board.map(|digits| digits.to_vec()));
        ControlFlow::<()>::Continue(())
    });
    outcome.map(|_| boards).map_err(|error| error.to_string())
}

/// A printed board, and the cells that it must give.
struct Case {
    name: &'static str,
    text: String,
    cells: Option<Vec<u8>>,
}

/// Describes each case that a door reads wrongly.
fn faults(form: &Form, cases: &[Case], size: Size, options: &Options) -> Vec<String> {
    let texts: Vec<String> = cases.iter().map(|case| case.text.clone()).collect();
    let mut faults = Vec::new();
    for door in Door::ALL {
        let found = door.read(&texts, size, options);
        let wrong = cases.iter().zip(&found).find(|(case, found)| case.cells != **found);
        if wrong.is_some() || found.len() != cases.len() {
            let case = wrong
                .map_or("the count".into(), |(case, _)| format!("{}\n{}", case.name, case.text));
            faults.push(format!(
                "{size:?}, {} through {door:?}, {} boards: {case}",
                form.name,
                found.len()
            ));
        }
    }
    faults
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn whole(form: &Form, size: Size, board: &str) -> Case {
    Case { name: "whole", text: form.text(&form.rows(board), size), cells: Some(digits(board)) }
}

#[test]
fn whole_boards_are_the_same_through_every_door() {
    assert_none(forms(&Size::OTHERS).flat_map(|(form, size)| {
        let cases = boards(size).map(|board| whole(form, size, &board));
        faults(form, &cases, size, &size.options())
    }));
}

#[test]
fn damage_is_the_same_through_every_door_and_shifts_no_other_board() {
    /// It is given the index of a row in the middle.
    type Spoil = fn(&mut Rows, usize);
    let kinds: [(&str, Spoil); 5] = [
        ("a lost cell", |rows, row| drop(rows[row].remove(row - 1))),
        ("an extra cell", |rows, row| rows[row].insert(row - 1, "3".into())),
        ("a lost row", |rows, row| drop(rows.remove(row))),
        ("an extra row", |rows, row| rows.insert(row, rows[row].clone())),
        ("a bad character", |rows, row| rows[row][row - 1] = "q".into()),
    ];
    let sizes = [Size(2, 2), Size(2, 3), Size(2, 4), Size(4, 4)];
    assert_none(forms(&sizes).flat_map(|(form, size)| {
        let [puzzle, solution, _] = boards(size);
        let repeat = format!("11{}", &puzzle[2..]);
        let mut cases = vec![
            whole(form, size, &puzzle),
            Case { name: "a repeat", ..whole(form, size, &repeat) },
        ];
        for board in [puzzle, solution] {
            for (name, spoil) in kinds {
                let mut rows = form.rows(&board);
                spoil(&mut rows, size.side() / 2);
                cases.extend([
                    Case { name, text: form.text(&rows, size), cells: None },
                    whole(form, size, &board),
                ]);
            }
        }
        faults(form, &cases, size, &size.options())
    }));
}

#[test]
fn a_told_blank_holds_through_every_door() {
    for blank in ["□", "o", "-1"] {
        let can_have_it = |(form, _): &(&Form, Size)| blank != "-1" || form.has_numbers;
        assert_none(forms(&[Size(2, 2), Size(3, 4)]).filter(can_have_it).flat_map(
            |(form, size)| {
                let ([puzzle, ..], mut options) = (boards(size), size.options());
                options.blank = Some(blank.parse().unwrap());
                let text = form.with_blank(&form.rows(&puzzle), size, blank);
                let case = || Case { text: text.clone(), ..whole(form, size, &puzzle) };
                faults(form, &[case(), case()], size, &options)
            },
        ));
    }
}

#[test]
fn an_offset_holds_through_every_door() {
    let mut options = Options::default();
    options.offset = 1;
    // With no nine among its clues, a puzzle has no token that is too high for a digit.
    let without_nines = PUZZLE.replace('9', ".");
    assert_none(FORMS.iter().filter(|form| form.has_numbers).flat_map(|form| {
        let cases = [PUZZLE, SOLUTION, &without_nines].map(|board| {
            let tokens: Vec<String> =
                digits(board).iter().map(|digit| (digit + 1).to_string()).collect();
            let rows = tokens.chunks(9).map(<[String]>::to_vec).collect();
            Case { text: form.text(&rows, Size::NINE), ..whole(form, Size::NINE, board) }
        });
        faults(form, &cases, Size::NINE, &options)
    }));
}

#[test]
fn an_offset_leaves_the_digits_that_people_write_in_strings() {
    let mut options = Options::default();
    options.offset = 1;
    let texts = [SOLUTION, PUZZLE].map(|board| each(&FORMS[0].rows(board), " ", "@", "\n"));
    for door in [Door::CsvField, Door::JsonString, Door::Prompt, Door::Reply, Door::FindBoard] {
        assert_eq!(
            door.read(&texts, Size::NINE, &options),
            [SOLUTION, PUZZLE].map(|board| Some(digits(board)))
        );
    }
}
