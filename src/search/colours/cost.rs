//! Estimates the time and memory of a task.

use super::shares::{EVEN, ODD};
use super::split::{BLACK, Split, WHITE};
use super::tiles::{Tiling, list_lengths};
use super::{frontier, meet};
use crate::search::{Cutoffs, power};

// Measured nanoseconds for one of each, on a core with AVX2.
/// Ranking one set of lines, for the plan.
const PLANNED_SET: f64 = 150.0;
const UNIT: f64 = 5000.0;
const LISTED_PLACEMENT: f64 = 25.0;
/// Setting out to count one share of the columns.
const COLUMN_SHARE: f64 = 1000.0;
/// One share of the rows, in the matrices.
const SHARE: f64 = 0.75;
/// One of a node's masks, in `frontier`.
const SEARCHED_MASK: f64 = 0.14;
/// A node of the last level, which looks up its worth.
const LEAF: f64 = 0.25;
/// A code against one leader.
const FILTERED_CODE: f64 = 0.3;
/// One lane of an entry in a table, when it is filled and when it is looked up.
const FILLED_LANE: f64 = 0.025;
const TESTED_LANE: f64 = 0.013;
/// Moving one lane's tally for one group into the matrix.
const TALLIED_LANE: f64 = 0.17;

/// The fraction of the codes that one leader leaves.
const SURVIVING_FRACTION: f64 = 0.45;
/// The lanes that are wasted, on average, at the end of a bundle.
const WASTED_LANES: f64 = 16.0;
/// The shares of the columns are sampled on a grid this wide.
const SAMPLE_SIDE: usize = 12;
/// While a list is made: a placement with its rows, room to grow, and its key once it is sorted.
const BYTES_PER_UNSORTED_KEY: f64 = 40.0;
const BYTES_PER_UNSORTED_CODE: f64 = 20.0;
/// The tables, the levels of the search, and the groups of every set of rows.
const FIXED_BYTES: usize = 1 << 20;
/// The longest lists are about this many times as long as the average.
const LIST_SPREAD: f64 = 1.5;

pub fn planning_nanoseconds(side: usize) -> f64 {
    PLANNED_SET * 4.0 * power(2.0, side.div_ceil(2))
}

pub fn nanoseconds(split: &Split, tiling: &Tiling, cutoffs: &Cutoffs) -> f64 {
    let [even_columns, odd_columns] = &split.column_sets;
    let (tiles, crowded) = (tiling.even_rows.len() as f64, frontier::crowded_colour(split, cutoffs));
    let column_shares = (even_columns.len() * odd_columns.len()) as f64;

    // What symmetry leaves of a share of the columns, on average.
    let (mut counted, mut even_sets, mut odd_sets, mut shares) = (0.0, 0.0, 0.0, 0.0);
    let samples = SAMPLE_SIDE * SAMPLE_SIDE;
    for sample in 0..samples {
        // Each sample has a stretch of its own in both lists.
        let places = [sample, sample % SAMPLE_SIDE * SAMPLE_SIDE + sample / SAMPLE_SIDE];
        let columns = [EVEN, ODD].map(|parity| {
            let sets = &split.column_sets[parity];
            sets[(2 * places[parity] + 1) * sets.len() / (2 * samples)]
        });
        let [even, odd] =
            split.row_sets.each_ref().map(|sets| split.symmetry.choose_rows(sets, columns).counted);
        if split.symmetry.weight_of_columns(columns) > 0 && even * odd > 0 {
            (counted, shares) = (counted + 1.0, shares + (even * odd) as f64);
            (even_sets, odd_sets) = (even_sets + even as f64, odd_sets + odd as f64);
        }
    }
    let mut sampled = COLUMN_SHARE * counted * tiles + SHARE * shares;
    for colour in [WHITE, BLACK] {
        if crowded == Some(colour) {
            sampled += search(split, colour) * even_sets;
        } else {
            let amounts = Sampled { tiles: counted * tiles, even_sets, odd_sets: odd_sets * tiles, shares };
            sampled += pair_tests(split, colour, leaders(split, tiling, colour, cutoffs), &amounts);
        }
    }

    let fraction_counted = counted / samples as f64;
    let listed = |parity: usize| {
        let (sets, other) = (split.column_sets[parity].len() as f64, 1 - parity);
        let other_runs = split.column_sets[other].len().div_ceil(tiling.run_lengths[other]) as f64;
        let is_kept = tiling.keeps_lists && parity != tiling.held_parity;
        let times = if is_kept { 1.0 } else { (other_runs * fraction_counted).max(1.0) * tiles };
        let mut length = list_lengths(split, parity, split.row_sets[EVEN].len() / tiling.even_rows.len());
        if let Some(colour) = crowded.filter(|_| parity != tiling.held_parity) {
            length -= split.odd_list_length(colour);
        }
        sets * times * length
    };
    let listing = UNIT * tiling.units() as f64 + LISTED_PLACEMENT * (listed(EVEN) + listed(ODD));
    sampled * column_shares / samples as f64 + listing
}

