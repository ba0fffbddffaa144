//! The learnt clauses, or *lessons*. Each is a set of facts that cannot all hold.

use super::limits::Fact;
use super::trail::{LEARNT, NO_REASON, Reason, Trail};

struct Lesson {
    /// The first two are watched: the lesson is looked at only when one of them comes to hold.
    facts: Vec<Fact>,
    /// How many guesses it spanned. The fewer, the more it is worth.
    span: usize,
}

pub struct Lessons {
    /// A forgotten one has no facts, and its place is in `free`.
    all: Vec<Lesson>,
    free: Vec<u32>,
    /// For each fact, the lessons that watch it. Each comes with another of its facts: if that one is false,
    /// the lesson is satisfied and need not be read.
    watching: Vec<Vec<(u32, Fact)>>,
}

impl Lessons {
    pub fn new(variables: usize) -> Self {
        Self { all: Vec::new(), free: Vec::new(), watching: vec![Vec::new(); 2 * variables] }
    }

    pub fn len(&self) -> usize {
        self.all.len() - self.free.len()
    }

    pub fn facts(&self, reason: Reason) -> &[Fact] {
        &self.all[(reason - LEARNT) as usize].facts
    }

    /// The first two facts must be those that came to hold last.
    pub fn add(&mut self, facts: &[Fact], span: usize) -> Reason {
        let number = self.free.pop().unwrap_or(self.all.len() as u32);
        if let [first, second, ..] = *facts {
            self.watching[first as usize].push((number, second));
            self.watching[second as usize].push((number, first));
        }
        let lesson = Lesson { facts: facts.to_vec(), span };
        match self.all.get_mut(number as usize) {
            Some(forgotten) => *forgotten = lesson,
            None => self.all.push(lesson),
        }
        LEARNT + number
    }

    /// Adds what follows now that `fact` holds. The error is a lesson whose facts all hold.
    #[inline(always)]
    pub fn follow(&mut self, fact: Fact, trail: &mut Trail) -> Result<(), Reason> {
        let mut place = 0;
        while let Some(&(number, witness)) = self.watching[fact as usize].get(place) {
            place += 1;
            if trail.holds(witness ^ 1) {
                continue;
            }
            let facts = &mut self.all[number as usize].facts;
            let other = facts[0] ^ facts[1] ^ fact;
            (facts[0], facts[1]) = (other, fact);
            if trail.holds(other ^ 1) {
                self.watching[fact as usize][place - 1].1 = other;
            } else if let Some(next) = (2..facts.len()).find(|&next| !trail.holds(facts[next])) {
                facts.swap(1, next);
                self.watching[facts[1] as usize].push((number, other));
                place -= 1;
                self.watching[fact as usize].swap_remove(place);
            } else if trail.holds(other) {
                return Err(LEARNT + number);
            } else {
                trail.add(other ^ 1, LEARNT + number);
            }
        }
        Ok(())
    }

    /// Forgets the worse half, but none that is a reason on the trail.
    pub fn forget_half(&mut self, trail: &Trail) {
        let mut is_needed = vec![false; self.all.len()];
        let reasons =
            trail.steps().iter().map(|step| step.1).filter(|reason| (LEARNT..NO_REASON).contains(reason));
        reasons.for_each(|reason| is_needed[(reason - LEARNT) as usize] = true);
        let mut spare: Vec<usize> = (0..self.all.len())
            .filter(|&number| !is_needed[number] && !self.all[number].facts.is_empty())
            .collect();
        spare.sort_by_key(|&number| (self.all[number].span, self.all[number].facts.len()));
        for &number in &spare[spare.len() / 2..] {
            self.all[number].facts = Vec::new();
            self.free.push(number as u32);
        }
        for watching in &mut self.watching {
            watching.retain(|&(number, _)| !self.all[number as usize].facts.is_empty());
        }
    }
}
