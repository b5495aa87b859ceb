//! The fast path, the number of threads and the cuts of the input never change a result.

use std::io;

use fastrand::Rng;
use sudoku_check::Backend;
use sudoku_check_data::unstable::{
    Detail, Failure, Inputs, Keep, Keeper, Member, Observer, Remark, Results, run,
};
use sudoku_check_data::{Format, Options};

use super::fields::{self, join};
use super::size::Size;

/// A regular file.
struct Template {
    head: &'static str,
    /// In this, `P` and `S` stand for boards and `N` for a number. There are no other capitals.
    record: &'static str,
    write_board: fn(&str) -> String,
}

impl Template {
    const fn new(
        head: &'static str,
        record: &'static str,
        write_board: fn(&str) -> String,
    ) -> Self {
        Self { head, record, write_board }
    }

    /// A JSON document ends at its first error, where other files go on.
    fn is_document(&self) -> bool {
        matches!(self.head, "[" | "{")
    }

    /// Whether it is one of those whose boards are tested by the kernels, once a batch has many.
    fn is_bare(&self) -> bool {
        ["P\n", "P\nS\n", "P,S\r\n", "N,P,S,N.5\n"].contains(&self.record)
            && (self.write_board)("1234") == "1234"
    }

    /// Lines of boards among other text are never copied.
    fn is_copied(&self) -> bool {
        !self.is_document()
            && !["<game", "- id", "in:"].iter().any(|own| self.record.starts_with(own))
    }
}

const TEMPLATES: &[Template] = &[
    Template::new("", "P\n", |board| board.into()),
    Template::new("", "P\nS\n", |board| board.into()),
    Template::new("puzzle,solution\r\n", "P,S\r\n", |board| board.replace('0', ".")),
    Template::new("id;a;note;b\n", "N;\"P\";\"a \"\"N\";S\n", |board| board.into()),
    Template::new("", "P N  easy\r", |board| board.replace('0', "x")),
    Template::new("id\ta\tb\tc\n", "#N\tP\tS\t\n", |board| board.replace('0', "-")),
    Template::new("| a | b |\n|---|---|\n", "| N | P |\n", |board| board.into()),
    Template::new("", "P\n", |board| join(board.chars(), ",")),
    Template::new("", "P,N\n", |board| format!("\"{}\"", rows(board, " ", "\n"))),
    Template::new("", "P\n\n", |board| rows(board, "", "\n")),
    Template::new("", "grid N\r\nP\r\n", |board| rows(board, "", "\r\n")),
    Template::new("", "P\n", |board| rows(&board.replace('0', "_"), " ", "\n")),
    Template::new("", "+--+\n|P|\n+--+\n", |board| rows(&board.replace('0', "."), " ", "|\n|")),
    Template::new(
        "",
        "{\"id\": N, \"puzzle\": \"P\", \"note\": \"\\\"N\", \"solution\": \"S\"}\n",
        |board| board.into(),
    ),
    Template::new("", "{\"p\": [[P]], \"tags\": [N, true]}\r\n", |board| rows(board, ", ", "], [")),
    Template::new("", "{\"p\":[\"P\"]}\n", |board| rows(&board.replace('0', "."), "", "\",\"")),
    Template::new("", "[[P.0], N]\n", |board| join(board.chars(), ".0,")),
    Template::new("[", "{\"puzzle\": \"P\", \"n\": {\"m\": N}, \"answer\": \"S\"},\n ", |board| {
        rows(board, "", "\\n")
    }),
    Template::new("[", "\"P\", ", |board| board.into()),
    Template::new("{", "\"kN\": {\"puzzle\": \"P\", \"answer\": \"S\"},\n", |board| board.into()),
    Template::new("", "grid N000 (easy, N)\nP\n\n", |board| rows(board, " ", "\n")),
    Template::new("", "no. #N\n\npuzzle N0000\nP\n", |board| {
        rows(&board.replace('0', "."), "", "\n")
    }),
    Template::new("<all>\n", "<game id=\"N\" puzzle=\"P\" answer=\"S\"/>\n", |board| board.into()),
    Template::new("", "- id: N\n  in: P\n  out: 'S'\n", |board| board.into()),
    Template::new("", "in: P\ntime: N\n", |board| board.into()),
    Template::new("", "N,P,S\n", |board| join(board.chars(), ",").replace('0', "")),
    Template::new("", "{\"p\": [[P]], \"s\": [[S]]}\n", |board| {
        rows(board, ",", "],[").replace('0', "null")
    }),
    Template::new(
        "",
        "{\"prompt\": \"solve N:\\nP\", \"reply\": \"<think>so</think>\\nS\"}\n",
        |board| rows(board, "", "\\n"),
    ),
    Template::new(
        "",
        "{\"m\": [{\"role\": \"user\", \"content\": \"solve P\"}, {\"role\": \"ai\", \"content\": \"S\"}]}\n",
        |board| board.into(),
    ),
    Template::new("level,puzzle,answer\n", "lN,P,S\n", |board| board.into()),
    Template::new("", "{\"level\": \"lN\", \"puzzle\": \"P\"}\n", |board| board.into()),
    Template::new("id,puzzle,answer,rating\n", "N,P,S,N.5\n", |board| board.into()),
    Template::new("", "P\n", |board| {
        join(
            board.chars().map(|cell| if cell == '0' { "".into() } else { format!("{cell}.0") }),
            ",",
        )
    }),
    Template::new("", "- n: N\n  grid:\n  - [P]\n", |board| {
        rows(board, ",", "]\n  - [").replace('0', "null")
    }),
    Template::new("", "grid N\nP\n\n", |board| rows(board, ",", "\n").replace('0', "")),
];
pub const COUNT: usize = TEMPLATES.len();
/// What a damaged byte becomes.
const BYTES: &[u8] = b"\n\r \t,;|\"\\#/[]{}.0017aex_-+\x80";

