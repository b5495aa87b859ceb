//! The command as a whole process: its arguments, streams and panics.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

use clap::Parser;
use sudoku_check_data::unstable::is_decoding;

use crate::args::Args;
use crate::argument::shield_boards;
use crate::job::{Status, run};
use crate::report::Stream;

/// The first of `arguments` is the name of the program.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> Status {
    let mut args = Args::parse_from(shield_boards(arguments));
    args.owns_process = true;
    silence_decoders();
    // Colour is adapted to the terminal and to `NO_COLOR`. Other output is left byte for byte.
    let (out_is_terminal, err_is_terminal) =
        (io::stdout().is_terminal(), io::stderr().is_terminal());
    let stdout: &mut (dyn Write + Send) =
        if out_is_terminal { &mut anstream::stdout() } else { &mut io::stdout() };
    let stderr: &mut (dyn Write + Send) =
        if err_is_terminal { &mut anstream::stderr() } else { &mut io::stderr() };
    if args.files.is_empty() && args.generate.is_none() && !args.quiet && io::stdin().is_terminal()
    {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        let _ = writeln!(
            stderr,
            "sudoku-check: waiting for boards on standard input. Type or paste them and press {end}, or name a file (see --help)."
        );
    }
    let stdout = Stream { writer: stdout, is_terminal: out_is_terminal };
    run(&args, None, stdout, Stream { writer: stderr, is_terminal: err_is_terminal })
}

/// The decoders of Parquet, Arrow and xlsx panic on some corrupt files. That is caught and reported
/// as an error of the file, so this process need not print it too.
pub fn silence_decoders() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !is_decoding() {
            usual(panic);
        }
    }));
}
