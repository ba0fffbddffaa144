//! Expected values that do not fit their puzzles: too few, too many, or solutions of another board.

use super::fault::Fault;
use crate::words::counted;

/// What the reader does on meeting them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum OnMismatch {
    #[default]
    Refuse,
    /// They are given to the puzzles in order, as far as they go, for `bless` to correct.
    Keep,
}

impl OnMismatch {
    /// Returns the fault, unless mismatches are kept.
    pub fn allow(self, fault: Fault) -> Result<(), Fault> {
        if self == Self::Keep { Ok(()) } else { Err(fault) }
    }
}

pub fn wrong_number_of_answers(answers: usize, puzzles: usize) -> Fault {
    Fault::new(format!("wrong number of answers: {answers} for {}", counted(puzzles, "puzzle")))
        .hint("if the puzzles are right, `queenset bless --overwrite` corrects the answers")
}
