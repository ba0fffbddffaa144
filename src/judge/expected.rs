//! The outputs that a test accepts.

use super::placements::{self, Case};
use super::tokens::{self, first_difference};
use super::verdict::Verdict;
use crate::author::answer;
use crate::batch::Outcome;
use crate::input::answers::lines_of_numbers;
use crate::input::{Doubt, FileText, read_text};
use std::cmp::Reverse;
use std::collections::HashSet;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    AsListed,
    Any,
}

impl Order {
    /// With `Order::Any`, lets a test's own answer file list the right solutions in another order.
    pub fn allow_in(self, outcome: &mut Outcome) {
        if self == Self::Any
            && let Ok(spec) = &mut outcome.entry.content
            && let Some(expected) = &mut spec.expected_first
            && let Some(listed) = outcome.listed.get(..expected.len())
            && listed.iter().all(|solution| expected.contains(solution))
        {
            *expected = listed.into();
            outcome.compare_with_expected();
        }
    }
}

pub struct Expected {
    kind: Kind,
    answer_files: Vec<FileText>,
}

enum Kind {
    /// The output must have the words of `answer`, which is what `solve` prints. The `unordered` lines
    /// may come in any order.
    Tokens {
        answer: String,
        unordered: HashSet<String>,
    },
    AnySolution(Vec<Case>),
}

impl Expected {
    /// Takes the solved puzzles of one test. The error says why they cannot be used as a test.
    pub fn of(outcomes: &[Outcome], order: Order) -> Result<Self, String> {
        let kind = if outcomes.iter().any(Outcome::asks_for_any) {
            let trouble = if outcomes.len() > 1 { Outcome::description } else { Outcome::message };
            let cases = outcomes.iter().map(|outcome| Case::of(outcome).ok_or_else(|| trouble(outcome)));
            Kind::AnySolution(cases.collect::<Result<_, _>>()?)
        } else {
            let listed = outcomes.iter().flat_map(|outcome| &outcome.listed).filter(|_| order == Order::Any);
            Kind::Tokens {
                answer: answer::text(outcomes)?,
                unordered: listed.map(ToString::to_string).collect(),
            }
        };
        // Our own count has confirmed the first answer file. The others are trusted only if they agree with it.
        let mut doubts = outcomes.iter().filter_map(Outcome::spec).flat_map(|spec| spec.notes.doubts());
        let confirmed = if doubts.any(|(doubt, _)| doubt == Doubt::AnswersDisagree) { 1 } else { usize::MAX };
        let files = outcomes[0].entry.source.answers.iter().take(confirmed);
        // A file that is too large to read is left out. It holds a placement, which is checked by the rules.
        Ok(Self { kind, answer_files: files.flat_map(|path| read_text(path)).collect() })
    }

    /// What a student is shown as the expected output.
    pub fn text(&self) -> &str {
        match &self.kind {
            Kind::Tokens { answer, .. } => {
                self.answer_files.first().map_or(answer, |file: &FileText| &file.text)
            }
            Kind::AnySolution(_) => "(any valid placement, or `no solution` if there is none)",
        }
    }

    /// The length of the longest right output that has no extra spaces.
    pub fn bytes(&self) -> usize {
        let own = match &self.kind {
            Kind::Tokens { answer, .. } => answer.len(),
            Kind::AnySolution(cases) => cases.iter().map(Case::most_bytes).sum(),
        };
        self.answer_files.iter().map(|file| file.text.len()).fold(own, usize::max)
    }

    /// Returns `None` if the output is right, and otherwise the verdict and its reason.
    pub fn mistake(&self, output: &[u8]) -> Option<(Verdict, String)> {
        // An output that is an exact copy of an answer file is decoded as that file was, since it need not be UTF-8.
        let copied = self.answer_files.iter().find(|file| file.hash == xxh3_64(output));
        let output = copied.map_or_else(|| String::from_utf8_lossy(output), |file| (&file.text).into());
        match &self.kind {
            Kind::Tokens { answer, unordered } => {
                // A file may label its cases, or leave out the listed solutions.
                let texts = [answer].into_iter().chain(self.answer_files.iter().map(|file| &file.text));
                let differences = texts.map(|text| Some((text, first_difference(text, &output, unordered)?)));
                // Report the difference from the text that the output matches for longest. On a tie, take
                // the text whose length is nearest.
                let (_, meant) = differences.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(
                    |(text, difference)| {
                        (Reverse(difference.agreeing), tokens::count(text).abs_diff(tokens::count(&output)))
                    },
                )?;
                Some((Verdict::WrongAnswer, meant.message))
            }
            // In a copy of the answer file, comments and headings are ignored. The rest must still be a placement.
            Kind::AnySolution(cases) if copied.is_some() => {
                let lines = lines_of_numbers(&output).flatten().map(|line| line.text);
                placements::mistake(cases, &lines.collect::<Vec<_>>().join("\n"))
            }
            Kind::AnySolution(cases) => placements::mistake(cases, &output),
        }
    }
}
