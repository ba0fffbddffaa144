//! The same counts as coefficients of generating functions: a second derivation, which shares no
//! constant with the closed forms.
//!
//! The recurrences are those of the OEIS entries named in `closed`. The numerators follow from the
//! entries' first terms, or for five queens from its generating function.

use num_bigint::BigInt;

/// numerator(x) / (1 - recurrence[0] x - recurrence[1] x² - ...), the lowest power first.
struct Series {
    numerator: &'static [i64],
    recurrence: &'static [i64],
}

/// Bostan and Mori's method: multiplying above and below by the denominator at -x leaves only even
/// powers below, so the index can be halved.
pub fn by_series(mut side: u64, queens: u64) -> BigInt {
    let series = &SERIES[queens as usize];
    let mut above: Vec<BigInt> = series.numerator.iter().map(|&term| term.into()).collect();
    let mut below = vec![BigInt::from(1)];
    below.extend(series.recurrence.iter().map(|&term| BigInt::from(-term)));
    while side > 0 {
        above = half_of_product(&above, &below, (side % 2) as usize);
        below = half_of_product(&below, &below, 0);
        side /= 2;
    }
    above.swap_remove(0)
}

/// The even or the odd coefficients of first(x) · second(-x).
fn half_of_product(first: &[BigInt], second: &[BigInt], parity: usize) -> Vec<BigInt> {
    let mut product = vec![BigInt::ZERO; (first.len() + second.len()) / 2];
    for (first_power, first_term) in first.iter().enumerate() {
        for (power, term) in second.iter().enumerate().skip((first_power + parity) % 2).step_by(2) {
            let part = first_term * term;
            product[(first_power + power) / 2] += if power % 2 == 0 { part } else { -part };
        }
    }
    product
}

#[rustfmt::skip]
const SERIES: [Series; 7] = [
    Series { numerator: &[1], recurrence: &[1] },
    Series { numerator: &[0, 1, 1], recurrence: &[3, -3, 1] },
    Series { numerator: &[0, 0, 0, 8, 4], recurrence: &[5, -10, 10, -5, 1] },
    Series {
        numerator: &[0, 0, 0, 0, 24, 84, 196, 140, 36],
        recurrence: &[5, -8, 0, 14, -14, 0, 8, -5, 1],
    },
    Series {
        numerator: &[
            0, 0, 0, 0, 2, 76, 734, 3992, 13318, 29356, 46304, 53580, 46890, 29768, 13522, 3804, 574,
        ],
        recurrence: &[3, 1, -9, 0, 12, 7, -15, -16, 16, 15, -7, -12, 0, 9, -1, -3, 1],
    },
    Series {
        numerator: &[
            0, 0, 0, 0, 0, 10, 258, 4836, 50540, 341612, 1672768, 6376140, 19855936, 52176470, 118533110,
            236939238, 422347390, 677994354, 987611934, 1312598856, 1598078300, 1786911600, 1837742548,
            1738866194, 1512654886, 1207443842, 881664746, 586165718, 352607230, 190236360, 90996604,
            37968860, 13522008, 3972232, 916976, 150238, 14206,
        ],
        recurrence: &[
            -1, 3, 7, 3, -11, -21, -13, 13, 41, 44, 8, -49, -81, -57, 15, 88, 106, 48, -48, -106, -88, -15,
            57, 81, 49, -8, -44, -41, -13, 13, 21, 11, -3, -7, -3, 1, 1,
        ],
    },
    Series {
        numerator: &[
            0, 0, 0, 0, 0, 0, 4, 852, 26920, 437396, 4593628, 35259396, 212769228, 1058806780, 4496785852,
            16715774548, 55442559908, 166552177968, 458589644232, 1168556095508, 2777553763344,
            6198909453484, 13061773595760, 26106517872592, 49691731173588, 90383961366624, 157562182007884,
            263923137786412, 425731887249072, 662634965286844, 996858464008144, 1451658411809252,
            2048985978043468, 2806464465212928, 3733938619336848, 4830011727894168, 6079107406049600,
            7449632166954128, 8893761197395588, 10349196441672636, 11742988470366576, 12997185582313096,
            14035757761425740, 14791972760668692, 15215266189381344, 15276649037427288, 14971880105152808,
            14321932435068096, 13370690025342528, 12180209064038988, 10824236247427580, 9380889971832504,
            7925487085546564, 6524391771654944, 5230544889724124, 4081012409314956, 3096572021550224,
            2283060484129572, 1634009492503968, 1133995858119920, 762149763373948, 495356027584760,
            310836852521756, 187964013744160, 109299180257216, 60966987783972, 32529858142028,
            16548500676252, 7995947702060, 3653197230820, 1569892242796, 630530695476, 234881201380,
            80384512704, 24974492492, 6934940876, 1685289576, 347472824, 57902832, 7076424, 501552,
        ],
        recurrence: &[
            -5, -13, -21, -19, 5, 57, 127, 184, 180, 70, -162, -476, -768, -889, -695, -114, 794, 1806,
            2570, 2701, 1929, 234, -2072, -4374, -5898, -5950, -4180, -771, 3521, 7530, 9994, 9959, 7119,
            1994, -4156, -9657, -12909, -12881, -9447, -3464, 3464, 9447, 12881, 12909, 9657, 4156, -1994,
            -7119, -9959, -9994, -7530, -3521, 771, 4180, 5950, 5898, 4374, 2072, -234, -1929, -2701, -2570,
            -1806, -794, 114, 695, 889, 768, 476, 162, -70, -180, -184, -127, -57, -5, 19, 21, 13, 5, 1,
        ],
    },
];
