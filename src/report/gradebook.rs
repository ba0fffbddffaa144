//! What `judge --each` writes: the gradebook, with a row for each program, and each student's feedback.

use super::csv::guarded;
use crate::judge::{Judgement, Marks, Transcript, Verdict};
use crate::words::{counted, printable, shortened};
use std::io::{self, Write};

/// Users' scripts depend on these columns. A column for each test follows them, named by its id.
const COLUMNS: [&str; 3] = ["program", "accepted", "tests"];
/// Feedback shows this many lines of a text, and this many characters of a line.
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 200;

pub fn write(class: &[Marks], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let ids = class.iter().take(1).flat_map(|marks| &marks.judgements).map(|judgement| &*judgement.id);
    writer.write_record(COLUMNS.into_iter().chain(ids).map(|text| guarded(text).into_owned()))?;
    for marks in class {
        let (program, judgements) = (guarded(&marks.program), &marks.judgements);
        let [accepted, tests] = [marks.accepted(), judgements.len()].map(|count| count.to_string());
        let verdicts = judgements.iter().map(|judgement| judgement.verdict.name());
        writer.write_record([&*program, &accepted, &tests].into_iter().chain(verdicts))?;
    }
    writer.flush()
}

pub fn write_feedback(marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
    let tests = counted(marks.judgements.len(), "test");
    writeln!(out, "Feedback for {}: {} of {tests} accepted", marks.program, marks.accepted())?;
    if !marks.build_output.is_empty() {
        write_excerpt("the build printed", &marks.build_output, out)?;
    }
    let failed =
        marks.judgements.iter().filter(|judgement: &&Judgement| judgement.verdict != Verdict::Accepted);
    for Judgement { id, verdict, message, transcript, .. } in failed {
        writeln!(out, "{} {}: {message}", verdict.name(), printable(id))?;
        if let Some(Transcript { input, expected, output }) = transcript {
            write_excerpt("input", input, out)?;
            write_excerpt("expected output", expected, out)?;
            write_excerpt("your output", output, out)?;
        }
    }
    Ok(())
}

fn write_excerpt(title: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "  {title}:{}", if text.is_empty() { " nothing" } else { "" })?;
    let more = text.lines().nth(MOST_LINES).map(|_| "…");
    for line in text.lines().take(MOST_LINES).chain(more) {
        writeln!(out, "    {}", printable(&shortened(line, LONGEST_LINE).replace('\t', " ")))?;
    }
    Ok(())
}
