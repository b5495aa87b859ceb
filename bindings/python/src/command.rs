//! The command: as the program that the wheel installs, and behind `check_file`.

use std::ffi::OsString;
use std::sync::atomic::Ordering;
use std::sync::{Once, mpsc};
use std::thread;
use std::time::Duration;

use clap::Parser;
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sudoku_check_cli::{Args, Watch, run_watched, silence_decoders};
use sudoku_check_data::unstable::Failure;

/// Gives the exit code.
#[pyfunction]
pub fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| sudoku_check_cli::main(arguments)) as u8
}

/// Gives the report, and whether each record passes.
#[pyfunction]
pub fn check_files(
    py: Python<'_>,
    arguments: Vec<OsString>,
) -> PyResult<(Bound<'_, PyBytes>, Bound<'_, PyArray1<bool>>)> {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(silence_decoders);
    let args = Args::try_parse_from(arguments).map_err(|error| {
        let text = error.to_string();
        PyValueError::new_err(
            text.split("\n\n").next().unwrap_or(&text).trim_start_matches("error: ").to_owned(),
        )
    })?;
    let (mut watch, mut report, (done, finished)) = (Watch::default(), Vec::new(), mpsc::channel());
    let (is_stopped, work) = (watch.is_stopped.clone(), (&mut watch, &mut report));
    // Only this thread is told of Ctrl-C, so another does the work.
    let outcome = py.detach(move || {
        thread::scope(|scope| {
            thread::Builder::new()
                .spawn_scoped(scope, move || done.send(run_watched(&args, work.1, work.0)))?;
            loop {
                match finished.recv_timeout(Duration::from_millis(100)) {
                    Err(mpsc::RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?,
                    outcome => return Ok::<_, PyErr>(outcome.ok()),
                }
            }
        })
    })?;
    match outcome {
        Some(Err(Failure::Output(error))) => Err(error.into()),
        Some(Err(failure)) => Err(PyValueError::new_err(failure.to_string())),
        _ => Ok((PyBytes::new(py, &report), PyArray1::from_vec(py, watch.passed))),
    }
}
