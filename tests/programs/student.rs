//! A student's program for the judge's tests, which compile it. Its argument chooses what it solves,
//! and with which mistake.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let mut free: Vec<bool> = numbers[1..].iter().map(|&cell| cell == 1).collect();
    match std::env::args().nth(1).unwrap().as_str() {
        "two-queens" => println!("{}", (3 * n.pow(4) + 9 * n.pow(2) - 10 * n.pow(3) - 2 * n) / 6),
        "two-queens-in-floats" => {
            let power = |exponent: u32| n.pow(exponent) as f64;
            let count = power(4) / 2.0 - 5.0 * power(3) / 3.0 + 3.0 * power(2) / 2.0 - power(1) / 3.0;
            println!("{}", count as u64);
        }
        "2n-queens" => println!("{}", pairs(n, &free)),
        "2n-queens-ignoring-a-corner" => {
            free[n * n - 1] = true;
            println!("{}", pairs(n, &free));
        }
        // These four answer n-queens with n = 4.
        "reserving-2GB" => answer_with(vec![0; 2_000_000_000]),
        "filling-100MB" => answer_with(vec![1; 100_000_000]),
        "filling-400MB" => answer_with(vec![1; 400_000_000]),
        "recursing-through-100MB" => answer_with(vec![descend(1000)]),
        other => panic!("there is no program {other}"),
    }
}

fn answer_with(memory: Vec<u8>) {
    std::hint::black_box(memory);
    println!("2");
}

fn descend(depth: usize) -> u8 {
    let mut frame = [1; 100_000];
    std::hint::black_box(&mut frame);
    if depth == 0 { 0 } else { descend(depth - 1) & frame[depth] }
}

fn pairs(n: usize, free: &[bool]) -> usize {
    let all = solutions(n, free, Vec::new());
    let are_apart = |black: &[usize], white: &[usize]| black.iter().zip(white).all(|(a, b)| a != b);
    all.iter().map(|black| all.iter().filter(|white| are_apart(black, white)).count()).sum()
}

/// Those that start with the columns of `placed`.
fn solutions(n: usize, free: &[bool], placed: Vec<usize>) -> Vec<Vec<usize>> {
    let row = placed.len();
    if row == n {
        return vec![placed];
    }
    let is_safe = |column: usize| {
        placed.iter().enumerate().all(|(above, &other)| other != column && other.abs_diff(column) != row - above)
    };
    let columns = (0..n).filter(|&column| free[row * n + column] && is_safe(column));
    columns.flat_map(|column| solutions(n, free, [&placed[..], &[column]].concat())).collect()
}
