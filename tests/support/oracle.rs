//! A naive oracle. It shares no code with the crate: no masks, and every pair of queens is compared.

pub type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub struct Case {
    pub variant: &'static str,
    pub n: usize,
    pub k: usize,
    pub blocked: Vec<Cell>,
    pub fixed: Vec<Cell>,
    pub regions: Vec<usize>,
}

/// The eight symmetries, numbered by their three choices.
pub fn image(symmetry: usize, n: usize, (row, column): Cell) -> Cell {
    let (row, column) = if symmetry & 4 != 0 { (column, row) } else { (row, column) };
    (
        if symmetry & 2 != 0 { n - 1 - row } else { row },
        if symmetry & 1 != 0 { n - 1 - column } else { column },
    )
}

impl Case {
    fn attack(&self, a: Cell, b: Cell) -> bool {
        let (n, down, across) = (self.n, a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        down == 0
            || across == 0
            || match self.variant {
                "toroidal-queens" => (a.0 + a.1) % n == (b.0 + b.1) % n || (a.0 + b.1) % n == (b.0 + a.1) % n,
                "superqueens" => down == across || [(1, 2), (2, 1)].contains(&(down, across)),
                "region-queens" => {
                    (down, across) == (1, 1) || self.regions[a.0 * n + a.1] == self.regions[b.0 * n + b.1]
                }
                _ => down == across,
            }
    }

    fn place(&self, free: &[Vec<Cell>], row: usize, queens: &mut Vec<Cell>, found: &mut Vec<Vec<Cell>>) {
        if queens.len() > self.k || queens.len() + self.n - row < self.k {
            return;
        }
        if row == self.n {
            if self.fixed.iter().all(|cell| queens.contains(cell)) {
                found.push(queens.clone());
            }
            return;
        }
        self.place(free, row + 1, queens, found);
        for &cell in &free[row] {
            if queens.iter().all(|&queen| !self.attack(queen, cell)) {
                queens.push(cell);
                self.place(free, row + 1, queens, found);
                queens.pop();
            }
        }
    }

    /// Star Battle has k / n stars in each row. They are placed in reading order, and found as they are printed.
    fn place_stars(&self, stars: &mut Vec<Cell>, found: &mut Vec<String>) {
        let (n, each) = (self.n, self.k / self.n);
        if stars.len() == self.k {
            let columns: Vec<String> = stars.iter().map(|star| (star.1 + 1).to_string()).collect();
            found.extend(self.fixed.iter().all(|cell| stars.contains(cell)).then(|| columns.join(" ")));
            return;
        }
        let (row, region) = (stars.len() / each, |cell: Cell| self.regions[cell.0 * n + cell.1]);
        for cell in (0..n).map(|column| (row, column)).filter(|cell| !self.blocked.contains(cell)) {
            if stars
                .iter()
                .rev()
                .all(|&star| star < cell && (cell.0 - star.0 > 1 || cell.1.abs_diff(star.1) > 1))
                && stars.iter().filter(|star| star.1 == cell.1).count() < each
                && stars.iter().filter(|&&star| region(star) == region(cell)).count() < each
            {
                stars.push(cell);
                self.place_stars(stars, found);
                stars.pop();
            }
        }
    }

    fn columns(&self, queens: &[Cell]) -> Vec<usize> {
        (0..self.n)
            .map(|row| queens.iter().find(|queen| queen.0 == row).map_or(0, |queen| queen.1 + 1))
            .collect()
    }

    /// Every solution as it is printed, in order.
    pub fn solutions(&self) -> Vec<String> {
        if self.variant == "star-battle" {
            let mut found = Vec::new();
            self.place_stars(&mut Vec::new(), &mut found);
            return found;
        }
        let mut found = Vec::new();
        let free_in = |row| {
            (0..self.n).map(|column| (row, column)).filter(|cell| !self.blocked.contains(cell)).collect()
        };
        self.place(&(0..self.n).map(free_in).collect::<Vec<_>>(), 0, &mut Vec::new(), &mut found);
        found.sort_by_cached_key(|queens| self.columns(queens));
        let text =
            |queens: &[Cell]| self.columns(queens).iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        let moved = |symmetry, cells: &[Cell]| {
            cells.iter().map(|&cell| image(symmetry, self.n, cell)).collect::<Vec<_>>()
        };
        let keeps = |symmetry, cells: &[Cell]| moved(symmetry, cells).iter().all(|cell| cells.contains(cell));
        match self.variant {
            "2n-queens" => {
                let pairs = found.iter().flat_map(|black| found.iter().map(move |white| (black, white)));
                let apart = pairs.filter(|(black, white)| black.iter().all(|cell| !white.contains(cell)));
                apart.map(|(black, white)| format!("{} / {}", text(black), text(white))).collect()
            }
            "n-queens-up-to-symmetry" => {
                let group: Vec<usize> =
                    (0..8).filter(|&s| keeps(s, &self.blocked) && keeps(s, &self.fixed)).collect();
                let is_first = |queens: &&Vec<Cell>| {
                    group.iter().all(|&s| self.columns(&moved(s, queens)) >= self.columns(queens))
                };
                found.iter().filter(is_first).map(|queens| text(queens)).collect()
            }
            _ => found.iter().map(|queens| text(queens)).collect(),
        }
    }
}
