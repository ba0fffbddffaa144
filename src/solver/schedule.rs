//! Decides the order in which the puzzles of one call are solved.

use super::assignment::{Assignment, Work};
use super::job::Job;
use super::question::{Answer, Asks};
use super::saved_work::SavedWork;
use super::settings::Solver;
use super::threads::Call;
use crate::planning::Family;
use crate::search::index::Index;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Puzzles that are quicker than this delay no others, so they are neither sorted nor handed out one by one.
const QUICK_NANOSECONDS: f64 = 1e6;

impl Solver {
    /// Does the work, and returns the items in their order. Each has its answer if it asked a question.
    pub(crate) fn answer<T: Asks>(
        &self,
        mut assignments: Vec<Assignment<T>>,
        saved_work: SavedWork<'_>,
    ) -> impl Iterator<Item = (T, Option<Answer>)> + use<T> {
        let total = || assignments.iter().map(|assignment| self.nanoseconds_ahead(assignment)).sum();
        let call = Call::new(self, saved_work, self.tracker(total));
        call.solve_all(&mut assignments);
        if let Some(tracker) = call.tracker.filter(|_| !self.is_cancelled()) {
            tracker.finish();
        }
        assignments.into_iter().map(|assignment| (assignment.item, assignment.answer))
    }

    /// The estimate, which a timeout caps.
    pub(super) fn nanoseconds_ahead<T: Asks>(&self, assignment: &Assignment<T>) -> f64 {
        let (Some(question), Some(work)) = (assignment.item.question(), &assignment.work) else { return 0.0 };
        work.nanoseconds().min(self.nanoseconds_allowed(question))
    }
}

impl Call<'_> {
    /// Takes the assignment's work out, and puts its answer in.
    pub(super) fn solve<T: Asks>(
        &self,
        Assignment { item, work, answer }: &mut Assignment<T>,
        index: Option<&Index>,
    ) {
        if let (Some(question), Some(work)) = (item.question(), work.take()) {
            let job = Job::new(self, question, index, work.nanoseconds());
            *answer = Some(self.stopping_others_on_panic(|| job.answer(work)));
        }
    }

    /// The cheapest puzzles start first, so that they never wait for a long one. Indexes are made and used
    /// one after another, so that only one large one is in memory at a time.
    fn solve_all<T: Asks>(&self, assignments: &mut [Assignment<T>]) {
        let pool = self.pool_for(assignments.len());
        let solve = |assignment: &mut Assignment<T>, index: Option<&Index>| self.solve(assignment, index);
        let in_any_order = |some: Vec<&mut Assignment<T>>, index: Option<&Index>| match pool {
            Some(pool) => {
                pool.install(|| some.into_par_iter().for_each(|assignment| solve(assignment, index)))
            }
            None => some.into_iter().for_each(|assignment| solve(assignment, index)),
        };
        let cost = |assignment: &Assignment<T>| self.solver.nanoseconds_ahead(assignment);
        let (mut quick, mut longer) = (Vec::new(), Vec::new());
        let mut look_ups: BTreeMap<Family, Vec<&mut Assignment<T>>> = BTreeMap::new();
        for assignment in assignments {
            match assignment.work.as_ref().and_then(Work::family) {
                Some(family) => look_ups.entry(family).or_default().push(assignment),
                _ if cost(assignment) < QUICK_NANOSECONDS => quick.push(assignment),
                _ => longer.push(assignment),
            }
        }
        in_any_order(quick, None);
        for (family, boards) in look_ups {
            self.with_index(family, |index| in_any_order(boards, index.map(Arc::as_ref)));
        }
        longer.sort_by(|first, second| cost(first).total_cmp(&cost(second)));
        match pool {
            // Unlike a parallel iterator, `par_bridge` hands its items out in order.
            Some(pool) => pool
                .install(|| longer.into_iter().par_bridge().for_each(|assignment| solve(assignment, None))),
            None => longer.into_iter().for_each(|assignment| solve(assignment, None)),
        }
    }
}
