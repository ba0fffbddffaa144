//! Fits the estimates' rates to this processor. It is a benchmark, and is among the tests only because
//! it needs the crate's private parts. `docs/performance.md` says how to run it.

use super::PLANNER;
use crate::planning::{Method, Plan, machine};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::random_puzzles::{oracle::Case, puzzle};
use crate::search::{Backend, Rate, StopCheck, Task, Workload};
use cpu_time::ThreadTime;
use std::ops::Range;

/// The plans that are timed, by their estimates.
const TIMED_NANOSECONDS: Range<f64> = 2e6..15e8;
const MOST_PLANS: usize = 24;
const FITTING_ROUNDS: usize = 300;

/// One task's estimate and its time.
struct Observation {
    workload: Workload,
    nanoseconds: f64,
    /// The time of its whole plan. Errors are measured against this, so that every plan counts alike.
    plan_nanoseconds: f64,
}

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
        Method::Few => "k-queens",
        Method::Sweep | Method::Memo => "region-queens",
        _ => "n-queens",
    };
    let boards = (8..=24).flat_map(|n| [0, 10, 20, 30, 40, 50].map(|percent| (n, percent)));
    let queens = |n: usize| if method == Method::Few { 5 + n % 3 } else { n };
    let mut plans: Vec<Plan> = boards
        .filter_map(|(n, percent)| PLANNER.by(&random_puzzle(variant, n, queens(n), percent), method))
        .filter(|plan| TIMED_NANOSECONDS.contains(&plan.nanoseconds))
        .collect();
    Random::new(0, 0).shuffle(&mut plans);
    plans.truncate(MOST_PLANS);
    plans
}

/// The sum of the task's units, and their processor time.
fn run(task: &Task, backend: Backend) -> (i128, f64) {
    let (machine, stop) = (machine(backend, 2 << 30, 1), &mut StopCheck::new(&|| Ok(())));
    let start = ThreadTime::now();
    let count = task.search.prepare(task.units, &machine, stop).unwrap();
    let sum = (0..task.units).map(|unit| count(unit, stop).unwrap()).sum();
    (sum, start.elapsed().as_nanos() as f64)
}

/// Each round scales every rate by the ratio of time to estimate, averaged over the tasks by how much
/// the rate adds to each. Rates that the observations cannot tell apart keep their proportions.
fn fit(observations: &[Observation]) -> Vec<(Rate, f64)> {
    let mut fitted: Vec<(Rate, f64)> = Vec::new();
    for &(rate, _) in observations.iter().flat_map(|seen| &seen.workload.0) {
        if !fitted.iter().any(|(known, _)| *known == rate) {
            fitted.push((rate, rate.nanoseconds));
        }
    }
    for _ in 0..FITTING_ROUNDS {
        let ratios: Vec<f64> =
            observations.iter().map(|seen| seen.nanoseconds / estimate(seen, &fitted)).collect();
        for (rate, nanoseconds) in &mut fitted {
            let weights = || observations.iter().map(|seen| amount(seen, *rate) / seen.plan_nanoseconds);
            let weighted: f64 = weights().zip(&ratios).map(|(weight, ratio)| weight * ratio).sum();
            if weighted > 0.0 {
                *nanoseconds *= weighted / weights().sum::<f64>();
            }
        }
    }
    fitted
}

fn amount(seen: &Observation, rate: Rate) -> f64 {
    seen.workload.0.iter().filter(|(used, _)| *used == rate).map(|(_, amount)| amount).sum()
}

fn estimate(seen: &Observation, fitted: &[(Rate, f64)]) -> f64 {
    fitted.iter().map(|&(rate, nanoseconds)| amount(seen, rate) * nanoseconds).sum()
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> String {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    format!("{:.2} ({:.2} to {:.2})", values[values.len() / 2], values[0], values[values.len() - 1])
}

fn fit_method(method: Method, reference: Backend, others: &[Backend]) {
    let (mut by_plan, mut slowdowns) = (Vec::new(), vec![Vec::new(); others.len()]);
    for plan in plans_of(method) {
        let run_all = |backend: Backend| -> (Vec<i128>, Vec<f64>) {
            plan.parts.iter().map(|(_, task)| run(task, backend)).unzip()
        };
        let (sums, times) = run_all(reference);
        let plan_nanoseconds: f64 = times.iter().sum();
        for (&backend, slowdowns) in others.iter().zip(&mut slowdowns) {
            let (other_sums, other_times) = run_all(backend);
            assert_eq!(other_sums, sums, "{} with {}", plan.identity(), backend.name());
            slowdowns.push(other_times.iter().sum::<f64>() / plan_nanoseconds);
        }
        let observations = plan.parts.iter().zip(times).map(|((_, task), nanoseconds)| Observation {
            workload: task.workload.clone(),
            nanoseconds,
            plan_nanoseconds,
        });
        by_plan.push(observations.collect::<Vec<_>>());
    }
    let sizes: Vec<usize> = by_plan.iter().map(Vec::len).collect();
    let observations: Vec<Observation> = by_plan.into_iter().flatten().collect();
    let errors = |estimate: &dyn Fn(&Observation) -> f64| {
        let mut tasks = observations.iter();
        spread(sizes.iter().map(|&size| {
            1.0 / tasks.by_ref().take(size).map(|seen| estimate(seen) / seen.plan_nanoseconds).sum::<f64>()
        }))
    };
    let fitted = fit(&observations);
    println!("\n{}, {} plans with {}", method.name(), sizes.len(), reference.name());
    println!("  time over estimate: {}", errors(&|seen| seen.workload.nanoseconds()));
    println!("  with the rates below: {}", errors(&|seen| estimate(seen, &fitted)));
    for (rate, nanoseconds) in &fitted {
        println!("    {} = {nanoseconds:.4}; now {}", rate.name, rate.nanoseconds);
    }
    for (backend, slowdowns) in others.iter().zip(slowdowns) {
        println!("  {} takes {} of that time", backend.name(), spread(slowdowns.into_iter()));
    }
}

#[test]
#[ignore = "a benchmark"]
fn fit_rates() {
    let mut backends = Backend::available();
    backends.retain(|backend| backend.name() != "avx2-wide");
    let reference =
        backends.remove(backends.iter().position(|backend| backend.name() == "avx2").unwrap_or(0));
    let chosen = std::env::var("QUEENSET_METHODS").ok();
    for method in Method::ALL {
        let is_search = !matches!(method, Method::Auto | Method::Formula | Method::Series);
        if is_search && chosen.as_ref().is_none_or(|names| names.split(' ').any(|name| name == method.name()))
        {
            fit_method(method, reference, &backends);
        }
    }
}

#[test]
fn a_fit_finds_the_rates_that_made_the_times() {
    let rates = [Rate { name: "A", nanoseconds: 1.0 }, Rate { name: "B", nanoseconds: 1.0 }];
    let observations = [[100.0, 1.0], [2.0, 50.0], [30.0, 30.0]].map(|amounts: [f64; 2]| {
        let nanoseconds = 3.0 * amounts[0] + 0.5 * amounts[1];
        let workload = Workload(rates.into_iter().zip(amounts).collect());
        Observation { workload, nanoseconds, plan_nanoseconds: nanoseconds }
    });
    let fitted = fit(&observations);
    assert!((fitted[0].1 - 3.0).abs() < 0.01 && (fitted[1].1 - 0.5).abs() < 0.01, "{fitted:?}");
}
