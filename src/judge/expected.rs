//! The outputs that a test accepts.

use super::tokens::{self, first_difference};
use crate::author::answer;
use crate::batch::Outcome;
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
    /// A test whose own answer lists the right solutions in another order is then no bad test.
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

/// What `solve` prints, or what an answer file holds: it may label its cases, or leave out solutions.
pub struct Expected {
    texts: Vec<String>,
    /// Of the answer files' bytes, which need not be UTF-8.
    hashes: Vec<u64>,
    /// The lines that may change places.
    unordered: HashSet<String>,
}

impl Expected {
    /// For the outcomes of one test. The error says why they make none.
    pub fn of(outcomes: &[Outcome], order: Order) -> Result<Self, String> {
        let mut texts = vec![answer::text(outcomes)?];
        let mut hashes = Vec::new();
        // The count has confirmed the first file, and the others only if they agree with that.
        let mut doubts = outcomes.iter().filter_map(Outcome::spec).flat_map(|spec| spec.notes.doubts());
        let confirmed = if doubts.any(|(doubt, _)| doubt == Doubt::AnswersDisagree) { 1 } else { usize::MAX };
        for path in outcomes[0].entry.source.answers.iter().take(confirmed) {
            let FileText { decoded, hash } = read_text(path).map_err(|fault| fault.to_string())?;
            texts.push(decoded.text);
            hashes.push(hash);
        }
        texts.dedup();
        let listed = outcomes.iter().flat_map(|outcome| &outcome.listed).filter(|_| order == Order::Any);
        Ok(Self { texts, hashes, unordered: listed.map(ToString::to_string).collect() })
    }

    /// For what `solve` prints for one puzzle.
    pub fn of_answer(text: String, order: Order) -> Self {
        let listed = text.lines().rev().skip(1).filter(|_| order == Order::Any);
        Self { unordered: listed.map(String::from).collect(), texts: vec![text], hashes: Vec::new() }
    }

    /// The length of the longest right output, unless that is padded.
    pub fn bytes(&self) -> usize {
        self.texts.iter().map(String::len).max().unwrap_or(0)
    }

    /// Why the output is wrong, if it is.
    pub fn mistake(&self, output: &[u8]) -> Option<String> {
        if self.hashes.contains(&xxh3_64(output)) {
            return None;
        }
        let output = String::from_utf8_lossy(output);
        let differences: Vec<_> = self
            .texts
            .iter()
            .map(|text| Some((text, first_difference(text, &output, &self.unordered)?)))
            .collect::<Option<_>>()?;
        // The program meant to print the text that it follows furthest, or else the one of its length.
        let meant = differences.into_iter().min_by_key(|(text, difference)| {
            (Reverse(difference.agreeing), tokens::count(text).abs_diff(tokens::count(&output)))
        });
        meant.map(|(_, difference)| difference.message)
    }
}
