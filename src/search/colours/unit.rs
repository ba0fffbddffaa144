//! Counts the solutions of one tile.

use super::cost;
use super::counts::{CountMatrix, RowWeights, dot_product};
use super::frontier::{self, CrowdedColour, Frontier, Roots};
use super::lattice::RowGroups;
use super::meet::{Bundles, Codes, Meeting};
use super::shares::{ChosenRows, EVEN, LineSet, ODD, lines_of_parity};
use super::split::{BLACK, Split, WHITE, column_parity};
use super::tiles::Tiling;
use crate::search::cache::Cache;
use crate::search::{Machine, StopCheck, Stopped};
use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

pub struct TileCounter<'a> {
    split: &'a Split,
    tiling: &'a Tiling,
    machine: &'a Machine,
    /// The colour that `frontier` counts, if any.
    crowded: Option<usize>,
    /// By colour.
    odd_rows: [RowGroups; 2],
    leaders: [usize; 2],
    /// By set of passing columns.
    kept: Cache<'a, ColumnLists>,
    idle_workspaces: Mutex<Vec<Workspace>>,
}

/// The placements on one set of columns: one colour's on the even rows, and the other's on the odd rows.
/// The crowded colour has roots in place of bundles, and no codes.
#[derive(Clone, Default)]
struct ColumnLists {
    set: LineSet,
    bundles: Bundles,
    roots: Roots,
    codes: Codes,
}

impl ColumnLists {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.bundles.bytes() + self.roots.bytes() + self.codes.bytes()
    }
}

/// Buffers that are reused from one unit to the next.
#[derive(Default)]
struct Workspace {
    matrices: [CountMatrix; 2],
    meeting: Meeting,
    frontier: Frontier,
}

impl<'a> TileCounter<'a> {
    pub fn new(split: &'a Split, tiling: &'a Tiling, machine: &'a Machine) -> Self {
        let passing_sets = 1 << lines_of_parity(split.side, 1 - tiling.held_parity);
        Self {
            split,
            tiling,
            machine,
            crowded: frontier::crowded_colour(split, &machine.cutoffs),
            odd_rows: split
                .lattices
                .each_ref()
                .map(|lattices| lattices[ODD].row_groups(&split.row_sets[ODD])),
            leaders: [WHITE, BLACK].map(|colour| cost::leaders(split, tiling, colour, &machine.cutoffs)),
            kept: Cache::new(if tiling.keeps_lists { passing_sets } else { 0 }, &machine.memory_pool),
            idle_workspaces: Mutex::default(),
        }
    }

    fn list(
        &self,
        parity: usize,
        set: LineSet,
        even_rows: &[RowGroups; 2],
        stop: &mut StopCheck<'_>,
    ) -> Result<ColumnLists, Stopped> {
        let [colour, other] =
            if column_parity(WHITE, EVEN) == parity { [WHITE, BLACK] } else { [BLACK, WHITE] };
        let (lattices, rows) = (&self.split.lattices[colour], &even_rows[colour]);
        let mut lists = ColumnLists { set, ..ColumnLists::default() };
        if self.crowded == Some(colour) {
            lists.roots = Roots::list(lattices, rows, set, stop)?;
        } else {
            lists.bundles = Bundles::list(&lattices[EVEN], rows, set, self.leaders[colour], stop)?;
        }
        if self.crowded != Some(other) {
            lists.codes = Codes::list(&self.split.lattices[other][ODD], &self.odd_rows[other], set, stop)?;
        }
        Ok(lists)
    }

    fn row_weights(&self, even_rows: &[LineSet], [even, odd]: [ChosenRows; 2]) -> RowWeights {
        let doublings = |&set: &LineSet| self.split.symmetry.weight_of_even_rows(set).ilog2();
        let with_tied: Vec<u32> = even_rows[..even.counted].iter().map(doublings).collect();
        let mut with_higher = with_tied.clone();
        with_higher[..even.higher].iter_mut().for_each(|doublings| *doublings += 1);
        RowWeights { doublings: [with_higher, with_tied], higher_odd_sets: odd.higher }
    }

