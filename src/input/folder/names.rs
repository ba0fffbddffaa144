//! What a file's name says: whether it is an answer, and to what.
//!
//! A name is cut into words. Some mark a role, and the others say which test it is:
//!
//! ```text
//! input/test1.txt      puzzle    test 1
//! output/test1.txt     answer    test 1
//! test1_expected.txt   answer    test 1
//! test1.ans            answer    test 1
//! output/input1.txt    puzzle    1         the last mark decides
//! ```

use crate::input::basics::words_of_name;
use std::path::Path;

const TEXT_ENDINGS: [&str; 3] = ["in", "txt", "param"];

const PUZZLE_WORDS: [&str; 3] = ["in", "input", "inputs"];
/// Where a puzzle has several answer files, the earliest here is used: an output may be a student's.
const ANSWER_WORDS: [&str; 7] = ["ans", "answer", "answers", "expected", "out", "output", "outputs"];
/// These are common in other names too, so they mark an answer only if its puzzle is there. So does the ending `.a`.
const WEAK_WORDS: [&str; 5] = ["sol", "solution", "solutions", "result", "results"];
/// These are marks even inside a longer word, as in `sampleoutput`.
const UNMISTAKABLE_WORDS: [&str; 4] = ["inputs", "input", "outputs", "output"];

/// In lower case.
pub fn ending(path: &Path) -> String {
    path.extension().map_or_else(String::new, |ending| ending.to_string_lossy().to_lowercase())
}

pub fn has_text_ending(path: &Path) -> bool {
    TEXT_ENDINGS.contains(&ending(path).as_str())
}

/// Whether it has the ending of a puzzle, an answer or a settings file.
pub fn has_input_ending(path: &Path) -> bool {
    let ending = ending(path);
    ending == "toml" || has_text_ending(path) || is_role_word(&ending) || is_weak_ending(&ending)
}

fn is_weak_ending(ending: &str) -> bool {
    WEAK_WORDS.contains(&ending) || ending == "a"
}

fn is_role_word(word: &str) -> bool {
    PUZZLE_WORDS.contains(&word) || ANSWER_WORDS.contains(&word)
}

/// A path below PATH, as it is compared with others.
pub struct RoleName {
    /// `None` unless it is named as an answer. The lowest is preferred.
    pub answer_rank: Option<usize>,
    /// How many of its words, with its ending, are weak ones.
    pub weak_marks: usize,
    pub ending: String,
    pub has_role_ending: bool,
    /// What a puzzle and its answer may have in common, the closest likeness first:
    /// all but the ending, as `1.in` and `1.out`; all but the marks, as `input1.txt` and `output1.txt`;
    /// and the other words alone, as `1.txt` and `expected/1.txt`.
    pub likenesses: [String; 3],
}

impl RoleName {
    /// `id` is the path as the report writes it.
    pub fn of(id: &str) -> Self {
        let ending = ending(Path::new(id));
        let stem =
            id.rsplit_once('.').filter(|_| Path::new(id).extension().is_some()).map_or(id, |parts| parts.0);
        let mut weak_marks = usize::from(is_weak_ending(&ending));
        let has_role_ending = is_role_word(&ending) || weak_marks > 0;
        let (mut marks, mut masked, mut parts) = (Vec::new(), String::new(), Vec::new());
        for part in stem.split('/') {
            let mut others = Vec::new();
            for word in words(part) {
                masked.push_str(if is_role_word(&word) { "*" } else { &word });
                match &*word {
                    mark if is_role_word(mark) => marks.push(word),
                    mark if WEAK_WORDS.contains(&mark) => weak_marks += 1,
                    _ => others.extend(Some(word).filter(|word| word.starts_with(char::is_alphanumeric))),
                }
            }
            masked.push('/');
            parts.extend((!others.is_empty()).then(|| others.join(" ")));
        }
        let rank = |word: &String| ANSWER_WORDS.iter().position(|known| known == word);
        // An ending outranks the words before it, so `expected/1.ans` is preferred to `expected/1.out`.
        let marks = if is_role_word(&ending) { vec![ending.clone()] } else { marks };
        let answer_rank = marks.last().and_then(rank).and(marks.iter().filter_map(rank).min());
        let likenesses = [stem.into(), masked, parts.join("/")];
        Self { answer_rank, weak_marks, ending, has_role_ending, likenesses }
    }
}

/// The words of a name, with each unmistakable mark as a word of its own.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in words_of_name(name) {
        match UNMISTAKABLE_WORDS.iter().find_map(|mark| Some((run.split_once(mark)?, mark))) {
            Some(((before, after), mark)) => words.extend([before, mark, after].map(String::from)),
            None => words.push(run),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Whether a file of the same stem, such as `1.txt` beside `1.in`, would share this one's answer file.
pub fn pairs_with_another(puzzle: &Path) -> bool {
    let own = ending(puzzle);
    let others = TEXT_ENDINGS.into_iter().filter(|other| *other != own);
    others
        .flat_map(|other| [other.into(), other.to_uppercase()])
        .any(|other: String| puzzle.with_extension(other).exists())
}