fn rows(board: &str, within: &str, between: &str) -> String {
    fields::rows(board, board.len().isqrt(), within, between)
}

fn record(template: usize, size: Size, rng: &mut Rng) -> Vec<u8> {
    let Template { record, write_board, .. } = TEMPLATES[template];
    let [puzzle, solution] = size.pair(rng).map(|board| write_board(&board));
    let number = rng.u32(..1 << rng.clone().u8(1..20)).to_string();
    record.replace('N', &number).replace('P', &puzzle).replace('S', &solution).into_bytes()
}

fn damage(record: &mut Vec<u8>, at: usize, rng: &mut Rng) {
    let byte = BYTES[rng.usize(..BYTES.len())];
    match rng.u8(..4) {
        0 => drop(record.remove(at)),
        1 => record.insert(at, byte),
        _ => record[at] = byte,
    }
}

/// Everything that a run says.
struct Transcript {
    /// Its problems and its remarks.
    report: Vec<u8>,
    records: Vec<u8>,
    kept: Vec<u8>,
    keeper: Keeper,
    is_copied: bool,
}

impl Observer for Transcript {
    fn detail(&self) -> Detail {
        Detail::Everything
    }

    fn wants_problems(&self) -> bool {
        true
    }

    fn results(&mut self, results: &Results<'_>) -> Result<(), Failure> {
        for problem in results.problems() {
            serde_json::to_writer(&mut self.report, &problem).unwrap();
        }
        for record in results.records() {
            serde_json::to_writer(&mut self.records, &record).unwrap();
        }
        self.is_copied = self.is_copied && self.keeper.write(results, &mut self.kept).is_ok();
        Ok(())
    }

    fn remark(&mut self, remark: &Remark, _: &str) -> io::Result<()> {
        self.report.extend(remark.to_string().bytes());
        Ok(())
    }
}

/// Gives all that was said and copied, and whether the copy was made.
fn transcript(input: Member, options: &Options) -> (String, bool) {
    let keeper = Keeper::to_stdout(Keep::Valid, false);
    let (report, records, kept) = Default::default();
    let mut transcript = Transcript { report, records, kept, keeper, is_copied: true };
    let inputs = Inputs { checked: vec![input], solutions: None, against: Vec::new() };
    let summary = run(inputs, options, &mut transcript).unwrap();
    let Transcript { report, records, mut kept, keeper, is_copied } = transcript;
    keeper.complete(&mut kept).unwrap();
    let kept = if is_copied { kept } else { b"no copy".into() };
    let said = String::from_utf8_lossy(&[report, records, kept].concat()).replace('}', "}\n");
    (said + &format!("{summary:?}"), is_copied)
}

