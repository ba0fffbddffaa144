//! Translates a level into groups of facts, of which exactly so many must hold. The first variables are the
//! cells in reading order, and true means a star.
//!
//! Cells within a 2×2 square are a *tile*, which holds one star or none. A variable says which, so a group
//! that is cut into tiles knows how many stars still fit in it, and the search can learn about whole tiles.

use super::limits::{Fact, Groups, Limits};
use crate::board::{Cells, low_bits, ones};
use crate::search::stars::StarBoard;
use std::collections::HashSet;

/// A group is cut into tiles if they are at most this many more than its stars.
const SPARE_TILES: usize = 5;
/// A band gives a group if that has no more than this many lines' stars, and lines' cells.
const BAND_LINES: usize = 2;
const BAND_AREA: usize = 3;

pub fn limits(board: &StarBoard) -> Limits {
    let (side, stars) = (board.side(), board.stars);
    let mut model = Model { side, groups: Groups::new(side * side), tiles: vec![0; 16 * (side + 1).pow(2)] };
    let star = |row: usize, column: usize| star_on(row * side + column);
    let mut regions = vec![0_u64; side * side];
    for (cell, &region) in board.regions.iter().enumerate() {
        regions[usize::from(region) * side + cell / side] |= 1 << (cell % side);
    }
    let regions: Vec<&[u64]> = regions.chunks(side).collect();
    // The tree of units branches on these groups, and relies on their being the first.
    for (line, region) in regions.iter().enumerate() {
        model.groups.exactly(stars, (0..side).map(|column| star(line, column)));
        model.groups.exactly(stars, (0..side).map(|row| star(row, line)));
        model.cells(stars, region);
    }
    for (cells, each) in [(&board.blocked, 0), (&board.fixed, 1)] {
        model.cells(each * Cells::len(cells), cells.rows());
    }
    model.pairs_of_lines(stars);
    regions.iter().for_each(|region| model.tiled(stars, region));
    model.bands(stars, &regions, true);
    model.bands(stars, &regions, false);
    model.groups.into_limits()
}

pub fn star_on(cell: usize) -> Fact {
    2 * cell as Fact + 1
}

struct Model {
    side: usize,
    groups: Groups,
    /// That a tile has a star, by its square and its shape; or 0 if it has no variable yet.
    tiles: Vec<Fact>,
}

impl Model {
    fn cells(&mut self, stars: usize, rows: &[u64]) {
        let side = self.side;
        let facts =
            |(row, &cells): (usize, &u64)| ones(cells).map(move |column| star_on(row * side + column));
        self.groups.exactly(stars, rows.iter().enumerate().flat_map(facts));
    }

    /// That a tile has a star. Its square ends on `row` and `column`, and may hang over the board's edge.
    /// The bits of `shape` are the square's cells in reading order.
    fn held(&mut self, row: usize, column: usize, shape: u64) -> Fact {
        let side = self.side;
        let mut stars =
            ones(shape).map(|place| star_on((row + place / 2 - 1) * side + column + place % 2 - 1));
        if shape.is_power_of_two() {
            return stars.next().unwrap_or_default();
        }
        let known = &mut self.tiles[16 * (row * (side + 1) + column) + shape as usize];
        if *known == 0 {
            *known = self.groups.new_fact();
            self.groups.exactly(1, stars.chain([*known ^ 1]));
        }
        *known
    }

    /// Two neighbouring lines are cut into squares in both ways. In a 10×10 level with two stars, four of the five
    /// squares have a star, and four of the six that start over the edge. These squares also keep stars apart.
    fn pairs_of_lines(&mut self, stars: usize) {
        let side = self.side;
        // The part of a square that is on the board, given its first and its second half.
        let part =
            |end: usize, first: u64, second: u64| first * u64::from(end > 0) + second * u64::from(end < side);
        for line in 1..side {
            for (start, is_across) in [(0, true), (0, false), (1, true), (1, false)] {
                let held = |place: usize| match is_across {
                    true => self.held(line, place, part(place, 0b0101, 0b1010)),
                    false => self.held(place, line, part(place, 0b0011, 0b1100)),
                };
                let held: Vec<Fact> = (start..=side).step_by(2).map(held).collect();
                self.groups.exactly(2 * stars, held);
            }
        }
    }

    /// Cuts cells into tiles greedily, and makes a group of those unless they are too many to tell anything.
    fn tiled(&mut self, stars: usize, cells: &[u64]) {
        let (mut tiles, mut below) = (Vec::new(), cells[0]);
        for row in 0..self.side {
            let mut upper = std::mem::replace(&mut below, cells.get(row + 1).copied().unwrap_or(0));
            while upper != 0 {
                let first = upper.trailing_zeros() as usize;
                let reaches_left = first > 0 && upper >> first & 2 == 0 && below >> (first - 1) & 1 == 1;
                let left = first - usize::from(reaches_left);
                tiles.push((row + 1, left + 1, upper >> left & 3 | (below >> left & 3) << 2));
                (upper, below) = (upper & !(3 << left), below & !(3 << left));
            }
        }
        if tiles.len() <= stars + SPARE_TILES {
            let held: Vec<Fact> =
                tiles.into_iter().map(|(row, column, shape)| self.held(row, column, shape)).collect();
            self.groups.exactly(stars, held);
        }
    }

    /// Three rows that have two regions inside them leave one line's stars for the rest of their cells. If they
    /// meet four regions, those have as many outside them. The same goes for any band of rows or columns.
    fn bands(&mut self, stars: usize, regions: &[&[u64]], is_across: bool) {
        let (side, mut stated) = (self.side, HashSet::new());
        // The regions that each line meets.
        let mut met = vec![0_u64; side];
        for (number, region) in regions.iter().enumerate() {
            for (row, &cells) in region.iter().enumerate().filter(|(_, cells)| **cells != 0) {
                ones(if is_across { 1 << row } else { cells }).for_each(|line| met[line] |= 1 << number);
            }
        }
        let among = |lines: &[u64]| lines.iter().fold(0, |all, line| all | line);
        for (first, end) in (0..side).flat_map(|first| (first + 1..=side).map(move |end| (first, end))) {
            let (meeting, lines, band) =
                (among(&met[first..end]), end - first, low_bits(end) & !low_bits(first));
            let crossing = meeting & (among(&met[..first]) | among(&met[end..]));
            let within = lines.checked_sub((meeting & !crossing).count_ones() as usize);
            let (Some(within), Some(beyond)) = (within, (meeting.count_ones() as usize).checked_sub(lines))
            else {
                // The band has too many regions or too few, so the level has no solution.
                return self.groups.exactly(1, []);
            };
            for (spare, band) in
                [(within, band), (beyond, !band)].into_iter().filter(|(spare, _)| *spare <= BAND_LINES)
            {
                let in_row = |row: usize| {
                    let cells = ones(crossing).fold(0, |cells, region| cells | regions[region][row]);
                    cells & if is_across { (band >> row & 1).wrapping_neg() } else { band }
                };
                let cells: Cells = (0..side).map(in_row).collect();
                match spare {
                    _ if !stated.insert((spare, cells.clone())) => {}
                    0 => self.cells(0, cells.rows()),
                    _ if cells.len() <= BAND_AREA * side => self.tiled(spare * stars, cells.rows()),
                    _ => {}
                }
            }
        }
    }
}
