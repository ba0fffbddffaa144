//! Answer files: where they lie, and what they hold.

use super::draft::wrong_number;
use super::fault::{Flaw, quoted};
use super::grid::Piece;
use super::settings::is_digits;
use crate::puzzle::{Count, Solution};
use crate::words::counted;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

pub const TEXT_ENDINGS: [&str; 3] = ["in", "txt", "param"];

/// What a puzzle and its answer file have in common: the name's stem, or the N of `inputN.txt`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pairing {
    Stem(OsString),
    Numbered(String),
}

pub fn ending(name: &OsStr) -> String {
    Path::new(name).extension().map_or_else(String::new, |ending| ending.to_string_lossy().to_lowercase())
}

fn numbered(name: &OsStr, prefix: &str) -> Option<Pairing> {
    let name = name.to_str()?.to_lowercase();
    let number = name.strip_prefix(prefix)?.strip_suffix(".txt")?;
    let is_number = !number.starts_with(|letter: char| letter.is_alphabetic());
    is_number.then(|| Pairing::Numbered(number.into()))
}

fn stem(name: &OsStr) -> Pairing {
    Pairing::Stem(Path::new(name).file_stem().unwrap_or_default().into())
}

/// For an answer file, what it answers and its rank among rivals, the preferred lowest.
pub fn as_answer(name: &OsStr) -> Option<(Pairing, usize)> {
    match ending(name).as_str() {
        "ans" => Some((stem(name), 0)),
        "out" => Some((stem(name), 1)),
        _ => Some((numbered(name, "output")?, 2)),
    }
}

/// What could answer a puzzle file, the preferred first.
pub fn pairings(name: &OsStr) -> Vec<Pairing> {
    let is_text = TEXT_ENDINGS.contains(&ending(name).as_str()) && as_answer(name).is_none();
    if is_text {
        [Some(stem(name)), numbered(name, "input")].into_iter().flatten().collect()
    } else {
        Vec::new()
    }
}

/// Where a new answer file would be found, if the puzzle's name allows one.
pub fn answer_path_for(puzzle: &Path) -> Option<PathBuf> {
    Some(match pairings(puzzle.file_name()?).pop()? {
        Pairing::Numbered(number) => puzzle.with_file_name(format!("output{number}.txt")),
        Pairing::Stem(_) => puzzle.with_extension("ans"),
    })
}

/// Whether a file of the same stem, such as `1.txt` beside `1.in`, would share this one's answer file.
pub fn pairs_with_another(puzzle: &Path) -> bool {
    let own = ending(puzzle.as_os_str());
    let others = TEXT_ENDINGS.into_iter().filter(|other| *other != own);
    others
        .flat_map(|other| [other.into(), other.to_uppercase()])
        .any(|other: String| puzzle.with_extension(other).exists())
}

pub struct Answer {
    pub count: Count,
    pub first: Vec<Solution>,
}

pub fn parse_count(token: Piece<'_>) -> Result<Count, Flaw> {
    token.text.parse().map_err(|_| token.flaw(format!("the answer {} is not a count", quoted(token.text))))
}

/// One answer for each of the boards, whose sides are given.
pub fn parse(text: &str, sides: &[u64]) -> Result<Vec<Answer>, Flaw> {
    let mut lines = Vec::new();
    let mut labels = 0;
    for line in (Piece { text, at: 0 }).lines() {
        let is_comment = line.text.trim_start().starts_with('#');
        let line = line.sub(line.text.split("//").next().unwrap_or_default());
        let line = if is_comment { line.sub(&line.text[..0]) } else { without_label(line, &mut labels)? };
        let line = line.sub(line.text.split('#').next().unwrap_or_default()).trimmed();
        let is_heading = lines.is_empty()
            && line.text.ends_with(':')
            && !line.text.contains(|letter: char| letter.is_ascii_digit());
        if !line.text.is_empty() && !is_heading {
            lines.push(line);
        }
        // No line needs more than a count for each puzzle, or the columns of a thousand solutions.
        if lines.len() > sides.len() * 1001 || line.tokens().nth(sides.len().max(130_000)).is_some() {
            return Err(line
                .flaw(format!("wrong number of answers: too many for {}", counted(sides.len(), "puzzle"))));
        }
    }
    let tokens = lines.iter().flat_map(|line| line.tokens());
    tokens.clone().filter(|token| token.text != "/").try_for_each(|token| parse_count(token).map(drop))?;
    let found = tokens.clone().count();
    if found == sides.len() {
        return tokens.map(|token| Ok(Answer { count: parse_count(token)?, first: Vec::new() })).collect();
    }
    let listed = if let [side] = sides {
        with_solutions(&tokens.collect::<Vec<_>>(), *side).map(|answer| vec![answer])
    } else {
        by_lines(&lines)
    };
    let counts = lines.iter().filter(|line| line.tokens().count() == 1).count();
    let found = if counts > 0 { counts } else { found };
    listed.filter(|answers| answers.len() == sides.len()).ok_or_else(|| {
        let flaw = Flaw::new(lines.last().map(|line| line.span()), wrong_number(found, sides.len()));
        if found == sides.len() {
            Flaw::new(lines[0].span(), "the lines beside the counts are not solutions of this board")
        } else {
            flaw
        }
    })
}

/// Drops `Case 3:` or `Case #3:`, which must come in order.
fn without_label<'a>(line: Piece<'a>, labels: &mut usize) -> Result<Piece<'a>, Flaw> {
    let Some((label, rest)) = line.text.split_once(':') else { return Ok(line) };
    let label = line.sub(label).trimmed();
    let lowered = label.text.to_lowercase();
    let number = lowered.strip_prefix("case").map(|number| number.trim().trim_start_matches('#'));
    let Some(number) = number.filter(|number| is_digits(number)) else { return Ok(line) };
    *labels += 1;
    if number.parse() != Ok(*labels) {
        return Err(label.flaw(format!("{} stands where case {labels} should", quoted(label.text))));
    }
    Ok(line.sub(rest))
}

/// One board: any layout of solutions, then the count.
fn with_solutions(tokens: &[Piece<'_>], side: u64) -> Option<Answer> {
    let (count, columns) = tokens.split_last()?;
    let side = usize::try_from(side).ok().filter(|side| (1..=64).contains(side))?;
    let length = if columns.iter().any(|token| token.text == "/") { 2 * side + 1 } else { side };
    let solution = |tokens: &[Piece<'_>]| {
        Solution::parse(&tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" "))
    };
    let first = columns
        .chunks(length)
        .map(solution)
        .collect::<Option<_>>()
        .filter(|_| columns.len() % length == 0)?;
    Some(Answer { count: count.text.parse().ok()?, first })
}

/// Several boards: a line of one number is a count, and ends an answer.
fn by_lines(lines: &[Piece<'_>]) -> Option<Vec<Answer>> {
    let (mut answers, mut first) = (Vec::new(), Vec::new());
    for line in lines {
        match line.text.parse() {
            Ok(count) => answers.push(Answer { count, first: std::mem::take(&mut first) }),
            Err(_) => first.push(Solution::parse(line.text)?),
        }
    }
    first.is_empty().then_some(answers)
}