/// Compares one careful pass through a pipe with the fast path through a file. Gives whether
/// their copies were compared too, since damage may make a layout that cannot be copied.
pub fn assert_same(
    content: &[u8],
    mut options: Options,
    backends: &[Backend],
    rng: &mut Rng,
) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    let pipe = Member::from_stream(
        file.path().to_str().unwrap(),
        Box::new(io::Cursor::new(content.to_vec())),
    );
    // Duplicates show a wrong cell that makes no conflict.
    (options.duplicates, options.unstable.careful) = (true, true);
    options.is_for_a_copy = true;
    let (expected, is_copied) = transcript(pipe, &options);
    for &backend in backends {
        (options.unstable.careful, options.unstable.backend) = (false, Some(backend));
        options.threads = rng.usize(1..4).try_into().ok();
        options.unstable.block_size = rng.usize(16..1 << rng.clone().u8(8..16));
        let (found, _) = transcript(Member::from_path(file.path()), &options);
        let difference =
            found.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
        assert!(
            found == expected,
            "{difference:#?} with {options:?} in\n{:.3000}",
            String::from_utf8_lossy(content)
        );
    }
    is_copied
}

fn assert_records(template: usize, size: Size, records: &[Vec<u8>], rng: &mut Rng) -> bool {
    let template = &TEMPLATES[template];
    let tail = match template.head {
        "[" => "null]",
        "{" => "\"last\": null}",
        _ => "",
    };
    let content = [template.head.as_bytes(), &records.concat(), tail.as_bytes()].concat();
    let mut options = size.options();
    if template.head.contains("level") || template.record.contains("level") {
        options.by = Some("level".into());
    }
    // Damage puts these marks in.
    options.blank = ["e", "#", "-1", "+"].get(rng.usize(..16)).map(|mark| mark.parse().unwrap());
    assert_same(&content, options, &Backend::available().collect::<Vec<_>>(), rng)
}

/// Each damaged record comes among clean copies of itself: for bare boards, enough to fill a batch.
pub fn assert_at_every_byte(template: usize, size: Size, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let clean = record(template, size, &mut rng);
    let damaged = |at| {
        let mut damaged = clean.clone();
        damage(&mut damaged, at, &mut rng);
        [clean.repeat(if TEMPLATES[template].is_bare() { 200 } else { 5 }), damaged].concat()
    };
    let records: Vec<Vec<u8>> = (0..clean.len()).map(damaged).collect();
    let at_a_time = if TEMPLATES[template].is_document() { 1 } else { records.len() };
    for records in records.chunks(at_a_time) {
        let is_copied = assert_records(template, size, records, &mut rng);
        assert!(is_copied || !TEMPLATES[template].is_copied(), "{template} was not copied");
    }
}

/// Damaged records come alone and in runs, so that stencils are learnt from them too.
pub fn assert_on_scattered_damage(seed: u64, size: Size) {
    let mut rng = Rng::with_seed(seed);
    let (template, mut records) = (seed as usize % COUNT, Vec::new());
    let rarity = if TEMPLATES[template].is_document() { 40 } else { 8 };
    while records.len() < 150 {
        let mut record = record(template, size, &mut rng);
        if rng.u8(..rarity) == 0 {
            let at = rng.usize(..record.len());
            damage(&mut record, at, &mut rng);
        }
        records.push(record.repeat(if rng.u8(..6) == 0 { 4 } else { 1 }));
    }
    assert_records(template, size, &records, &mut rng);
}

/// A list in which the spaces after a comma change now and then, and which may end in a comma.
pub fn assert_on_loose_lists(seed: u64, size: Size) {
    let mut rng = Rng::with_seed(seed);
    let (mut content, mut comma) = (String::from("["), ",");
    for _ in 0..100 {
        if rng.u8(..8) == 0 {
            comma = [",", ", ", ",\n", ",\n  "][rng.usize(..4)];
        }
        let [puzzle, _] = size.pair(&mut rng);
        // A duplicate is left out of the copy, with the spaces that it owns.
        content += &format!("\"{puzzle}\"{comma}").repeat(rng.usize(1..3));
    }
    content += if rng.bool() { "null]" } else { "]" };
    content += &"\n".repeat(40);
    let mut options = size.options();
    // A short file that is not JSON would be read as a table.
    options.format = Some(Format::Json);
    assert!(assert_same(content.as_bytes(), options, &[Backend::best()], &mut rng));
}
