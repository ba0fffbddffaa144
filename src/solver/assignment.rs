//! Decides what work each question needs, given what is already saved. It starts none of that work.

use super::clock::thread_nanoseconds;
use super::question::{Answer, Asks, NoCount, Question};
use super::sampling::PlannedSampling;
use super::saved_work::{Resumed, SavedWork};
use super::settings::Solver;
use crate::planning::{Family, HOPELESS_NANOSECONDS, IndexPlan, Method, Plan, can_be_sampled, open_rows};
use crate::puzzle::Quantity;
use crate::state::Finished;
use crate::words::counted;

/// Finding has no estimate. This value is used in its place, so that it starts after small counts and before
/// long ones.
const FINDING_NANOSECONDS: f64 = 1e7;

/// The caller's item, together with the work that its question needs.
pub struct Assignment<T> {
    pub item: T,
    /// Solving takes `work` out and fills `answer` in. An item that asks no question has neither.
    pub(super) work: Option<Work>,
    pub answer: Option<Answer>,
}

pub(super) enum Work {
    /// An earlier run has the result, though perhaps not the solutions to list.
    Saved(Box<Finished>),
    /// Search for solutions, and stop at this many.
    Find(u64),
    Count(Box<PlannedCount>),
    LookUp(PlannedLookUp),
    Sample(PlannedSampling),
}

pub(super) struct PlannedLookUp {
    pub family: Family,
    pub nanoseconds: f64,
    /// For verifying, if that is asked for.
    pub second_plan: Option<Box<Plan>>,
}

pub(super) struct PlannedCount {
    pub plan: Plan,
    /// For verifying, if that is asked for and possible.
    pub second_plan: Option<Box<Plan>>,
    pub planning_nanoseconds: u64,
    /// `None` if saved work is unused.
    pub resumed: Option<Box<Resumed>>,
}

impl Work {
    /// The family whose index it needs, if it is a look-up.
    pub fn family(&self) -> Option<Family> {
        if let Self::LookUp(planned) = self { Some(planned.family) } else { None }
    }

    /// The estimated time of the work that this run will do.
    pub fn nanoseconds(&self) -> f64 {
        match self {
            Self::Saved(_) => 0.0,
            Self::Find(_) => FINDING_NANOSECONDS,
            Self::Sample(planned) => planned.nanoseconds,
            Self::LookUp(PlannedLookUp { nanoseconds, second_plan, .. }) => {
                nanoseconds + second_plan.as_ref().map_or(0.0, |second| second.nanoseconds)
            }
            Self::Count(count) => {
                let PlannedCount { plan, second_plan, resumed, .. } = &**count;
                let blocks = resumed.as_ref().map_or(plan.blocks() as usize, |resumed| resumed.own.len());
                plan.block_nanoseconds() * blocks as f64
                    + second_plan.as_ref().map_or(0.0, |second| second.nanoseconds)
            }
        }
    }
}

impl<T: Asks> Assignment<T> {
    /// What `merge` still lacks for this puzzle: a description, and the numbers of the blocks.
    pub fn missing(&self, saved_work: SavedWork<'_>) -> Option<(String, Vec<u32>)> {
        let (mut blocks, planned) = match self.work.as_ref()? {
            Work::Saved(_) | Work::Sample(_) => (Vec::new(), 0),
            Work::Find(_) | Work::LookUp(_) => (vec![0], 1),
            Work::Count(count) => (count.resumed.as_ref()?.others.clone(), count.plan.blocks() as usize),
        };
        let what = match blocks.len() {
            0 => "its listed solutions".into(),
            lacking => format!("{lacking} of {}", counted(planned, "block")),
        };
        blocks.extend(saved_work.listed(self.item.question()?).is_none().then_some(0));
        (!blocks.is_empty()).then_some((what, blocks))
    }

    pub fn has_work_left(&self) -> bool {
        self.work.is_some()
    }

    /// Why the puzzle will not be counted, if that is known already.
    pub fn refusal(&self) -> Option<&NoCount> {
        self.answer.as_ref()?.result.as_ref().err()
    }

    pub fn ignores_saved_blocks(&self) -> bool {
        self.resumed().is_some_and(|(_, resumed)| resumed.ignores_blocks)
    }

    pub(super) fn resumed(&self) -> Option<(&Plan, &Resumed)> {
        let Work::Count(count) = self.work.as_ref()? else { return None };
        Some((&count.plan, count.resumed.as_deref()?))
    }
}

impl Solver {
    /// Plans the work, in the order of the items. Pass the same `saved_work` to `answer`.
    pub(crate) fn assign<T: Asks>(&self, items: Vec<T>, saved_work: SavedWork<'_>) -> Vec<Assignment<T>> {
        self.assign_each(items, saved_work, |assignment| assignment)
    }

    /// The same, but keeps only what `keep` makes of each assignment. A plan can take kilobytes.
    pub(crate) fn assign_each<T: Asks, U: Send>(
        &self,
        items: Vec<T>,
        saved_work: SavedWork<'_>,
        keep: impl Fn(Assignment<T>) -> U + Sync,
    ) -> Vec<U> {
        let indexes = self.plan_indexes(items.iter().map(|item| (item, 1)), saved_work);
        self.map(items, |item| keep(self.assign_one(item, &indexes, saved_work)))
    }

