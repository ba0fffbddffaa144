//! How a run uses saved work: which plan it continues, and which blocks are left for it to count.

use super::question::Question;
use crate::planning::{Method, Plan, Planner};
use crate::puzzle::{Digest, Placement, Puzzle};
use crate::state::{BlockProgress, PlanId, Record, Saved, SavedPuzzle, Shard};

#[derive(Clone, Copy)]
pub enum SavedWork<'a> {
    /// Count everything afresh, and save nothing.
    Unused,
    /// Count all that is not saved yet.
    Resume(Store<'a>),
    /// Count one shard's part of what is not saved yet.
    OneShard(Store<'a>, Shard),
    /// Add up what is saved, and count nothing.
    MergeOnly(Store<'a>),
}

/// The work that is already done, and where new work goes.
#[derive(Clone, Copy)]
pub struct Store<'a> {
    pub saved: &'a Saved,
    pub save: &'a (dyn Fn(Record) + Sync),
}

/// What is saved of one plan's work, and what is left.
pub struct Resumed {
    pub digest: Digest,
    pub plan_id: PlanId,
    /// The unfinished blocks that this run is to count, and those that it leaves to other runs.
    pub own: Vec<BlockProgress>,
    pub others: Vec<u32>,
    pub finished_sum: i128,
    /// The fraction of the work that is left. A block that is partly done counts by its remaining units.
    pub fraction_left: f64,
    /// The processor time of the saved blocks.
    pub nanoseconds: u64,
    /// Some saved blocks belong to another plan, and are left out.
    pub ignores_blocks: bool,
    /// The plan that a run without saved work would use, if it differs from the one that is continued.
    pub fresh_plan: Option<Plan>,
}

impl<'a> SavedWork<'a> {
    pub(super) fn store(self) -> Option<Store<'a>> {
        match self {
            Self::Unused => None,
            Self::Resume(store) | Self::OneShard(store, _) | Self::MergeOnly(store) => Some(store),
        }
    }

    pub(super) fn of(self, puzzle: &Puzzle) -> Option<&'a SavedPuzzle> {
        self.store()?.saved.of(Digest::of(puzzle))
    }

    /// `None` if the solutions that were asked for are still to be listed.
    pub(super) fn listed(self, question: Question<'_>) -> Option<Vec<Placement>> {
        if question.list == 0 { Some(Vec::new()) } else { self.of(question.puzzle)?.first(question.list) }
    }

    fn counts_block(self, digest: Digest, block: u32) -> bool {
        match self {
            Self::Unused | Self::Resume(_) => true,
            Self::OneShard(_, shard) => shard == Shard::owning(digest, block, shard.of),
            Self::MergeOnly(_) => false,
        }
    }

    /// Whether this run owns block 0. Finding and listing cannot be divided, so the owner of that block does
    /// them.
    pub(super) fn has_first_block(self, puzzle: &Puzzle) -> bool {
        self.store().is_none() || self.counts_block(Digest::of(puzzle), 0)
    }

    pub(super) fn save(self, record: impl FnOnce() -> Record) {
        if let Some(store) = self.store() {
            (store.save)(record());
        }
    }

    /// Chooses the plan to run. That is the saved plan with the least work left, among those that `asked`
    /// allows; if there is none, it is `fresh`. The choice is saved at once, so that other shards follow it.
    pub(super) fn resume(
        self,
        planner: Planner,
        asked: Method,
        puzzle: &Puzzle,
        fresh: Plan,
    ) -> (Plan, Option<Resumed>) {
        let Some(store) = self.store() else { return (fresh, None) };
        let (digest, nothing) = (Digest::of(puzzle), SavedPuzzle::default());
        let saved = store.saved.of(digest).unwrap_or(&nothing);
        let from_fresh = self.resumed(digest, &fresh, saved);

        // A shard follows even a plan of which its own folder has no block: other shards may have.
        let is_shard = matches!(self, Self::OneShard(..));
        let is_begun =
            |id: &PlanId| saved.blocks.contains_key(id) || is_shard && saved.plans.contains_key(id);
        let may_follow = |plan: &Plan| asked == Method::Auto || plan.method == fresh.method;
        let others = saved.plans.iter().filter(|(id, _)| **id != from_fresh.plan_id && is_begun(id));
        let restored =
            others.filter_map(|(_, (blocks, identity))| planner.restore(puzzle, *blocks, identity));
        let work_left = |(resumed, plan): &(Resumed, Plan)| plan.nanoseconds * resumed.fraction_left;
        let to_beat = if is_begun(&from_fresh.plan_id) {
            fresh.nanoseconds * from_fresh.fraction_left
        } else {
            f64::INFINITY
        };
        let best = restored
            .filter(may_follow)
            .map(|plan| (self.resumed(digest, &plan, saved), plan))
            .min_by(|first, second| work_left(first).total_cmp(&work_left(second)));
        let (resumed, plan) = match best.filter(|best| work_left(best) < to_beat) {
            Some((resumed, plan)) => (Resumed { fresh_plan: Some(fresh), ..resumed }, plan),
            None => (from_fresh, fresh),
        };
        if !resumed.own.is_empty() {
            (store.save)(Record::Plan(digest, resumed.plan_id, plan.blocks(), plan.identity()));
        }
        (plan, Some(resumed))
    }

    fn resumed(self, digest: Digest, plan: &Plan, saved: &SavedPuzzle) -> Resumed {
        let plan_id = PlanId::of(plan);
        let blocks = saved.blocks.get(&plan_id);
        let mut resumed = Resumed {
            digest,
            plan_id,
            own: Vec::new(),
            others: Vec::new(),
            finished_sum: 0,
            fraction_left: 0.0,
            nanoseconds: 0,
            ignores_blocks: saved.blocks.len() > usize::from(blocks.is_some()),
            fresh_plan: None,
        };
        for block in 0..plan.blocks() {
            let units = plan.units_in(block);
            let begun = blocks.and_then(|blocks| blocks.get(&block)).filter(|begun| begun.units <= units);
            let progress = begun.copied().unwrap_or(BlockProgress::unstarted(block));
            resumed.nanoseconds = resumed.nanoseconds.saturating_add(progress.nanoseconds);
            if begun.is_some() && progress.units == units {
                resumed.finished_sum += progress.sum;
                continue;
            }
            resumed.fraction_left += 1.0 - progress.units as f64 / units.max(1) as f64;
            if self.counts_block(digest, block) {
                resumed.own.push(progress)
            } else {
                resumed.others.push(block)
            }
        }
        resumed.fraction_left /= f64::from(plan.blocks());
        resumed
    }
}
