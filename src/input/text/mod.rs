//! Plain-text puzzle files: a header, then data in one of the judges' forms.

mod floats;
mod forms;
mod header;
mod lines;
mod param;
mod recognise;
mod regions;

use super::answers::Answer;
use super::decode::plain;
use super::draft::{Draft, Sizes, Spans, wrong_number};
use super::fault::Flaw;
use super::grid::Grid;
use super::settings::{Form, Settings};
use crate::puzzle::Variant;
use header::Header;
use std::borrow::Cow;
use std::ops::Range;

/// One board of the data.
#[derive(Debug, Default)]
struct Item {
    n: u64,
    k: Option<u64>,
    grid: Option<Grid>,
    blocked: Vec<(u64, u64)>,
    span: Range<usize>,
}

pub struct TextFile {
    pub form: Form,
    header: Header,
    items: Vec<Item>,
}

/// The text to parse, with a character for each of the file's.
pub fn readable(text: &str) -> Cow<'_, str> {
    floats::as_digits(plain(text))
}

/// `text` has been through `readable`.
pub fn parse(text: &str, inherited: Settings) -> Result<TextFile, Flaw> {
    let (mut header, data) = Header::read(text, inherited)?;
    let (form, items) = recognise::read(&mut header, data)?;
    header.check_titles(form)?;
    Ok(TextFile { form, header, items })
}

impl TextFile {
    pub fn expected_at(&self) -> Option<Range<usize>> {
        self.header.draft.spans.expected.clone()
    }

    /// The side of each puzzle, in order.
    pub fn sides(&self) -> Vec<u64> {
        match self.header.draft.sizes {
            Some(sizes) if self.items.is_empty() => (sizes.first..=sizes.last).collect(),
            _ => self.items.iter().map(|item| item.n).collect(),
        }
    }

    /// Each draft, with what its id gains after `#`.
    pub fn drafts(
        self,
        answers: Option<Vec<Answer>>,
    ) -> Result<impl Iterator<Item = (Option<String>, Draft)>, Flaw> {
        let puzzles = self.sides().len();
        let Self { form, header, items } = self;
        let Header { mut draft, name, .. } = header;
        let own_expected = draft.expected.take();
        if let Some(expected) = own_expected.as_ref().filter(|expected| expected.len() != puzzles) {
            return Err(Flaw::new(draft.spans.expected, wrong_number(expected.len(), puzzles)));
        }
        if let (Some(expected), Some(answers)) = (&own_expected, &answers)
            && !expected.iter().eq(answers.iter().map(|answer| &answer.count))
        {
            return Err(Flaw::new(draft.spans.expected, "`expected` and the answer file disagree"));
        }
        let lists = answers.iter().flatten().any(|answer| !answer.first.is_empty());
        if lists && form == Form::Size && draft.settings().variant.is_none() && draft.settings().k.is_none() {
            draft.inherited.variant = Some(Variant::Checker);
        }
        let counts_only =
            |counts: Vec<_>| counts.into_iter().map(|count| Answer { count, first: Vec::new() }).collect();
        let mut answers = answers.or(own_expected.map(counts_only)).map(Vec::into_iter);
        let (per_draft, name) = (if items.is_empty() { puzzles } else { 1 }, name.filter(|_| puzzles == 1));
        let header_alone = items.is_empty().then_some(None);
        Ok((1_usize..).zip(items.into_iter().map(Some).chain(header_alone)).map(move |(position, item)| {
            let mut draft = item.map_or_else(|| draft.clone(), |item| item.complete(draft.clone()));
            if let Some(answers) = &mut answers {
                let (counts, mut firsts): (Vec<_>, Vec<_>) =
                    answers.take(per_draft).map(|answer| (answer.count, answer.first)).unzip();
                firsts.retain(|first| !first.is_empty());
                (draft.expected, draft.first) = (Some(counts), firsts.pop());
            }
            (form.holds_several().then(|| name.clone().unwrap_or_else(|| position.to_string())), draft)
        }))
    }
}

impl Item {
    fn complete(self, header: Draft) -> Draft {
        let here = Some(self.span);
        let spans = Spans { whole: here.clone(), n: here.clone(), grid: here, ..header.spans };
        let own = Settings { k: self.k.or(header.own.k), ..header.own };
        Draft {
            own,
            sizes: Some(Sizes::one(self.n)),
            grid: self.grid,
            blocked: self.blocked,
            spans,
            ..header
        }
    }
}
