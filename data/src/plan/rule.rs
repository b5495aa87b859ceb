//! The rules that decide whether a field is read, and in which role.

use std::fmt;

/// Why a field that is read has its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Flag,
    Name,
    /// It is read though its sample has no board.
    StrongName,
    FileName,
    Labels,
    /// It has puzzles and their answers in turn.
    Order,
    FillsIn,
    FullGrids,
    BesideAnswer,
    State,
    Boards,
}

/// Why a field is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    NotNamed,
    NoBoards,
    LooksLikeBoards,
    Reasoning,
    Mask,
    Measures,
}

impl Rule {
    /// What `--explain` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Name => "name",
            Self::StrongName => "strong_name",
            Self::FileName => "file_name",
            Self::Labels => "labels",
            Self::Order => "order",
            Self::FillsIn => "fills_in",
            Self::FullGrids => "full_grids",
            Self::BesideAnswer => "beside_answer",
            Self::State => "state",
            Self::Boards => "boards",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flag => "a flag says so",
            Self::Name => "it has boards, and its name gives the role",
            Self::StrongName => "its name says so, though its first values have no board",
            Self::FileName => "it has full grids, and the name of its file gives the role",
            Self::Labels => "each of its texts has a prompt and a reply",
            Self::Order => "its puzzles are followed by grids that fill them in",
            Self::FillsIn => "its boards fill in those of another field",
            Self::FullGrids => "it has full grids, and another field has blanks",
            Self::BesideAnswer => "it has only full grids, and another field has answers",
            Self::State => "its boards lie between the puzzles and their answers",
            Self::Boards => "it has boards, and nothing makes them answers",
        })
    }
}

impl Omission {
    /// What `--explain` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::NotNamed => "not_named",
            Self::NoBoards => "no_boards",
            Self::LooksLikeBoards => "looks_like_boards",
            Self::Reasoning => "reasoning",
            Self::Mask => "mask",
            Self::Measures => "measures",
        }
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotNamed => "the flags name other fields",
            Self::NoBoards => "it has no boards",
            Self::LooksLikeBoards => "it looks like boards, in a notation that is not known",
            Self::Reasoning => "its name says that it is a model's reasoning",
            Self::Mask => "it has only 0 and 1",
            Self::Measures => "it has a measure for each cell, such as a confidence",
        })
    }
}
