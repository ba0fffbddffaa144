//! Random solutions, each drawn independently of the others.
//!
//! Where a board can be counted, each draw is a *rank*: a random number below the count. Counting the solutions through
//! one cell after another narrows down which solution has that rank, until few enough are left to list them. So the
//! draws are exactly uniform. Any other board is sampled, and its solutions are drawn by their weights.

use super::heat::side_to_survey;
use super::job::Job;
use super::question::{NoCount, Question};
use super::settings::Solver;
use crate::planning::{Method, can_be_sampled, each_solution, find_solutions};
use crate::puzzle::{Approximation, Goal, Placement, Puzzle, Variant};
use crate::random::Random;
use crate::search::lines::Order;

/// A board whose parts can all be counted in this time is never sampled, unless `approx` allows that.
const QUICK_NANOSECONDS: f64 = 2e10;
/// Listing this many solutions takes about as long as planning and counting a small part of a board.
const LISTED_PER_RANK: u128 = 2000;
/// The samples must be worth this many equal ones for each solution that is drawn from them, so that few are drawn twice.
const SAMPLES_PER_DRAW: f64 = 20.0;

pub struct Draws {
    /// It is empty only if there is no solution.
    pub solutions: Vec<Placement>,
    pub is_uniform: bool,
}

impl Solver {
    pub(crate) fn draw(&self, question: Question<'_>, wanted: usize, seed: u64) -> Result<Draws, NoCount> {
        let (puzzle, random) = (question.puzzle, &mut Random::new(seed, 0));
        side_to_survey(puzzle, "random solution")?;
        self.alone(question, |job| {
            if puzzle.variant.goal() != Goal::TwoColours {
                return job.draw(puzzle, wanted, random);
            }
            // Two solutions of one colour that share no cell are a fair draw. On an open board a third of the pairs do.
            let (mut one_colour, mut pairs) =
                (puzzle.clone(), Draws { solutions: Vec::new(), is_uniform: true });
            one_colour.variant = Variant::NQueens;
            let has_pairs =
                !job.step(0, |stop, _| find_solutions(puzzle, 1, &self.resources.machine, stop))?.is_empty();
            while has_pairs && pairs.solutions.len() < wanted {
                let Draws { solutions, is_uniform } = job.draw(&one_colour, 6 * wanted + 16, random)?;
                let joined = solutions
                    .chunks_exact(2)
                    .map(|two| Placement { colours: two.iter().map(|one| one.columns().into()).collect() });
                pairs.solutions.extend(
                    joined.filter(|pair| pair.check(puzzle).is_ok()).take(wanted - pairs.solutions.len()),
                );
                pairs.is_uniform &= is_uniform;
            }
            Ok(pairs)
        })
    }
}

impl Job<'_> {
    fn draw(&self, puzzle: &Puzzle, wanted: usize, random: &mut Random) -> Result<Draws, NoCount> {
        let (solver, approx) = (self.solver(), self.question.approx);
        let exact = solver.nanoseconds_in_parts(puzzle);
        let error = approx
            .unwrap_or(Approximation::USUAL_ERROR)
            .min((SAMPLES_PER_DRAW * wanted as f64).sqrt().recip());
        let mut draws = Draws { solutions: Vec::new(), is_uniform: false };
        let mut marks: Vec<f64> = (0..wanted).map(|_| random.fraction()).collect();
        marks.sort_by(|first, second| second.total_cmp(first));
        let mut reached = 0.0;
        let take = |solution: Placement, share: f64| {
            reached += share;
            while marks.pop_if(|mark| *mark < reached).is_some() {
                draws.solutions.push(solution.clone());
            }
        };
        let may_sample = approx.is_some() || exact > QUICK_NANOSECONDS && can_be_sampled(puzzle);
        let planned =
            may_sample.then(|| solver.sampling_instead_of(puzzle, error, || exact)).transpose()?.flatten();
        let sampled =
            planned.map(|planned| self.each_sampled(puzzle, random.below(usize::MAX) as u64, planned, take));
        if sampled.transpose()?.flatten().is_none() {
            let total = self.count_first(puzzle, exact)?;
            let ranks = (0..wanted).filter(|_| total > 0).map(|_| random.below_wide(total)).collect();
            draws = Draws { solutions: self.with_ranks(puzzle, total, ranks)?, is_uniform: true };
        }
        random.shuffle(&mut draws.solutions);
        Ok(draws)
    }

    /// The solutions that have these ranks, in an order in which those through a cell come before the others.
    fn with_ranks(
        &self,
        puzzle: &Puzzle,
        total: u128,
        mut ranks: Vec<u128>,
    ) -> Result<Vec<Placement>, NoCount> {
        ranks.sort_unstable();
        // Each part is a puzzle with the ranks that its solutions have.
        let (mut parts, mut solutions) = (vec![(puzzle.clone(), 0..total)], Vec::new());
        while let Some((part, own)) = parts.pop() {
            let inside = ranks[solutions.len()..].partition_point(|&rank| rank < own.end) as u128;
            let cell = part.undecided().next().filter(|_| own.end - own.start > LISTED_PER_RANK * inside);
            if inside == 0 {
                continue;
            } else if let Some(cell) = cell {
                let middle = own.start + self.count_of(&part.also_fixing(cell))?;
                parts.extend([
                    (part.also_blocking(cell), middle..own.end),
                    (part.also_fixing(cell), own.start..middle),
                ]);
                continue;
            }
            let (order, mut rank) = (Order::Lexicographic { batch: usize::MAX }, own.start);
            let mut take = |solution: Placement| {
                while ranks.get(solutions.len()) == Some(&rank) {
                    solutions.push(solution.clone());
                }
                rank += 1;
                Ok(())
            };
            self.step(0, |stop, _| {
                each_solution(&part, Method::Auto, order, &self.solver().resources.machine, stop, &mut take)
            })?;
            if rank != own.end {
                return Err(NoCount::Disputed(
                    "a part of the board lists another number of solutions than it counts".into(),
                ));
            }
        }
        Ok(solutions)
    }
}
