//! The counter that any contestant writes: row by row on three masks, with the mirror on open boards.
//!
//! It reads n and then, if the board is not open, n×n cells of 1 and 0. With the arguments `k K` it
//! counts K queens.

use std::io::Read;

fn full(rows: &[u64], columns: u64, rightward: u64, leftward: u64) -> u64 {
    let Some((row, below)) = rows.split_first() else { return 1 };
    let (mut free, mut total) = (row & !(columns | rightward | leftward), 0);
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        let (columns, rightward, leftward) = (columns | bit, (rightward | bit) << 1, (leftward | bit) >> 1);
        // C compilers inline a few levels of this recursion; looking one row ahead saves the same calls.
        if below.first().is_none_or(|next| next & !(columns | rightward | leftward) != 0) {
            total += full(below, columns, rightward, leftward);
        }
    }
    total
}

fn some(rows: &[u64], queens: usize, mut columns: [u64; 3]) -> u64 {
    let mut total = 0;
    for (index, row) in rows.iter().enumerate().take((rows.len() + 1).saturating_sub(queens)) {
        let [straight, rightward, leftward] = columns;
        let mut free = row & !(straight | rightward | leftward);
        if queens == 1 {
            total += u64::from(std::mem::take(&mut free).count_ones());
        }
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            total += some(
                &rows[index + 1..],
                queens - 1,
                [straight | bit, (rightward | bit) << 1, (leftward | bit) >> 1],
            );
        }
        columns = [straight, rightward << 1, leftward >> 1];
    }
    total
}

pub fn main(arguments: &[String]) {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("a board on standard input");
    let numbers: Vec<u64> =
        input.split_whitespace().map(|number| number.parse().expect("a number")).collect();
    let (side, cells) = (numbers[0] as usize, &numbers[1..]);
    let row =
        |row: usize| (0..side).map(|column| cells.get(row * side + column).unwrap_or(&1) << column).sum();
    let rows: Vec<u64> = (0..side).map(row).collect();
    let from_column = |column: usize| {
        full(&rows[1..], 1 << column, 2 << column, 1 << column >> 1)
            * if 2 * column + 1 == side { 1 } else { 2 }
    };
    let total = match arguments {
        [_, queens] => some(&rows, queens.parse().expect("a number of queens"), [0; 3]),
        _ if cells.contains(&0) => full(&rows, 0, 0, 0),
        _ => (0..side.div_ceil(2)).map(from_column).sum(),
    };
    println!("{total}");
}
