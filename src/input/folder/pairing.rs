//! Decides which files are answers, and gives each to its puzzle.

use super::ids::id_of;
use super::names::RoleName;
use super::walk::Listed;
use crate::input::answers::is_counts;
use crate::input::basics::read_text;
use crate::input::boards::Board;
use crate::input::forms::Form;
use crate::input::keys::Settings;
use crate::input::reader::Reader;
use crate::input::text;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// With its answer files, the preferred first.
    Puzzle(Vec<PathBuf>),
    Answer,
    /// An answer with no puzzle, or with these two that it suits equally.
    Unpaired(Vec<PathBuf>),
    Other,
}

/// What a file may be, by its name and content.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PossibleRole {
    Puzzle,
    /// `1.input`: it is read only if it has an answer.
    PuzzleIfAnswered,
    Answer,
    /// `output/1.dat`: it answers an included `input/1.dat`, and is otherwise of no interest.
    AnswerToSameEnding,
    Toml,
    Other,
}

/// The role of each file. The flags are needed to tell a grid from counts.
pub fn roles(files: &[Listed], reader: &Reader) -> Vec<Role> {
    let names = names(files);
    let answered = names.iter().filter(|name| name.ending == "ans" || name.ending == "out");
    let answered_stems: HashSet<&String> = answered.map(|name| &name.likenesses[0]).collect();
    let holds_counts =
        |file: &Listed| read_text(&file.path).is_ok_and(|it| is_counts(&text::readable(&it.text)));
    let kind = |(file, name): (&Listed, &RoleName)| match (&*name.ending, name.answer_rank) {
        ("toml", _) => PossibleRole::Toml,
        ("ans" | "out", _) => PossibleRole::Answer,
        (_, None) if file.is_read => PossibleRole::Puzzle,
        ("input", None) => PossibleRole::PuzzleIfAnswered,
        _ if name.answer_rank.is_none() || reader.goes_on().is_err() => PossibleRole::Other,
        // `expected/8.txt` beside `expected/8.ans`
        _ if file.is_read && !name.has_role_ending && answered_stems.contains(&name.likenesses[0]) => {
            PossibleRole::Puzzle
        }
        _ if file.is_read && is_a_board(file, reader.flags) => PossibleRole::Puzzle,
        // `1.expected`, but not the log `build.output`
        _ if file.is_read || name.has_role_ending && holds_counts(file) => PossibleRole::Answer,
        _ => PossibleRole::AnswerToSameEnding,
    };
    let kinds: Vec<PossibleRole> = files.par_iter().zip(&names).map(kind).collect();
    let (mut roles, mut answers) = (vec![Role::Other; files.len()], Vec::new());
    let mut puzzles_like: [HashMap<&str, Vec<usize>>; 3] = Default::default();
    let has_answers = names.iter().any(|name| name.answer_rank.is_some());
    for (index, kind) in kinds.iter().enumerate() {
        match kind {
            PossibleRole::Puzzle | PossibleRole::Toml => roles[index] = Role::Puzzle(Vec::new()),
            PossibleRole::Answer | PossibleRole::AnswerToSameEnding => answers.push(index),
            _ => {}
        }
        if has_answers && matches!(kind, PossibleRole::Puzzle | PossibleRole::PuzzleIfAnswered) {
            for (puzzles, likeness) in puzzles_like.iter_mut().zip(&names[index].likenesses) {
                puzzles.entry(likeness).or_default().push(index);
            }
        }
    }
    answers.sort_by_key(|&index| (names[index].answer_rank, &files[index].below));
    let path = |&index: &usize| files[index].path.clone();
    for answer in answers {
        let closest = (0..3)
            .find_map(|level| Some((level, puzzles_like[level].get(&*names[answer].likenesses[level])?)));
        let (level, puzzles) = closest.map_or((0, &[][..]), |(level, puzzles)| (level, &puzzles[..]));
        // `1.ans` answers both `1.in` and `1.txt`, but a looser likeness must be to one puzzle.
        let is_clear = puzzles.len() == 1 || level == 0 && !puzzles.is_empty();
        let takes_any_ending = kinds[answer] == PossibleRole::Answer || names[answer].has_role_ending;
        let suits = |&puzzle: &usize| takes_any_ending || names[answer].ending == names[puzzle].ending;
        if is_clear && puzzles.iter().all(suits) {
            roles[answer] = Role::Answer;
            for &puzzle in puzzles {
                match &mut roles[puzzle] {
                    Role::Puzzle(answers) => answers.push(path(&answer)),
                    unread => *unread = Role::Puzzle(vec![path(&answer)]),
                }
            }
        } else if kinds[answer] == PossibleRole::Answer {
            roles[answer] = Role::Unpaired(puzzles.iter().take(2).map(path).collect());
        }
    }
    roles
}

/// A file with a weak mark in its name is an answer if a puzzle has the same name with fewer such marks.
fn names(files: &[Listed]) -> Vec<RoleName> {
    let mut names: Vec<RoleName> = files.par_iter().map(|file| RoleName::of(&id_of(&file.below))).collect();
    let mut fewest: HashMap<String, usize> = HashMap::new();
    for (name, _) in names.iter().zip(files).filter(|(name, file)| file.is_read && name.answer_rank.is_none())
    {
        let marks = fewest.entry(name.likenesses[2].clone()).or_insert(usize::MAX);
        *marks = name.weak_marks.min(*marks);
    }
    for name in names.iter_mut().filter(|name| name.answer_rank.is_none() && name.ending != "in") {
        let has_puzzle = fewest.get(&name.likenesses[2]).is_some_and(|&marks| marks < name.weak_marks);
        name.answer_rank = has_puzzle.then_some(usize::MAX);
    }
    names
}

/// A file that is named as an answer is a puzzle all the same, if it says more than counts could by accident.
/// The counts `1` and `0` are also a grid, and `10` above `10` is another.
fn is_a_board(file: &Listed, flags: Settings) -> bool {
    let settings = flags.or(file.scope.settings().unwrap_or_default());
    let Ok(read) = read_text(&file.path) else { return false };
    let text = text::readable(&read.text);
    let Ok(draft) = text::read(&text, settings, false) else { return false };
    let has_keys = draft.keys.settings != Settings::default() || draft.keys.has("n");
    let is_drawn = |board: &Board| draft.boards[0].grid.is_some() && (board.n > 2 || !is_counts(&text));
    has_keys || draft.form == Some(Form::PARAM) || draft.boards.iter().any(is_drawn)
}
