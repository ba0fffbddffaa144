//! A set of levels of one difficulty, no two alike.
//!
//! Each size has one endless row of attempts, each with its own stream of random numbers, and the set takes
//! the first that are new. So it is the same at any thread count, and a longer set starts with a shorter one.

use super::data_set::Request;
use super::levels::{is_possible, peaceful_columns};
use super::text::REGION_NAMES;
use crate::board::Symmetry;
use crate::levels::{Difficulty, Order};
use crate::puzzle::{Digest, Puzzle, Variant};
use crate::random::Random;
use crate::solver::Solver;
use crate::words::counted;
use std::collections::HashSet;

/// Beyond this, a level takes many seconds.
const LARGEST_SIDE: u64 = 26;

/// Says why, if no work could meet the request.
pub fn check(request: &Request, difficulty: Difficulty) -> Result<(), String> {
    let (smallest, variant) = (*request.sizes.start(), request.kind.variant);
    Err(match difficulty {
        _ if variant != Variant::RegionQueens => {
            format!("--difficulty is for --variant region-queens; {variant} has none")
        }
        Difficulty::Guess => {
            "a level is made by the rules that solve it, and none solve a `guess`; the hardest is `expert`"
                .into()
        }
        _ if *request.sizes.end() > LARGEST_SIDE => {
            format!("--difficulty makes levels up to n = {LARGEST_SIDE}")
        }
        // What three groups of five rule out, the other two do as well.
        Difficulty::Hard if smallest < 6 => {
            "no level below 6×6 is hard, as pairs of groups do all that more could".into()
        }
        _ => return is_possible(smallest as usize, 1, request.kind.min_region.max(2)),
    })
}

/// The sizes share `count` evenly. No level is like one that is `taken`.
pub fn draw(
    request: &Request,
    difficulty: Difficulty,
    count: usize,
    taken: &HashSet<Digest>,
    solver: &Solver,
) -> Result<Vec<Puzzle>, String> {
    let (mut levels, sizes) = (Vec::new(), request.sizes.clone().count());
    for (place, side) in request.sizes.clone().enumerate() {
        let order = Order { side: side as usize, difficulty, min_region: request.kind.min_region.max(2) };
        let share = (count - levels.len()).div_ceil(sizes - place);
        levels.extend(draw_size(order, request.seed, share, taken, solver)?);
    }
    Ok(levels)
}

fn draw_size(
    order: Order,
    seed: u64,
    count: usize,
    taken: &HashSet<Digest>,
    solver: &Solver,
) -> Result<Vec<Puzzle>, String> {
    let Order { side, difficulty, min_region } = order;
    // So many attempts in a row that give nothing new end the request, within some seconds.
    let patience = (2_000_000 / side.pow(3)).min(5000);
    let attempt = |number: u64| {
        let random = &mut Random::new(seed, (side as u64) << 48 | number);
        let regions =
            (!solver.is_cancelled()).then(|| order.attempt(&peaceful_columns(side, random), random))??;
        let images: Vec<Puzzle> = Symmetry::ALL
            .into_iter()
            .map(|symmetry| image(side, &regions, symmetry))
            .collect::<Option<_>>()?;
        let digests: Vec<Digest> = images.iter().map(Digest::of).collect();
        // Renamed in reading order, or a region's name would give away its queen's row.
        let level = image(side, &images[0].regions, Symmetry::Identity)?;
        Some((level, digests))
    };
    let (mut levels, mut seen, mut numbers, mut misses) = (Vec::new(), HashSet::new(), 0.., 0);
    while levels.len() < count {
        let batch = solver.threads().max(count - levels.len()).min(patience);
        for made in solver.map(numbers.by_ref().take(batch).collect(), attempt) {
            misses += 1;
            if levels.len() == count {
                break;
            } else if let Some((level, digests)) =
                made.filter(|(_, digests)| seen.insert(digests.iter().min().copied()))
            {
                misses = 0;
                levels.extend((!digests.iter().any(|digest| taken.contains(digest))).then_some(level));
            } else if misses == patience || solver.is_cancelled() {
                let found = counted(levels.len(), &format!("new {difficulty} level"));
                let advice = if min_region > 2 { "lower --min-region" } else { "raise -n, or lower --count" };
                return Err(format!(
                    "{found} of {side}×{side} could be found, and no other in {patience} attempts; {advice}"
                ));
            }
        }
    }
    Ok(levels)
}

/// The level turned or mirrored. A digest ignores the names of its regions.
fn image(side: usize, regions: &[u8], symmetry: Symmetry) -> Option<Puzzle> {
    let cells = (0..side * side).map(|cell| symmetry.apply(side, (cell / side, cell % side)));
    let names =
        cells.map(|(row, column)| char::from(REGION_NAMES[usize::from(regions[row * side + column])]));
    Puzzle::builder(Variant::RegionQueens, side as u64).regions(names).build().ok()
}
