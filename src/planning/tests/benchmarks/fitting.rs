//! Compares each method's estimates with its times on this processor. `docs/internals/methods.md` says how
//! to use the result.

use crate::planning::tests::{PLANNER, block_sums};
use crate::planning::{Method, Plan, machine};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::random_puzzles::{oracle::Case, puzzle};
use crate::search::Backend;
use cpu_time::ThreadTime;
use std::ops::Range;
use strum::IntoEnumIterator;

/// The plans that are timed, by their estimates.
const TIMED_NANOSECONDS: Range<f64> = 2e6..15e8;
const MOST_PLANS: usize = 24;

fn random_puzzle(variant: &'static str, n: usize, k: usize, percent_blocked: usize) -> Puzzle {
    let mut random = Random::new(n as u64, percent_blocked as u64);
    let cells = (0..n * n).map(|cell| (cell / n, cell % n));
    let blocked = cells.filter(|_| random.below(100) < percent_blocked).collect();
    let regions = (0..n * n).map(|cell| cell % n).filter(|_| variant == "region-queens").collect();
    puzzle(&Case { variant, n, k, blocked, fixed: Vec::new(), regions })
}

/// Plans of all sizes that take a measurable time, on open boards and on blocked ones.
fn plans_of(method: Method) -> Vec<Plan> {
    let variant = match method {
        Method::Pairs | Method::Sieve => "2n-queens",
        Method::Affine => "toroidal-queens",
        Method::Sweep | Method::Memo => "region-queens",
        _ => "n-queens",
    };
    let boards = (8..=24).flat_map(|n| [0, 10, 20, 30, 40, 50].map(|percent| (n, percent)));
    let mut plans: Vec<Plan> = boards
        .filter_map(|(n, percent)| PLANNER.by(&random_puzzle(variant, n, n, percent), method))
        .filter(|plan| TIMED_NANOSECONDS.contains(&plan.nanoseconds))
        .collect();
    Random::new(0, 0).shuffle(&mut plans);
    plans.truncate(MOST_PLANS);
    plans
}

/// The sums of the plan's blocks, and their processor time.
fn run(plan: &Plan, backend: Backend) -> (Vec<i128>, f64) {
    let start = ThreadTime::now();
    let sums = block_sums(plan, &machine(backend, 2 << 30, 1));
    (sums, start.elapsed().as_nanos() as f64)
}

/// The median, the least and the greatest.
fn spread(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    format!("{:.2} ({:.2} to {:.2})", values[values.len() / 2], values[0], values[values.len() - 1])
}

fn fit_method(method: Method, reference: Backend, others: &[Backend]) {
    let (mut factors, mut slowdowns) = (Vec::new(), vec![Vec::new(); others.len()]);
    for plan in plans_of(method) {
        let (sums, nanoseconds) = run(&plan, reference);
        factors.push(nanoseconds / plan.nanoseconds);
        for (&backend, slowdowns) in others.iter().zip(&mut slowdowns) {
            let (other_sums, other_nanoseconds) = run(&plan, backend);
            assert_eq!(other_sums, sums, "{} with {}", plan.identity(), backend.name());
            slowdowns.push(other_nanoseconds / nanoseconds);
        }
    }
    println!("\n{}, {} plans with {}", method.name(), factors.len(), reference.name());
    println!("  time over estimate: {}", spread(factors));
    for (backend, slowdowns) in others.iter().zip(slowdowns) {
        println!("  {} takes {} of that time", backend.name(), spread(slowdowns));
    }
}

#[test]
#[ignore = "a benchmark that prints each method's time over its estimate"]
fn fit_rates() {
    let mut backends = Backend::available();
    backends.retain(|backend| backend.name() != "avx2-wide");
    let reference =
        backends.remove(backends.iter().position(|backend| backend.name() == "avx2").unwrap_or(0));
    let chosen = std::env::var("QUEENSET_METHODS").ok();
    for method in Method::iter() {
        let is_search = !matches!(method, Method::Auto | Method::Index | Method::Formula | Method::Series);
        if is_search && chosen.as_ref().is_none_or(|names| names.split(' ').any(|name| name == method.name()))
        {
            fit_method(method, reference, &backends);
        }
    }
}
