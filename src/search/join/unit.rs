//! Counts the solutions of one set of columns.
//!
//! Symmetry is used in two steps. Each of the board's four sides has a set of lines: for the left side
//! it is the left columns whose queens are in the top half, and for the top side it is the top rows
//! whose queens are in the left half. A set is a mask with the outermost line in the lowest bit, and
//! its *rank* is the lower of it and its complement. A symmetry moves a rank to another side, and never
//! changes it.
//!
//! ```text
//!  Q . . . | . . . .     side     lines               set    rank
//!  . . . . | Q . . .     left     column 0            0001   1
//!  . . . . | . . . Q     right    columns 7, 5 and 4  1101   2
//!  . . . . | . Q . .     top      row 0               0001   1
//!  --------+--------     bottom   rows 7, 6 and 4     1011   4
//!  . . Q . | . . . .
//!  . . . . | . . Q .
//!  . Q . . | . . . .
//!  . . . Q | . . . .
//! ```
//!
//! 1. The mirrors and the half turn take this solution's columns (0001, 1101) to (1101, 0001),
//!    (1110, 0010) and (0010, 1110). Only the first of those four is counted, four times.
//! 2. The other symmetries exchange the lower rank of the left and right sides with the lower rank of
//!    the top and bottom. So solutions where the second is the higher count twice, for themselves and
//!    for their transposes, and those where it is the lower are never listed. Here both are 1. The
//!    transpose of such a tie is a tie too, so each counts once.

use super::Join;
use super::disjoint::Disjoint;
use super::halves::{Cursor, Halves, KeyList};
use super::quadrant::{Quadrant, RowSets};
use super::quartering::ColumnSet;
use crate::search::backend::Word;
use crate::search::cache::Cache;
use crate::search::placements::Placements;
use crate::search::{Machine, StopCheck, Stopped, UnitCounter, binomial};
use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

pub struct Joiner<'a, K: Word> {
    join: &'a Join,
    machine: &'a Machine,
    column_sets: u64,
    binomials: Vec<Vec<u64>>,
    row_sets: [RowSets; 2],
    quadrants: [Quadrant; 4],
    /// By quadrant and set of columns, as far as the memory allows.
    kept: [Cache<'a, Placements<K>>; 4],
    idle_scratch: Mutex<Vec<Scratch<K>>>,
}

#[derive(Default)]
struct Scratch<K: Word> {
    lists: [KeyList<K>; 2],
    tied_lists: [KeyList<K>; 2],
    disjoint: Disjoint<K>,
}

/// Two neighbouring quadrants, and the groups of rows in which both have placements.
struct Half<'a, K: Word> {
    left: Cow<'a, Placements<K>>,
    right: Cow<'a, Placements<K>>,
    above: Vec<u16>,
    tied: Vec<u16>,
}

impl<K: Word> Half<'_, K> {
    fn of<'a>(&'a self, groups: &'a [u16]) -> Halves<'a, K> {
        let (left, right) = (&*self.left, &*self.right);
        let (short, long) = if left.keys.len() <= right.keys.len() { (left, right) } else { (right, left) };
        Halves { short, long, groups }
    }
}

