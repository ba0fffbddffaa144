//! Lets a long batch flow through the threads. Each quick puzzle is planned, solved and handed back by one thread in
//! one go, so that its plan is never kept. The others wait for `schedule`, as all the puzzles of a short batch do.

use super::assignment::{Assignment, Work};
use super::question::Asks;
use super::saved_work::SavedWork;
use super::settings::Solver;
use super::threads::Call;
use crate::planning::{Family, IndexPlan};
use crate::search::index::Index;
use rayon::prelude::*;
use std::sync::Arc;

/// The plans of so many puzzles are small enough to keep. Knowing them all gives the best order and the best progress bar.
const LONGEST_SHORT_BATCH: usize = 4096;
/// Longer work waits, so that the user hears of bad puzzles before it starts.
const LONGEST_FLOWING_NANOSECONDS: f64 = 1e8;

/// So many items go through a thread together. With all that is made of them, they fit in its cache.
const CHUNK: usize = 256;

impl Solver {
    /// Plans the items, and in a long batch also solves the quick ones. It returns what `finish` makes of each chunk of
    /// them, in order. Its progress is the fraction of the items that are done.
    pub(crate) fn flow<T: Asks, U: Send>(
        &self,
        items: Vec<T>,
        saved_work: SavedWork<'_>,
        finish: impl Fn(&mut dyn Iterator<Item = Assignment<T>>) -> U + Sync,
    ) -> Vec<U> {
        if items.len() <= LONGEST_SHORT_BATCH {
            return vec![finish(&mut self.assign(items, saved_work).into_iter())];
        }
        let (call, tracker) = (Call::new(self, saved_work, None), self.tracker(|| items.len() as f64));
        let plans = self.plan_indexes(&items, saved_work);
        // Only small indexes can be in memory together.
        let make =
            |plan: &IndexPlan| Some((plan.family, call.with_index(plan.family, |index| index.cloned())?));
        let indexes: Vec<(Family, Arc<Index>)> =
            plans.iter().filter(|plan| self.would_keep(plan.bytes())).filter_map(make).collect();
        let flow = |item: T| {
            let mut assignment = self.assign_one(item, &plans, saved_work);
            let family = assignment.work.as_ref().and_then(Work::family);
            let index = indexes.iter().find(|(own, _)| Some(*own) == family).map(|(_, index)| &**index);
            // The user may have to be told about its saved work.
            let has_news = assignment
                .resumed()
                .is_some_and(|(_, saved)| saved.ignores_blocks || saved.fresh_plan.is_some());
            let is_quick = self.nanoseconds_ahead(&assignment) <= LONGEST_FLOWING_NANOSECONDS;
            if is_quick && !has_news && family.is_some() == index.is_some() {
                call.solve(&mut assignment, index);
                tracker.iter().for_each(|tracker| tracker.advance(1.0));
            }
            assignment
        };
        let (pool, mut items) = (call.pool_for(items.len()), items.into_iter());
        let chunks = std::iter::from_fn(|| {
            Some(Vec::from_iter(items.by_ref().take(CHUNK))).filter(|chunk| !chunk.is_empty())
        });
        let flow_chunk = |(place, chunk): (usize, Vec<T>)| (place, finish(&mut chunk.into_iter().map(flow)));
        let mut finished: Vec<(usize, U)> = match pool {
            Some(pool) => pool.install(|| chunks.enumerate().par_bridge().map(flow_chunk).collect()),
            None => chunks.enumerate().map(flow_chunk).collect(),
        };
        finished.sort_by_key(|&(place, _)| place);
        finished.into_iter().map(|(_, finished)| finished).collect()
    }
}
