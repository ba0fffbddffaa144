//! A program that is being judged, alone or in a class, and its marks.

use super::program::{Program, RunError};
use super::test::Test;
use super::verdict::{Judgement, Verdict};
use rayon::prelude::*;

pub struct Contestant {
    /// The program's name in its class. It is empty if a single program is judged.
    pub name: String,
    pub program: Result<Program, NotBuilt>,
}

/// Why a submission gave no program to run.
pub struct NotBuilt {
    pub verdict: Verdict,
    pub message: String,
    /// All that the compiler printed.
    pub printed: String,
}

/// One program's judgements, in the order of the tests.
pub struct Marks {
    /// The contestant's name.
    pub program: String,
    pub judgements: Vec<Judgement>,
    /// What the compiler printed, if the build failed.
    pub build_output: String,
}

impl Contestant {
    /// Runs the tests in parallel, and calls `tick` after each.
    pub fn take(&self, tests: &[Test], tick: impl Fn() + Sync) -> Result<Marks, RunError> {
        let judgements = tests.par_iter().with_max_len(1).map(|test: &Test| self.judge(test));
        Ok(self.marks(judgements.inspect(|_| tick()).collect::<Result<_, _>>()?))
    }

    pub fn judge(&self, test: &Test) -> Result<Judgement, RunError> {
        match &self.program {
            Ok(program) => test.judge(program),
            Err(NotBuilt { verdict, message, .. }) => Ok(test.not_run(*verdict, message)),
        }
    }

    pub fn marks(&self, judgements: Vec<Judgement>) -> Marks {
        let build_output = self.program.as_ref().err().map(|failure: &NotBuilt| failure.printed.clone());
        Marks { program: self.name.clone(), judgements, build_output: build_output.unwrap_or_default() }
    }
}

impl Marks {
    pub fn accepted(&self) -> usize {
        self.judgements.iter().filter(|judgement: &&Judgement| judgement.verdict == Verdict::Accepted).count()
    }
}