    /// The solutions of one share of the columns, weighted by the symmetries of the rows.
    fn count_columns(
        &self,
        lists: [&ColumnLists; 2],
        even_rows: &[LineSet],
        [even, odd]: [ChosenRows; 2],
        workspace: &mut Workspace,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        let Workspace { matrices, meeting, frontier } = workspace;
        let lists_of = |colour: usize| [EVEN, ODD].map(|rows| lists[column_parity(colour, rows)]);
        for colour in [WHITE, BLACK].into_iter().filter(|&colour| self.crowded != Some(colour)) {
            let ([on_even, on_odd], counts) = (lists_of(colour), &mut matrices[colour]);
            counts.clear(even.counted, odd.counted);
            stop.poll(200 + even.counted * odd.counted / 4)?;
            let lattice = &self.split.lattices[colour][ODD];
            if !meeting.count(&on_even.bundles, &on_odd.codes, lattice, counts, self.machine, stop)? {
                return Ok(0);
            }
        }
        let (weights, backend) = (self.row_weights(even_rows, [even, odd]), self.machine.backend);
        let Some(colour) = self.crowded else { return Ok(dot_product(matrices, &weights, backend)) };
        let [on_even, on_odd] = lists_of(colour);
        let columns = &self.split.lattices[colour][ODD].positions(on_odd.set);
        let crowded = CrowdedColour { roots: &on_even.roots, columns, odd_rows: &self.odd_rows[colour] };
        frontier.count(&crowded, &mut matrices[1 - colour], &weights, backend, stop)
    }

    pub fn count(&self, unit: u64, stop: &mut StopCheck<'_>) -> Result<i128, Stopped> {
        let (split, symmetry, held) = (self.split, &self.split.symmetry, self.tiling.held_parity);
        let tile = self.tiling.tile(split, unit);
        let even_rows = split.lattices.each_ref().map(|lattices| lattices[EVEN].row_groups(tile.even_rows));
        stop.poll(500 + even_rows[WHITE].group_of.len() / 8)?;
        let idle = || self.idle_workspaces.lock().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = idle().pop().unwrap_or_default();

        // Symmetry leaves many pairs of sets with nothing to count, so lists are made when first needed.
        let mut held_lists: Vec<Option<ColumnLists>> = tile.column_sets[held].iter().map(|_| None).collect();
        let mut total = 0;
        for &passing_set in tile.column_sets[1 - held] {
            let mut passing_lists: Option<Cow<'_, ColumnLists>> = None;
            for (&held_set, held_lists) in tile.column_sets[held].iter().zip(&mut held_lists) {
                stop.poll(50)?;
                let columns = by_parity(held, held_set, passing_set);
                let weight = symmetry.weight_of_columns(columns);
                let rows =
                    [tile.even_rows, &split.row_sets[ODD]].map(|sets| symmetry.choose_rows(sets, columns));
                if weight == 0 || rows.iter().any(|rows| rows.counted == 0) {
                    continue;
                }
                let held_lists = match held_lists {
                    Some(lists) => lists,
                    None => held_lists.insert(self.list(held, held_set, &even_rows, stop)?),
                };
                let passing_lists = match &mut passing_lists {
                    Some(lists) => lists,
                    None => passing_lists.insert(self.kept.get_or_make(
                        passing_set.lines.into(),
                        ColumnLists::bytes,
                        || self.list(1 - held, passing_set, &even_rows, stop),
                    )?),
                };
                let lists = by_parity::<&ColumnLists>(held, held_lists, passing_lists);
                total += u128::from(weight)
                    * self.count_columns(lists, tile.even_rows, rows, &mut workspace, stop)?;
            }
        }
        idle().push(workspace);
        Ok(total as i128)
    }
}

fn by_parity<T>(held_parity: usize, held: T, passing: T) -> [T; 2] {
    if held_parity == EVEN { [held, passing] } else { [passing, held] }
}
