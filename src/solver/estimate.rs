//! The estimates that users see.

use super::assignment::{Assignment, Work};
use super::question::{Asks, FINDING, Question};
use super::saved_work::Resumed;
use super::settings::Solver;
use crate::planning::{Method, Plan};
use crate::puzzle::Puzzle;
use std::time::Duration;

/// What a count is likely to cost. It comes from short probes of the search, and is only a rough guide.
#[derive(Clone, Debug)]
pub struct Estimate {
    method: String,
    pub(crate) nanoseconds: f64,
    /// From 0 to 1: the part of the count that is saved already, and is not in `nanoseconds`.
    pub(crate) fraction_done: f64,
    is_hopeless: bool,
}

impl Estimate {
    /// Processor time, summed over threads. It is [`Duration::MAX`] if it is too long to hold.
    pub fn processor_time(&self) -> Duration {
        Duration::try_from_secs_f64(self.nanoseconds / 1e9).unwrap_or(Duration::MAX)
    }

    /// The name of the method, or two names joined by `+` if the count would be verified. The names
    /// may change between releases.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// Whether the solver would refuse the count with [`CountError::Hopeless`](crate::CountError::Hopeless).
    pub fn is_hopeless(&self) -> bool {
        self.is_hopeless
    }

    /// Whether the time is only a placeholder, since finding cannot be estimated.
    pub(crate) fn is_unknown(&self) -> bool {
        self.method == FINDING && self.fraction_done == 0.0
    }
}

impl Solver {
    /// Plans a count without starting it.
    ///
    /// ```
    /// use queenset::{Puzzle, Solver, Variant};
    ///
    /// let estimate = Solver::new().estimate(&Puzzle::builder(Variant::NQueens, 40).build()?);
    /// assert!(estimate.is_hopeless());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, puzzle: &Puzzle) -> Estimate {
        let question = Question::count(puzzle);
        let plan = self.resources.planner.plan(puzzle, self.method);
        Estimate {
            is_hopeless: self.is_hopeless(&plan, question),
            ..self.estimate_plans(&plan, self.second_plan(question, &plan).as_ref(), None)
        }
    }

    /// The estimate for the work that is left. `None` if the puzzle will not be counted.
    pub(crate) fn estimate_assignment<T: Asks>(&self, assignment: &Assignment<T>) -> Option<Estimate> {
        let work = assignment.work.as_ref()?;
        let (method, fraction_done) = match work {
            Work::Count(count) => {
                return Some(self.estimate_plans(
                    &count.plan,
                    count.second_plan.as_deref(),
                    count.resumed.as_deref(),
                ));
            }
            Work::Saved(finished) => (finished.method.clone(), 1.0),
            Work::Find(_) => (FINDING.into(), 0.0),
            Work::Sample(_) => (Method::Sampling.name().into(), 0.0),
            Work::LookUp(look_up) => (names(Method::Index, look_up.second_plan.as_deref()), 0.0),
        };
        Some(Estimate { method, nanoseconds: work.nanoseconds(), fraction_done, is_hopeless: false })
    }

    /// If the assignment continues a saved plan although a new plan would be quicker, this returns the
    /// estimates of the saved plan and of the new one.
    pub(crate) fn quicker_afresh<T: Asks>(&self, assignment: &Assignment<T>) -> Option<(Estimate, Estimate)> {
        let (plan, resumed) = assignment.resumed()?;
        let afresh = self.estimate_plans(resumed.fresh_plan.as_ref()?, None, None);
        let going_on = self.estimate_plans(plan, None, Some(resumed));
        (afresh.nanoseconds < going_on.nanoseconds).then_some((going_on, afresh))
    }

    fn estimate_plans(&self, plan: &Plan, second: Option<&Plan>, resumed: Option<&Resumed>) -> Estimate {
        let (fraction_left, spent) =
            resumed.map_or((1.0, 0), |resumed| (resumed.fraction_left, resumed.nanoseconds));
        // The first blocks are not a random sample, and may be far cheaper than the rest. So their measured
        // time replaces only their own share of the estimate. With 1% done the result is close to the plan's
        // estimate, and with 99% done it is close to the measured time.
        let whole = spent as f64 + self.nanoseconds_here(plan) * fraction_left;
        Estimate {
            method: names(plan.method, second),
            nanoseconds: whole * fraction_left + second.map_or(0.0, |second| self.nanoseconds_here(second)),
            fraction_done: 1.0 - fraction_left,
            is_hopeless: false,
        }
    }

    /// The plan's estimate for this processor. It is only shown, and never decides anything.
    fn nanoseconds_here(&self, plan: &Plan) -> f64 {
        plan.nanoseconds_with(self.resources.machine.backend)
    }
}

fn names(first: Method, second: Option<&Plan>) -> String {
    second.map_or(first.name().into(), |second| format!("{}+{}", first.name(), second.method.name()))
}
