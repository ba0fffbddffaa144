//! `queenset judge --random`: looks for a board on which a program fails, and shrinks it.

use crate::author::data_set::Request;
use crate::author::kind::Promise;
use crate::author::set_folder::{Naming, NewPuzzle, SetFolder};
use crate::author::text::Format;
use crate::cli::commands::boards::{self, Answered, Boards};
use crate::cli::counter::Counter;
use crate::cli::exit::Abort;
use crate::cli::signals;
use crate::cli::terminal::RED;
use crate::input::{Settings, Sizes};
use crate::judge::{self, Contestant, Judgement, Marks, Order, Test, Verdict};
use crate::picture::terminal;
use crate::puzzle::{Digest, Puzzle};
use crate::words::counted;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::Path;

const USUAL_SIZES: Sizes = Sizes { first: 4, last: 8, is_range: true };
const USUAL_BLOCKED: &str = "0..30%";

/// A board, and how the program failed on it.
struct Failure {
    board: NewPuzzle,
    judgement: Judgement,
}

/// The random boards, which every program is tried on.
pub struct Trial<'a> {
    boards: Vec<Answered>,
    /// How many were asked for.
    count: usize,
    format: Format,
    flags: Settings,
    order: Order,
    counter: &'a Counter<'a>,
}

fn request(boards: &Boards, flags: Settings) -> Result<(Request, Format), String> {
    let kind = boards.kind(flags.variant, flags.k, flags.stars)?;
    let format = match flags.form.map(|form| form.name) {
        None => boards.data_set_format(kind),
        Some("grid") => Format::Grid,
        Some("size") => Format::Size,
        Some(other) => return Err(format!("random boards have the format grid or size, not {other}")),
    };
    let mut request = boards.request(kind, boards.n.unwrap_or(USUAL_SIZES), format)?;
    if format == Format::Grid && kind.promise != Promise::Unique && !kind.variant.has_regions() {
        request.blocked = request.blocked.or(Some(USUAL_BLOCKED.parse()?));
    }
    Ok((request, format))
}

impl<'a> Trial<'a> {
    pub fn new(
        count: usize,
        boards: &Boards,
        flags: Settings,
        order: Order,
        counter: &'a Counter<'a>,
    ) -> Result<Self, Abort> {
        let (request, format) = request(boards, flags)?;
        let puzzles = boards::draw(&request, count, &HashSet::new(), counter)?.puzzles;
        if puzzles.is_empty() {
            return Err("cannot make such a puzzle: none was found; widen -n or --blocked".into());
        }
        Ok(Self {
            boards: boards::answered(puzzles, format, flags, counter)?,
            count,
            format,
            flags,
            order,
            counter,
        })
    }

    /// The boards count as one test. If the program fails, this shrinks the board, draws it if `draws`
    /// is set, and adds it to the folder `save`.
    pub fn judge(&self, contestant: &Contestant, draws: bool, save: Option<&Path>) -> Result<Marks, Abort> {
        let console = self.counter.console;
        let who = if contestant.name.is_empty() { String::new() } else { format!("{}: ", contestant.name) };
        let Some(found) = self.first_failure(contestant)? else {
            let all =
                if self.boards.len() < self.count { ", which is all that these flags gave" } else { "" };
            console.say(&format!("{who}accepted on {}{all}", counted(self.boards.len(), "random board")));
            return Ok(contestant.marks(vec![Judgement::not_run(Test::RANDOM, Verdict::Accepted, "")]));
        };
        // No board is to blame if the program did not run.
        if found.judgement.time.is_none() {
            return Ok(contestant.marks(vec![found.judgement]));
        }
        let blocked_at_first = found.board.puzzle.blocked.len();
        let Failure { board, judgement } = self.shrink(contestant, found)?;
        let (puzzle, blocked) = (&board.puzzle, board.puzzle.blocked.len());
        if blocked < blocked_at_first {
            console.say(&format!(
                "{who}shrank a board with {} to {blocked}",
                counted(blocked_at_first, "blocked cell")
            ));
        }
        let queens = if puzzle.variant.takes_k() { format!(", k = {}", puzzle.k) } else { String::new() };
        let description = format!("{who}{}, n = {}{queens}: {}", puzzle.variant, puzzle.n, judgement.message);
        console.labelled(RED, judgement.verdict.name(), &description);
        if draws {
            let picture = terminal::draw(puzzle, None, None).filter(|_| self.format == Format::Grid);
            console.picture(picture.as_ref().unwrap_or(&board.text))?;
        }
        if let Some(path) = save {
            self.save(board, path)?;
        }
        Ok(contestant.marks(vec![judgement]))
    }

    fn failure(&self, contestant: &Contestant, answered: &Answered) -> Result<Option<Failure>, String> {
        let (board, outcome) = answered.as_ref()?;
        match contestant.judge(&Test::of_text(board.text.clone(), outcome, self.order))? {
            Judgement { verdict: Verdict::Accepted, .. } => Ok(None),
            Judgement { verdict: Verdict::Error, message, .. } => Err(message),
            judgement => Ok(Some(Failure { board: board.clone(), judgement })),
        }
    }

    /// The boards rise in size, so the first that fails is also among the smallest.
    fn first_failure(&self, contestant: &Contestant) -> Result<Option<Failure>, Abort> {
        let first =
            || self.boards.par_iter().find_map_first(|board| self.failure(contestant, board).transpose());
        Ok(self.counter.solver.in_parallel(first)?.transpose()?)
    }

    /// Keeps the verdict, so that a wrong answer does not turn into a board that is merely too slow.
    fn shrink(&self, contestant: &Contestant, mut failure: Failure) -> Result<Failure, Abort> {
        let verdict = failure.judgement.verdict;
        judge::shrink(failure.board.puzzle.clone(), |simpler: &Puzzle| -> Result<bool, Abort> {
            // A board that cannot be counted within `--timeout` is skipped.
            let answered = boards::answered(vec![simpler.clone()], self.format, self.flags, self.counter)?;
            let again = if answered[0].is_ok() { self.failure(contestant, &answered[0])? } else { None };
            Ok(again
                .filter(|again| again.judgement.verdict == verdict)
                .map(|again| failure = again)
                .is_some())
        })?;
        Ok(failure)
    }

    fn save(&self, board: NewPuzzle, path: &Path) -> Result<(), Abort> {
        let Counter { solver, console, .. } = self.counter;
        let folder = SetFolder::open(path, solver, |waiting| console.say(waiting))?;
        if folder.digests()?.contains(&Digest::of(&board.puzzle)) {
            console.say("the folder has this board already");
            return Ok(());
        }
        let (number, ending) = (folder.next_number(), folder.usual_answer_ending());
        let naming = Naming {
            first_number: number,
            format: self.format,
            answer_ending: Some(ending),
            overwrite: false,
        };
        let written = signals::unhurried(|| folder.write(&[board], naming))?;
        let [input, answer] = [self.format.ending(), ending].map(|ending| folder.file(number, ending));
        console.say(&format!("wrote {} and {}", input.display(), answer.display()));
        boards::mention(&written, console);
        Ok(())
    }
}
