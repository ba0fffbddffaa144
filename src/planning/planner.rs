//! Picks the method with the lowest estimate. The estimates come from formulas and from seeded samples of the
//! search tree, and never from a clock, the number of cores or the instruction set. So every machine makes
//! the same plan.

use super::plan::{Method, Parts, Plan};
use super::{large, position, stars};
use crate::board::Symmetry;
use crate::puzzle::{Goal, Puzzle, Variant};
use crate::rules::{Board, RuleSet, Rules};
use crate::search::Task;
use crate::search::affine::Affine;
use crate::search::colours::Colours;
use crate::search::core::Core;
use crate::search::formula::MOST_QUEENS;
use crate::search::join::Join;
use crate::search::lines::Lines;
use crate::search::pairs::Pairs;
use crate::search::plain::{LeafValue, Plain};
use crate::search::sieve::Sieve;
use crate::search::sweep::{Memo, Sweep};

/// A plain search this short is not worth comparing with anything.
const TRIVIAL_NANOSECONDS: f64 = 6e4;
/// The colour split has never been the quickest on a count shorter than this.
const COLOURS_FROM_NANOSECONDS: f64 = 1e7;
/// Estimating a method takes time too. It is done only if the best plan so far takes this many times as long.
const SETUP_FACTOR: f64 = 3.0;
/// A second count may take a minute, or this many times as long as the first.
const SECOND_OPINION_FACTOR: f64 = 300.0;
/// The core is so much quicker than the only search that can check it on k queens.
const SECOND_OPINION_FACTOR_AFTER_VECTORS: f64 = 100_000.0;
/// On a wider board, the search by lines is always quicker at full placements than the core.
const WIDEST_SIDE_FOR_LANES: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Planner {
    /// The memory that one running unit may use.
    pub unit_bytes: usize,
}

fn alone(method: Method, task: Task) -> Plan {
    Plan::of_parts(method, vec![(1, task)])
}

fn cheapest(plans: impl IntoIterator<Item = Plan>) -> Option<Plan> {
    plans.into_iter().min_by(|first, second| first.nanoseconds.total_cmp(&second.nanoseconds))
}

/// Another method replaces the best so far if its estimate is below this fraction of the best one's. On
/// blocked boards where the estimates of `Lines` and `Join` are close, the join has been the quicker. Where those of
/// `Lanes` and `Lines` are, the lines have.
fn margin(best: Method, challenger: Method) -> f64 {
    match (best, challenger) {
        (_, Method::Colours) => 0.8,
        (Method::Lines, Method::Join) => 1.1,
        (Method::Lanes, Method::Lines) => 1.3,
        _ => 1.0,
    }
}

impl Planner {
    /// A method that does not apply to the puzzle, or does not fit in memory, falls back to `Auto`.
    pub fn plan(self, puzzle: &Puzzle, method: Method) -> Plan {
        self.by(puzzle, method).unwrap_or_else(|| self.automatic(puzzle))
    }

    /// A plan to verify `first` with, which shares as little code with it as possible. `None` if every such
    /// plan would take far too long.
    pub fn second_opinion(self, puzzle: &Puzzle, first: &Plan) -> Option<Plan> {
        let by = |methods: &[Method]| cheapest(methods.iter().filter_map(|&method| self.by(puzzle, method)));
        let is_quick = |plan: &Plan| plan.nanoseconds < 1e9;
        let plan = match first.method {
            Method::Formula | Method::Series => {
                let other = if first.method == Method::Formula { Method::Series } else { Method::Formula };
                by(&[Method::Plain, Method::Lanes, Method::Lines]).filter(is_quick).or_else(|| by(&[other]))
            }
            Method::Pairs => match by(&[Method::Plain]) {
                Some(quick) if is_quick(&quick) => Some(quick),
                slow => cheapest(slow.into_iter().chain(by(&[Method::Sieve]))),
            },
            Method::Sieve => by(&[Method::Pairs]),
            Method::Plain => by(&[Method::Lines])
                .or_else(|| by(&[Method::Formula, Method::Pairs, Method::Lanes, Method::Learning])),
            Method::Lines => {
                by(&[Method::Plain, Method::Lanes, Method::Join, Method::Colours, Method::Sweep])
            }
            Method::Lanes => {
                by(&[Method::Plain, Method::Lines, Method::Join, Method::Colours, Method::Sweep])
            }
            // The affine method searches by lines.
            Method::Affine => by(&[Method::Plain, Method::Lanes]),
            Method::Join | Method::Colours => match by(&[Method::Plain, Method::Lanes, Method::Lines]) {
                Some(quick) if is_quick(&quick) => Some(quick),
                // These two share only the listing of placements, which they do on different grids.
                slow => {
                    let other = if first.method == Method::Join { Method::Colours } else { Method::Join };
                    cheapest(slow.into_iter().chain(by(&[other])))
                }
            },
            Method::Sweep => by(&[Method::Plain, Method::Lines, Method::Memo]),
            Method::Memo => by(&[Method::Plain, Method::Lines, Method::Sweep]),
            _ => by(&[Method::Plain, Method::Lines]),
        };
        let is_far_ahead = matches!(first.method, Method::Lanes | Method::Affine);
        let factor = if is_far_ahead { SECOND_OPINION_FACTOR_AFTER_VECTORS } else { SECOND_OPINION_FACTOR };
        plan.filter(|plan| plan.nanoseconds < (first.nanoseconds * factor).max(6e10))
    }

