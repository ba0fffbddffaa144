//! One board as its file gives it, before any settings are applied.

use super::basics::{Fault, Fragment, read_number};
use super::claims::Claim;
use super::grid::Grid;
use crate::board::SharedCells;
use crate::puzzle::{Quantity, Variant};
use std::ops::Range;
use std::sync::LazyLock;

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub n: u64,
    /// To save memory, a list of cases keeps only its first. `forms::with_grids` reads them again.
    pub grid: Option<Box<Grid>>,
    /// What a fault points at if it has no key to point at: the board's n, its first row or its table's heading.
    pub span: Option<Range<usize>>,
    /// Boxed, because a list may have a million boards, and most have none.
    pub details: Option<Box<Details>>,
}

/// What only some forms say about a board.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// The blocked cells and the fixed queens that are listed, and not drawn.
    pub listed: [SharedCells; 2],
    /// A level in JSON or as an address has no header, but keys of its own.
    pub stars: Option<u64>,
    pub variant: Option<Variant>,
    pub expected: Option<Quantity>,
    pub claims: Vec<Claim>,
    /// Why the level cannot be read. The others of its list are still read.
    pub fault: Option<Box<Fault>>,
}

impl Board {
    pub fn open(n: Fragment<'_>) -> Result<Self, Fault> {
        Ok(Self { n: read_number("n", n)?, span: Some(n.span()), ..Self::default() })
    }

    pub fn drawn(grid: Grid, start: Fragment<'_>) -> Self {
        Self { n: grid.side() as u64, grid: Some(grid.into()), span: Some(start.span()), details: None }
    }

    pub fn bad(fault: Fault) -> Self {
        Self::default().with(Details { fault: Some(fault.into()), ..Details::default() })
    }

    pub fn with(self, details: Details) -> Self {
        Self { details: Some(details.into()), ..self }
    }

    pub fn with_cells(self, blocked: SharedCells, fixed: SharedCells) -> Self {
        self.with(Details { listed: [blocked, fixed], ..Details::default() })
    }

    pub fn details(&self) -> &Details {
        static NONE: LazyLock<Details> = LazyLock::new(Details::default);
        self.details.as_deref().unwrap_or(&NONE)
    }
}
