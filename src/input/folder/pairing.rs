//! Decides which files are answers, and gives each to its puzzle.

use super::ids::id_of;
use super::names::{RoleName, ending, is_role_word};
use super::walk::Listed;
use crate::input::answers::is_counts;
use crate::input::bytes::read_text;
use crate::input::keys::Settings;
use crate::input::text::{self, TextFile};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// With its answer files, the preferred first.
    Puzzle(Vec<PathBuf>),
    Answer,
    /// An answer with no puzzle, or with several that it suits equally.
    Unpaired {
        candidates: Vec<PathBuf>,
    },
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

/// The role of each file. `flags` are needed to tell a grid from counts.
pub fn roles(files: &[Listed], flags: Settings, cancelled: &AtomicBool) -> Vec<Role> {
    let names: Vec<RoleName> = files.par_iter().map(|file| RoleName::of(&id_of(&file.below))).collect();
    let endings: Vec<String> = files.iter().map(|file| ending(&file.below)).collect();
    let stem = |index: usize| &*names[index].likenesses[0];
    let answered_stems: HashSet<&str> =
        (0..files.len()).filter(|&index| ["ans", "out"].contains(&&*endings[index])).map(stem).collect();
    let without_ending: HashSet<&str> = (0..files.len())
        .filter(|&index| {
            endings[index].is_empty() && files[index].is_read && names[index].answer_rank.is_none()
        })
        .map(stem)
        .collect();
    let kind = |index: usize| {
        let (file, name) = (&files[index], &names[index]);
        match (&*endings[index], name.answer_rank) {
            ("toml", _) => PossibleRole::Toml,
            ("ans" | "out", _) => PossibleRole::Answer,
            // Polygon's `01.a` beside `01`
            ("a", _) if without_ending.contains(stem(index)) => PossibleRole::Answer,
            (_, None) if file.is_read => PossibleRole::Puzzle,
            ("input", None) => PossibleRole::PuzzleIfAnswered,
            (_, None) => PossibleRole::Other,
            _ if cancelled.load(Relaxed) => PossibleRole::Other,
            // `expected/8.txt` beside `expected/8.ans`
            _ if file.is_read
                && (answered_stems.contains(&*name.likenesses[0]) && !is_role_word(&endings[index])
                    || is_a_board(file, flags, cancelled)) =>
            {
                PossibleRole::Puzzle
            }
            _ if file.is_read => PossibleRole::Answer,
            // `1.expected`, but not the log `build.output`
            (ending, _) if is_role_word(ending) && holds_counts(file) => PossibleRole::Answer,
            _ => PossibleRole::AnswerToSameEnding,
        }
    };
    let kinds: Vec<PossibleRole> = (0..files.len()).into_par_iter().map(kind).collect();
    let mut roles = vec![Role::Other; files.len()];
    let those_of = |wanted: [PossibleRole; 2]| {
        (0..files.len()).zip(&kinds).filter(move |(_, kind)| wanted.contains(kind)).map(|(index, _)| index)
    };
    for index in those_of([PossibleRole::Puzzle, PossibleRole::Toml]) {
        roles[index] = Role::Puzzle(Vec::new());
    }

    let mut answers: Vec<usize> =
        those_of([PossibleRole::Answer, PossibleRole::AnswerToSameEnding]).collect();
    answers.sort_by_key(|&index| (names[index].answer_rank, &files[index].below));
    let mut puzzles_like: [HashMap<&str, Vec<usize>>; 3] = Default::default();
    for index in
        those_of([PossibleRole::Puzzle, PossibleRole::PuzzleIfAnswered]).filter(|_| !answers.is_empty())
    {
        for (puzzles, likeness) in puzzles_like.iter_mut().zip(&names[index].likenesses) {
            puzzles.entry(likeness).or_default().push(index);
        }
    }
    let path = |&index: &usize| files[index].path.clone();
    for answer in answers {
        let closest = (0..3)
            .find_map(|level| Some((level, puzzles_like[level].get(&*names[answer].likenesses[level])?)));
        let (level, puzzles) = closest.map_or((0, &[][..]), |(level, puzzles)| (level, &puzzles[..]));
        // `1.ans` answers both `1.in` and `1.txt`, but a looser likeness must be to one puzzle.
        let is_clear = puzzles.len() == 1 || level == 0 && !puzzles.is_empty();
        let suits = |&puzzle: &usize| {
            kinds[answer] == PossibleRole::Answer
                || is_role_word(&endings[answer])
                || endings[answer] == endings[puzzle]
        };
        if is_clear && puzzles.iter().all(suits) {
            roles[answer] = Role::Answer;
            for &puzzle in puzzles {
                match &mut roles[puzzle] {
                    Role::Puzzle(answers) => answers.push(path(&answer)),
                    unread => *unread = Role::Puzzle(vec![path(&answer)]),
                }
            }
        } else if kinds[answer] == PossibleRole::Answer {
            roles[answer] = Role::Unpaired { candidates: puzzles.iter().take(2).map(path).collect() };
        }
    }
    roles
}

/// A file that is named as an answer is a puzzle all the same, if it cannot be counts.
fn is_a_board(file: &Listed, flags: Settings, cancelled: &AtomicBool) -> bool {
    let settings = flags.or(file.scope.settings().unwrap_or_default());
    read_text(&file.path).is_ok_and(|read| {
        TextFile::read(&text::readable(&read.decoded.text), settings, cancelled)
            .is_ok_and(|file| file.is_more_than_counts())
    })
}

fn holds_counts(file: &Listed) -> bool {
    read_text(&file.path).is_ok_and(|read| is_counts(&text::readable(&read.decoded.text)))
}
