//! `queenset judge --random`: looks for a board on which a program fails, and shrinks it.

use crate::author::data_set::Request;
use crate::author::generate::Promise;
use crate::author::set_folder::{self, Naming, NewPuzzle, SetFolder};
use crate::author::text::{self, Format};
use crate::cli::counter::Counter;
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::boards::{self, Boards};
use crate::cli::signals;
use crate::cli::terminal::RED;
use crate::input::{Settings, Sizes};
use crate::judge::{self, Expected, Judgement, Order, Program, Test, Verdict};
use crate::picture::terminal;
use crate::puzzle::{Digest, Puzzle};
use crate::words::{NO_SOLUTION, counted};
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

struct Trial<'a> {
    program: &'a Program,
    format: Format,
    list: Option<usize>,
    order: Order,
    any: bool,
    counter: &'a Counter<'a>,
}

pub fn judge_random(
    program: &Program,
    count: usize,
    boards: &Boards,
    flags: Settings,
    order: Order,
    save: Option<&Path>,
    counter: &Counter<'_>,
) -> CommandResult {
    let Counter { solver, console, .. } = counter;
    let (request, format) = request(boards, flags)?;
    // Refuse a bad folder now. It is not locked until there is a board to save.
    save.map(set_folder::files_in).transpose()?;
    let puzzles = request.draw(count, HashSet::new(), solver);
    let puzzles = puzzles.map_err(|why| format!("cannot make such a puzzle: {why}"))?.puzzles;
    if puzzles.is_empty() {
        return Err("cannot make such a puzzle: none was found; widen -n or --blocked".into());
    }
    let drawn = counted(puzzles.len(), "random board");
    let all = if puzzles.len() < count { ", which is all that these flags gave" } else { "" };

    let trial = Trial { program, format, list: flags.list, order, any: flags.any == Some(true), counter };
    let Some(found) = trial.first_failure(puzzles)? else {
        console.say(&format!("accepted on {drawn}{all}"));
        return Ok(Exit::Success);
    };
    let blocked_at_first = found.board.puzzle.blocked_count();
    let Failure { board, judgement } = trial.shrink(found)?;
    let puzzle = &board.puzzle;
    let blocked = puzzle.blocked_count();
    if blocked < blocked_at_first {
        console
            .say(&format!("shrank a board with {} to {blocked}", counted(blocked_at_first, "blocked cell")));
    }
    let queens = if puzzle.variant.takes_k() { format!(", k = {}", puzzle.k) } else { String::new() };
    let description = format!("{}, n = {}{queens}: {}", puzzle.variant, puzzle.n, judgement.message);
    console.labelled(RED, judgement.verdict.name(), &description);
    let picture = terminal::draw(puzzle, None, None).filter(|_| format == Format::Grid);
    console.picture(picture.as_ref().unwrap_or(&board.text))?;
    if let Some(path) = save {
        trial.save(board, path)?;
    }
    Ok(Exit::Mismatch)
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

impl Trial<'_> {
    fn answered(&self, puzzles: Vec<Puzzle>) -> Result<Vec<Result<NewPuzzle, String>>, Abort> {
        if !self.any {
            return boards::answered(puzzles, self.format, self.list, self.counter);
        }
        let solved = |puzzle: Puzzle| {
            let solution = self.counter.solver.any_solution(&puzzle);
            let solution =
                solution.map_err(|why| format!("a board with n = {} has no answer: {why}", puzzle.n))?;
            let answer = solution.map_or(NO_SOLUTION.into(), |solution| solution.to_string()) + "\n";
            Ok(NewPuzzle { text: text::write(&puzzle, self.format)?, puzzle, answer: Some(answer) })
        };
        Ok(puzzles.into_iter().map(solved).collect())
    }

    fn failure(&self, board: NewPuzzle) -> Result<Option<Failure>, String> {
        let answer = board.answer.clone().unwrap_or_default();
        let expected = if self.any {
            Expected::any_solution(board.puzzle.clone(), answer.trim_end() != NO_SOLUTION)
        } else {
            Expected::of_answer(answer, self.order)
        };
        let test = Test::of_text(board.text.clone(), expected);
        match test.judge(self.program)? {
            Judgement { verdict: Verdict::Accepted, .. } => Ok(None),
            Judgement { verdict: Verdict::Error, message, .. } => Err(message),
            judgement => Ok(Some(Failure { board, judgement })),
        }
    }

    /// The boards rise in size, so the first that fails is also among the smallest.
    fn first_failure(&self, puzzles: Vec<Puzzle>) -> Result<Option<Failure>, Abort> {
        let boards = self.answered(puzzles)?;
        let failure =
            |board: Result<NewPuzzle, String>| board.and_then(|board| self.failure(board)).transpose();
        Ok(self.counter.solver.in_parallel(|| boards.into_par_iter().find_map_first(failure))?.transpose()?)
    }

    /// Keeps the verdict, so that a wrong answer does not turn into a board that is merely too slow.
    fn shrink(&self, mut failure: Failure) -> Result<Failure, Abort> {
        let verdict = failure.judgement.verdict;
        judge::shrink(failure.board.puzzle.clone(), |simpler: &Puzzle| -> Result<bool, Abort> {
            // A board that cannot be counted within `--timeout` is skipped.
            let answered = self.answered(vec![simpler.clone()])?;
            let Some(board) = answered.into_iter().find_map(Result::ok) else { return Ok(false) };
            let Some(again) = self.failure(board)?.filter(|again| again.judgement.verdict == verdict) else {
                return Ok(false);
            };
            failure = again;
            Ok(true)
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
