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
use std::ops::Range;
use std::sync::Arc;

/// The plans of so many puzzles are small enough to keep. Knowing them all gives the best order and the best progress bar.
const LONGEST_SHORT_BATCH: usize = 4096;
/// Longer work waits, so that the user hears of bad puzzles before it starts.
const LONGEST_FLOWING_NANOSECONDS: f64 = 1e8;

/// So many items go through a thread together. With all that is made of them, they fit in its cache.
const CHUNK: usize = 256;

/// An item that may stand for a long list, whose items are made only by the thread that solves them.
pub trait Flows: Asks + Clone {
    /// The length of that list, or 0 for an item that is only itself.
    fn list_length(&self) -> usize;
    /// The items at these places of the list.
    fn items_at(&self, places: Range<usize>) -> Vec<Self>;
    /// A few items of the list to plan indexes from, each with the number of items that it stands for.
    fn samples(&self) -> Vec<(Self, usize)>;
}

enum Chunk<T> {
    Made(Vec<T>),
    OfList(T, Range<usize>),
}

fn chunks<T: Flows>(items: Vec<T>) -> Vec<Chunk<T>> {
    let mut chunks = Vec::new();
    for item in items {
        match (item.list_length(), chunks.last_mut()) {
            (0, Some(Chunk::Made(made))) if made.len() < CHUNK => made.push(item),
            (0, _) => chunks.push(Chunk::Made(vec![item])),
            (length, _) => {
                let chunk = |start: usize| Chunk::OfList(item.clone(), start..length.min(start + CHUNK));
                chunks.extend((0..length).step_by(CHUNK).map(chunk));
            }
        }
    }
    chunks
}

impl Solver {
    /// Plans the items, and in a long batch also solves the quick ones. It returns what `finish` makes of each chunk of
    /// them, in order. Its progress is the fraction of the items that are done.
    pub(crate) fn flow<T: Flows, U: Send>(
        &self,
        items: Vec<T>,
        saved_work: SavedWork<'_>,
        finish: impl Fn(&mut dyn Iterator<Item = Assignment<T>>) -> U + Sync,
    ) -> Vec<U> {
        if items.len() <= LONGEST_SHORT_BATCH && items.iter().all(|item| item.list_length() == 0) {
            return vec![finish(&mut self.assign(items, saved_work).into_iter())];
        }
        let total: usize = items.iter().map(|item| item.list_length().max(1)).sum();
        let (call, tracker) = (Call::new(self, saved_work, None), self.tracker(|| total as f64));
        let samples: Vec<(T, usize)> = items.iter().flat_map(T::samples).collect();
        let in_lists = samples.iter().map(|(sample, weight)| (sample, *weight));
        let plans = self.plan_indexes(items.iter().map(|item| (item, 1)).chain(in_lists), saved_work);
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
        let flow_chunk = |chunk: Chunk<T>| {
            let items = match chunk {
                Chunk::Made(items) => items,
                Chunk::OfList(list, places) => list.items_at(places),
            };
            finish(&mut items.into_iter().map(flow))
        };
        match call.pool_for(total) {
            Some(pool) => {
                pool.install(|| chunks(items).into_par_iter().with_max_len(1).map(flow_chunk).collect())
            }
            None => chunks(items).into_iter().map(flow_chunk).collect(),
        }
    }
}
