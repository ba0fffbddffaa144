//! Finds solutions quickly, for questions that need no full count. `docs/internals/finding.md` explains how.
//!
//! Each search here is complete, and reaches each solution once. It ends early when its `Quota` is filled.

mod fewer;
mod full;
mod likelihood;
mod pairs;
mod quota;
mod restarts;
mod torus;

pub use pairs::pairs;
pub use quota::{Listener, Quota};

use super::{Machine, StopCheck, Stopped};
use crate::board::Symmetry;
use crate::puzzle::Placement;
use crate::rules::{Board, Rules};
use full::FullSearch;

/// The placements of that many queens, up to the quota's limit.
pub fn placements(
    board: &Board,
    queens: usize,
    quota: &mut Quota<'_>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    if queens < board.side() {
        return quota.of(|quota| fewer::find(board, queens, quota, machine, stop));
    }
    if let Rules::Toroidal(_) = board.rules {
        let built = quota.of(|quota| {
            torus::build(&board.usable, stop, &mut |columns, _| {
                quota.show_and_add(&|| Placement::of(&[columns]))
            })
        })?;
        if built == quota.limit {
            return Ok(built);
        }
    }
    quota.of(|quota| {
        FullSearch::new(board, machine)
            .find(&[], stop, &mut |columns, _| quota.show_and_add(&|| Placement::of(&[columns])))
    })
}

/// The classes of full placements under `group`, up to the quota's limit.
pub fn classes(
    board: &Board,
    group: &[Symmetry],
    quota: &mut Quota<'_>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    // The search may spend a long time among solutions that are not the first of their class. But a class has
    // no more members than there are symmetries, so enough solutions of any kind also prove the limit.
    let mut solutions: u64 = 0;
    quota.of(|firsts| {
        FullSearch::new(board, machine).find(&[], stop, &mut |columns, _| {
            firsts.show(&|| Placement::of(&[columns]));
            solutions += 1;
            if solutions.div_ceil(group.len() as u64) >= firsts.limit {
                return firsts.add(firsts.limit);
            }
            firsts.add(Symmetry::class_size_if_first(group, columns).is_some().into())
        })
    })
}
