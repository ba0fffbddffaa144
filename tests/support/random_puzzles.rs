//! The oracle and its random cases, for the crate's own unit tests.

#[path = "cases.rs"]
pub mod cases;
#[path = "oracle.rs"]
pub mod oracle;

use crate::{Puzzle, Variant};

pub fn puzzle(case: &oracle::Case) -> Puzzle {
    let builder = Puzzle::builder(Variant::from_tag(case.variant).unwrap(), case.n as u64).k(case.k as u64);
    let builder =
        if case.variant == "star-battle" { builder.stars((case.k / case.n) as u64) } else { builder };
    let builder = case
        .blocked
        .iter()
        .fold(builder, |builder, cell| builder.blocked(cell.0 as u64 + 1, cell.1 as u64 + 1));
    let builder =
        case.fixed.iter().fold(builder, |builder, cell| builder.fixed(cell.0 as u64 + 1, cell.1 as u64 + 1));
    builder.regions(case.regions.iter().map(|&region| char::from(b'A' + region as u8))).build().unwrap()
}