impl<'a, K: Word> Joiner<'a, K> {
    pub fn counter(join: &'a Join, machine: &'a Machine) -> UnitCounter<'a> {
        let Join { quartering, keys, .. } = join;
        let extents = quartering.extents;
        let lines = 0..=extents[0] + extents[1];
        let joiner = Self {
            join,
            machine,
            column_sets: quartering.column_sets(),
            binomials: lines
                .map(|all| (0..=extents[0]).map(|chosen| binomial(all, chosen)).collect())
                .collect(),
            row_sets: extents.map(RowSets::new),
            quadrants: std::array::from_fn(|quadrant| Quadrant::new(quartering, keys, quadrant)),
            kept: std::array::from_fn(|quadrant| {
                Cache::new(1 << extents[quadrant % 2], &machine.memory_pool)
            }),
            idle_scratch: Mutex::default(),
        };
        Box::new(move |unit, stop| joiner.count(unit, stop))
    }

    fn placements(
        &self,
        quadrant: usize,
        columns: u64,
        stop: &mut StopCheck<'_>,
    ) -> Result<Cow<'_, Placements<K>>, Stopped> {
        let list = || self.quadrants[quadrant].list(columns, &self.row_sets[quadrant / 2], stop);
        self.kept[quadrant].get_or_make(columns as usize, Placements::bytes, list)
    }

    /// `None` if the half has no placement of rank `least_rank` or more.
    fn half(
        &self,
        half: usize,
        columns: ColumnSet,
        least_rank: Option<u64>,
        stop: &mut StopCheck<'_>,
    ) -> Result<Option<Half<'_, K>>, Stopped> {
        if (columns[0].count_ones() + columns[1].count_ones()) as usize != self.join.quartering.extents[half]
        {
            return Ok(None);
        }
        let (left, right) =
            (self.placements(2 * half, columns[0], stop)?, self.placements(2 * half + 1, columns[1], stop)?);
        if left.is_empty() || right.is_empty() {
            return Ok(None);
        }
        let row_sets = &self.row_sets[half].of_size[columns[0].count_ones() as usize];
        stop.poll(row_sets.len())?;
        let (mut above, mut above_len, mut tied) = (vec![0; row_sets.len()], 0, Vec::new());
        let groups = row_sets.iter().zip(left.starts.windows(2)).zip(right.starts.windows(2));
        for (group, ((&rows, left), right)) in groups.enumerate() {
            let filled = (left[0] != left[1]) & (right[0] != right[1]);
            let rank = Some(self.join.quartering.rank(rows.into()));
            above[above_len] = group as u16;
            above_len += usize::from(filled & (rank > least_rank));
            if rank == least_rank && filled {
                tied.push(group as u16);
            }
        }
        above.truncate(above_len);
        Ok((above_len + tied.len() > 0).then_some(Half { left, right, above, tied }))
    }

    fn count_halves(
        &self,
        top: &Half<'_, K>,
        bottom: &Half<'_, K>,
        scratch: &mut Scratch<K>,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        let Scratch { lists: [tops, bottoms], tied_lists: [tied_tops, tied_bottoms], disjoint } = scratch;
        let (machine, limit) = (self.machine, self.join.cost.list_limit(self.machine));
        let backend = machine.backend;
        let mut pairs = |first: &KeyList<K>, second: &KeyList<K>, stop: &mut StopCheck<'_>| {
            disjoint.count(first.keys(), second.keys(), self.join.keys.bits, machine, stop).map(u128::from)
        };
        top.of(&top.tied).refill(&mut Cursor::default(), usize::MAX, tied_tops, backend);
        bottom.of(&bottom.tied).refill(&mut Cursor::default(), usize::MAX, tied_bottoms, backend);
        let mut ties = pairs(tied_tops, tied_bottoms, stop)?;
        let mut clear = 0;

        // Lists that pass the limit are made and joined a stretch at a time.
        let mut bottom_cursor = Cursor::default();
        let mut first_stretch = true;
        while bottom.of(&bottom.above).refill(&mut bottom_cursor, limit, bottoms, backend) || first_stretch {
            stop.poll(2 * bottoms.len)?;
            ties += pairs(tied_tops, bottoms, stop)?;
            let mut top_cursor = Cursor::default();
            while top.of(&top.above).refill(&mut top_cursor, limit, tops, backend) {
                stop.poll(2 * tops.len)?;
                if first_stretch {
                    ties += pairs(tied_bottoms, tops, stop)?;
                }
                clear += pairs(tops, bottoms, stop)?;
            }
            first_stretch = false;
        }
        Ok(if self.join.quartering.can_turn() { 2 * clear + ties } else { clear })
    }

    fn count(&self, unit: u64, stop: &mut StopCheck<'_>) -> Result<i128, Stopped> {
        stop.poll(100)?;
        let quartering = &self.join.quartering;
        let (sets, stripes) = (self.column_sets, self.join.stripes);
        let columns = quartering.column_set(unit % sets, &self.binomials);
        let weight = quartering.weight(columns);
        if weight == 0 {
            return Ok(0);
        }
        let least_rank =
            quartering.can_turn().then(|| quartering.rank(columns[0]).min(quartering.rank(columns[1])));
        let Some(mut top) = self.half(0, columns, least_rank, stop)? else { return Ok(0) };
        if stripes > 1 {
            for groups in [&mut top.above, &mut top.tied] {
                groups.retain(|&group| u64::from(group) % stripes == unit / sets);
            }
        }
        let Some(bottom) = self.half(1, quartering.complement(columns), least_rank, stop)? else {
            return Ok(0);
        };

        let idle = || self.idle_scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = idle().pop().unwrap_or_default();
        let count = self.count_halves(&top, &bottom, &mut scratch, stop)?;
        idle().push(scratch);
        Ok(count as i128 * i128::from(weight))
    }
}
