//! Which puzzles an index can answer, whether one pays for itself, and the answers that it gives.

use super::plan::{Method, Plan};
use super::planner::Planner;
use super::position;
use crate::puzzle::{Goal, Placement, Puzzle, Quantity};
use crate::rules::RuleSet;
use crate::search::index::{Index, Listing, LookUp, MAX_SIDE, partners};
use crate::search::lines::Lines;
use crate::search::listing::Lister;
use crate::search::{Machine, StopCheck, Stopped};

/// A narrower board has at most one solution, so an index would save nothing.
const LEAST_SIDE: usize = 4;
/// The time to plan and start the count of any board without an index.
const ALONE_NANOSECONDS: f64 = 3000.0;
/// Finding takes about this long for each solution.
const FOUND_NANOSECONDS: f64 = 200.0;
/// Estimating an index takes time too. It is done only if counting the boards without one would take this
/// many times as long.
const SETUP_FACTOR: f64 = 2.0;

/// The boards that can share one index: those of one size and one set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Family {
    pub side: usize,
    rules: RuleSet,
    pub has_two_colours: bool,
}

impl Family {
    /// `None` if no index can answer the puzzle.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let side = puzzle.side().filter(|side| (LEAST_SIDE..=MAX_SIDE).contains(side))?;
        // On a board with no symmetry, every solution is a class.
        let is_symmetric =
            || puzzle.variant.goal() == Goal::Classes && position::class_symmetries(puzzle).len() > 1;
        let fits = puzzle.is_full()
            && !puzzle.variant.has_regions()
            && !position::is_known_unsolvable(puzzle)
            && !is_symmetric();
        fits.then_some(Self {
            side,
            rules: puzzle.variant.definition().rules,
            has_two_colours: puzzle.variant.goal() == Goal::TwoColours,
        })
    }

    /// The memory of its index, if the open board has so many solutions.
    pub fn bytes(self, solutions: f64) -> f64 {
        let of_partners = if self.has_two_colours { partners::bytes(solutions) } else { 0.0 };
        solutions * Index::bytes_per_solution(self.side) as f64 + of_partners
    }

    pub fn listing(self) -> Option<Listing> {
        Listing::new(self.rules.on(self.side, &[]), self.side)
    }
}

/// An index that is to be made, or has been.
#[derive(Clone, Copy, Debug)]
pub struct IndexPlan {
    pub family: Family,
    pub solutions: f64,
    /// The estimated time to make it.
    pub nanoseconds: f64,
}

impl IndexPlan {
    /// `alone_nanoseconds` is the time for all the boards without an index. `None` if that is too short to be
    /// worth estimating one.
    pub fn new(family: Family, alone_nanoseconds: f64) -> Option<Self> {
        let listing = family.listing()?;
        (alone_nanoseconds > SETUP_FACTOR * listing.setup_nanoseconds()).then(|| {
            let (solutions, nanoseconds) = listing.solutions_and_nanoseconds();
            let of_partners =
                if family.has_two_colours { partners::making_nanoseconds(solutions) } else { 0.0 };
            Self { family, solutions, nanoseconds: nanoseconds + of_partners }
        })
    }

    pub fn bytes(self) -> f64 {
        self.family.bytes(self.solutions)
    }

    pub fn look_up_nanoseconds(self, puzzle: &Puzzle) -> f64 {
        let (side, blocked) = (self.family.side, puzzle.blocked.len());
        let striking = LookUp::nanoseconds(self.solutions, blocked + puzzle.fixed.len());
        if !self.family.has_two_colours {
            return striking;
        }
        let free = 1.0 - blocked as f64 / (side * side) as f64;
        striking + partners::using_nanoseconds(self.solutions, (0..side).map(|_| free).product())
    }
}

impl Planner {
    /// The estimate for a puzzle of a `Family` without its index, if `enough` solutions end the search.
    pub fn nanoseconds_alone(self, puzzle: &Puzzle, enough: Option<u64>) -> f64 {
        let finding = |enough: u64| {
            Lines::setup_nanoseconds(&position::board(puzzle, puzzle.n as usize))
                + enough as f64 * FOUND_NANOSECONDS
        };
        ALONE_NANOSECONDS
            + self.plan(puzzle, Method::Auto).nanoseconds.min(enough.map_or(f64::INFINITY, finding))
    }

    /// A plan to verify a look-up with, by a method that does not use the search which listed the index.
    /// There is such a plan whenever the puzzle could be verified without an index.
    pub fn second_opinion_on_index(self, puzzle: &Puzzle) -> Option<Plan> {
        let alone = self.plan(puzzle, Method::Auto);
        let rules = puzzle.variant.definition().rules.on(puzzle.n as usize, &puzzle.regions);
        let too_alike = match Listing::lister(&rules) {
            Lister::Core => [Method::Lanes, Method::Pairs],
            _ => [Method::Lines, Method::Affine],
        };
        if too_alike.contains(&alone.method) { self.second_opinion(puzzle, &alone) } else { Some(alone) }
    }
}

/// The count, or the bound `stop_at` if there are at least that many solutions.
pub fn look_up(
    index: &Index,
    puzzle: &Puzzle,
    stop_at: Option<u64>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<Quantity, Stopped> {
    let board = LookUp::new(index, puzzle.blocked.iter(), puzzle.fixed.iter());
    let limit = stop_at.unwrap_or(u64::MAX);
    let count = if puzzle.variant.goal() == Goal::TwoColours { LookUp::count_pairs } else { LookUp::count };
    Ok(Quantity::found(count(&board, limit, machine, stop)?, limit))
}

/// Visits the solutions in lexicographic order, until `visit` stops it.
pub(super) fn each_solution(
    index: &Index,
    puzzle: &Puzzle,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
    visit: &mut dyn FnMut(Placement) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    LookUp::new(index, puzzle.blocked.iter(), puzzle.fixed.iter()).list(machine, stop, &mut |black, stop| {
        if puzzle.variant.goal() != Goal::TwoColours {
            return visit(Placement::of(&[black]));
        }
        let taken = black.iter().map(|&column| usize::from(column) - 1).enumerate();
        LookUp::new(index, puzzle.blocked.iter().chain(taken), puzzle.fixed.iter()).list(
            machine,
            stop,
            &mut |white, _| visit(Placement::of(&[black, white])),
        )
    })
}
