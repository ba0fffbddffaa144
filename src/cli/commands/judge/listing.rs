//! Lists the verdicts on the terminal.

use crate::cli::terminal::{Console, GREEN, RED, YELLOW, summary};
use crate::judge::{Judgement, Marks, Verdict};
use crate::words::{counted, rough_time};
use anstyle::Style;
use std::collections::{BTreeMap, HashSet};

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Error
        | Verdict::CannotStart
        | Verdict::CompileError
        | Verdict::WrongAnswer
        | Verdict::RuntimeError => RED,
        Verdict::MemoryLimit | Verdict::TimeLimit => YELLOW,
        Verdict::Accepted => GREEN,
    }
}

fn show(Judgement { id, verdict, time, message, .. }: &Judgement, console: &Console) {
    let time = || time.map_or(String::new(), |time| rough_time(time.as_nanos() as f64));
    let detail = if message.is_empty() { time() } else { message.clone() };
    console.labelled(style(*verdict), verdict.name(), &format!("{id}: {detail}"));
}

/// "2 wrong-answer, 18 accepted".
fn tally(judgements: &[Judgement]) -> String {
    let mut totals: BTreeMap<Verdict, usize> = BTreeMap::new();
    judgements.iter().for_each(|judgement| *totals.entry(judgement.verdict).or_default() += 1);
    summary::tally(totals.into_iter().map(|(verdict, count)| (style(verdict), verdict.name(), count)))
}

/// Lists the tests that were not accepted, or all of them with `-v`, and then the totals.
pub fn of_program(judgements: &[Judgement], console: &Console) {
    let verbose = console.verbose;
    let shown: Vec<&Judgement> =
        judgements.iter().filter(|judgement| verbose || judgement.verdict != Verdict::Accepted).collect();
    summary::list(&shown, console, |judgement| show(judgement, console));
    if console.quiet {
        return;
    }
    let parts = tally(judgements);
    let longest = judgements.iter().filter_map(|judgement| judgement.time).max();
    let longest = longest
        .map_or(String::new(), |time| format!(" (the longest took {})", rough_time(time.as_nanos() as f64)));
    console.styled(&format!("{}: {parts}{longest}", counted(judgements.len(), "test")));
}

/// Lists each bad test once, and then the totals of each program. With `-v`, it lists every verdict too.
pub fn of_class(class: &[Marks], console: &Console) {
    let (tests, mut seen) = (class.iter().flat_map(|marks| &marks.judgements), HashSet::new());
    let bad: Vec<&Judgement> = tests
        .filter(|test| test.verdict == Verdict::Error && !console.verbose && seen.insert(&test.id))
        .collect();
    summary::list(&bad, console, |test| show(test, console));
    let is_faultless = |marks: &&Marks| marks.accepted() == marks.judgements.len();
    for marks in class.iter().filter(|marks| !(console.quiet && is_faultless(marks))) {
        let Marks { program, judgements, .. } = marks;
        judgements.iter().filter(|_| console.verbose).for_each(|judgement| show(judgement, console));
        let unstarted = judgements.iter().find(|judgement: &&Judgement| {
            matches!(judgement.verdict, Verdict::CannotStart | Verdict::CompileError)
        });
        let why = unstarted.map_or(String::new(), |judgement| format!(" ({})", judgement.message));
        console.styled(&format!("{program}: {}{why}", tally(judgements)));
    }
    let faultless = class.iter().filter(is_faultless).count();
    console.say(&format!("{}: {faultless} accepted on every test", counted(class.len(), "program")));
}
