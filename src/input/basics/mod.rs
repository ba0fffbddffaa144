//! What every parser is built from: text that knows its place, faults, numbers and notes.
//!
//! Nothing here knows a form of file, or imports from the rest of `input`.

mod fault;
mod file_text;
mod fragment;
mod lookalikes;
mod notes;
mod numbers;
mod suggest;

pub use fault::{Fault, Locator, SAVE_AS_UTF_8, quoted};
pub use file_text::{FileText, TOO_LARGE, USUAL_MAX_BYTES, read_stream, read_text, unreadable};
pub use fragment::{Fragment, Lines, is_separator};
pub use lookalikes::without_lookalikes;
pub use notes::{Doubt, Notes};
pub use numbers::{
    MAX_PUZZLES_IN_FILE, Sizes, answer_tokens, checked_side, is_digits, parse_number, parse_positive,
    parse_quantity, parse_stars, read_large_side, read_number, read_side, side_of_square, too_many_puzzles,
};
pub use suggest::{near_miss, unknown, words_of_name};