/// Sums over the sampled shares of the columns, and over their tiles of rows.
struct Sampled {
    tiles: f64,
    even_sets: f64,
    odd_sets: f64,
    shares: f64,
}

/// How many leaders a colour's bundles have. Each one spares codes, but leaves the lanes emptier.
pub fn leaders(split: &Split, tiling: &Tiling, colour: usize, cutoffs: &Cutoffs) -> usize {
    let queens = split.queens[colour][EVEN];
    let (even_sets, odd_sets) = (tiling.most_row_sets() as f64 / 2.0, split.row_sets[ODD].len() as f64);
    let one_tile = Sampled { tiles: 1.0, even_sets, odd_sets, shares: even_sets * odd_sets };
    let nanoseconds = |leaders: usize| pair_tests(split, colour, leaders, &one_tile);
    let quickest =
        || (0..queens).take_while(|&leaders| nanoseconds(leaders + 1) < nanoseconds(leaders)).count();
    cutoffs.leaders.map_or_else(quickest, |leaders| leaders.min(queens))
}

/// The time of `frontier` for one set of even rows.
fn search(split: &Split, colour: usize) -> f64 {
    let levels = split.search_levels(colour);
    let masks = |(placed, nodes): (usize, &f64)| nodes * (split.queens[colour][ODD] + 1 - placed) as f64;
    let leaves = levels.last().copied().unwrap_or(0.0);
    SEARCHED_MASK * levels.iter().enumerate().map(masks).sum::<f64>() + LEAF * leaves
}

/// The time of `meet`.
fn pair_tests(split: &Split, colour: usize, leaders: usize, sampled: &Sampled) -> f64 {
    let [even, odd] = &split.lattices[colour];
    let orders = |of: usize| (0..leaders).map(|leader| (of - leader) as f64 * even.density).product::<f64>();
    let (bundles, bundles_per_group) = (orders(even.rows()), orders(split.queens[colour][EVEN]));
    let placements = split.group_length(colour, EVEN);
    // A group's last lane in each bundle is half empty.
    let lanes = placements.min(placements / meet::PLACEMENTS_PER_LANE as f64 + bundles_per_group / 2.0);
    let (all_codes, surviving) = (split.group_length(colour, ODD), power(SURVIVING_FRACTION, leaders));
    let digits = split.queens[colour][ODD];
    let (tables, rows) = (digits.div_ceil(2).max(2) as f64, odd.rows() as f64 * odd.density);
    let entries = (digits / 2) as f64 * rows * rows + digits as f64 * rows;
    let lane_groups = lanes * sampled.shares + WASTED_LANES * bundles * sampled.odd_sets;
    let filtered =
        if leaders == 0 { 0.0 } else { bundles * (all_codes * surviving / SURVIVING_FRACTION + 1.0) };
    FILTERED_CODE * filtered * sampled.odd_sets
        + FILLED_LANE * entries * (lanes * sampled.even_sets + WASTED_LANES * bundles * sampled.tiles)
        + TESTED_LANE * lane_groups * all_codes * surviving * tables
        + TALLIED_LANE * lane_groups
}

pub fn unit_bytes(split: &Split, tiling: &Tiling, cutoffs: &Cutoffs) -> usize {
    let (crowded, even_sets) = (frontier::crowded_colour(split, cutoffs), tiling.most_row_sets() as f64);
    let (mut lists, mut unsorted) = (0.0, 0.0_f64);
    for colour in [WHITE, BLACK] {
        let is_heavier = colour == split.heavier_colour();
        let copies =
            |is_held: bool| if is_held { tiling.run_lengths[tiling.held_parity] as f64 } else { 1.0 };
        // A root has a mask for each column, and a lane that is half full has a byte for each diagonal.
        let placements = split.group_length(colour, EVEN) * even_sets;
        let bytes_each = if crowded == Some(colour) { split.side } else { split.side / 2 };
        lists += placements * bytes_each as f64 * copies(is_heavier);
        unsorted = unsorted.max(placements * BYTES_PER_UNSORTED_KEY);
        if crowded != Some(colour) {
            // The survivors of all leaders take the room of about two more lists.
            lists += split.odd_list_length(colour) * size_of::<u32>() as f64 * (copies(!is_heavier) + 2.0);
            unsorted = unsorted.max(split.odd_list_length(colour) * BYTES_PER_UNSORTED_CODE);
        }
    }
    let matrices = 2.0 * even_sets * (split.row_sets[ODD].len() * size_of::<u32>()) as f64;
    (LIST_SPREAD * (lists + unsorted) + matrices) as usize + FIXED_BYTES
}
