//! How many shares of the rows and columns each one stands for, under the board's symmetries.
//!
//! A share is named by the four sets of lines that white takes: even and odd rows, even and odd
//! columns. Black takes the rest. Symmetry is used in three steps.
//!
//! 1. The mirrors and the half turn move one share of the columns to another. Only the first of those
//!    is counted, times their number. On an even board a mirror also exchanges the colours: on 6×6,
//!    white columns {0, 1} become black columns {5, 4}, and so white columns {0, 1, 2, 3}.
//! 2. On an odd board the flip leaves the columns alone and reverses the rows. So only the first of
//!    a set of even rows and its reverse is counted, twice if they differ.
//! 3. The other symmetries exchange rows with columns. Each set has a *rank* that no symmetry changes.
//!    If the lower rank of a solution's two row sets is 9 and that of its two column sets is 5, its
//!    transposed image has 5 and 9. So solutions whose rows rank higher count twice, ties count once,
//!    and the rest are never looked for.

use crate::board::{Cells, Symmetry, low_bits};

/// Index of the lines 0, 2, 4, ... and of the lines 1, 3, 5, ... in arrays.
pub const EVEN: usize = 0;
pub const ODD: usize = 1;

/// White's rows or columns of one parity.
#[derive(Clone, Copy, Default)]
pub struct LineSet {
    /// Bit `i` is line `2i + parity`.
    pub lines: u16,
    pub rank: u16,
}

/// How many rows, and how many columns, have this parity.
pub fn lines_of_parity(side: usize, parity: usize) -> usize {
    (side + 1 - parity) / 2
}

#[derive(Clone)]
pub struct ShareSymmetry {
    side: usize,
    symmetries: Vec<Symmetry>,
}

impl ShareSymmetry {
    pub fn of(usable: &Cells) -> Self {
        Self { side: usable.side(), symmetries: usable.symmetries() }
    }

    fn is_odd_board(&self) -> bool {
        self.side % 2 == 1
    }

    fn has(&self, symmetry: Symmetry) -> bool {
        self.symmetries.contains(&symmetry)
    }

    fn reversed(&self, lines: u16, parity: usize) -> u16 {
        lines.reverse_bits() >> (u16::BITS as usize - lines_of_parity(self.side, parity))
    }

    /// The other colour's lines, on an even board.
    fn others(&self, lines: u16) -> u16 {
        !lines & low_bits(self.side / 2) as u16
    }

    /// The rank is the least of all that a symmetry can make of the set. On an odd board, odd lines
    /// never become even ones, so the even sets alone can decide step 3, and no odd set is left out.
    pub fn ranked(&self, lines: u16, parity: usize) -> LineSet {
        let reversed = self.reversed(lines, parity);
        let rank = match (self.is_odd_board(), parity) {
            (true, EVEN) => lines.min(reversed),
            (true, _) => u16::MAX,
            (false, EVEN) => lines.min(self.others(lines)),
            (false, _) => reversed.min(self.others(reversed)),
        };
        LineSet { lines, rank }
    }

    /// White's columns after each symmetry that keeps columns as columns.
    fn images(&self, [even, odd]: [u16; 2]) -> impl Iterator<Item = [u16; 2]> {
        let (even_back, odd_back) = (self.reversed(even, EVEN), self.reversed(odd, ODD));
        self.symmetries.iter().filter_map(move |symmetry| match (symmetry, self.is_odd_board()) {
            (Symmetry::Identity, _) | (Symmetry::Flip, true) => Some([even, odd]),
            (Symmetry::Mirror | Symmetry::HalfTurn, true) => Some([even_back, odd_back]),
            (Symmetry::Flip, false) => Some([self.others(even), self.others(odd)]),
            (Symmetry::Mirror, false) => Some([self.others(odd_back), self.others(even_back)]),
            (Symmetry::HalfTurn, false) => Some([odd_back, even_back]),
            _ => None,
        })
    }

    /// Step 1: how many shares of the columns this one stands for, or 0 if it is not the first of them.
    pub fn weight_of_columns(&self, columns: [LineSet; 2]) -> u32 {
        // Any order would be right. This one leaves whole tasks and tiles with nothing to count.
        let order = |[even, odd]: [u16; 2]| (even.count_ones(), self.ranked(even, EVEN).rank, even, odd);
        let columns = columns.map(|set| set.lines);
        if self.images(columns).any(|image| order(image) < order(columns)) {
            return 0;
        }
        let unchanged = self.images(columns).filter(|&image| image == columns).count();
        (self.images(columns).count() / unchanged) as u32
    }

    /// False if step 1 gives these even columns no weight, whatever the odd ones are.
    pub fn may_come_first(&self, even_columns: LineSet) -> bool {
        let own = even_columns.lines;
        if self.is_odd_board() {
            let can_reverse = self.has(Symmetry::Mirror) || self.has(Symmetry::HalfTurn);
            return !can_reverse || own <= self.reversed(own, EVEN);
        }
        let others = self.others(own);
        let flips_to_earlier = (others.count_ones(), others) < (own.count_ones(), own);
        let mirrors_to_earlier = others.count_ones() < own.count_ones();
        !(self.has(Symmetry::Flip) && flips_to_earlier || self.has(Symmetry::Mirror) && mirrors_to_earlier)
    }

    /// Step 2: how many sets of even rows this one stands for.
    pub fn weight_of_even_rows(&self, rows: LineSet) -> u32 {
        if !(self.is_odd_board() && self.has(Symmetry::Flip)) {
            return 1;
        }
        match rows.lines.cmp(&self.reversed(rows.lines, EVEN)) {
            std::cmp::Ordering::Less => 2,
            std::cmp::Ordering::Equal => 1,
            std::cmp::Ordering::Greater => 0,
        }
    }

    /// Step 3: which of these sets of rows, with the highest rank first, go with these columns.
    pub fn choose_rows(&self, rows: &[LineSet], columns: [LineSet; 2]) -> ChosenRows {
        if !self.symmetries.iter().any(|symmetry| symmetry.turns_rows_into_columns()) {
            return ChosenRows { higher: 0, counted: rows.len() };
        }
        let least = columns[EVEN].rank.min(columns[ODD].rank);
        ChosenRows {
            higher: rows.partition_point(|set| set.rank > least),
            counted: rows.partition_point(|set| set.rank >= least),
        }
    }
}

/// The first `counted` sets of rows are counted. A share counts twice if its even and its odd rows are
/// both among the first `higher`.
#[derive(Clone, Copy)]
pub struct ChosenRows {
    pub higher: usize,
    pub counted: usize,
}
