//! The limits that keep memory within 64 MiB, which `docs/formats.md` states for users, and after
//! them the thresholds by which the formats guess.

pub const KIB: usize = 1 << 10;
pub const MIB: usize = 1 << 20;

/// Bytes in a line, a CSV record or a JSON string.
pub const RECORD: usize = 2 * MIB;
/// Fields in a CSV record.
pub const FIELDS: usize = 16_384;
/// Bytes of text from which an input is planned, and to which that grows while there is doubt.
pub const SAMPLES: [usize; 3] = [SHORTEST_SAMPLE, 512 * KIB, LONGEST_SAMPLE];
pub const SHORTEST_SAMPLE: usize = 64 * KIB;
pub const LONGEST_SAMPLE: usize = 4 * MIB;
/// Rows from which an array or a column is planned, and to which that grows.
pub const SAMPLE_ROWS: [usize; 3] = [256, 4096, 65_536];
/// Rows that a sample has however wide they are.
#[cfg(feature = "parquet")]
pub const FEWEST_SAMPLE_ROWS: usize = 16;
/// Bytes of an object in a JSON document that is read as one piece.
pub const JSON_PIECE: usize = 8 * MIB;
/// Values in such a piece, or in a line. A board counts as one.
pub const JSON_VALUES: usize = 100_000;
/// Values and gaps that one such piece or line may add to a sheet.
pub const TREE_VALUES: usize = 1 << 19;
/// Keys that are told apart in the records of one list or file.
pub const JSON_KEYS: usize = 20_000;
/// Bytes of a key that are kept and shown.
pub const KEY: usize = 200;
/// Keys with boards in such a piece, or in the lines of a file.
pub const JSON_FIELDS: usize = 256;
/// Lists and objects within one another.
pub const JSON_DEPTH: usize = 127;
/// Answers and steps that may follow one puzzle, where boards pair by their order.
pub const VALUES_OF_A_PAIR: usize = 10_000;
/// Bytes in the header of an `.npy` file.
pub const NPY_HEADER: usize = 64 * KIB;
/// Characters in a string of an `.npy` file.
pub const NPY_STRING: usize = 256 * KIB;
/// Archives and compressed files within one another.
pub const CONTAINER_DEPTH: usize = 4;
/// Bytes in the list of the members of one directory or archive.
pub const LISTING: usize = 40 * MIB;
/// The base-2 logarithm of the window of a zstd frame.
pub const ZSTD_WINDOW_LOG: u32 = 25;
/// Bytes in the dictionary of xz: what `xz -9` uses.
pub const XZ_DICTIONARY: usize = 64 * MIB;
/// Bytes of the strings of a workbook, which are all held.
pub const SHARED_STRINGS: u64 = 512 * MIB as u64;
/// Bytes that are read of a file which describes a dataset, such as its card.
pub const DESCRIPTION: usize = 8 * MIB;
/// Threads that read one file. Memory runs out of bandwidth before that.
pub const THREADS: usize = 16;
/// Groups of `--by`. A field with more values is an id, and no table of them could be read.
pub const GROUPS: usize = 10_000;
/// Scores of all groups together: each has one for each field of answers.
pub const GROUP_SCORES: usize = 80_000;
/// Bytes in the names of all groups.
pub const GROUP_NAMES: usize = 32 * MIB;

// The thresholds by which the formats guess. Those of the plan stand beside its rules.

/// Bytes of a JSON list that may be one board, and of an object that is never entered. A board
/// with each cell on an indented line of its own is far shorter.
pub const JSON_SMALL_VALUE: usize = 64 * KIB;
/// Bytes after a JSON object within which the next must start, for them to be read as a sequence.
/// Only spaces and comments lie between them.
pub const JSON_SEQUENCE_GAP: usize = KIB;
/// Numbers of one JSON list that are held. A longer list is not a board, whatever the rest are.
pub const JSON_NUMBERS: usize = 1024;
/// Bytes of a field that is too long for a name.
pub const LONGEST_NAME: usize = 64;
/// Columns of a sheet that are too many for a few grids side by side.
pub const COLUMNS_OF_A_TABLE: usize = 64;
/// Lines before the first board that are tried as the header, when flags name fields. Each try
/// goes through every field, and titles are few.
pub const HEADERS_TRIED: usize = 64;
/// Names of a header among which one is sought that stands a field too far left. Boards come early
/// in a record, and a wide one is mostly their cells.
pub const NAMES_TRIED: usize = 64;
/// Columns of empty cells in a sheet that are kept to the right of its last value. A puzzle with one
/// solution has at most one empty column in a stack, so this is one to spare.
pub const EMPTY_GRID_COLUMNS: u32 = 2;
/// Rows at the start of a table among which its header is expected, below any titles.
pub const ROWS_OF_A_HEADING: usize = 4;
/// Rows before the first board that can be titles. Each is weighed as the header.
pub const MOST_TITLES: usize = 4096;
/// Words that make a line a sentence. With fewer it may be a name, or stand for a lost board.
pub const WORDS_OF_A_SENTENCE: usize = 3;
/// A text is prose if it has more than so many different sentences for each board.
pub const SENTENCES_FOR_A_BOARD: usize = 2;
/// Digits that can number a field, since a record has no more than [`FIELDS`].
pub const DIGITS_IN_A_NAME: usize = 5;
/// Digits of a date with its time. A longer run of cells is the remains of a board.
pub const LONGEST_NUMBER_IN_A_TITLE: usize = 14;
/// A row of a grid with its label can count up through so many fields. More are a header.
pub const LONGEST_ROW_THAT_COUNTS: usize = 10;
/// Bytes at the start of a binary file that are sure to hold lengths, and so control codes.
pub const BINARY_HEADER: usize = 64;
/// Control codes in the first kilobyte of a text that can be damage, if only one of them is early.
pub const STRAY_CONTROL_CODES: usize = 3;
/// Columns of a sheet within which grids are placed. With cells beyond them, each row is a board.
pub const WIDEST_PAGE_OF_GRIDS: usize = 72;
/// On a sheet, a smaller number may be a cell with a slip in it. This one is a year or a rating.
pub const SMALLEST_NUMBER_BESIDE_A_GRID: f64 = 100.0;
/// Bytes of a label such as `R1`. A longer word before a lone number makes that a title.
pub const LONGEST_LABEL_OF_A_ROW: usize = 3;
/// Rows or columns that may be missing at the edges of a grid on a sheet, because they are blank.
pub const BLANK_EDGES: usize = 2;
/// The longest run of cells in a field of HoDoKu's library other than the board. Such a field lists
/// candidates of three digits each, so a longer run is a board of its own.
pub const HODOKU_RUN: usize = 27;
/// Different labels that the boards of a log can follow. More are the first field of a table.
pub const LABELS_OF_A_LOG: usize = 8;
/// Bytes of a printed list that is wrapped over several lines. A board of floats takes 2 KiB.
pub const LONGEST_PRINTED_LIST: usize = 4 * KIB;
/// Titles that show a text to be no table, however much they differ. Two lines of words may be a
/// header and a lost board.
pub const FEWEST_UNLIKE_TITLES: usize = 3;
