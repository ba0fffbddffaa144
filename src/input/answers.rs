//! What an answer file holds: a count or a bound such as `>= 1` for each puzzle, perhaps after its first solutions.
//! Where `any` is set, it may instead hold what `solve` prints: one solution, or `no solution`.
//!
//! ```text
//! Case 1: 92        2 4 1 3
//! Case 2: 4         3 1 4 2
//!                   2
//! ```

use super::basics::{Fault, Fragment, answer_tokens, is_digits, parse_quantity, quoted};
use super::keys::{MAX_LIST, Settings};
use crate::board::MAX_SIDE;
use crate::puzzle::{Placement, Quantity};
use crate::words::{NO_SOLUTION, counted};
use std::ops::Range;

/// The most columns in a solution: those of as many stars as fit.
const LONGEST_SOLUTION: usize = MAX_SIDE * MAX_SIDE / 4;
/// The columns of the most solutions that can be listed, and the count.
const MOST_TOKENS_IN_ANSWER: usize = MAX_LIST * LONGEST_SOLUTION + 1;

#[derive(Debug)]
pub struct FileAnswer {
    pub count: Quantity,
    pub first: Vec<Placement>,
    /// Any one solution, in the place of the count.
    pub claim: Option<Box<Placement>>,
    /// Where they stand, if they were read from an answer file.
    pub count_at: Range<usize>,
    pub first_at: Vec<Range<usize>>,
}

impl FileAnswer {
    pub fn new(count: Quantity, first: Vec<Placement>) -> Self {
        Self { count, first, claim: None, count_at: 0..0, first_at: Vec::new() }
    }

    fn read(count: Fragment<'_>, first: Vec<(Placement, Range<usize>)>) -> Result<Self, Fault> {
        let (first, first_at) = first.into_iter().unzip();
        Ok(Self { count: read_answer(count)?, first, claim: None, count_at: count.span(), first_at })
    }

    /// One that lists fewer solutions agrees, as far as it goes.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.count == other.count && self.first.iter().zip(&other.first).all(|(own, other)| own == other)
    }
}

fn read_answer(token: Fragment<'_>) -> Result<Quantity, Fault> {
    token.parse_with(|text| parse_quantity("the answer", text))
}

/// One answer for each of the boards, given how many columns a solution of each has.
pub fn parse(text: &str, lengths: &[u64], settings: Settings) -> Result<Vec<FileAnswer>, Fault> {
    let fits = |(answer, &length): (&FileAnswer, &u64)| {
        answer.claim.as_ref().is_none_or(|claim| claim.columns().len() as u64 == length)
    };
    match (settings.any == Some(true)).then(|| any_for_each(text, lengths)).flatten() {
        Some(answers) if answers.iter().zip(lengths).all(fits) => Ok(answers),
        // Such numbers may be listed solutions and a count. If not, the check says best what is wrong with them.
        misfits => counts(text, lengths, settings).or_else(|fault| misfits.ok_or(fault)),
    }
}

/// The answers to `any`. Each of several puzzles has a line, and a lone puzzle has them all.
fn any_for_each(text: &str, lengths: &[u64]) -> Option<Vec<FileAnswer>> {
    let mut lines = lines_of_numbers(text).map(|line| line.ok().map(|line| line.text));
    if let [length] = *lengths {
        let whole = lines.try_fold(String::new(), |whole, line| Some(whole + " " + line?))?;
        return Some(vec![any_answer(&whole, length)?]);
    }
    let answers = lengths.iter().map(|&length| any_answer(lines.next()??, length)).collect();
    if lines.next().is_none() { answers } else { None }
}

/// A solution says that there is at least one, and is still to be checked.
fn any_answer(text: &str, length: u64) -> Option<FileAnswer> {
    let text = text.trim();
    let (count, claim) = match parse_quantity("the answer", text) {
        _ if text.eq_ignore_ascii_case(NO_SOLUTION) => (Quantity::Exactly(0.into()), None),
        // A lone number is a count, but for the one queen of the smallest board.
        Ok(count) if (length, text) != (1, "1") => (count, None),
        _ if text.is_empty() => return None,
        _ => (Quantity::AtLeast(1), Some(Placement::parse(text).ok()?.into())),
    };
    Some(FileAnswer { claim, ..FileAnswer::new(count, Vec::new()) })
}

