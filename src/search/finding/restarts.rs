//! Keeps a depth-first search from being trapped by a bad early choice, without repeating any work.
//!
//! The search is a stack of *forks*, each of which is a separate part of the tree that is still to be
//! searched. After each *turn* of some number of steps, the shallowest fork is moved to the top, and the
//! search goes on from there. The other forks stay on the stack, so nothing is lost or searched twice. The
//! turns grow longer, so the stack grows only with the logarithm of the time.

use crate::search::{Machine, Stopped};

/// The steps before the first restart, for each queen: enough to go down and back a few times.
const FIRST_STEPS_PER_QUEEN: u64 = 30;
/// Each turn is longer than the last by one part in this many.
const GROWTH: u64 = 10;
/// More than a fork of the widest board takes, with the stack's spare capacity.
const FORK_BYTES: usize = 2048;

/// The steps from one restart to the next.
#[derive(Clone, Copy)]
pub struct Turn {
    pub length: u64,
    pub steps_left: u64,
}

/// `search` takes a fork and the present turn. It pushes what it leaves unsearched, the
/// shallowest first, and returns the steps that are left.
pub fn search_all<Fork>(
    root: Fork,
    queens: usize,
    machine: &Machine,
    depth: impl Fn(&Fork) -> usize,
    mut search: impl FnMut(Fork, Turn, &mut Vec<Fork>) -> Result<u64, Stopped>,
) -> Result<(), Stopped> {
    let mut turn = (FIRST_STEPS_PER_QUEEN * queens as u64).min(machine.cutoffs.longest_list as u64).max(1);
    let (mut forks, mut steps_left) = (vec![root], turn);
    while let Some(fork) = forks.pop() {
        steps_left = search(fork, Turn { length: turn, steps_left }, &mut forks)?;
        if steps_left > 0 {
            continue;
        }
        turn += turn.div_ceil(GROWTH);
        steps_left = turn;
        let has_room = (forks.len() + queens) * FORK_BYTES < machine.bytes_per_thread;
        if has_room && let Some(shallowest) = (0..forks.len()).min_by_key(|&index| depth(&forks[index])) {
            forks[shallowest..].rotate_left(1);
        }
    }
    Ok(())
}
