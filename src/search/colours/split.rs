//! What one task covers: the solutions with a given number of black queens.

use super::lattice::Lattice;
use super::shares::{EVEN, LineSet, ODD, ShareSymmetry, lines_of_parity};
use crate::board::{Cells, Symmetry};
use crate::search::binomial;

/// Index of each colour in arrays.
pub const WHITE: usize = 0;
pub const BLACK: usize = 1;

/// Two cells of one colour share a diagonal as often as if, in each direction, the colour had this
/// many diagonals of equal length for each row of the board.
const DIAGONALS_PER_ROW: f64 = 0.72;

pub struct Split {
    pub side: usize,
    pub symmetry: ShareSymmetry,
    /// By colour, then by the parity of the rows.
    pub lattices: [[Lattice; 2]; 2],
    /// How many queens each of those holds.
    pub queens: [[usize; 2]; 2],
    /// The sets that white may take, by parity, the highest rank first.
    pub row_sets: [Vec<LineSet>; 2],
    pub column_sets: [Vec<LineSet>; 2],
}

/// The parity of a colour's columns, on rows of the given parity.
pub fn column_parity(colour: usize, row_parity: usize) -> usize {
    row_parity ^ colour
}

/// The sets of rows of one parity that white could take, by their size. A row whose usable cells all
/// have one colour must go to that colour.
fn possible_rows(usable: &Cells, parity: usize, symmetry: &ShareSymmetry) -> Vec<Vec<LineSet>> {
    let rows = lines_of_parity(usable.side(), parity);
    let lacking = |colour: usize| -> u16 {
        let columns: u64 = 0x5555_5555_5555_5555 << column_parity(colour, parity);
        (0..rows).filter(|&row| usable.rows()[2 * row + parity] & columns == 0).map(|row| 1 << row).sum()
    };
    let (never_white, never_black) = (lacking(WHITE), lacking(BLACK));
    let mut by_size = vec![Vec::new(); rows + 1];
    for set in (0..1_u32 << rows).map(|set| set as u16) {
        if set & never_white == 0 && !set & never_black == 0 {
            by_size[set.count_ones() as usize].push(symmetry.ranked(set, parity));
        }
    }
    by_size.iter_mut().for_each(|sets| sets.sort_by_key(|set| std::cmp::Reverse(set.rank)));
    by_size
}

impl Split {
    /// The splits that have anything to count, starting with those whose colours are closest in their numbers
    /// of queens.
    ///
    /// Black's two lattices hold equally many queens: white's lattice on the even rows takes as many
    /// even rows as even columns, and each black lattice fills the rest of one of those.
    pub fn all(usable: &Cells) -> Vec<Self> {
        let (side, symmetry) = (usable.side(), ShareSymmetry::of(usable));
        let lattices = [WHITE, BLACK]
            .map(|colour| [EVEN, ODD].map(|rows| Lattice::new(usable, rows, column_parity(colour, rows))));
        let [mut rows, mut columns] = [usable, &usable.image(Symmetry::Transpose)]
            .map(|board| [EVEN, ODD].map(|parity| possible_rows(board, parity, &symmetry)));
        let split = |black_queens: usize| {
            let white_queens = [EVEN, ODD].map(|parity| lines_of_parity(side, parity) - black_queens);
            let [mut row_sets, mut column_sets] = [&mut rows, &mut columns].map(|sets| {
                [EVEN, ODD].map(|parity| std::mem::take(&mut sets[parity][white_queens[parity]]))
            });
            row_sets[EVEN].retain(|&set| symmetry.weight_of_even_rows(set) > 0);
            column_sets[EVEN].retain(|&set| symmetry.may_come_first(set));
            let has_shares = !row_sets.iter().chain(&column_sets).any(Vec::is_empty);
            has_shares.then(|| Self {
                side,
                symmetry: symmetry.clone(),
                lattices: lattices.clone(),
                queens: [white_queens, [black_queens; 2]],
                row_sets,
                column_sets,
            })
        };
        let mut splits: Vec<Self> = (0..=side / 2).filter_map(split).collect();
        splits.sort_by_key(Self::excess);
        splits
    }

    pub fn queens_of(&self, colour: usize) -> usize {
        self.queens[colour][EVEN] + self.queens[colour][ODD]
    }

    /// The colour with more queens, or white.
    pub fn heavier_colour(&self) -> usize {
        if self.queens_of(BLACK) > self.queens_of(WHITE) { BLACK } else { WHITE }
    }

    /// How many more queens that colour has than the other.
    pub fn excess(&self) -> usize {
        self.queens_of(WHITE).abs_diff(self.queens_of(BLACK))
    }

    /// The chance that so many queens of one colour are all on different diagonals.
    fn chance_of_peace(&self, queens: usize) -> f64 {
        let diagonals = DIAGONALS_PER_ROW * self.side as f64;
        let in_one_direction = |earlier: usize| (1.0 - earlier as f64 / diagonals).max(0.0);
        (0..queens).map(|earlier| in_one_direction(earlier) * in_one_direction(earlier)).product()
    }

    /// The expected placements of a lattice on one set of columns and one set of rows.
    pub fn group_length(&self, colour: usize, row_parity: usize) -> f64 {
        let lattice = &self.lattices[colour][row_parity];
        let loose = self.queens[colour][row_parity].saturating_sub(lattice.fixed_queens);
        (1..=loose).map(|rows| rows as f64 * lattice.density).product::<f64>() * self.chance_of_peace(loose)
    }

    /// The same on any rows, or at least on those that the other colour can leave.
    pub fn odd_list_length(&self, colour: usize) -> f64 {
        self.group_length(colour, ODD) * self.row_sets[ODD].len() as f64
    }

    /// The expected nodes of a search that starts from a group on the colour's even rows, and puts
    /// a queen on any odd row of each of its columns in turn. The first level is that group.
    pub fn search_levels(&self, colour: usize) -> Vec<f64> {
        let loose = |parity: usize| {
            self.queens[colour][parity].saturating_sub(self.lattices[colour][parity].fixed_queens)
        };
        let odd = &self.lattices[colour][ODD];
        let rows =
            odd.rows() - self.lattices[WHITE][ODD].fixed_queens - self.lattices[BLACK][ODD].fixed_queens;
        let peace_so_far = self.chance_of_peace(loose(EVEN)).max(f64::MIN_POSITIVE);
        let level = |placed: usize| {
            let orders: f64 = (1..=placed).map(|queens| queens as f64 * odd.density).product();
            let peace = self.chance_of_peace(loose(EVEN) + placed) / peace_so_far;
            self.group_length(colour, EVEN) * binomial(rows, placed) as f64 * orders * peace
        };
        (0..=loose(ODD)).map(level).collect()
    }
}