    fn automatic(self, puzzle: &Puzzle) -> Plan {
        if puzzle.is_large() {
            return large::automatic(puzzle);
        }
        if puzzle.stars() > 1 {
            return stars::automatic(puzzle);
        }
        let direct =
            [Method::Formula, Method::Pairs].into_iter().chain((!puzzle.is_full()).then_some(Method::Lanes));
        if let Some(plan) = direct.into_iter().find_map(|method| self.by(puzzle, method)) {
            return plan;
        }
        // A board that is too wide for masks is either large or has a formula, so it never gets here.
        let side = puzzle.n as usize;
        let mut best = self.better_of(plain(puzzle, side), puzzle, Method::Affine);
        if side <= WIDEST_SIDE_FOR_LANES && best.nanoseconds > SETUP_FACTOR * Core::setup_nanoseconds(side) {
            best = self.better_of(best, puzzle, Method::Lanes);
        }
        if best.nanoseconds > TRIVIAL_NANOSECONDS
            && best.nanoseconds > SETUP_FACTOR * Lines::setup_nanoseconds(&position::board(puzzle, side))
        {
            best = self.better_of(best, puzzle, Method::Lines);
        }
        if best.nanoseconds > Join::least_nanoseconds(side) {
            best = self.better_of(best, puzzle, Method::Join);
        }
        if best.nanoseconds > COLOURS_FROM_NANOSECONDS.max(SETUP_FACTOR * Colours::setup_nanoseconds(side)) {
            best = self.better_of(best, puzzle, Method::Colours);
        }
        if best.nanoseconds > SETUP_FACTOR * Sweep::setup_nanoseconds(side) {
            best = self.better_of(best, puzzle, Method::Sweep);
        }
        best
    }

    fn better_of(self, best: Plan, puzzle: &Puzzle, method: Method) -> Plan {
        let to_beat = margin(best.method, method) * best.nanoseconds;
        self.by(puzzle, method).filter(|plan| plan.nanoseconds < to_beat).unwrap_or(best)
    }

