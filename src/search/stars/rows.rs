//! Star Battle's plain method: a whole row at a time, from a table of the rows that may follow each other.
//! It is the quicker one on small boards and where there are many solutions. It shares no code with `learning`,
//! so each verifies the other.
//!
//! The stars that each column, each two neighbouring columns and each region still lack are a byte each.
//! A row takes its stars off all of them at once, and no byte may then be more than fits in the rows below.
//! One that has gone below zero wraps round, and fails the same test.

use super::Visit;
use crate::board::{Cell, Cells, Symmetry, ones};
use crate::search::stars::StarBoard;
use crate::search::tree::{Tree, probe};
use crate::search::{Machine, Preparation, Search, StopCheck, Stopped, Task};
use std::ops::Range;

/// The work for each row that is tried.
const ROW_NANOSECONDS: usize = 5;
/// Up to this side the tallies take 32 bytes, and up to the next 64.
const NARROW_SIDE: usize = 11;
const WIDEST_SIDE: usize = 21;

/// `None` if the board is too wide.
pub fn task(board: &StarBoard) -> Option<Task> {
    match board.side() {
        ..=NARROW_SIDE => Some(Rows::<32>::new(board).into_task()),
        side => (side <= WIDEST_SIDE).then(|| Rows::<64>::new(board).into_task()),
    }
}

/// For a board that is not too wide.
pub fn each_solution(
    board: &StarBoard,
    stop: &mut StopCheck<'_>,
    visit: &mut Visit<'_>,
) -> Result<(), Stopped> {
    if board.side() > NARROW_SIDE {
        Rows::<64>::new(board).each_solution(stop, visit)
    } else {
        Rows::<32>::new(board).each_solution(stop, visit)
    }
}

struct Rows<const BYTES: usize> {
    /// The board is turned, so that the search starts from its most telling edge. Turning it again undoes that.
    turn: Symmetry,
    /// The ways to fill a row, as masks.
    patterns: Vec<u64>,
    /// For each pattern, those that do not touch it; and last all of them, for the first row.
    followers: Vec<Range<usize>>,
    all_followers: Vec<u16>,
    rows: Vec<Row<BYTES>>,
    lacking: [u8; BYTES],
}

struct Row<const BYTES: usize> {
    /// For each pattern. One that the row's blocked cells or fixed stars forbid takes too many.
    takes: Vec<[u8; BYTES]>,
    room_below: [u8; BYTES],
}

#[derive(Clone)]
struct Node<const BYTES: usize> {
    row: usize,
    pattern_above: u16,
    lacking: [u8; BYTES],
}

/// Each row's pattern.
type Path = [u16; WIDEST_SIDE];

impl<const BYTES: usize> Rows<BYTES> {
    fn new(board: &StarBoard) -> Self {
        let (side, stars) = (board.side(), board.stars as u8);
        let (turn, rooms) = best_turn(board);
        let patterns = patterns(side, board.stars);
        let mut all_followers = Vec::new();
        let followers_of = |above: &u64| {
            let (near, start) = (above | above << 1 | above >> 1, all_followers.len());
            all_followers.resize(start + patterns.len(), 0);
            let mut end = start;
            for (place, pattern) in patterns.iter().enumerate() {
                all_followers[end] = place as u16;
                end += usize::from(pattern & near == 0);
            }
            all_followers.truncate(end);
            start..end
        };
        let followers = patterns.iter().chain(&[0]).map(followers_of).collect();

        let bytes = |column: u8, pair: u8, regions: &[u8]| {
            let mut bytes = [0; BYTES];
            bytes[..side].copy_from_slice(&regions[..side]);
            bytes[side..2 * side].fill(column);
            bytes[2 * side..3 * side - 1].fill(pair);
            bytes
        };
        let (blocked, fixed) = (board.blocked.image(turn), board.fixed.image(turn));
        let row = |row: usize| {
            let star = |column: usize| {
                let mut takes = [0_u8; BYTES];
                takes[board.region(turn.apply(side, (row, column)))] = 1;
                takes[side + column] = 1;
                takes[2 * side + column.saturating_sub(1)] = 1;
                takes[2 * side + column.min(side - 2)] = 1;
                takes
            };
            let by_column: Vec<[u8; BYTES]> = (0..side).map(star).collect();
            let takes = |&pattern: &u64| {
                if pattern & blocked.rows()[row] != 0 || fixed.rows()[row] & !pattern != 0 {
                    return [i8::MAX as u8; BYTES];
                }
                ones(pattern).fold([0; BYTES], |sum, column| {
                    std::array::from_fn(|byte| sum[byte] + by_column[column][byte])
                })
            };
            let in_line = ((side - row) / 2) as u8;
            Row {
                takes: patterns.iter().map(takes).collect(),
                room_below: bytes(in_line, in_line, &rooms[row + 1]),
            }
        };
        let rows = (0..side).map(row).collect();
        Self {
            turn,
            patterns,
            followers,
            all_followers,
            rows,
            lacking: bytes(stars, 2 * stars, &[stars; WIDEST_SIDE]),
        }
    }

    fn into_task(self) -> Task {
        Task::of_tree("star-rows.1", probe(&self).nodes * ROW_NANOSECONDS as f64, self)
    }

