//! Finds the word that was probably meant.

use super::fault::{Fault, quoted};
use crate::puzzle::normalised;

/// The nearest of `known`, if it is within a slip of the fingers.
pub fn near_miss<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let (nearest, slips) = nearest(word, known)?;
    (slips <= [0, 0, 0, 0, 1, 1, 1].get(nearest.len()).copied().unwrap_or(2)).then_some(nearest)
}

fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<(&'a str, usize)> {
    let word = normalised(&word[..word.floor_char_boundary(64)]);
    known.iter().map(|&name| (name, strsim::osa_distance(&word, name))).min_by_key(|&(_, slips)| slips)
}

/// "unknown key `blockd`; did you mean `blocked`?"
pub fn unknown(kind: &str, word: &str, known: &[&str]) -> Fault {
    let fault = Fault::new(format!("unknown {kind} {}", quoted(word)));
    match (near_miss(word, known), nearest(word, known)) {
        (Some(meant), _) => fault.hint(format!("did you mean `{meant}`?")),
        (None, Some((nearest, _))) => {
            fault.hint(format!("the nearest is `{nearest}`, of {}", known.join(", ")))
        }
        (None, None) => fault,
    }
}