    /// `None` if the method cannot count this puzzle.
    pub(super) fn by(self, puzzle: &Puzzle, method: Method) -> Option<Plan> {
        let (goal, n, k) = (puzzle.variant.goal(), puzzle.n, puzzle.k);
        let one_colour = goal != Goal::TwoColours;
        let is_pair_of_queens = !one_colour && puzzle.variant.definition().rules == RuleSet::Queens;
        match method {
            _ if puzzle.is_large() => large::by(puzzle, method),
            _ if puzzle.stars() > 1 => stars::by(puzzle, method),
            // An index serves many puzzles at once, so it has no plan for a single one.
            Method::Auto | Method::Index => None,
            Method::Plain => Some(plain(puzzle, puzzle.side()?)),
            Method::Formula if position::is_known_unsolvable(puzzle) => {
                Some(Plan::of_parts(method, Vec::new()))
            }
            Method::Formula | Method::Series => {
                (puzzle.variant.has_formula() && puzzle.is_open() && k <= MOST_QUEENS)
                    .then(|| Plan::of_formula(method, n, k))
            }
            Method::Pairs if is_pair_of_queens => Some(alone(
                method,
                Pairs::task(position::board(puzzle, puzzle.side()?).usable, self.unit_bytes),
            )),
            Method::Sieve if is_pair_of_queens => Some(alone(
                method,
                Sieve::task(position::board(puzzle, puzzle.side()?).usable, self.unit_bytes)?,
            )),
            Method::Affine if puzzle.variant == Variant::ToroidalQueens => {
                Some(alone(method, Affine::task(position::board(puzzle, puzzle.side()?))?))
            }
            Method::Lanes if !puzzle.is_full() && !puzzle.is_overfull() => {
                let (board, queens) = position::loose_queens(puzzle, puzzle.side()?)?;
                Some(alone(method, Core::task(&board, queens, self.unit_bytes)?))
            }
            Method::Join | Method::Colours | Method::Lines | Method::Lanes
                if puzzle.is_full() && one_colour =>
            {
                self.full_placements(puzzle, puzzle.side()?, method)
            }
            Method::Sweep if goal == Goal::Placements => {
                Some(alone(method, Sweep::task(&position::board(puzzle, puzzle.side()?), self.unit_bytes)?))
            }
            Method::Memo if goal == Goal::Placements => {
                Some(alone(method, Memo::task(&position::board(puzzle, puzzle.side()?), self.unit_bytes)?))
            }
            _ => None,
        }
    }

    fn full_placements(self, puzzle: &Puzzle, side: usize, method: Method) -> Option<Plan> {
        let board = position::board(puzzle, side);
        let mut parts = Parts::new();
        if method == Method::Lines {
            for (weight, case) in first_row_cases(&board) {
                parts.push((weight, Lines::new(&case, Symmetry::Identity)?.into_task()));
            }
        } else if method == Method::Lanes {
            // A shift takes the middle row's queen to the centre, which every symmetry keeps.
            let (weight, case) = if board.is_kept_by_shifts() {
                (side as u64, board.holding((side / 2, side / 2)))
            } else {
                (1, board.clone())
            };
            parts.push((weight, Core::task(&case, side, self.unit_bytes)?));
        } else if !matches!(board.rules, Rules::Queens(_)) {
            return None;
        } else if method == Method::Colours {
            parts.extend(Colours::tasks(&board.usable, self.unit_bytes)?.into_iter().map(|task| (1, task)));
        } else {
            parts = Join::tasks(&board.usable, self.unit_bytes)?;
        }
        // Burnside's lemma: classes are the mean number of solutions that a symmetry leaves unchanged.
        let group = position::class_symmetries(puzzle);
        // No mirror leaves two queens or more unchanged: they would share a line.
        for &symmetry in group[1..].iter().filter(|symmetry| side == 1 || symmetry.is_turn()) {
            parts.push((1, Lines::new(&board, symmetry)?.into_task()));
        }
        let mut plan = Plan::of_parts(method, parts);
        plan.divisor = group.len() as u64;
        Some(plan)
    }
}

fn plain(puzzle: &Puzzle, side: usize) -> Plan {
    let leaf_value = match puzzle.variant.goal() {
        Goal::TwoColours => LeafValue::SecondSet,
        Goal::Classes => LeafValue::FirstOfClass(position::class_symmetries(puzzle)),
        Goal::Placements => LeafValue::One,
    };
    if puzzle.is_full() {
        return alone(Method::Plain, Plain::task(position::board(puzzle, side), side, leaf_value));
    }
    match position::loose_queens(puzzle, side) {
        Some((board, queens)) => alone(Method::Plain, Plain::task(board, queens, leaf_value)),
        None => Plan::of_parts(Method::Plain, Vec::new()),
    }
}

/// Boards whose weighted counts add up to this board's count. Symmetry limits the cells that the first row's
/// queen has to be tried on.
fn first_row_cases(board: &Board) -> Vec<(u64, Board)> {
    let side = board.side();
    let first_row = |keep: &dyn Fn(usize) -> bool| {
        board.with(board.usable.filter(|(row, column)| row > 0 || keep(column)))
    };
    if board.is_kept_by_shifts() {
        return vec![(side as u64, board.holding((0, 0)))];
    }
    if !board.is_kept_by(Symmetry::Mirror) {
        return vec![(1, board.clone())];
    }
    let mut cases = vec![(2, first_row(&|column| column < side / 2))];
    if side % 2 == 1 {
        cases.push((1, first_row(&|column| column == side / 2)));
    }
    cases
}