    /// Returns how many rows it tried.
    #[inline(always)]
    fn each_child(
        &self,
        node: &Node<BYTES>,
        mut visit: impl FnMut(&Node<BYTES>) -> Result<(), Stopped>,
    ) -> Result<usize, Stopped> {
        let (Row { takes, room_below }, above) = (&self.rows[node.row], usize::from(node.pattern_above));
        let followers = &self.all_followers[self.followers[above].clone()];
        let after = |pattern: u16| -> [u8; BYTES] {
            let takes = &takes[usize::from(pattern)];
            std::array::from_fn(|byte| node.lacking[byte].wrapping_sub(takes[byte]))
        };
        // Testing them all before going down spares a branch for each, which could not be predicted.
        for some in followers.chunks(64) {
            let mut fitting = 0;
            for (place, &pattern) in some.iter().enumerate() {
                let fits = after(pattern)
                    .iter()
                    .zip(room_below)
                    .fold(true, |fits, (lacking, room)| fits & (lacking <= room));
                fitting |= u64::from(fits) << place;
            }
            for pattern in ones(fitting).map(|place| some[place]) {
                visit(&Node { row: node.row + 1, pattern_above: pattern, lacking: after(pattern) })?;
            }
        }
        Ok(followers.len())
    }

    fn walk(
        &self,
        node: &Node<BYTES>,
        path: &mut Path,
        stop: &mut StopCheck<'_>,
        visit: &mut impl FnMut(&Path) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        if self.is_leaf(node) {
            return visit(path);
        }
        let tried = self.each_child(node, |child| {
            path[node.row] = child.pattern_above;
            self.walk(child, path, stop, visit)
        })?;
        stop.poll(ROW_NANOSECONDS * tried)
    }

    fn each_solution(&self, stop: &mut StopCheck<'_>, visit: &mut Visit<'_>) -> Result<(), Stopped> {
        // For the tables, in which every two patterns were compared.
        stop.poll(self.patterns.len().pow(2))?;
        self.walk(&self.root(), &mut Path::default(), stop, &mut |path| {
            let rows = path[..self.rows.len()].iter().map(|&pattern| self.patterns[usize::from(pattern)]);
            visit(&rows.collect::<Cells>().image(self.turn))
        })
    }
}

/// The ways to put stars in a row.
fn patterns(side: usize, stars: usize) -> Vec<u64> {
    let longer = |pattern: u64| {
        let first_free = pattern.checked_ilog2().map_or(0, |last| last as usize + 2);
        (first_free..side).map(move |column| pattern | 1 << column)
    };
    (0..stars).fold(vec![0], |shorter, _| shorter.into_iter().flat_map(longer).collect())
}

/// The edge to start from, with its `region_rooms`. The less room the regions have to put stars off beyond the
/// first rows, the smaller the tree. On public levels this halves the work.
fn best_turn(board: &StarBoard) -> (Symmetry, Vec<[u8; WIDEST_SIDE]>) {
    let side = board.side();
    let freedom = |rooms: &[[u8; WIDEST_SIDE]]| -> usize {
        let room = |row: usize| rooms[row].iter().map(|&room| usize::from(room)).sum::<usize>();
        (1..side).map(|row| room(row) * (side - row).pow(2)).sum()
    };
    let turned = |turn: Symmetry| (turn, region_rooms(board, turn));
    let others = [Symmetry::Flip, Symmetry::Transpose, Symmetry::AntiTranspose].into_iter().map(turned);
    others.fold(turned(Symmetry::Identity), |best, other| {
        std::cmp::min_by_key(best, other, |(_, rooms)| freedom(rooms))
    })
}

/// For each row of the turned board and two more: no more stars than this fit in each region from there down.
fn region_rooms(board: &StarBoard, turn: Symmetry) -> Vec<[u8; WIDEST_SIDE]> {
    let side = board.side();
    let (mut rooms, mut below) = (vec![[0_u8; WIDEST_SIDE]; side + 2], [0_u64; WIDEST_SIDE]);
    for row in (0..side).rev() {
        let mut parts = [0_u64; WIDEST_SIDE];
        for column in 0..side {
            let cell: Cell = turn.apply(side, (row, column));
            parts[board.region(cell)] |= u64::from(!board.blocked.contains(cell)) << column;
        }
        for region in 0..side {
            // Two neighbouring rows hold no more than their union would as one.
            let alone = room_in_row(parts[region]) + rooms[row + 1][region];
            let paired = room_in_row(parts[region] | below[region]) + rooms[row + 2][region];
            rooms[row][region] = alone.min(paired).min(board.stars as u8);
        }
        below = parts;
    }
    rooms
}

/// The most stars that fit on these cells of a row: every other cell of each run, from its first. Adding a
/// run's first cell to it clears the run, which tells those that start on even columns from the others.
fn room_in_row(cells: u64) -> u8 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let of_even_runs = cells & !(cells + (cells & !(cells << 1) & EVEN));
    (of_even_runs & EVEN | cells & !of_even_runs & !EVEN).count_ones() as u8
}

impl<const BYTES: usize> Tree for Rows<BYTES> {
    type Node = Node<BYTES>;

    fn root(&self) -> Node<BYTES> {
        Node { row: 0, pattern_above: self.patterns.len() as u16, lacking: self.lacking }
    }

    fn is_leaf(&self, node: &Node<BYTES>) -> bool {
        node.row == self.rows.len()
    }

    fn push_children(&self, node: &Node<BYTES>, children: &mut Vec<Node<BYTES>>) -> usize {
        let push = |child: &Node<BYTES>| {
            children.push(child.clone());
            Ok(())
        };
        self.each_child(node, push).unwrap_or_default()
    }
}

impl<const BYTES: usize> Search for Rows<BYTES> {
    fn prepare<'a>(&'a self, units: u64, _: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        let count = |node: &Node<BYTES>, stop: &mut StopCheck<'_>| {
            let mut total: u64 = 0;
            self.walk(node, &mut Path::default(), stop, &mut |_| {
                total += 1;
                Ok(())
            })?;
            Ok(total.into())
        };
        Ok(Box::new(move |unit, stop| self.count_part(unit, units, stop, count)))
    }
}
