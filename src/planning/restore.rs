//! Reads the identity of a saved plan, and rebuilds that plan.
//!
//! A fresh plan takes its numbers of units and blocks from cost estimates, which change between
//! releases. A restored plan takes them from what was saved.

use super::plan::Plan;
use super::planner::Planner;
use crate::puzzle::Puzzle;

/// What [`Plan::identity`] says. In `join+8xjoin.1:924+1xjoin.1:924/1`, the method is `join`, each of the
/// two tasks has 924 units, and the divisor is 1.
pub struct Identity<'a> {
    pub method: &'a str,
    pub units: Vec<u64>,
    pub divisor: u64,
}

impl<'a> Identity<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (parts, divisor) = text.rsplit_once('/')?;
        let mut parts = parts.split('+');
        let method = parts.next()?;
        let units = parts.map(|task| task.rsplit_once(':')?.1.parse().ok()).collect::<Option<_>>()?;
        Some(Self { method, units, divisor: divisor.parse().ok()? })
    }
}

impl Planner {
    /// The plan with these `blocks` and this `identity`, whose blocks count what they counted when it
    /// was saved. `None` if this release cannot make it, or not within the memory limit.
    pub fn restore(self, puzzle: &Puzzle, blocks: u32, identity: &str) -> Option<Plan> {
        let Identity { method, units, .. } = Identity::parse(identity)?;
        // Comparing the identities checks all the rest: the weights, the revisions and the divisor.
        self.by(puzzle, method.parse().ok()?)?
            .cut_into(&units, blocks)
            .filter(|plan| plan.identity() == identity)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::tests::{PLANNER, block_sums, count, fastest_machine, open};
    use crate::puzzle::{Count, Variant};
    use crate::random_puzzles::{oracle::Case, puzzle};

    fn described(text: &'static str) -> Puzzle {
        let words: Vec<&str> = text.split(' ').collect();
        let (variant, n, k) = (words[0], words[1].parse().unwrap(), words[2].parse().unwrap());
        let from_zero = |number: &str| number.parse::<usize>().unwrap() - 1;
        let marked = |mark: char| {
            let cells = words.iter().filter_map(|word| word.strip_prefix(mark)?.split_once(','));
            cells.map(|(row, column)| (from_zero(row), from_zero(column))).collect()
        };
        let regions = (0..n * n).map(|cell| cell % n).filter(|_| variant == "region-queens").collect();
        puzzle(&Case { variant, n, k, blocked: marked('#'), fixed: marked('Q'), regions })
    }

    #[test]
    fn blocks_count_what_they_did_when_they_were_saved() {
        let lines = include_str!("../../tests/support/saved-plans.txt").lines();
        for line in lines.filter(|line| !line.starts_with("//")) {
            let [puzzle, identity, total, sums] = line.split(" | ").collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let sums: Vec<i128> = sums.split(' ').map(|sum| sum.parse().unwrap()).collect();
            let Some(plan) = PLANNER.restore(&described(puzzle), sums.len() as u32, identity) else {
                // These start again, by a method that is many times as quick.
                assert!(
                    identity.starts_with("few")
                        || puzzle.starts_with("toroidal") && identity.starts_with("lines"),
                    "{line}"
                );
                continue;
            };
            assert_eq!(block_sums(&plan, &fastest_machine()), sums, "{line}");
            assert_eq!(plan.finish(sums.iter().sum()), total.parse().ok(), "{line}");
        }
    }

    /// If this fails, saved units would mean something else: raise the task's revision.
    #[test]
    fn the_units_of_the_core_and_the_torus_are_those_of_their_revisions() {
        for (puzzle, identity, sums) in [
            ("superqueens 14 14", "lanes+1xlanes.1:40/1", [1080, 2456, 1644]),
            ("n-queens 12 12 #2,3", "lanes+1xlanes.1:40/1", [4422, 4044, 4461]),
            ("k-queens 12 7", "lanes+1xlanes.1:400/1", [43_575_576, 75_583_664, 67_346_760]),
            ("toroidal-queens 13 13 #2,3", "lines+1xlines.2:16/1", [1392, 1392, 1392]),
            ("toroidal-queens 19 19", "affine+1xaffine.1:64/1", [820_344, 0, 152]),
        ] {
            let plan = PLANNER.restore(&described(puzzle), 3, identity).expect(identity);
            assert_eq!(block_sums(&plan, &fastest_machine()), sums, "{puzzle}");
        }
    }

    /// If this fails, saved units would mean something else: raise the task's revision.
    #[test]
    fn the_colour_splits_units_are_those_of_its_revision() {
        for (n, units, sums) in [
            (13, &[19_u64, 15, 12, 6, 4, 1, 1][..], &[26_696, 20_892, 26_124][..]),
            (14, &[35, 21, 7, 1], &[64_940, 67_932, 90_808, 73_200, 68_716]),
            (22, &[462, 330, 165, 55, 11, 1], &[]),
            (25, &[22_968, 16_368, 8802, 4620, 1460, 660, 146, 66, 42, 12, 7, 1, 1], &[]),
            (30, &[1_076_639_850, 392_607_215, 74_918_844, 7_687_680, 387_828, 11_025, 225, 1], &[]),
        ] {
            let tasks: String = units.iter().map(|units| format!("+1xcolours.1:{units}")).collect();
            let (puzzle, blocks) = (open(Variant::NQueens, n), sums.len().max(1) as u32);
            let plan = PLANNER.restore(&puzzle, blocks, &format!("colours{tasks}/1")).expect(&tasks);
            if !sums.is_empty() {
                assert_eq!(block_sums(&plan, &fastest_machine()), sums, "n={n}");
            }
        }
    }

    #[test]
    fn numbers_that_no_estimate_gives_are_followed() {
        for (puzzle, blocks, identity, expected) in [
            ("n-queens 8 8", 5, "plain+1xplain.1:777/1", 92),
            ("n-queens 9 9", 40, "lines+2xlines.1:3+1xlines.1:50/1", 352),
            ("n-queens 8 8", 11, "join+1xjoin.1:210/1", 92),
            ("k-queens 8 3", 2, "lanes+1xlanes.1:9/1", 10_320),
            ("k-queens 9 5", 7, "lanes+1xlanes.1:5000/1", 310_496),
            ("superqueens 14 14", 7, "lanes+1xlanes.1:999/1", 5180),
            ("toroidal-queens 13 13", 3, "lanes+13xlanes.1:50/1", 4524),
            ("2n-queens 9 9", 3, "pairs+1xpairs.1:46/1", 48_328),
            ("2n-queens 11 11", 1, "pairs+1xpairs.1:1/1", 2_732_488),
        ] {
            let plan = PLANNER.restore(&described(puzzle), blocks, identity).expect(identity);
            assert_eq!((plan.blocks(), plan.identity().as_str()), (blocks, identity));
            assert_eq!(count(&plan, &fastest_machine()), Count::from(expected), "{identity}");
        }
    }

    #[test]
    fn a_plan_that_cannot_be_made_is_refused() {
        let puzzle = open(Variant::NQueens, 8);
        for (blocks, identity) in [
            (1, ""),
            (1, "auto/1"),
            (1, "guess+1xguess.1:70/1"),
            (1, "join+1xjoin.2:70/1"),
            (1, "join+2xjoin.1:70/1"),
            (1, "join+1xjoin.1:70/8"),
            (1, "join+1xjoin.1:71/1"),
            (1, "join+1xjoin.1:0/1"),
            (1, "join+1xjoin.1:70+1xjoin.1:70/1"),
            (1, "join/1"),
            (1, "formula/1"),
            (1, "plain+1xplain.1:0/1"),
            (1, "plain+1xplain.1:-1/1"),
            (1, "plain+1xplain.1:18446744073709551615/1"),
            (0, "join+1xjoin.1:70/1"),
            (71, "join+1xjoin.1:70/1"),
            (65_537, "plain+1xplain.1:100000/1"),
        ] {
            assert!(PLANNER.restore(&puzzle, blocks, identity).is_none(), "{blocks} {identity}");
        }
        assert!(PLANNER.restore(&puzzle, 70, "join+1xjoin.1:70/1").is_some());
        assert!(Planner { unit_bytes: 10 }.restore(&puzzle, 70, "join+1xjoin.1:70/1").is_none());
    }
}
