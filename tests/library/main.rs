//! The library, through its public API, against the hash-set reference.

mod batch;
mod board;
mod exhaustive;
#[cfg(unix)]
mod guard_pages;
mod moves;
mod oracle;
mod play;
mod properties;
mod samples;
mod saves;
mod seeded;
mod sets;
mod shapes;
mod solutions;
mod storage;
