//! What the many plans of one document have shown, to say at its end what was not found.

use crate::failure::{Absence, ErrorKind, Failure, Result};
use crate::format::nested::TreeLayout;
use crate::options::Options;
use crate::plan::{Candidate, MOST_LISTED, expect_named_fields, no_boards, select};

/// No more fields than this are kept, so that the search among them stays short.
const MOST_FIELDS: usize = 1000;

#[derive(Default)]
pub struct Findings {
    /// The first fields, those that flags name, and those with puzzles of another kind.
    fields: Vec<Candidate>,
    /// Whether any plan has had a field to check.
    pub has_fields: bool,
}

impl Findings {
    pub fn note(&mut self, layout: &TreeLayout, options: &Options) {
        let chosen = select(&layout.candidates, options).chosen;
        for (candidate, chosen) in layout.candidates.iter().zip(chosen) {
            let is_telling = self.fields.len() < MOST_LISTED
                || chosen.is_some()
                || candidate.evidence.foreign_kind().is_some();
            let is_new = || self.fields.iter().all(|known| known.path != candidate.path);
            if is_telling && self.fields.len() < MOST_FIELDS && is_new() {
                self.fields.push(candidate.clone());
            }
        }
        self.has_fields |= !layout.plan.fields.is_empty();
    }

    /// Fails if the document had no boards, or lacked a field that a flag names.
    pub fn expect_boards(&mut self, options: &Options) -> Result<()> {
        // A missing field is an error in a document with boards, even if their field was not kept.
        for field in &mut self.fields {
            field.evidence.is_certain |= self.has_fields;
        }
        expect_named_fields(&self.fields, options)?;
        if self.has_fields {
            return Ok(());
        }
        Err(match no_boards(&self.fields, options) {
            // A file of settings may well have a key such as `response`, so it is only passed over.
            Failure::Input(cause) if cause.kind == ErrorKind::NoBoards => {
                Failure::NoBoards(Absence::Described(cause.to_string()))
            }
            failure => failure,
        })
    }
}
