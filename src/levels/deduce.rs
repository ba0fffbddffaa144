//! The rules by which a player rules cells out. A cell that is not ruled out is *open*.
//!
//! A deduction stays valid when other cells are ruled out. So the order in which a grade's rules are applied
//! does not change what they leave open.

use super::bits::Bits;
use super::confinement::confinements;
use super::difficulty::Difficulty;
use super::level::Level;

impl<const WORDS: usize> Level<WORDS> {
    /// The open cells whose queen would leave a group with no cell. For a group's last cell, these
    /// are all that it attacks.
    pub fn spoilers(&self, group: Bits<WORDS>, open: Bits<WORDS>) -> Bits<WORDS> {
        let mut spoilers = open - group;
        (group & open).iter().any(|cell| {
            spoilers = spoilers & self.covered(cell);
            spoilers.is_empty()
        });
        spoilers
    }

    /// Applies the easy rules to the groups that hold a `changed` cell, and repeats that until nothing
    /// changes. `None` if some group is left with no cell.
    fn after_easy_rules(&self, mut open: Bits<WORDS>, mut changed: Bits<WORDS>) -> Option<Bits<WORDS>> {
        while !changed.is_empty() {
            let before = open;
            for &group in self.groups.iter().filter(|&&group| !(group & changed).is_empty()) {
                if (group & open).is_empty() {
                    return None;
                }
                open = open - self.spoilers(group, open);
            }
            changed = before - open;
        }
        Some(open)
    }

    /// Whether a queen on this cell, followed by the easy rules, leaves some group with no cell. The easy
    /// rules must already have been applied to `open`.
    pub fn fails_trial(&self, cell: usize, open: Bits<WORDS>) -> bool {
        let attacked = self.attacked(cell) & open;
        self.after_easy_rules(open - attacked, attacked).is_none()
    }

    /// Applies the rules up to `limit` while they rule anything out, a harder one only where the
    /// easier ones are stuck. `None` if they show that there is no solution.
    pub fn deduce(&self, limit: Difficulty) -> Option<Deduced<WORDS>> {
        let mut open = self.after_easy_rules(self.start(), Bits::of(0..self.side * self.side))?;
        let (mut hardest, mut next_trial) = (Difficulty::Easy, 0);
        while open.len() > self.side && limit > Difficulty::Easy {
            let (mut by_pairs, mut by_more) = (Bits::NONE, Bits::NONE);
            let most_groups = if limit == Difficulty::Medium { 2 } else { self.side };
            for found in confinements(self, open, most_groups) {
                let gone = if found.size() <= 2 { &mut by_pairs } else { &mut by_more };
                *gone = *gone | found.ruled_out(self, open);
            }
            let (grade, gone) = if !by_pairs.is_empty() {
                (Difficulty::Medium, by_pairs)
            } else if !by_more.is_empty() {
                (Difficulty::Hard, by_more)
            } else if limit >= Difficulty::Expert
                // The cells before the last one that failed have just passed their trial, so they are tried
                // last.
                && let Some(cell) = (open.iter().filter(|&cell| cell >= next_trial))
                    .chain(open.iter().filter(|&cell| cell < next_trial))
                    .find(|&cell| self.fails_trial(cell, open))
            {
                next_trial = cell;
                (Difficulty::Expert, Bits::of([cell]))
            } else {
                break;
            };
            hardest = hardest.max(grade);
            open = self.after_easy_rules(open - gone, gone)?;
        }
        let undecided = open.len() - self.side;
        Some(Deduced { open, undecided, grade: if undecided == 0 { hardest } else { Difficulty::Guess } })
    }
}

/// The result of applying the rules.
#[derive(Clone, Copy, Debug)]
pub struct Deduced<const WORDS: usize> {
    pub open: Bits<WORDS>,
    /// How many more cells are open than one solution has.
    pub undecided: usize,
    /// `Guess` unless the rules solve the level.
    pub grade: Difficulty,
}
