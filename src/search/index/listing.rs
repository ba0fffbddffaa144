//! Lists an open board in parts. The search meets only some of the solutions, and symmetry gives the rest.

use super::{MAX_SIDE, Packed};
use crate::board::{Cell, Cells, Symmetry};
use crate::rules::{Board, Rules};
use crate::search::core::Core;
use crate::search::lines::{Lines, Order};
use crate::search::listing::{CORE_LISTING_FACTOR, Lister};
use crate::search::rough::rough_size;
use crate::search::{Machine, StopCheck, Stopped};

/// Measured time for making one solution from its image, sorting it and setting its bits.
const SOLUTION_NANOSECONDS: f64 = 80.0;

pub struct Listing {
    open: Board,
    parts: Vec<Board>,
    /// The images of a solution are its shifts and theirs in the mirror, and otherwise its eight turns and mirrors.
    shifts: bool,
}

impl Listing {
    /// `None` for rules that lack a symmetry of the square. The side is 2 or more.
    pub fn new(rules: Rules, side: usize) -> Option<Self> {
        let open = Board { usable: Cells::all(side), rules };
        let shifts = open.rules.is_kept_by_shifts();
        let part = |column: usize| {
            if shifts {
                // A shift takes the first queen to the corner, and the mirror the second to the left half.
                return open.holding((0, 0)).holding((1, column + 1));
            }
            // In the first image of a solution, no queen on an edge is nearer to a corner than the first row's.
            let to_edge = |line: usize| line.min(side - 1 - line);
            let is_nearer = |(row, other): Cell| {
                to_edge(row).min(to_edge(other)) == 0 && to_edge(row).max(to_edge(other)) < column
            };
            open.with(open.usable.filter(|cell| !is_nearer(cell))).holding((0, column))
        };
        let parts = (0..if shifts { side / 2 } else { side.div_ceil(2) }).map(part).collect();
        (open.rules.symmetries() == Symmetry::ALL).then_some(Self { open, parts, shifts })
    }

    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    /// Every diagonal of a torus needs a queen, and only the search by lines prunes on that.
    pub fn lister(rules: &Rules) -> Lister {
        if rules.is_kept_by_shifts() { Lister::Lines } else { Lister::Core }
    }

    /// The time that `solutions_and_nanoseconds` takes.
    pub fn setup_nanoseconds(&self) -> f64 {
        let setup = |part: &Board| match Self::lister(&part.rules) {
            Lister::Core => Core::setup_nanoseconds(part.side()),
            _ => Lines::setup_nanoseconds(part),
        };
        self.parts.iter().map(setup).sum()
    }

    /// The estimated number of solutions, and time for making an index of them.
    pub fn solutions_and_nanoseconds(&self) -> (f64, f64) {
        let lines = |board: &Board| Lines::new(board, Symmetry::Identity);
        let listing = |part: &Board| match Self::lister(&part.rules) {
            Lister::Core => Core::new(part, part.side()).nanoseconds() * CORE_LISTING_FACTOR,
            _ => lines(part).map_or(0.0, |lines| lines.nanoseconds),
        };
        // A probe of a small board meets too few solutions to count them well.
        let probed = || lines(&self.open).map_or(0.0, |lines| lines.solutions);
        let solutions = rough_size(&self.open).map_or_else(probed, |size| size.leaves);
        (solutions, self.parts.iter().map(listing).sum::<f64>() + solutions * SOLUTION_NANOSECONDS)
    }

    /// One part's solutions and their images. It stops if `may_hold` refuses memory for that many more.
    pub fn list(
        &self,
        part: usize,
        may_hold: impl Fn(usize) -> bool,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<Vec<Packed>, Stopped> {
        let mut solutions = Vec::new();
        let board = &self.parts[part];
        Self::lister(&board.rules).list(board, Order::Any, machine, stop, &mut |columns, _| {
            let before = solutions.len();
            if self.shifts {
                add_shifts(columns, &mut solutions);
            } else if Symmetry::class_size_if_first(&Symmetry::ALL, columns).is_some() {
                add_turns_and_mirrors(columns, &mut solutions);
            }
            if may_hold(solutions.len() - before) { Ok(()) } else { Err(Stopped) }
        })?;
        Ok(solutions)
    }
}

fn add_shifts(columns: &[u8], solutions: &mut Vec<Packed>) {
    let side = columns.len() as u8;
    for shift in 0..side {
        let shifted =
            columns.iter().map(|column| column + shift - if column + shift > side { side } else { 0 });
        solutions.extend([Packed::of(shifted.clone()), Packed::of(shifted.map(|column| side + 1 - column))]);
    }
}

fn add_turns_and_mirrors(columns: &[u8], solutions: &mut Vec<Packed>) {
    let (side, mut rows) = (columns.len(), [0; MAX_SIDE]);
    (1..).zip(columns).for_each(|(row, &column)| rows[usize::from(column) - 1] = row);
    for lines in [columns, &rows[..side]] {
        let (plain, mirrored) = (lines.iter().copied(), lines.iter().map(|line| side as u8 + 1 - line));
        solutions.extend([Packed::of(plain.clone()), Packed::of(plain.rev())]);
        solutions.extend([Packed::of(mirrored.clone()), Packed::of(mirrored.rev())]);
    }
}