    pub(super) fn assign_one<T: Asks>(
        &self,
        item: T,
        indexes: &[IndexPlan],
        saved_work: SavedWork<'_>,
    ) -> Assignment<T> {
        match item.question().map(|question| self.work_for(question, indexes, saved_work)).transpose() {
            Ok(work) => Assignment { item, work, answer: None },
            Err(why) => Assignment { item, work: None, answer: Some(Answer::unstarted(why)) },
        }
    }

    pub(super) fn work_for(
        &self,
        question: Question<'_>,
        indexes: &[IndexPlan],
        saved_work: SavedWork<'_>,
    ) -> Result<Work, NoCount> {
        if self.is_cancelled() {
            return Err(NoCount::Cancelled);
        }
        let saved = saved_work.of(question.puzzle);
        if let Some(conflict) = saved.and_then(|saved| saved.conflict.clone()) {
            return Err(NoCount::Conflict(conflict));
        }
        // A saved total answers any question. A saved bound answers only one that stops at that bound or
        // sooner.
        let is_enough = |bound: &Finished| {
            question.stop_at.is_some_and(|limit| bound.found.proves(&Quantity::AtLeast(limit)))
        };
        let finished =
            saved.and_then(|saved| saved.total().or_else(|| saved.bound.clone().filter(is_enough)));
        if let Some(finished) = finished {
            return Ok(Work::Saved(Box::new(finished)));
        }
        if let Some(planned) = self.plan_sampling(question)? {
            // Samples are not saved, so the shards leave them to `merge`.
            let is_shard = matches!(saved_work, SavedWork::OneShard(..));
            return if is_shard { Err(NoCount::WorkMissing) } else { Ok(Work::Sample(planned)) };
        }
        if let Some(look_up) = saved.is_none().then(|| self.plan_look_up(question, indexes)).flatten() {
            return Ok(Work::LookUp(look_up));
        }
        match question.stop_at {
            Some(limit) if self.resources.planner.should_find(question.puzzle, self.method) => {
                Ok(Work::Find(limit))
            }
            _ => self.plan_count(question, self.method, saved_work).map(Work::Count),
        }
    }

    /// `None` if none of the indexes serves the question, or if its answer could not be verified as asked.
    fn plan_look_up(&self, question: Question<'_>, indexes: &[IndexPlan]) -> Option<PlannedLookUp> {
        let family = indexes.first().and_then(|_| Family::of(question.puzzle))?;
        let nanoseconds =
            self.look_up_nanoseconds(*indexes.iter().find(|plan| plan.family == family)?, question)?;
        let second_plan = if self.verify {
            Some(self.resources.planner.second_opinion_on_index(question.puzzle)?)
        } else {
            None
        };
        Some(PlannedLookUp { family, nanoseconds, second_plan: second_plan.map(Box::new) })
    }

    pub(super) fn plan_count(
        &self,
        question: Question<'_>,
        method: Method,
        saved_work: SavedWork<'_>,
    ) -> Result<Box<PlannedCount>, NoCount> {
        let (puzzle, planner) = (question.puzzle, self.resources.planner);
        let started = thread_nanoseconds();
        let fresh = planner.plan(puzzle, method);
        if fresh.is_out_of_reach() {
            return Err(question.stop_at.map_or(NoCount::OutOfReach(open_rows(puzzle)), |_| NoCount::GaveUp));
        }
        // A run that saves its work is never refused, since later runs can continue it.
        if saved_work.store().is_none() && self.is_hopeless(&fresh, question) {
            return Err(NoCount::Hopeless(fresh.nanoseconds, can_be_sampled(puzzle)));
        }
        let (plan, resumed) = saved_work.resume(planner, method, puzzle, fresh);
        let planning_nanoseconds = thread_nanoseconds().saturating_sub(started);
        let second_plan = self.second_plan(question, &plan).map(Box::new);
        // A bound may be verified without a plan.
        if self.verify && second_plan.is_none() && question.stop_at.is_none() {
            return Err(NoCount::Unverifiable);
        }
        Ok(Box::new(PlannedCount { plan, second_plan, planning_nanoseconds, resumed: resumed.map(Box::new) }))
    }

    pub(super) fn second_plan(&self, question: Question<'_>, first: &Plan) -> Option<Plan> {
        self.verify.then(|| self.resources.planner.second_opinion(question.puzzle, first)).flatten()
    }

    /// Whether to refuse the count as too long. This uses the plan's own estimate, which is the same on every
    /// machine, so that reports are too.
    pub(super) fn is_hopeless(&self, plan: &Plan, question: Question<'_>) -> bool {
        plan.is_out_of_reach()
            || plan.nanoseconds > HOPELESS_NANOSECONDS
                && question.stop_at.is_none()
                && !self.may_take_long(question)
    }

    pub(super) fn may_take_long(&self, question: Question<'_>) -> bool {
        self.force || self.timeout_or(question.timeout).is_some()
    }
}
