//! Numbers a task's units. A unit is a *tile*: some sets of even columns, some of odd columns and some
//! of even rows, with all sets of odd rows.
//!
//! What a saved unit means follows from the constants here and from the expected lengths in `split`.
//! Unlike those in `cost`, they cannot change without a new revision of the task.

use super::shares::{EVEN, LineSet, ODD};
use super::split::{BLACK, Split, WHITE, column_parity};

/// A unit's expected search nodes: a second or two with AVX2, and several times that for the costliest.
const MOST_NODES: f64 = 6e9;
/// Expected placements in one list on the even rows.
const LONGEST_LIST: f64 = (1 << 20) as f64;
/// Expected placements in all the lists that a unit holds, and in all that a task keeps for later units.
const MOST_HELD_PLACEMENTS: f64 = (1 << 21) as f64;
const MOST_KEPT_PLACEMENTS: f64 = (1 << 25) as f64;
/// What a share costs even if it has no placement, in nodes.
const NODES_PER_SHARE: f64 = 4.0;
/// A task has about this many units or more, unless each is a whole set of held columns.
const FEWEST_UNITS: f64 = 512.0;

pub struct Tiling {
    /// The sets of even rows of each tile, the highest rank first.
    pub even_rows: Vec<Vec<LineSet>>,
    /// By parity: how many sets of columns a tile has, and how many such runs there are.
    pub run_lengths: [usize; 2],
    runs: [usize; 2],
    /// A unit keeps the lists for its columns of this parity in memory, as they are the longer ones. It goes
    /// through those of the other parity, the *passing* lists, one set at a time.
    pub held_parity: usize,
    /// Whether the passing lists are few and short enough to keep for the other units.
    pub keeps_lists: bool,
}

pub struct Tile<'a> {
    pub column_sets: [&'a [LineSet]; 2],
    pub even_rows: &'a [LineSet],
}

/// The expected placements on one set of columns, which two lattices use.
pub fn list_lengths(split: &Split, parity: usize, even_row_sets: usize) -> f64 {
    let on_even_rows = if column_parity(WHITE, EVEN) == parity { WHITE } else { BLACK };
    split.group_length(on_even_rows, EVEN) * even_row_sets as f64 + split.odd_list_length(1 - on_even_rows)
}

impl Tiling {
    pub fn new(split: &Split) -> Self {
        let nodes = |colour: usize| split.search_levels(colour).iter().sum::<f64>();
        let nodes_per_row_set =
            nodes(WHITE) + nodes(BLACK) + NODES_PER_SHARE * split.row_sets[ODD].len() as f64;
        let longest_group = split.group_length(WHITE, EVEN).max(split.group_length(BLACK, EVEN));
        let most_row_sets = (MOST_NODES / nodes_per_row_set).min(LONGEST_LIST / longest_group).max(1.0);
        let row_sets = split.row_sets[EVEN].len().min(most_row_sets as usize);

        let held = column_parity(split.heavier_colour(), EVEN);
        let [held_sets, passing_sets] = [held, 1 - held].map(|parity| split.column_sets[parity].len() as f64);
        let keeps_lists = row_sets == split.row_sets[EVEN].len()
            && passing_sets * list_lengths(split, 1 - held, row_sets) <= MOST_KEPT_PLACEMENTS;
        let pairs = (MOST_NODES / (nodes_per_row_set * row_sets as f64))
            .min((held_sets * passing_sets / FEWEST_UNITS).max(passing_sets))
            .max(1.0);
        // Lists that are not kept are made for each unit, and a square tile needs the fewest of them.
        let most_held =
            if keeps_lists { 1.0 } else { MOST_HELD_PLACEMENTS / list_lengths(split, held, row_sets) };
        let mut run_lengths = [pairs.sqrt().min(most_held).max(1.0) as usize; 2];
        run_lengths[1 - held] = pairs as usize / run_lengths[held];
        Self::with_shape(split, row_sets, run_lengths, keeps_lists)
    }

    pub fn with_shape(split: &Split, row_sets: usize, run_lengths: [usize; 2], keeps_lists: bool) -> Self {
        let mut even_rows = Vec::new();
        divide(split.row_sets[EVEN].clone(), row_sets, &mut even_rows);
        let runs = [EVEN, ODD].map(|parity| split.column_sets[parity].len().div_ceil(run_lengths[parity]));
        let held_parity = column_parity(split.heavier_colour(), EVEN);
        Self { even_rows, run_lengths, runs, held_parity, keeps_lists }
    }

    pub fn units(&self) -> u64 {
        self.runs[EVEN] as u64 * self.runs[ODD] as u64 * self.even_rows.len() as u64
    }

    pub fn most_row_sets(&self) -> usize {
        self.even_rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The run of held columns changes fastest. Neighbouring runs cost about the same, so shards that
    /// take the units in turn get equal work.
    pub fn tile<'a>(&'a self, split: &'a Split, mut unit: u64) -> Tile<'a> {
        let mut column_sets: [&[LineSet]; 2] = [&[]; 2];
        for parity in [self.held_parity, 1 - self.held_parity] {
            let (runs, length) = (self.runs[parity] as u64, self.run_lengths[parity]);
            let onward = &split.column_sets[parity][(unit % runs) as usize * length..];
            column_sets[parity] = &onward[..length.min(onward.len())];
            unit /= runs;
        }
        Tile { column_sets, even_rows: &self.even_rows[unit as usize] }
    }
}

/// Divides sets by their last row, then by the one before it, and so on, into parts of `most` or fewer.
/// A part's sets agree on those rows, so listing its placements wastes no time on others.
fn divide(sets: Vec<LineSet>, most: usize, parts: &mut Vec<Vec<LineSet>>) {
    if sets.len() <= most {
        return parts.push(sets);
    }
    let differing = sets.iter().fold(0, |differing, set| differing | (set.lines ^ sets[0].lines));
    let (with, without) = sets.into_iter().partition(|set| set.lines >> differing.ilog2() & 1 == 1);
    divide(with, most, parts);
    divide(without, most, parts);
}
