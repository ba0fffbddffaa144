//! The short searches for solutions behind `show`, `explain` and `repair`.

use crate::input::Spec;
use crate::levels;
use crate::puzzle::Puzzle;
use crate::solver::{Found, Limit, Solver};
use std::time::Duration;

/// How long a search may take, unless `--timeout` overrides it.
pub fn budget(spec: &Spec) -> Option<Duration> {
    spec.timeout.or(Some(Duration::from_secs(2)))
}

/// The first solutions, or the one that `any` asks for.
pub fn to_draw(spec: &Spec, wanted: usize, solver: &Solver) -> Found {
    let limit = Limit::Time(budget(spec));
    if !spec.any || wanted == 0 {
        return solver.first_solutions(&spec.puzzle, wanted, limit);
    }
    let found = solver.find_solutions(&spec.puzzle, 1, limit);
    Found { solutions: found.clone().unwrap_or_default(), searched: found.map(drop) }
}

/// The first solutions of a region level, within the time that `spec` allows. Deductions do what they can first.
pub fn in_level(spec: &Spec, level: &Puzzle, wanted: usize, solver: &Solver) -> Found {
    match levels::narrowed(level) {
        Some(narrowed) => solver.first_solutions(&narrowed, wanted, Limit::Time(budget(spec))),
        None => Found { solutions: Vec::new(), searched: Ok(()) },
    }
}
