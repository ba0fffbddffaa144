//! What a title says of the board in words: its size, or that some of its cells are special.

use crate::input::fragment::is_separator;

const BLOCKED: [&str; 5] = ["blocked", "forbidden", "hole", "obstacle", "preplaced"];
/// These are common in prose, so they count only with one of `PLACES` or a square such as `a1`.
const MAYBE_BLOCKED: [&str; 5] = ["fixed", "block", "wall", "removed", "missing"];
const PLACES: [&str; 9] =
    ["cell", "square", "corner", "centre", "center", "row", "column", "diagonal", "queen"];
/// A line may be as long as its file.
const MOST_BYTES: usize = 1000;

pub struct Claims {
    /// Each as a height and a width.
    pub sizes: Vec<[u64; 2]>,
    /// The 8 of `The 8 queens problem`.
    pub queens: Option<u64>,
    pub has_special_cells: bool,
}

impl Claims {
    pub fn of(title: &str) -> Self {
        let text = title[..title.floor_char_boundary(MOST_BYTES)]
            .to_lowercase()
            .replace('×', "x")
            .replace("pre-", "pre");
        let words = text.split(|letter| is_separator(letter) || "-_:=()[]!".contains(letter));
        let words: Vec<&str> =
            words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()).collect();
        let has_special_cells = has_special_cells(&words);
        // A `2x2 hole` is not the board.
        let squares =
            (0..words.len()).filter(|_| !has_special_cells).filter_map(|at| dimensions(&words[at..]));
        let side = match words[..] {
            ["size" | "side", n]
            | [.., "board" | "chessboard" | "grid", "size" | "side", n]
            | [.., "n", n] => number(n),
            _ => None,
        };
        let queens = match words.strip_prefix(&["the"]).unwrap_or(&words) {
            [queens, "queens", "puzzle" | "problem"] => number(queens),
            _ => None,
        };
        Self { sizes: squares.chain(side.map(|n| [n, n])).collect(), queens, has_special_cells }
    }
}

/// `0x10` is no size.
fn number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|&number| number > 0)
}

/// `8x8`, `8 x 8` or `8 by 8`, if the words start with one.
fn dimensions(words: &[&str]) -> Option<[u64; 2]> {
    let (height, width) = match *words {
        [height, "x" | "by", width, ..] => (height, width),
        _ => words.first()?.split_once('x')?,
    };
    Some([number(height)?, number(width)?])
}

fn has_special_cells(words: &[&str]) -> bool {
    let is_denied = |at: usize| at > 0 && ["no", "none", "nothing", "without"].contains(&words[at - 1]);
    let has = |known: &[&str]| {
        (0..words.len()).any(|at| known.contains(&words[at].trim_end_matches('s')) && !is_denied(at))
    };
    let names_square = words.iter().any(|word| matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8']));
    has(&BLOCKED)
        || has(&MAYBE_BLOCKED) && (has(&PLACES) || names_square)
        || words.contains(&"queen") && names_square
}
