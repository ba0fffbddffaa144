//! A number of cases, and then that many sizes.
//!
//! ```text
//! 2
//! 9
//! 5
//! ```

use super::data::{Data, TextPuzzle, nothing_after, read_list};
use crate::input::fault::Fault;
use crate::input::numbers::read_number;

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    let mut tokens = data.tokens();
    let promised = read_number("the number of cases", tokens.next().unwrap_or(data.text.end()))?;
    let mut cases = 0..promised;
    let puzzles = read_list(|| {
        let Some(found) = cases.next() else { return Ok(None) };
        let too_few = || data.cut_short(format!("the file promises {promised} sizes, but has {found}"));
        TextPuzzle::open(tokens.next().ok_or_else(too_few)?).map(Some)
    })?;
    nothing_after(tokens, &format!("the last of the {promised} sizes that the file promises"))
        .map(|()| puzzles)
}
