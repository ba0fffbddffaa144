//! Plans for large boards. If the fixed queens leave at most 64 rows open, those are counted as a small
//! board.

use super::plan::{Method, Plan};
use crate::board::{Cells, MAX_SIDE, Symmetry};
use crate::puzzle::Puzzle;
use crate::rules::Board;
use crate::search::StopCheck;
use crate::search::core::Core;
use crate::search::large::OpenLines;
use crate::search::lines::Lines;
use crate::search::plain::{LeafValue, Plain};

/// How long to look for a row or column with no free cell: a fixed time, plus a time for each row. In nearly
/// every line a free cell turns up at once, but in the worst case the look would take hours.
const LOOKING_NANOSECONDS: f64 = 2e8;
const LOOKING_NANOSECONDS_PER_ROW: f64 = 200.0;

impl Plan {
    /// Stands for a count that no method could even start. It must never be run.
    fn out_of_reach() -> Self {
        let mut plan = Self::of_parts(Method::Auto, Vec::new());
        plan.nanoseconds = f64::INFINITY;
        plan
    }

    pub fn is_out_of_reach(&self) -> bool {
        self.method == Method::Auto
    }
}

/// `None` if two fixed queens attack each other.
pub fn open_lines(puzzle: &Puzzle) -> Option<OpenLines<'_>> {
    OpenLines::new(puzzle.n as usize, puzzle.fixed.iter(), puzzle.blocked.listed())
}

/// The rows without a fixed queen. It is too low if two fixed queens share a row.
pub fn open_rows(puzzle: &Puzzle) -> usize {
    (puzzle.n as usize).saturating_sub(puzzle.fixed.len())
}

/// A small board with as many solutions as the puzzle. `None` if too many rows are open.
fn small_board(puzzle: &Puzzle) -> Option<Board> {
    let unsolvable = || Board::of_queens(Cells::none(1));
    let Some(open) = open_lines(puzzle) else { return Some(unsolvable()) };
    if open.rows() <= MAX_SIDE {
        return Some(open.small_board());
    }
    let is_spent =
        |spent: f64| spent > LOOKING_NANOSECONDS + LOOKING_NANOSECONDS_PER_ROW * open.rows() as f64;
    let looked = StopCheck::new(&|| Ok(())).until(is_spent, |stop| open.has_dead_line(stop));
    (looked == Ok(Some(true))).then(unsolvable)
}

fn plan_on(board: &Board, method: Method) -> Option<Plan> {
    let task = match method {
        Method::Plain => Plain::task(board.clone(), board.side(), LeafValue::One),
        Method::Lanes => Core::task(board, board.side(), usize::MAX)?,
        _ => Lines::new(board, Symmetry::Identity)?.into_task(),
    };
    Some(Plan::of_parts(method, vec![(1, task)]))
}

/// `None` if the method cannot count this puzzle.
pub fn by(puzzle: &Puzzle, method: Method) -> Option<Plan> {
    matches!(method, Method::Plain | Method::Lanes | Method::Lines)
        .then(|| plan_on(&small_board(puzzle)?, method))?
}

pub fn automatic(puzzle: &Puzzle) -> Plan {
    let plan = |board: Board| plan_on(&board, Method::Lines).or_else(|| plan_on(&board, Method::Plain));
    small_board(puzzle).and_then(plan).unwrap_or_else(Plan::out_of_reach)
}
