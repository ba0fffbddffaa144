//! A square of cells, as in CSES 1624. Each line is a row, unless the header gives n.
//!
//! ```text
//! ....
//! ..*.
//! ....
//! Q...
//! ```

use super::data::{Data, TextPuzzle};
use super::regions;
use crate::input::fault::Fault;
use crate::input::grid::{GridReader, Legend};

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    // `format: grid` covers regions too.
    if data.legend == Legend::Regions {
        return regions::read(data);
    }
    let (first, mut reader) = (data.first_line(), GridReader::new(data.legend));
    // Failing with no place leaves `-8`, `8.5` or `65` to the parsers that can say more about it.
    if first
        .text
        .trim_start_matches('-')
        .starts_with(|digit| ('2'..='9').contains(&digit) && !data.legend.knows(digit))
        || first.text.starts_with("-1") && !data.legend.knows('-')
    {
        return Err(Fault::new("the data starts with a size"));
    }
    data.lines().try_for_each(|line| reader.push(line))?;
    let grid = reader.finish(data.side()?)?;
    Ok(vec![TextPuzzle::drawn(grid, first)])
}
