//! Reads a text file, and joins its boards with its header and its answers.

use super::header::Header;
use super::titles::IF_A_TITLE;
use super::{board_like, floats};
use crate::input::answers::FileAnswer;
use crate::input::decode::without_lookalikes;
use crate::input::draft::Draft;
use crate::input::fault::{Fault, quoted};
use crate::input::forms::{self, Data, Form, TextBoard, TextPuzzle};
use crate::input::grid::regions::check_number;
use crate::input::keys::{STARS_KEY, Settings};
use crate::input::mismatch::{OnMismatch, wrong_number_of_answers};
use crate::input::notes::Doubt;
use crate::input::numbers::Sizes;
use crate::input::star_titles::StarTitle;
use crate::puzzle::Variant;
use crate::rules::most_stars;
use std::borrow::Cow;
use std::sync::atomic::AtomicBool;

pub struct TextFile {
    pub form: Form,
    /// What the header says of every puzzle.
    pub header: Draft,
    /// None, if the header's `n` is all there is.
    pub puzzles: Vec<TextPuzzle>,
}

/// The text to parse, with a character for each of the file's.
pub fn readable(text: &str) -> Cow<'_, str> {
    floats::as_digits(without_lookalikes(text))
}

/// Whether the settings, or the keys at the top of the text, ask for the `columns` form.
pub fn names_columns(text: &str, inherited: Settings) -> bool {
    let top = readable(&text[..text.floor_char_boundary(1 << 16)]);
    Header::read(&top, inherited, &AtomicBool::new(false))
        .is_ok_and(|(header, _)| header.settings().form == Some(Form::COLUMNS))
}

impl TextFile {
    /// `text` has been through `readable`.
    pub fn read(text: &str, inherited: Settings, cancelled: &AtomicBool) -> Result<Self, Fault> {
        let (header, data) = Header::read(text, inherited, cancelled)?;
        let title = StarTitle::among(text[..data.text.at].lines());
        let mut file = match Self::as_star_battle(&header, data, title.as_ref())? {
            Some(file) => file,
            None => Self::below(header, data)?,
        };
        let keys = &file.header.keys;
        if keys
            .settings
            .stars
            .zip(file.puzzles.first().and_then(TextPuzzle::stars))
            .is_some_and(|(own, below)| own != below)
        {
            return Err(
                Fault::new("`stars` is set twice, to different values").or_at(keys.span_of(STARS_KEY))
            );
        }
        file.header.star_title = title;
        Ok(file)
    }

