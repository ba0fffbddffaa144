//! Finds full placements: the search by lines, with its choices in a good order and with restarts.

use super::likelihood::odds;
use super::restarts::{Turn, search_all};
use crate::board::{Cell, Cells, MAX_SIDE, Symmetry};
use crate::rules::Board;
use crate::search::Visit;
use crate::search::backend::Word;
use crate::search::lines::Lines;
use crate::search::lines::descent::{Fork, Stride, Trail};
use crate::search::lines::layout::Layout;
use crate::search::lines::masks::{Masks, with_masks};
use crate::search::{Machine, StopCheck, Stopped};
use std::cell::OnceCell;

/// Small batches keep to the order of the choices, and large ones are quicker. So the batch grows with the
/// turn, such that a turn can take a batch down the whole board this many times.
const DESCENTS_PER_TURN: usize = 8;

/// A search that can be run on one board many times, and makes its masks only once.
pub struct FullSearch<'a> {
    machine: &'a Machine,
    /// The board, less the cells of `apart`.
    main: OnceCell<Find<'a>>,
    board: &'a Board,
    /// A lane holds 63 cells. So one cell of each line that has 64 is set apart, and the solutions that
    /// use those cells are searched for last.
    apart: Vec<Cell>,
}

impl<'a> FullSearch<'a> {
    pub fn new(board: &'a Board, machine: &'a Machine) -> Self {
        let columns = board.usable.image(Symmetry::Transpose);
        let is_full = |cells: &Cells, line: usize| cells.rows()[line].count_ones() as usize == MAX_SIDE;
        let full_lines =
            (0..board.side()).filter(|&line| is_full(&board.usable, line) || is_full(&columns, line));
        Self { machine, main: OnceCell::new(), board, apart: full_lines.map(|line| (line, line)).collect() }
    }

    /// Visits the solutions that use none of the `blocked` cells.
    pub fn find<'p>(
        &self,
        blocked: &[Cell],
        stop: &mut StopCheck<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        let without =
            |cells: &[Cell]| self.board.with(self.board.usable.filter(|cell| !cells.contains(&cell)));
        let main = self.main.get_or_init(|| search_of(&without(&self.apart), self.machine));
        main(blocked, stop, visit)?;
        for (earlier, &cell) in self.apart.iter().enumerate() {
            let part = without(&self.apart[..earlier]).holding(cell);
            stop.poll(Lines::setup_nanoseconds(&part) as usize)?;
            search_of(&part, self.machine)(blocked, stop, visit)?;
        }
        Ok(())
    }
}

/// `FullSearch::find` on one board, with its masks in lanes of any width.
type Find<'a> =
    Box<dyn for<'p> Fn(&[Cell], &mut StopCheck<'p>, &mut Visit<'_, 'p>) -> Result<(), Stopped> + 'a>;

/// The search takes the first of the lines that tie for the fewest cells, and tries a line's cells in
/// their order. So both orders are chosen here, and cost nothing later.
fn search_of<'a>(board: &Board, machine: &'a Machine) -> Find<'a> {
    let mut layout = Layout::new(board, Symmetry::Identity).expect("no row has 64 usable cells");
    let (side, odds, cells): (usize, Vec<f64>, Vec<Cell>) =
        (board.side(), odds(board), board.usable.iter().collect());
    for line in &mut layout.lines {
        line.sort_by(|&first, &second| odds[usize::from(second)].total_cmp(&odds[usize::from(first)]));
    }
    // A queen near the centre attacks the most cells, so those lines come first.
    let from_centre = |&cell: &u16| {
        let (row, column) = cells[usize::from(cell)];
        (2 * row + 1).abs_diff(side).max((2 * column + 1).abs_diff(side))
    };
    layout
        .lines
        .sort_by_cached_key(|line| side * line.iter().map(from_centre).sum::<usize>() / line.len().max(1));
    with_masks!(&layout, machine.cutoffs.lane_bits, machine.backend, masks => with_restarts(masks, machine))
}

fn with_restarts<W: Word>(masks: Masks<W>, machine: &Machine) -> Find<'_> {
    Box::new(move |blocked, stop, visit| {
        let root = Fork::new(masks.start_without(blocked.iter().copied()));
        let (depth, mut trail) = (|fork: &Fork<W>| fork.partial.queens, Trail::new(&masks));
        search_all(root, masks.side, machine, depth, |fork, Turn { length, steps_left }, forks| {
            let stride =
                Stride { steps: steps_left, batch: length as usize / (DESCENTS_PER_TURN * masks.side) };
            let descended = trail.descend(&fork, stride, stop, Some(&mut *visit))?;
            forks.extend(descended.rest);
            Ok(descended.steps_left)
        })
    })
}
