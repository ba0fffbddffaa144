//! Estimates what the largest open boards cost, from a random sample of their units.

use crate::planning::{DEFAULT_MAX_MEMORY, Method, Planner, machine, unit_bytes};
use crate::puzzle::{Puzzle, Variant};
use crate::random::Random;
use crate::search::{Backend, StopCheck};
use cpu_time::ThreadTime;

/// The total of all units that a sample suggests, and its standard error as a share of that.
fn scaled_up(sample: &[f64], units: usize) -> (f64, f64) {
    let size = sample.len() as f64;
    let mean = sample.iter().sum::<f64>() / size;
    let variance = sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (size - 1.0);
    (mean * units as f64, (variance / size).sqrt() / mean)
}

#[test]
#[ignore = "a benchmark that prints the estimated times of n = 24 to 30"]
fn sample_large_boards() {
    let size: usize = std::env::var("QUEENSET_SAMPLE").map_or(200, |size| size.parse().unwrap());
    let (backend, planner) = (Backend::fastest(), Planner { unit_bytes: unit_bytes(DEFAULT_MAX_MEMORY) });
    let (machine, stop) = (machine(backend, DEFAULT_MAX_MEMORY, 1), &mut StopCheck::new(&|| Ok(())));
    for n in 24..=30 {
        let plan = planner.plan(&Puzzle::builder(Variant::NQueens, n).build().unwrap(), Method::Auto);
        assert_eq!(plan.method, Method::Colours);
        let (prepared, blocks) = (plan.prepare(&machine, stop).unwrap(), u64::from(plan.blocks()));
        let units = plan.parts.iter().map(|(_, task)| task.units as usize).sum();
        let mut random = Random::new(n, 0);
        // One from each stretch of the units, which varies less than a free draw.
        let time_one = |stretch: usize| {
            let (unit, start) = (((stretch * units + random.below(units)) / size) as u64, ThreadTime::now());
            let sum = prepared.count((unit % blocks) as u32, unit / blocks, stop).unwrap();
            (sum as f64, start.elapsed().as_secs_f64())
        };
        let (sums, times): (Vec<f64>, Vec<f64>) = (0..size).map(time_one).unzip();
        let (seconds, error) = scaled_up(&times, units);
        println!(
            "n={n} with {}: {seconds:.3e} s ± {:.0}%, planned {:.3e} s; about {:.2e} solutions; \
             {units} units of up to {:.1} s and {} MB",
            backend.name(),
            100.0 * error,
            plan.nanoseconds_with(backend) / 1e9,
            scaled_up(&sums, units).0,
            times.iter().copied().fold(0.0, f64::max),
            plan.unit_bytes(&machine) / 1_000_000,
        );
    }
}
