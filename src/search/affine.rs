//! The method `affine`, for the open torus. All arithmetic on cells is modulo the side, n.
//!
//! Shifts, multiplying both coordinates by a number, mirrors and the turn by 45° all map solutions to solutions.
//! They make a group of 8n²φ(n) maps, which sorts the triples of queens into *classes*. Every solution has a first
//! class that it holds a triple of, so one of its images holds that class's own triple and none of an earlier class.
//!
//! So for each class, the search by lines starts from the own triple, and avoids the earlier classes. It may meet
//! several images of one solution. Only the least of those counts, for as many solutions as it has images in all.
//! After the first few classes, nearly every placement is ruled out at once.

use super::backend::with_word;
use super::lines::layout::Layout;
use super::lines::masks::Masks;
use super::lines::whole::search_below;
use super::tree::Tree;
use super::{Machine, Preparation, Search, StopCheck, Stopped, Task, power};
use crate::board::{Cell, Symmetry};
use crate::rules::Board;
use std::ops::RangeInclusive;

/// A wider board would take millennia, and its table of classes would be large.
const SIDES: RangeInclusive<usize> = 5..=37;
/// Measured times: for each entry of the table of classes, and for the search at n = 23, which grows by a factor with
/// each further row.
const ENTRY_NANOSECONDS: f64 = 50.0;
const SEARCH_NANOSECONDS: f64 = 6e8;
const GROWTH: f64 = 4.5;
/// Up to this side, each class is one unit.
const UNDIVIDED_SIDE: usize = 19;
/// So many classes have units of their own. The last of those units also counts all the later classes.
const CLASSES_APART: usize = 64;
/// With their multiples, these are all the linear maps that keep the four directions of attack.
const MATRICES: [[isize; 4]; 8] = [
    [1, 0, 0, 1],
    [1, 0, 0, -1],
    [0, 1, 1, 0],
    [0, 1, -1, 0],
    [1, 1, 1, -1],
    [1, 1, -1, 1],
    [1, -1, 1, 1],
    [1, -1, -1, -1],
];
/// The class of three cells of which two attack each other, or are the same.
const NO_CLASS: u16 = u16::MAX;

pub struct Affine {
    open: Board,
}

impl Affine {
    /// `None` unless the board is an open torus that has solutions.
    pub fn task(board: Board) -> Option<Task> {
        let side = board.side();
        if !board.is_kept_by_shifts() || !SIDES.contains(&side) || board.rules.is_known_unsolvable() {
            return None;
        }
        let nanoseconds = side.pow(4) as f64 * ENTRY_NANOSECONDS
            + SEARCH_NANOSECONDS * power(GROWTH, side) / power(GROWTH, 23);
        let units = (0..CLASSES_APART).map(|class| Self::parts(side, class)).sum();
        Some(Task::new("affine.1", units, nanoseconds, Self { open: board }))
    }

    /// How many units a class is cut into.
    fn parts(side: usize, class: usize) -> u64 {
        1 << (2 * side.saturating_sub(UNDIVIDED_SIDE)).saturating_sub(class)
    }
}

impl Search for Affine {
    fn prepare<'a>(&'a self, _: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        let triples = Triples::new(&self.open);
        Ok(Box::new(move |mut unit, stop| {
            let (mut class, parts) = (0, |class: usize| Self::parts(self.open.side(), class));
            while unit >= parts(class) {
                (unit, class) = (unit - parts(class), class + 1);
            }
            let classes =
                (class..triples.own.len()).take(if class + 1 < CLASSES_APART { 1 } else { usize::MAX });
            classes.map(|class| triples.count(class, unit, parts(class), machine, stop)).sum()
        }))
    }
}

struct Triples<'a> {
    open: &'a Board,
    side: usize,
    /// The maps that keep the cell (0, 0), each as the image of every cell in reading order.
    maps: Vec<Vec<Cell>>,
    /// The class of each triple, by the steps from its first cell to its second and to its third.
    classes: Vec<u16>,
    /// The own triple of each class. Its first cell is (0, 0).
    own: Vec<[Cell; 3]>,
}

