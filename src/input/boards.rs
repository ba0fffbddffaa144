//! The boards of a text or JSON file, and how they are joined with its header and its answers.

use super::answers::{Answers, FileAnswer};
use super::basics::{Fault, Sizes, wrong_number_of_answers};
use super::draft::Draft;
use super::forms::{Form, TextBoard, TextPuzzle};
use super::keys::Settings;
use crate::puzzle::Variant;

const DISAGREE: &str = "`expected` and the answer file disagree";

pub struct Boards {
    pub form: Form,
    /// What the header says of every puzzle.
    pub header: Draft,
    /// This is empty if the header's `n` is all there is.
    pub puzzles: Vec<TextPuzzle>,
}

impl Boards {
    /// Levels in JSON or as addresses, which have no header. They are levels whatever variant their folder sets.
    pub fn of_levels(form: Form, puzzles: Vec<TextPuzzle>, mut inherited: Settings) -> Self {
        let has_stars = inherited.stated_variant() == Some(Variant::StarBattle);
        inherited.variant = Some(if has_stars { Variant::StarBattle } else { Variant::RegionQueens });
        Self { form, header: Draft { inherited, ..Draft::default() }, puzzles }
    }

    /// How many columns a solution of each puzzle has.
    pub fn solution_lengths(&self) -> Vec<u64> {
        let stars = self.header.settings().stars_of_variant();
        let range = self.header.keys.sizes.filter(|_| self.puzzles.is_empty());
        let sizes = range.into_iter().flat_map(|sizes| sizes.first..=sizes.last).map(|n| (n, None));
        let boards =
            self.puzzles.iter().map(|puzzle| (puzzle.n, puzzle.level().and_then(|level| level.stars)));
        sizes.chain(boards).map(|(n, own)| n.saturating_mul(own.or(stars).unwrap_or(1))).collect()
    }

    /// Returns the answers that the puzzles are to expect: the answer file's, or else those of the key `expected`.
    pub fn settle_answers(&mut self, answers: Option<Answers>) -> Result<Option<Answers>, Fault> {
        let Self { form, header, puzzles } = self;
        let own = header.keys.expected.clone();
        let own_answers =
            || Some(own.as_ref()?.iter().map(|count| FileAnswer::new(count.clone(), Vec::new())).collect());
        let Some(answers): Option<Answers> = answers.or_else(own_answers) else { return Ok(None) };
        let needed = header.keys.sizes.filter(|_| puzzles.is_empty()).map_or(puzzles.len(), Sizes::len);
        let mismatch = own.and_then(|own| match own.len() {
            given if given != needed => Some(wrong_number_of_answers(given, needed)),
            _ if own.iter().eq(answers.iter().map(|answer| &answer.count)) => None,
            _ => Some(Fault::new(DISAGREE)),
        });
        header.has_mismatch = mismatch.is_some() || answers.len() != needed;
        if let Some(fault) = mismatch {
            header.inherited.on_mismatch.allow(fault.or_at(header.keys.span_of("expected")))?;
        }
        let lists_solutions = answers.iter().any(|answer| !answer.first.is_empty());
        if lists_solutions && *form == Form::SIZE && !header.settings().has_rules() {
            header.inherited.variant = Some(Variant::Checker);
        }
        if puzzles.is_empty() {
            set_answers(header, &answers);
        }
        Ok(Some(answers))
    }
}

/// Turns the header, or the draft of another of the file's boards, into the draft of the board at `index`.
pub fn put_board(
    draft: &mut Draft,
    index: usize,
    puzzle: TextPuzzle,
    answers: Option<&[FileAnswer]>,
) -> Result<(), Fault> {
    let (keys, answer) = (&mut draft.keys, answers.map(|all| all.get(index..=index).unwrap_or_default()));
    (keys.sizes, draft.whole) = (Some(Sizes::one(puzzle.n)), Some(puzzle.span.clone()));
    if let (Some(own), Some([answer])) = (puzzle.expected(), answer)
        && own[..] != [answer.count.clone()]
    {
        return Err(Fault::new(DISAGREE).or_at(puzzle.span));
    }
    // All the boards of a file are of one kind, so each one replaces all that the last one has left.
    match puzzle.board {
        TextBoard::Open => {}
        TextBoard::Counted(expected) => keys.expected = Some(expected),
        TextBoard::Drawn(grid) => draft.grid = Some(grid),
        TextBoard::Listed(blocked, fixed) => (keys.blocked, keys.fixed) = (blocked, fixed),
        TextBoard::Level(level) => {
            keys.settings.variant = level.variant.or(level.stars.map(|_| Variant::StarBattle));
            (keys.settings.stars, keys.expected) = (level.stars, level.expected);
            (draft.grid, draft.claims) = (Some(level.grid), level.claims);
        }
        TextBoard::Bad(fault) => return Err(*fault),
    }
    answer.into_iter().for_each(|answer| set_answers(draft, answer));
    Ok(())
}

/// There is an answer for each of the draft's sizes, unless the file has a mismatch.
fn set_answers(draft: &mut Draft, answers: &[FileAnswer]) {
    draft.keys.expected = Some(answers.iter().map(|answer| answer.count.clone()).collect());
    draft.keys.first =
        answers.iter().rfind(|answer| !answer.first.is_empty()).map(|answer| answer.first[..].into());
}
