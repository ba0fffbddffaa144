//! The published closed forms: sums of polynomials in n, some multiplied by a floor.

use num_bigint::BigInt;

struct Term {
    /// The term is multiplied by floor((n + offset) / period).
    offset_and_period: Option<(u64, u64)>,
    /// The highest power first.
    coefficients: &'static [i64],
    denominator: u64,
}

const fn whole(coefficients: &'static [i64], denominator: u64) -> Term {
    Term { offset_and_period: None, coefficients, denominator }
}

const fn floored(offset: u64, period: u64, coefficients: &'static [i64], denominator: u64) -> Term {
    Term { offset_and_period: Some((offset, period)), coefficients, denominator }
}

/// For `queens` up to `MOST_QUEENS`.
pub fn by_closed_form(side: u64, queens: u64) -> BigInt {
    let (mut numerator, mut denominator) = (BigInt::ZERO, BigInt::from(1));
    for term in [ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX][queens as usize] {
        let polynomial =
            term.coefficients.iter().fold(BigInt::ZERO, |sum, coefficient| sum * side + coefficient);
        let floor = term.offset_and_period.map_or(1, |(offset, period)| (side + offset) / period);
        numerator = numerator * term.denominator + polynomial * floor * &denominator;
        denominator *= term.denominator;
    }
    numerator / denominator
}

const ZERO: &[Term] = &[whole(&[1], 1)];

const ONE: &[Term] = &[whole(&[1, 0, 0], 1)];

/// OEIS A036464.
const TWO: &[Term] = &[whole(&[3, -10, 9, -2, 0], 6)];

/// OEIS A047659.
const THREE: &[Term] =
    &[whole(&[2, -20, 79, -150, 132, -40, 0], 12), floored(0, 2, &[2, -1], 4), floored(1, 2, &[-2, 1], 4)];

/// OEIS A061994 (Perepechko).
const FOUR: &[Term] = &[
    whole(&[45, -900, 7800, -37836, 109755, -185090, 159630, -53404, 0], 1080),
    floored(0, 2, &[2, -21, 56, -28], 2),
    floored(0, 3, &[32, -32], 9),
    floored(1, 3, &[16, -36], 9),
];

/// OEIS A108792 (Kotesovec), with its sines and cosines rewritten as floors.
const FIVE: &[Term] = &[
    whole(&[54, -1800, 27090, -241776, 1410894, -5580558, 14922143, -25813924, 25751880, -10723392, 0], 6480),
    floored(0, 2, &[12, -286, 2624, -11294, 20950, -10641], 48),
    floored(1, 2, &[-12, 286, -2624, 11294, -20950, 10641], 48),
    floored(0, 3, &[144, -1932, 8744, -4720], 81),
    floored(1, 3, &[-120, 1496, -7024], 81),
    floored(2, 3, &[-144, 2052, -10240, 11744], 81),
    floored(0, 4, &[33, -5], 2),
    floored(1, 4, &[25, -65], 2),
    floored(2, 4, &[-33, 5], 2),
    floored(3, 4, &[-25, 65], 2),
    floored(0, 5, &[16, -8], 5),
    floored(1, 5, &[8, -24], 5),
    floored(2, 5, &[-16], 5),
    floored(3, 5, &[-8, 8], 5),
    floored(4, 5, &[-16, 40], 5),
];

/// OEIS A176186 (Karavaev).
const SIX: &[Term] = &[
    whole(
        &[
            66150,
            -3307500,
            76403250,
            -1078083300,
            10339476525,
            -70824952800,
            353402458920,
            -1280891176180,
            3281608857952,
            -5573443949342,
            5446908129036,
            -2166093922711,
            0,
        ],
        47628000,
    ),
    floored(0, 2, &[72, -2916, 50580, -485172, 2750088, -8977638, 14596860, -7467833], 432),
    floored(0, 3, &[432, -12960, 162616, -1050948, 3300252, -2728398], 243),
    floored(1, 3, &[216, -6750, 88940, -620184, 2250534, -3138465], 243),
    floored(0, 4, &[116, -2133, 12902, -13728], 4),
    floored(1, 4, &[100, -1984, 13696, -26993], 4),
    floored(2, 4, &[-16, 149, 794, -13265], 4),
    floored(0, 5, &[800, -14224, 130880, -157912], 125),
    floored(1, 5, &[600, -11368, 110084, -261916], 125),
    floored(2, 5, &[400, -7912, 76472, -217076], 125),
    floored(3, 5, &[200, -4056, 41244, -121276], 125),
    floored(0, 6, &[4236, -8998], 27),
    floored(1, 6, &[1934, -6633], 9),
    floored(2, 6, &[3132, -21802], 27),
    floored(3, 6, &[-368, -4268], 9),
    floored(4, 6, &[-2670, -1903], 27),
    floored(0, 7, &[4560, -8304], 49),
    floored(1, 7, &[3680, -14388], 49),
    floored(2, 7, &[2680, -13376], 49),
    floored(3, 7, &[2400, -13636], 49),
    floored(4, 7, &[1160, -7408], 49),
    floored(5, 7, &[640, -3956], 49),
    floored(0, 8, &[4, -10], 1),
    floored(1, 8, &[4, -18], 1),
    floored(2, 8, &[4, -22], 1),
    floored(3, 8, &[4, -22], 1),
    floored(4, 8, &[-12], 1),
    floored(5, 8, &[-4], 1),
];
