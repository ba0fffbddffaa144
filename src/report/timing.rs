//! Compares fresh timings with stored ones, for `--timings steady` and `check --slower`.

use super::row::{Row, Timing};
use super::stored::Stored;
use crate::batch::Outcome;
use rayon::prelude::*;
use std::collections::HashMap;
use std::str::FromStr;

/// Machines and their loads differ by less than this, so a greater move is news.
const STEADY: Margin = Margin { factor: 3.0, seconds: 0.5 };
/// `--slower` ignores differences under this, which are noise.
const LEAST_SLOWER_SECONDS: f64 = 0.1;

/// How much longer one time may be than another.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    factor: f64,
    seconds: f64,
}

impl Margin {
    pub(super) fn is_passed(self, shorter: f64, longer: f64) -> bool {
        longer > shorter * self.factor && longer - shorter > self.seconds
    }
}

/// The value of `--slower`.
impl FromStr for Margin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let factor = text.strip_suffix(['x', 'X', '×']).unwrap_or(text).parse::<f64>().ok();
        let factor = factor.filter(|&factor| factor.is_finite() && factor >= 1.0);
        Ok(Self {
            factor: factor.ok_or("give a factor of 1 or more, such as 2x")?,
            seconds: LEAST_SLOWER_SECONDS,
        })
    }
}

/// What was counted and found, whatever was expected.
fn result(row: &Row) -> [&str; 5] {
    [&row.digest, &row.count, &row.at_least, &row.first, &row.approx]
}

/// Gives each outcome its stored time and method, if its result is the same and its time has not moved far.
pub fn steady(outcomes: &mut [Outcome], stored: &Stored) {
    let by_id: HashMap<_, &Row> =
        stored.rows.iter().map(|row| ((row.puzzle.as_str(), result(row)), row)).collect();
    // A puzzle that was renamed keeps its time too.
    let by_result: HashMap<_, &Row> = stored.rows.iter().map(|row| (result(row), row)).collect();
    outcomes.par_iter_mut().for_each(|outcome| {
        let row = Row::of(outcome, true);
        let same_id = by_id.get(&(row.puzzle.as_str(), result(&row)));
        let old = same_id.or_else(|| by_result.get(&result(&row))).and_then(|old| Timing::of(old));
        let (Some(old), Some(new)) = (old, Timing::of(&row)) else { return };
        let has_moved = old.is_looked_up() == new.is_looked_up()
            && (STEADY.is_passed(old.seconds, new.seconds) || STEADY.is_passed(new.seconds, old.seconds));
        if !has_moved && old.is_verified() == new.is_verified() {
            outcome.nanoseconds = Some((old.seconds * 1e9).round() as u64);
            outcome.method = old.method.to_owned().into();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_must_pass_both_the_factor_and_the_difference() {
        let slower: Margin = "2x".parse().unwrap();
        for (margin, shorter, longer, is_passed) in [
            (STEADY, 0.01, 0.5, false),
            (STEADY, 0.01, 0.52, true),
            (STEADY, 1.0, 3.0, false),
            (STEADY, 1.0, 3.01, true),
            (slower, 0.0, 0.09, false),
            (slower, 0.0, 0.11, true),
            (slower, 1.0, 1.99, false),
            (slower, 1.0, 2.01, true),
            (slower, 5.0, 1.0, false),
        ] {
            assert_eq!(margin.is_passed(shorter, longer), is_passed, "{shorter} → {longer} by {margin:?}");
        }
    }
}