fn counts(text: &str, lengths: &[u64], settings: Settings) -> Result<Vec<FileAnswer>, Fault> {
    let (mut lines, mut found) = (Vec::new(), 0);
    for line in lines_of_numbers(text) {
        let line = line?;
        lines.push(line);
        found += answer_tokens(line).count();
        if lines.len() > lengths.len() * (MAX_LIST + 1) || found > lengths.len() * MOST_TOKENS_IN_ANSWER {
            let puzzles = counted(lengths.len(), "puzzle");
            return Err(line.fault(format!("wrong number of answers: too many for {puzzles}")));
        }
        check_numbers(line)?;
    }
    let tokens = lines.iter().flat_map(|&line| answer_tokens(line));
    let only_counts = || tokens.clone().map(|count| FileAnswer::read(count, Vec::new())).collect();
    if found == lengths.len() {
        return only_counts();
    }
    let listed = match lengths {
        [length] => with_solutions(&tokens.clone().collect::<Vec<_>>(), *length).map(|answer| vec![answer]),
        _ => by_lines(&lines),
    };
    if let Some(answers) = listed.filter(|answers| answers.len() == lengths.len()) {
        return Ok(answers);
    }
    let lone_numbers = lines.iter().filter(|&&line| answer_tokens(line).count() == 1).count();
    let counts = if lone_numbers > 0 { lone_numbers } else { found };
    settings.allow_mismatch(if counts == lengths.len() {
        lines[0].fault("the lines beside the counts are not solutions of this board")
    } else {
        wrong_number_of_answers(counts, lengths.len()).or_at(lines.last().map(|line| line.span()))
    })?;
    by_lines(&lines).map_or_else(only_counts, Ok)
}

pub fn wrong_number_of_answers(answers: usize, puzzles: usize) -> Fault {
    Fault::new(format!("wrong number of answers: {answers} for {}", counted(puzzles, "puzzle")))
        .hint("if the puzzles are right, `queenset bless --overwrite` corrects the answers")
}

/// Whether the text would answer some puzzle file.
pub fn is_counts(text: &str) -> bool {
    let mut lines = lines_of_numbers(text).peekable();
    lines.peek().is_some() && lines.all(|line| line.and_then(check_numbers).is_ok())
}

fn check_numbers(line: Fragment<'_>) -> Result<(), Fault> {
    answer_tokens(line).filter(|token| token.text != "/").try_for_each(|token| read_answer(token).map(drop))
}

/// The lines without comments, labels, blanks, and headings at the top such as `Output:`.
pub fn lines_of_numbers(text: &str) -> impl Iterator<Item = Result<Fragment<'_>, Fault>> {
    let mut labels = 0;
    let numbers = move |line| {
        // The label goes before the comment, since `Case #3:` has a `#` of its own.
        Ok(without_label(Fragment::before(line, "//"), &mut labels)?.before("#").trimmed())
    };
    let lines = Fragment::whole(text).lines().filter(|line| !line.text.trim_start().starts_with('#'));
    let is_heading = |line: &Fragment<'_>| line.text.ends_with(':') && !line.text.contains(char::is_numeric);
    let filled = lines.map(numbers).filter(|line| !line.as_ref().is_ok_and(|line| line.text.is_empty()));
    filled.skip_while(move |line| line.as_ref().is_ok_and(is_heading))
}

/// Drops `Case 3:` or `Case #3:`, which must come in order.
fn without_label<'a>(line: Fragment<'a>, labels: &mut usize) -> Result<Fragment<'a>, Fault> {
    let Some((label, rest)) = line.text.split_once(':') else { return Ok(line) };
    let label = line.part(label).trimmed();
    let lowered = label.text.to_lowercase();
    let number = lowered.strip_prefix("case").map(|number| number.trim().trim_start_matches('#'));
    let Some(number) = number.filter(|number| is_digits(number)) else { return Ok(line) };
    *labels += 1;
    if number.parse() != Ok(*labels) {
        return Err(label.fault(format!("{} stands where case {labels} should", quoted(label.text))));
    }
    Ok(line.part(rest))
}

/// A line with a number above 255 is more likely to hold counts than columns.
fn listed_solution(text: &str) -> Option<Placement> {
    let solution = Placement::parse(text).ok()?;
    solution.colours.iter().flatten().all(|&column| column <= 255).then_some(solution)
}

/// One board: any layout of solutions, then the count.
fn with_solutions(tokens: &[Fragment<'_>], length: u64) -> Option<FileAnswer> {
    let (count, columns) = tokens.split_last()?;
    let length = usize::try_from(length).ok().filter(|length| (1..=LONGEST_SOLUTION).contains(length))?;
    let length = if columns.iter().any(|token| token.text == "/") { 2 * length + 1 } else { length };
    let solution = |tokens: &[Fragment<'_>]| {
        let solution = listed_solution(&tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" "))?;
        Some((solution, tokens.first()?.at..tokens.last()?.span().end))
    };
    let first = columns.chunks(length).map(solution).collect::<Option<_>>()?;
    FileAnswer::read(*count, first).ok().filter(|_| columns.len() % length == 0)
}

/// Several boards: a line of one number is a count, and ends an answer.
fn by_lines(lines: &[Fragment<'_>]) -> Option<Vec<FileAnswer>> {
    let (mut answers, mut first) = (Vec::new(), Vec::new());
    for line in lines {
        if answer_tokens(*line).count() == 1 {
            answers.push(FileAnswer::read(*line, std::mem::take(&mut first)).ok()?);
        } else {
            first.push((listed_solution(line.text)?, line.span()));
        }
    }
    first.is_empty().then_some(answers)
}
