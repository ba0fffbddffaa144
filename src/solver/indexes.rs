//! Decides when an index pays for itself, makes it, and keeps it if it is small. An index holds all the
//! solutions of an open board, so that boards of the same `Family` can be looked up in it.
//!
//! The decision counts all the boards that were asked about, whether they came in one batch or in one call
//! after another.

use super::question::{Asks, Question};
use super::saved_work::SavedWork;
use super::settings::Solver;
use super::threads::Call;
use crate::planning::{Family, IndexPlan, Method};
use crate::search::index::{Index, partners};
use crate::search::{Lease, StopCheck, Stopped};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

/// With fewer boards than this, it is seldom worth even estimating an index.
const FEWEST_BOARDS: usize = 4;
/// To estimate the time without an index, one board in this many is planned, up to about this many boards.
const BOARDS_PER_SAMPLE: usize = 8;
/// An index is kept for later calls if its size is at most the memory limit divided by this.
const KEPT_MEMORY_PARTS: usize = 32;
/// Making an index has no timeout, is not saved and shows no progress, so it must stay short.
const LONGEST_LISTING_NANOSECONDS: f64 = 2e10;
/// A longer look-up is left to a plan, which can use every thread.
const LONGEST_LOOK_UP_NANOSECONDS: f64 = 5e7;
/// A look-up must fit this many times into the timeout, so that no board times out for being in a batch.
const TIMEOUT_MARGIN: f64 = 20.0;

impl Solver {
    /// The indexes that pay for these questions. Each comes with the number of boards that it stands for.
    pub(super) fn plan_indexes<'a, T: Asks + 'a>(
        &self,
        items: impl IntoIterator<Item = (&'a T, usize)>,
        saved_work: SavedWork<'_>,
    ) -> Vec<IndexPlan> {
        // Shards use no index. They must agree on each puzzle's blocks, but whether an index pays depends on
        // the work that each has saved.
        let is_shared = matches!(saved_work, SavedWork::OneShard(..) | SavedWork::MergeOnly(_));
        if is_shared || !matches!(self.method, Method::Auto | Method::Index) {
            return Vec::new();
        }
        let mut families: BTreeMap<Family, Vec<(&T, usize)>> = BTreeMap::new();
        for (item, weight) in items {
            let unsaved = item.question().filter(|question| saved_work.of(question.puzzle).is_none());
            if let Some(family) = unsaved.and_then(|question| Family::of(question.puzzle)) {
                families.entry(family).or_default().push((item, weight));
            }
        }
        families.into_iter().filter_map(|(family, boards)| self.plan_index(family, &boards)).collect()
    }

    fn plan_index(&self, family: Family, items: &[(&impl Asks, usize)]) -> Option<IndexPlan> {
        let mut demands = self.resources.demands();
        let demand = demands.entry(family).or_default();
        if let Some(index) = &demand.kept {
            return Some(IndexPlan { family, solutions: index.solutions() as f64, nanoseconds: 0.0 });
        }
        let (before, boards) = (demand.boards, items.iter().map(|item| item.1).sum());
        let so_far = before.saturating_add(boards);
        demand.boards = so_far;
        drop(demands);

        let fits = |plan: &IndexPlan| {
            plan.bytes() < (self.resources.max_memory / 2) as f64
                && plan.nanoseconds < LONGEST_LISTING_NANOSECONDS
        };
        if self.method == Method::Index {
            return IndexPlan::new(family, f64::INFINITY).filter(fits);
        }
        // If boards come one by one, the decision is made again each time that their number has doubled.
        if boards < FEWEST_BOARDS
            && (so_far < FEWEST_BOARDS || so_far.checked_ilog2() == before.checked_ilog2())
        {
            return None;
        }
        let sample = items.iter().step_by(BOARDS_PER_SAMPLE.max(items.len() / BOARDS_PER_SAMPLE));
        let alone = |board: &Question<'_>| {
            self.resources
                .planner
                .nanoseconds_alone(board.puzzle, board.stop_at)
                .min(self.nanoseconds_allowed(*board))
        };
        let sample: Vec<(Question<'_>, f64)> =
            sample.filter_map(|item| item.0.question()).map(|board| (board, alone(&board))).collect();
        let mean = |of: &dyn Fn(&(Question<'_>, f64)) -> f64| {
            sample.iter().map(of).sum::<f64>() / sample.len() as f64
        };
        let plan = IndexPlan::new(family, so_far as f64 * mean(&|&(_, alone)| alone)).filter(fits)?;
        let saving = mean(&|&(board, alone)| {
            self.look_up_nanoseconds(plan, board).map_or(0.0, |look_up| alone - look_up)
        });
        // Assume that a kept index will serve as many more boards as have come so far.
        let served = if self.would_keep(plan.bytes()) { so_far } else { boards };
        (saving * served as f64 > plan.nanoseconds).then_some(plan)
    }

    pub(super) fn would_keep(&self, bytes: f64) -> bool {
        bytes <= (self.resources.max_memory / KEPT_MEMORY_PARTS) as f64
    }

    /// `None` if the question is better answered alone.
    pub(super) fn look_up_nanoseconds(&self, plan: IndexPlan, question: Question<'_>) -> Option<f64> {
        let longest = LONGEST_LOOK_UP_NANOSECONDS.min(self.nanoseconds_allowed(question) / TIMEOUT_MARGIN);
        Some(plan.look_up_nanoseconds(question.puzzle)).filter(|&nanoseconds| nanoseconds < longest)
    }
}

impl Call<'_> {
    /// Runs `work` with the family's index. It gets `None` if the call was stopped, or if the solutions did
    /// not fit in memory after all. Making the index counts against no puzzle's timeout.
    pub fn with_index<T>(&self, family: Family, work: impl FnOnce(Option<&Arc<Index>>) -> T) -> T {
        let resources = &self.solver.resources;
        let kept = resources.demands().get(&family).and_then(|demand| demand.kept.clone());
        if kept.is_some() {
            return work(kept.as_ref());
        }
        let lease = resources.machine.memory_pool.lease();
        let Some(index) = self.make_index(family, &lease).map(Arc::new) else {
            drop(lease);
            return work(None);
        };
        if self.solver.would_keep(family.bytes(index.solutions() as f64))
            && resources.demands().entry(family).or_default().kept.replace(Arc::clone(&index)).is_none()
        {
            // The index now lives as long as the memory pool does.
            std::mem::forget(lease);
        }
        work(Some(&index))
    }

    fn make_index(&self, family: Family, lease: &Lease<'_>) -> Option<Index> {
        let (resources, listing) = (&self.solver.resources, family.listing()?);
        let check = || if self.is_stopped() { Err(Stopped) } else { Ok(()) };
        let may_hold = |solutions: usize| lease.grow(solutions * Index::bytes_per_solution(family.side));
        let parts = Mutex::new(Vec::new());
        self.each_block(listing.parts(), &|part| {
            let _room = resources.wait_for_room(0, &self.searches);
            let listed = listing.list(part, may_hold, &resources.machine, &mut StopCheck::new(&check));
            let Ok(solutions) = listed else { return ControlFlow::Break(()) };
            parts.lock().unwrap_or_else(PoisonError::into_inner).push(solutions);
            ControlFlow::Continue(())
        });
        let solutions = parts.into_inner().ok().filter(|parts| parts.len() == listing.parts())?.concat();
        let mut index = Index::new(family.side, solutions);
        if family.has_two_colours {
            lease.grow(partners::bytes(index.solutions() as f64) as usize).then_some(())?;
            index.add_partners(&resources.machine, &mut StopCheck::new(&check)).ok()?;
        }
        Some(index)
    }
}
