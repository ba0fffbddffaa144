//! A test: the input of one run, and the answer that the program must give.

use super::assess::assess;
use super::expected::{Expected, Order};
use super::program::{Program, RunError};
use super::verdict::{Judgement, Transcript, Verdict};
use crate::author::text::{self, Format};
use crate::batch::Outcome;
use crate::puzzle::{Placement, Puzzle};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;

/// A program may print twice its answer and this much more before it is cut off.
const SPARE_OUTPUT_BYTES: usize = 1 << 20;

/// A transcript keeps this much of each text.
const TRANSCRIPT_BYTES: usize = 1 << 13;

pub struct Test {
    id: String,
    /// The input and the outputs that are accepted. The error says why the test cannot be used.
    input: Result<(Input, Expected), String>,
}

enum Input {
    File(PathBuf),
    Text(String),
}

impl Test {
    /// The id of every random board.
    pub const RANDOM: &str = "random";

    /// A text file is one test, however many cases it has. So is each puzzle of a TOML file.
    pub fn all(outcomes: &[Outcome], order: Order) -> Vec<Self> {
        let is_one_test = |first: &Outcome, second: &Outcome| {
            first.entry.source.form.is_some() && Arc::ptr_eq(&first.entry.source, &second.entry.source)
        };
        outcomes.chunk_by(is_one_test).map(|outcomes| Self::of_file(outcomes, order)).collect()
    }

    fn of_file(outcomes: &[Outcome], order: Order) -> Self {
        let (first, source) = (&outcomes[0], &outcomes[0].entry.source);
        let mut id = first.entry.id.to_string();
        let input = match (source.form, first.spec()) {
            (Some(_), _) if outcomes.len() < source.puzzles => {
                Err("a file of several cases is judged whole, so --filter must select all of them".into())
            }
            (Some(form), spec) => {
                if source.puzzles > 1 || form.is_list && spec.is_some() {
                    id.truncate(id.rfind('#').unwrap_or(id.len()));
                }
                Ok(Input::File(source.path.clone()))
            }
            (None, Some(spec)) => judges_form(&spec.puzzle)
                .map(Input::Text)
                .map_err(|why| format!("it cannot be given to a program: {why}")),
            (None, None) => Err(first.message()),
        };
        Self { id, input: input.and_then(|input| Ok((input, Expected::of(outcomes, order)?))) }
    }

    /// Makes a test of a random board, which is in no file.
    pub fn of_text(text: String, outcome: &Outcome, order: Order) -> Self {
        let expected = Expected::of(std::slice::from_ref(outcome), order);
        Self { id: Self::RANDOM.into(), input: expected.map(|expected| (Input::Text(text), expected)) }
    }

    pub fn judge(&self, program: &Program) -> Result<Judgement, RunError> {
        let (input, expected) = match &self.input {
            Ok(usable) => usable,
            Err(why) => return Ok(self.not_run(Verdict::Error, why)),
        };
        let file = match input.open() {
            Ok(file) => file,
            Err(error) => {
                return Ok(self.not_run(Verdict::Error, &format!("its input cannot be opened: {error}")));
            }
        };
        let execution = match program.run(file, 2 * expected.bytes() + SPARE_OUTPUT_BYTES) {
            Err(error @ RunError::CannotStart(_)) if program.is_submitted => {
                return Ok(self.not_run(Verdict::CannotStart, &error.to_string()));
            }
            execution => execution?,
        };
        let (verdict, message) = assess(&execution, expected, program);
        let transcript = (verdict != Verdict::Accepted).then(|| Transcript {
            input: input.open().map(beginning).unwrap_or_default(),
            expected: beginning(expected.text().as_bytes()),
            output: beginning(&execution.printed.output[..]),
        });
        let (time, processor_time) = (Some(execution.time), execution.processor_time);
        Ok(Judgement { time, processor_time, transcript, ..self.not_run(verdict, &message) })
    }

    /// A bad test is an error for every program, including one that was not built.
    pub(super) fn not_run(&self, verdict: Verdict, message: &str) -> Judgement {
        match &self.input {
            Ok(_) => Judgement::not_run(&self.id, verdict, message),
            Err(why) => Judgement::not_run(&self.id, Verdict::Error, why),
        }
    }
}

/// Reads the start of a text, and marks it with `…` if there is more.
fn beginning(text: impl Read) -> String {
    let mut bytes = Vec::new();
    let is_whole = text
        .take(TRANSCRIPT_BYTES as u64)
        .read_to_end(&mut bytes)
        .is_ok_and(|length: usize| length < TRANSCRIPT_BYTES);
    String::from_utf8_lossy(&bytes).into_owned() + if is_whole { "" } else { "…" }
}

/// Writes a puzzle as a program's input. A board that is too wide for a grid is written in the `columns` form.
fn judges_form(puzzle: &Puzzle) -> Result<String, String> {
    if puzzle.side().is_some() || puzzle.is_open() {
        return text::write(puzzle, Format::of_judges(puzzle.variant, puzzle.is_open()));
    }
    let mut columns = vec![0; puzzle.n as usize];
    let is_alone = |(row, column): (u64, u64)| std::mem::replace(&mut columns[row as usize - 1], column) == 0;
    if puzzle.blocked.len() > 0 || !puzzle.fixed_queens().all(is_alone) {
        return Err(
            "past n = 64, a board must have no blocked cells, and at most one fixed queen in each row".into(),
        );
    }
    Ok(format!("{}\n{}\n", puzzle.n, Placement { colours: vec![columns] }))
}

impl Input {
    fn open(&self) -> io::Result<File> {
        match self {
            Self::File(path) => File::open(path),
            Self::Text(text) => {
                let mut file = tempfile::tempfile()?;
                file.write_all(text.as_bytes())?;
                file.rewind().map(|()| file)
            }
        }
    }
}
