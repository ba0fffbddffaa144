//! All that is done for one puzzle: look up, find, sample or count; list; and verify.

use super::assignment::{PlannedCount, Work};
use super::job::Job;
use super::question::{Answer, FINDING, NoCount};
use super::saved_work::SavedWork;
use crate::planning::{Method, Plan, Source, can_be_witnessed, count_witnesses, first_solutions, look_up};
use crate::puzzle::{Digest, Placement, Quantity};
use crate::state::{Finished, Record};

type Solved = (Quantity, Vec<Placement>);

impl Job<'_> {
    pub fn answer(self, work: Work) -> Answer {
        // Start as "cancelled", which is right if the job stops before any work.
        let mut answer = Answer::unstarted(NoCount::Cancelled);
        answer.result = self.solve(work, &mut answer);
        answer.nanoseconds = answer.nanoseconds.map(|earlier| earlier.saturating_add(self.nanoseconds()));
        self.finish_progress();
        answer
    }

    /// Does the work, and records in `answer` which methods it used and how much time was spent before this
    /// job.
    fn solve(&self, work: Work, answer: &mut Answer) -> Result<Solved, NoCount> {
        let (solver, question, saved_work) = (self.solver(), self.question, self.saved_work());
        let mut first = None;
        // No other shard can know that this job has changed its method, so it counts all the blocks.
        let alone = saved_work.store().map_or(SavedWork::Unused, SavedWork::Resume);
        let count_instead = || solver.plan_count(question, Method::Auto, alone).map(Work::Count);
        let (found, second_plan) = match work {
            Work::Saved(finished) => {
                let Finished { found, method, nanoseconds } = *finished;
                (answer.method, answer.nanoseconds) = (method.into(), Some(nanoseconds));
                answer.any = self.any(&found, None)?;
                return Ok((found.clone().up_to(question.stop_at), self.list(Some(&found))?));
            }
            Work::LookUp(planned) => {
                let Some(index) = self.index else {
                    return self.solve(solver.work_for(question, &[], saved_work)?, answer);
                };
                answer.begin(Method::Index.name(), 0, solver.method);
                let machine = &solver.resources.machine;
                (
                    self.brief_step(|stop, _| {
                        look_up(index, question.puzzle, question.stop_at, machine, stop)
                    }),
                    Some(planned.second_plan),
                )
            }
            // Finding cannot be shared, so all of it goes to the shard that has block 0.
            Work::Find(_) if !saved_work.has_first_block(question.puzzle) => {
                return Err(NoCount::WorkMissing);
            }
            Work::Find(limit) => {
                answer.begin(FINDING, 0, solver.method);
                match self.find(limit, &mut first)? {
                    Some(found) => (Ok(found), None),
                    None => return self.solve(count_instead()?, answer),
                }
            }
            Work::Sample(planned) => {
                answer.begin(Method::Sampling.name(), 0, solver.method);
                return match self.approximate(planned)? {
                    Some(_) if solver.verify => Err(NoCount::Unverifiable),
                    Some(approximation) => Err(NoCount::Approximate(approximation)),
                    None => self.solve(count_instead()?, answer),
                };
            }
            Work::Count(planned) => (self.count(&planned, answer), Some(planned.second_plan)),
        };
        if let Ok(found) = &found {
            let nanoseconds = answer.nanoseconds.unwrap_or(0).saturating_add(self.nanoseconds());
            let finished =
                || Finished { found: found.clone(), method: answer.method.to_string(), nanoseconds };
            saved_work.save(|| Record::Finished(Digest::of(question.puzzle), finished()));
        }
        // A shard that lacks some of the count may still have the listing to do.
        let listed = self.list(found.as_ref().ok());
        // A total that reaches `stop_at` is reported only as that bound, so that a row does not depend on the
        // method.
        let (found, listed) = (found?.up_to(question.stop_at), listed?);
        answer.any = self.any(&found, first)?;
        if solver.verify {
            self.verify(&found, second_plan, answer)?;
        }
        Ok((found, listed))
    }

    fn count(&self, planned: &PlannedCount, answer: &mut Answer) -> Result<Quantity, NoCount> {
        let PlannedCount { plan, resumed, planning_nanoseconds, .. } = planned;
        let earlier = resumed.as_ref().map_or(0, |resumed| resumed.nanoseconds);
        answer.begin(plan.method.name(), earlier.saturating_add(*planning_nanoseconds), self.solver().method);
        self.count_blocks(plan, resumed.as_deref())
    }

    /// The first solutions, as many as were asked for. Among shards, the owner of block 0 lists them.
    fn list(&self, found: Option<&Quantity>) -> Result<Vec<Placement>, NoCount> {
        let (solver, saved_work, question) = (self.solver(), self.saved_work(), self.question);
        if let Some(listed) = saved_work.listed(question) {
            return Ok(listed);
        }
        if !saved_work.has_first_block(question.puzzle) {
            return Err(NoCount::WorkMissing);
        }
        // A search for more solutions than there are would go through the whole tree.
        let all = found.and_then(Quantity::count).and_then(|count| count.to_u128()).unwrap_or(u128::MAX);
        let (wanted, mut listed) = (all.min(question.list as u128) as usize, Vec::new());
        let source = self.index.map_or(Source::Search(solver.method), Source::Index);
        self.step(0, |stop, _| {
            first_solutions(question.puzzle, source, wanted, &solver.resources.machine, stop, &mut listed)
        })?;
        saved_work.save(|| Record::First(Digest::of(question.puzzle), question.list, listed.clone()));
        Ok(listed)
    }

    /// Confirms `found` by a second method. After finding, `planned` is `None`: a second plan is seldom
    /// needed then, so it is made here.
    fn verify(
        &self,
        found: &Quantity,
        planned: Option<Option<Box<Plan>>>,
        answer: &mut Answer,
    ) -> Result<(), NoCount> {
        let (solver, puzzle) = (self.solver(), self.question.puzzle);
        let second_plan = || match planned {
            Some(planned) => planned.map(|plan| *plan),
            None => solver.resources.planner.second_opinion_on_finding(puzzle),
        };
        let witnesses = found.bound().filter(|&bound| can_be_witnessed(puzzle, bound));
        let (second, again) = if let Some(limit) = witnesses {
            let again =
                self.step(0, |stop, _| count_witnesses(puzzle, limit, &solver.resources.machine, stop));
            ("witnesses", again.map(|again| Quantity::found(again, limit)))
        } else if let Some(plan) = second_plan() {
            (plan.method.name(), self.count_blocks(&plan, None))
        } else {
            return Err(NoCount::Unverifiable);
        };
        answer.second_method = Some(second);
        let again = match again.map(|again| again.up_to(self.question.stop_at)) {
            Ok(again) if again == *found => return Ok(()),
            Err(NoCount::BadSum) => "no count".into(),
            again => again?.to_string(),
        };
        Err(NoCount::Disputed(format!("{} gives {found}, and {second} gives {again}", answer.method)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Asks, Question, Solver};
    use crate::{Puzzle, Variant};

    impl Solver {
        /// Answers as a faulty method would: by counting `mistaken_for` in the item's place.
        pub(crate) fn answer_wrongly<T: Asks>(&self, item: T, mistaken_for: &Puzzle) -> (T, Answer) {
            let mut assignments = self.assign(vec![item], SavedWork::Unused);
            let Some(Work::Count(count)) = &mut assignments[0].work else { panic!("nothing to count") };
            count.plan = self.resources.planner.plan(mistaken_for, self.method);
            let (item, answer) = self.answer(assignments, SavedWork::Unused).next().unwrap();
            (item, answer.unwrap())
        }
    }

    #[test]
    fn a_bound_that_lacks_its_witnesses_is_withheld() {
        let [seven, eight] = [7, 8].map(|n| Puzzle::builder(Variant::NQueens, n).build().unwrap());
        let question = Question { stop_at: Some(50), ..Question::count(&seven) };
        let solver = Solver::new().with_method(Method::Plain).with_verify(true);
        let why = solver.answer_wrongly(question, &eight).1.result.unwrap_err();
        assert_eq!(why.to_string(), "the methods disagree: plain gives >= 50, and witnesses gives 40");
    }
}