impl<'a> Triples<'a> {
    fn new(open: &'a Board) -> Self {
        let side = open.side();
        let multipliers = (1..side).filter(|number| (1..side).any(|inverse| number * inverse % side == 1));
        let map = |multiplier: usize, [a, b, c, d]: [isize; 4]| {
            let reduced = |sum: isize| (sum * multiplier as isize).rem_euclid(side as isize) as usize;
            let cells = open.usable.iter().map(|(row, column)| (row as isize, column as isize));
            cells
                .map(|(row, column)| (reduced(a * row + b * column), reduced(c * row + d * column)))
                .collect()
        };
        let maps =
            multipliers.flat_map(|multiplier| MATRICES.map(|matrix| map(multiplier, matrix))).collect();
        let mut triples = Self { open, side, maps, classes: vec![NO_CLASS; side.pow(4)], own: Vec::new() };
        let partners: Vec<Cell> = open.holding((0, 0)).usable.iter().skip(1).collect();
        // The largest classes come first, as avoiding them rules out the most.
        let mut found: Vec<Vec<usize>> = Vec::new();
        let mut is_seen = vec![false; side.pow(4)];
        for (&second, &third) in
            partners.iter().flat_map(|second| partners.iter().map(move |third| (second, third)))
        {
            if second != third
                && !is_seen[triples.place([(0, 0), second, third])]
                && !open.rules.attacks(second, third)
            {
                let mut members = triples.images([(0, 0), second, third]);
                members.retain(|&place| !std::mem::replace(&mut is_seen[place], true));
                found.push(members);
            }
        }
        found.sort_by_key(|members| std::cmp::Reverse(members.len()));
        for (class, members) in (0..).zip(found) {
            members.iter().for_each(|&place| triples.classes[place] = class);
            let cell = |index: usize| (index / side % side, index % side);
            triples.own.push([(0, 0), cell(members[0] / side / side), cell(members[0])]);
        }
        triples
    }

    #[inline(always)]
    fn step(&self, from: Cell, to: Cell) -> Cell {
        let forward = |from: usize, to: usize| if to < from { to + self.side - from } else { to - from };
        (forward(from.0, to.0), forward(from.1, to.1))
    }

    /// A triple's place in `classes`.
    #[inline(always)]
    fn place(&self, [first, second, third]: [Cell; 3]) -> usize {
        let (second, third) = (self.step(first, second), self.step(first, third));
        ((second.0 * self.side + second.1) * self.side + third.0) * self.side + third.1
    }

    /// The places of a triple's images, with its cells in every order.
    fn images(&self, triple: [Cell; 3]) -> Vec<usize> {
        let images = self.maps.iter().map(|map| triple.map(|(row, column)| map[row * self.side + column]));
        let orders =
            images.flat_map(|[a, b, c]| [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]]);
        orders.map(|image| self.place(image)).collect()
    }

    /// One part of the solutions whose first class is this one.
    fn count(
        &self,
        class: usize,
        part: u64,
        parts: u64,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<i128, Stopped> {
        let own @ [a, b, c] = self.own[class];
        let is_earlier = |triple: [Cell; 3]| usize::from(self.classes[self.place(triple)]) < class;
        let board = own.iter().fold(self.open.clone(), |board, &queen| board.holding(queen));
        let board = board.with(
            board
                .usable
                .filter(|cell| ![[a, b, cell], [a, c, cell], [b, c, cell]].into_iter().any(is_earlier)),
        );
        let Some(layout) = Layout::with_diagonals(&board, Symmetry::Identity) else { return Ok(0) };
        stop.poll(board.usable.len().pow(2))?;
        let clash = |first: Cell, second: Cell| own.iter().any(|&queen| is_earlier([queen, first, second]));
        with_word!(layout.lane_bits.max(machine.cutoffs.lane_bits), W => {
            let masks = Masks::<W>::with_clashes(&layout, machine.backend, clash);
            masks.count_part(part, parts, stop, |node, stop| {
                let mut total = 0;
                search_below(&masks, node, stop, Some(&mut |columns, stop| {
                    let queens: Vec<Cell> = columns.iter().map(|&column| usize::from(column) - 1).enumerate().collect();
                    total += self.weight(&queens, class).unwrap_or(0) as u128;
                    stop.poll(self.maps.len() * self.side)
                }))?;
                Ok(total)
            })
        })
    }

    /// The number of a solution's images. `None` if it has a triple of an earlier class, or if it is not the least
    /// of its images that hold the own triple.
    fn weight(&self, queens: &[Cell], class: usize) -> Option<usize> {
        let (side, [_, second, third]) = (self.side, self.own[class]);
        let (mut image, mut unchanged) = (vec![0; 2 * side], 0);
        for map in &self.maps {
            for (row, column) in queens.iter().map(|&(row, column)| map[row * side + column]) {
                (image[row], image[row + side]) = (column, column);
            }
            // Each shift that takes one of the queens to (0, 0).
            for down in 0..side {
                let shifted = |row: usize| (row, self.step((0, image[down]), (0, image[down + row])).1);
                if shifted(second.0) == second && shifted(third.0) == third {
                    let order = (0..side).map(shifted).cmp(queens.iter().copied());
                    unchanged += order.is_ge().then_some(usize::from(order.is_eq()))?;
                }
            }
        }
        let pairs = (0..side).flat_map(|first| (0..first).map(move |second| (first, second)));
        let mut triples = pairs.flat_map(|(first, second)| {
            (0..second).map(move |third| [first, second, third].map(|row| queens[row]))
        });
        let has_earlier =
            class > 0 && triples.any(|triple| usize::from(self.classes[self.place(triple)]) < class);
        (!has_earlier).then(|| self.maps.len() * side * side / unchanged)
    }
}
