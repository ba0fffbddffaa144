//! What `judge --each` writes: the gradebook, with a row for each program, and each student's feedback.

use super::csv::guarded;
use crate::judge::{Judgement, Marks, Verdict};
use crate::words::{counted, printable};
use std::io::{self, Write};

/// Users' scripts depend on these columns. A column for each test follows them, named by its id.
const COLUMNS: [&str; 3] = ["program", "accepted", "tests"];

pub fn write(class: &[Marks], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let ids = class.iter().take(1).flat_map(|marks| &marks.judgements).map(|judgement| &*judgement.id);
    writer.write_record(COLUMNS.into_iter().chain(ids).map(|text| guarded(text.into())))?;
    for marks in class {
        let (program, judgements) = (guarded(marks.program.as_str().into()), &marks.judgements);
        let [accepted, tests] = [marks.accepted(), judgements.len()].map(|count| count.to_string());
        let verdicts = judgements.iter().map(|judgement| judgement.verdict.name());
        writer.write_record([&*program, &accepted, &tests].into_iter().chain(verdicts))?;
    }
    writer.flush()
}

pub fn write_feedback(marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
    let tests = counted(marks.judgements.len(), "test");
    writeln!(out, "Feedback for {}: {} of {tests} accepted", marks.program, marks.accepted())?;
    let mut failed = marks.judgements.iter().filter(|judgement| judgement.verdict != Verdict::Accepted);
    failed.try_for_each(|Judgement { id, verdict, message, .. }| {
        writeln!(out, "{} {}: {message}", verdict.name(), printable(id))
    })
}
