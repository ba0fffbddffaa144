//! A test: the input of one run, and the answer that the program must give.

use super::assess::assess;
use super::expected::{Expected, Order};
use super::program::{Program, RunError};
use super::verdict::{Judgement, Verdict};
use crate::author::text::{self, Format};
use crate::batch::Outcome;
use crate::puzzle::{Placement, Puzzle};
use crate::words::printable;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;

/// A program may print twice its answer and this much more before it is cut off.
const SPARE_OUTPUT_BYTES: usize = 1 << 20;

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

    /// Makes a test of a board that is in no file.
    pub fn of_text(text: String, expected: Expected) -> Self {
        Self { id: String::new(), input: Ok((Input::Text(text), expected)) }
    }

    pub fn judge(&self, program: &Program) -> Result<Judgement, RunError> {
        let opened = self.input.as_ref().map_err(String::clone).and_then(|(input, expected)| {
            Ok((input.open().map_err(|error| format!("its input cannot be opened: {error}"))?, expected))
        });
        let (input, expected) = match opened {
            Ok(opened) => opened,
            Err(message) => return Ok(self.not_run(Verdict::Error, &message)),
        };
        let execution = program.run(input, 2 * expected.bytes() + SPARE_OUTPUT_BYTES)?;
        let (verdict, message) = assess(&execution, expected, &program.limits);
        let (time, processor_time) = (Some(execution.time), execution.processor_time);
        Ok(Judgement { time, processor_time, ..self.not_run(verdict, &message) })
    }

    pub(super) fn not_run(&self, verdict: Verdict, message: &str) -> Judgement {
        let message = printable(message).into_owned();
        Judgement { id: self.id.clone(), verdict, time: None, processor_time: None, message }
    }
}

/// Writes a puzzle as a program's input. A board that is too wide for a grid is written in the `columns` form.
fn judges_form(puzzle: &Puzzle) -> Result<String, String> {
    if puzzle.side().is_some() || puzzle.is_open() {
        return text::write(puzzle, Format::of_judges(puzzle.variant, puzzle.is_open()));
    }
    let mut columns = vec![0; puzzle.n as usize];
    let is_alone = |(row, column): (u64, u64)| std::mem::replace(&mut columns[row as usize - 1], column) == 0;
    if puzzle.blocked_count() > 0 || !puzzle.fixed_queens().all(is_alone) {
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