    /// Reads the data as regions, with the stars that a line above it gives. Unless the variant is stated, that
    /// is `None` if the data is no level that they fit, as they may well be a rating.
    fn as_star_battle<'a>(
        first: &Header<'a>,
        data: Data<'a>,
        title: Option<&StarTitle>,
    ) -> Result<Option<Self>, Fault> {
        let stated = first.settings();
        let title = title.filter(|title| title.is_clear && stated.stars.is_none() && !first.has_star_lines());
        if !first.has_star_lines() && title.is_none()
            || !stated.variant.map_or(stated.k.is_none(), Variant::takes_stars)
        {
            return Ok(None);
        }
        let mut header = first.clone();
        let taken = header.take_stars(title.map(|title| title.stars));
        let stars = header.settings().stars.filter(|_| taken.is_ok()).unwrap_or(1);
        let data = header.data(data.text);
        let file = Self::below(header, data);
        let fits = |level: &TextPuzzle| {
            level.n > 3
                && stars <= most_stars(level.n)
                && level.grid().is_some_and(|grid| check_number(grid).is_ok())
        };
        if stated.variant.is_none() && !file.as_ref().is_ok_and(|file| file.puzzles.first().is_some_and(fits))
        {
            return Ok(None);
        }
        let mut file = taken.and(file)?;
        if let Some(title) = title.filter(|_| file.puzzles.iter().all(|level| level.stars().is_none())) {
            let text = format!("assumed {stars} stars, as {} says; set `stars` to choose", title.quoted);
            file.header.notes.doubt(Doubt::AssumedVariant, &text);
        }
        Ok(Some(file))
    }

    fn below(header: Header<'_>, data: Data<'_>) -> Result<Self, Fault> {
        let (form, puzzles) = match data.lines().next() {
            Some(_) => forms::read(data, header.settings().form)
                .map_err(|fault| stray_first_line(data, header.settings()).unwrap_or(fault))?,
            None if data.n.is_some() => (Form::SIZE, Vec::new()),
            None => return Err(header.no_data()),
        };
        let header = header.finish(form, &puzzles)?;
        let own_k = header.keys.settings.k;
        if let [TextPuzzle { board: TextBoard::Open { k: Some(k) }, .. }] = puzzles[..]
            && own_k.is_some_and(|own| own != k)
        {
            return Err(Fault::new("`k` is set twice, to different values").or_at(header.keys.span_of("k")));
        }
        Ok(Self { form, header, puzzles })
    }

    /// The side of each puzzle, in order.
    fn sides(&self) -> Vec<u64> {
        match self.header.keys.sizes {
            Some(sizes) if self.puzzles.is_empty() => (sizes.first..=sizes.last).collect(),
            _ => self.puzzles.iter().map(|puzzle| puzzle.n).collect(),
        }
    }

    /// How many columns a solution of each puzzle has.
    pub fn solution_lengths(&self) -> Vec<u64> {
        let settings = self.header.settings();
        let stars = self.puzzles.first().and_then(TextPuzzle::stars).or(settings.stars_of_variant());
        self.sides().into_iter().map(|side| side.saturating_mul(stars.unwrap_or(1))).collect()
    }

    /// Whether it says more than a file of counts could say by accident. The counts `1` and `0` are
    /// also a grid, and `10` above `10` is another.
    pub fn is_more_than_counts(&self) -> bool {
        let is_drawn =
            |puzzle: &TextPuzzle| puzzle.grid().is_some_and(|grid| grid.side() > 2 || !grid.is_all_digits());
        let has_keys = self.header.keys.settings != Settings::default() || self.header.keys.sizes.is_some();
        has_keys || self.form == Form::PARAM || self.puzzles.iter().any(is_drawn)
    }

    /// Checks the answers against the header, and gives those that its puzzles are to expect.
    pub fn settle_answers(
        &mut self,
        answers: Option<Vec<FileAnswer>>,
        on_mismatch: OnMismatch,
    ) -> Result<Option<Vec<FileAnswer>>, Fault> {
        let answers = self.with_own_expected(answers, on_mismatch)?;
        let Self { form, header, puzzles } = self;
        let lists_solutions = answers.iter().flatten().any(|answer| !answer.first.is_empty());
        let has_rules = header.settings().variant.is_some() || header.settings().k.is_some();
        if lists_solutions && *form == Form::SIZE && !has_rules {
            header.inherited.variant = Some(Variant::Checker);
        }
        if puzzles.is_empty() {
            set_answers(header, answers.as_deref());
        }
        Ok(answers)
    }

    /// The answer file's answers, or else those of the key `expected`.
    fn with_own_expected(
        &mut self,
        answers: Option<Vec<FileAnswer>>,
        on_mismatch: OnMismatch,
    ) -> Result<Option<Vec<FileAnswer>>, Fault> {
        let Some(expected) = self.header.keys.expected.clone() else {
            self.header.has_mismatch =
                answers.as_ref().is_some_and(|answers| answers.len() != self.sides().len());
            return Ok(answers);
        };
        let own = || expected.iter().map(|count| FileAnswer::new(count.clone(), Vec::new())).collect();
        let (answers, puzzles): (Vec<FileAnswer>, usize) = (answers.unwrap_or_else(own), self.sides().len());
        let fault = if expected.len() != puzzles {
            wrong_number_of_answers(expected.len(), puzzles)
        } else if expected.iter().ne(answers.iter().map(|answer| &answer.count)) {
            Fault::new("`expected` and the answer file disagree")
        } else {
            return Ok(Some(answers));
        };
        on_mismatch.allow(fault.or_at(self.header.keys.span_of("expected")))?;
        self.header.has_mismatch = true;
        Ok(Some(answers))
    }
}

/// Says so, if all that is wrong with the data is a first line of letters or marks that could be a title.
fn stray_first_line(data: Data<'_>, settings: Settings) -> Option<Fault> {
    let mut lines = data.lines();
    let first = lines.next().filter(|&line| !board_like::is_cells_or_numbers(line, data.legend))?;
    let (header, below) =
        Header::read(data.text.starting_at(lines.next()?).text, settings, data.cancelled).ok()?;
    forms::read(below, header.settings().form).ok()?;
    let fault =
        first.fault(format!("{} may be a row of a grid, but not of the puzzle below it", quoted(first.text)));
    Some(fault.hint(IF_A_TITLE))
}

/// Turns the header, or the draft of another of the file's boards, into the draft of the board at `index`.
pub fn put_board(draft: &mut Draft, index: usize, puzzle: TextPuzzle, answers: Option<&[FileAnswer]>) {
    (draft.keys.sizes, draft.whole) = (Some(Sizes::one(puzzle.n)), Some(puzzle.span));
    // All the boards of a file are of one kind, so each replaces all that the last has left.
    match puzzle.board {
        TextBoard::Open { k } => draft.keys.settings.k = k.or(draft.keys.settings.k),
        TextBoard::Drawn(grid) => draft.grid = Some(grid),
        TextBoard::Starred(grid, stars) => {
            (draft.grid, draft.keys.settings.stars) = (Some(grid), Some(stars))
        }
        TextBoard::Listed { blocked, fixed } => (draft.keys.blocked, draft.keys.fixed) = (blocked, fixed),
    }
    set_answers(draft, answers.map(|all| all.get(index..=index).unwrap_or_default()));
}

/// Unless they are a mismatch, there is an answer for each of the draft's sizes.
fn set_answers(draft: &mut Draft, answers: Option<&[FileAnswer]>) {
    if let Some(answers) = answers {
        draft.keys.expected = Some(answers.iter().map(|answer| answer.count.clone()).collect());
        draft.keys.first =
            answers.iter().rfind(|answer| !answer.first.is_empty()).map(|answer| answer.first[..].into());
    }
}
