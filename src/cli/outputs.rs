//! The flags that ask for reports, and where the reports go. Every place is tried before the work starts.

use crate::batch::{Folded, Outcome};
use crate::cli::counter::{Counter, Counts};
use crate::cli::destination::{self, partial_path};
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::{Reading, Selection, limit_long_ids};
use crate::cli::pictures;
use crate::cli::protection::{Kind, Output};
use crate::cli::terminal::{Console, results, summary, table};
use crate::disk;
use crate::input::{Doubt, Entry, Spec, Timings, parse_timings};
use crate::report::stored::Stored;
use crate::report::{Pictures, Report, csv, html, json, junit, markdown, timing};
use clap::Args;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Args)]
#[command(next_help_heading = "Reports (a FILE of - is standard output)")]
pub struct Reporting {
    /// Write the CSV report here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// fresh, none, or steady, which keeps the old report's timings unless they have moved far
    #[arg(long, value_name = "HOW", value_parser = parse_timings, overrides_with = "no_timings")]
    timings: Option<Timings>,
    /// Leave `seconds` and `method` empty, so that the report is the same on any machine
    #[arg(long)]
    no_timings: bool,
    /// Fail if a puzzle has no expected value
    #[arg(long)]
    pub require_expected: bool,
    /// Also write the rows as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write a Markdown summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Also write a web page with a picture of each board
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let a report replace a file that holds something else, unless it is a puzzle
    #[arg(long)]
    overwrite: bool,
}

/// A longer id takes less memory in its outcome, where the sizes of a range share it.
const LONGEST_FOLDED_ID: usize = 256;

pub struct Outputs<'a> {
    reporting: &'a Reporting,
    pub selection: &'a Selection,
    pub reading: &'a Reading,
    pub counter: &'a Counter<'a>,
    csv: Option<PathBuf>,
    /// The terminal's width, if the results are shown there as a table.
    table_width: Option<usize>,
    /// The processor time of this process at the last summary, in nanoseconds.
    summed_up: AtomicU64,
}

impl<'a> Outputs<'a> {
    /// Only the reports that the flags ask for.
    pub fn new(
        reporting: &'a Reporting,
        selection: &'a Selection,
        reading: &'a Reading,
        counter: &'a Counter<'_>,
    ) -> Self {
        let (csv, summed_up) = (reporting.output.clone(), processor_nanoseconds().into());
        let outputs = Self { reporting, selection, reading, counter, csv, table_width: None, summed_up };
        let is_output_taken = outputs.targets().iter().any(|output| disk::is_standard_output(output.path));
        Self {
            table_width: table::terminal_width().filter(|_| !is_output_taken && !counter.console.quiet),
            ..outputs
        }
    }

    /// For `run` and `merge`, which write a CSV even without `-o`. On a terminal the table takes its place.
    pub fn with_usual_csv(self) -> Self {
        let usual = self.selection.report_path().filter(|_| !self.selection.filter.is_given());
        let piped = self.table_width.is_none().then(|| "-".into());
        Self { csv: self.csv.or(usual).or(piped), ..self }
    }

    fn timings(&self) -> Timings {
        let of_folder = || self.reading.timings(&self.selection.paths);
        let flag = if self.reporting.no_timings { Some(Timings::None) } else { self.reporting.timings };
        flag.or_else(of_folder).unwrap_or(Timings::Fresh)
    }

    /// Takes the timings from the CSV that is about to be replaced.
    fn keep_timings(&self, outcomes: &mut [Outcome]) -> Result<(), Abort> {
        let old = self.csv.as_deref().filter(|path| !destination::is_stream(path));
        let Some((path, Ok(bytes))) = old.map(|path| (path, std::fs::read(path))) else { return Ok(()) };
        match Stored::parse(bytes) {
            Ok(stored) => self.counter.solver.in_parallel(|| timing::steady(outcomes, &stored))?,
            Err(why) => self
                .counter
                .console
                .warn(&format!("{} is damaged, so its timings are not kept: {why}", path.display())),
        }
        Ok(())
    }

    pub fn targets(&self) -> Vec<Output<'_>> {
        let Reporting { json, junit, markdown, html, overwrite, .. } = self.reporting;
        let others =
            [(json, Kind::Json), (junit, Kind::Junit), (markdown, Kind::Markdown), (html, Kind::Html)];
        destination::wanted(*overwrite, &[&[(&self.csv, Kind::Csv)], &others[..]].concat())
    }

    pub fn try_all<'e>(
        &self,
        entries: impl IntoIterator<Item = &'e Entry, IntoIter: Clone>,
    ) -> Result<(), Abort> {
        let entries = entries.into_iter();
        // The other formats are written row by row.
        if self.reporting.html.is_some()
            || self.reporting.junit.is_some()
            || self.timings() == Timings::Steady
        {
            limit_long_ids(entries.clone())?;
        }
        destination::try_all(&self.targets(), entries)
    }

    /// Shows the table on a terminal, and then says what is wrong with each puzzle that failed.
    pub fn show(&self, outcomes: &[Outcome]) -> Result<(), Abort> {
        let console = self.counter.console;
        let shown = self.table_width.map(|width| results::print(outcomes, width, console));
        let verbose = console.verbose && shown.is_none();
        summary::failures(outcomes, self.reporting.require_expected, &Console { verbose, ..*console });
        shown.unwrap_or(Ok(()))
    }

    /// Whether nothing but the CSV will need an outcome that is as it should be.
    pub fn folds(&self) -> bool {
        let is_only_csv =
            self.targets().iter().all(|output| output.kind == Kind::Csv) && self.table_width.is_none();
        is_only_csv && self.timings() != Timings::Steady && !self.counter.console.verbose
    }

    /// Counts the entries. If it `folds`, only the row and the totals of such an outcome may be kept.
    pub fn count(&self, entries: Vec<Entry>) -> Result<Counts, Abort> {
        let (folds, timings, Reporting { require_expected, .. }) =
            (self.folds(), self.timings(), self.reporting);
        let is_settled = |outcome: &Outcome| {
            let is_plain = |spec: &Spec| spec.notes.doubts().all(|(doubt, _)| doubt == Doubt::AssumedVariant);
            Exit::of([outcome], *require_expected) == Exit::Success
                && outcome.spec().is_some_and(is_plain)
                && outcome.entry.id.start.len() < LONGEST_FOLDED_ID
        };

        self.counter.count_with(entries, None, &|outcomes| {
            (folds && outcomes.iter().all(is_settled)).then(|| csv::rows(outcomes, timings != Timings::None))
        })
    }

    pub fn sum_up(&self, outcomes: &[Outcome], folded: &[Folded], skipped: &[PathBuf]) {
        let now = processor_nanoseconds();
        let spent = now - self.summed_up.swap(now, Relaxed);
        summary::totals(outcomes, folded, spent as f64, skipped, self.counter.console);
    }

    /// Prints the summary and writes the reports, or the partial one if the run was stopped.
    pub fn conclude(
        &self,
        outcomes: &mut [Outcome],
        folded: &[Folded],
        skipped: &[PathBuf],
    ) -> CommandResult {
        // The reports are written even if the terminal has gone.
        let shown = self.show(outcomes);
        self.sum_up(outcomes, folded, skipped);
        if self.timings() == Timings::Steady && !self.counter.solver.is_cancelled() {
            self.keep_timings(outcomes)?;
        }
        self.write(Report { folded, ..self.report(outcomes, skipped) }).and(shown)?;
        Ok(Exit::of(&*outcomes, self.reporting.require_expected))
    }

    /// Writes the reports, or the partial one if a signal comes before they are ready.
    pub fn write(&self, report: Report<'_>) -> Result<(), Abort> {
        let Counter { solver, console, .. } = self.counter;
        let draws = self.reporting.html.is_some() && !solver.is_cancelled();
        let pictures = if draws { pictures::draw(report.outcomes, solver) } else { Pictures::default() };
        let report = &Report { pictures, ..report };
        let fill = |output: &Output<'_>, out: &mut dyn Write| match output.kind {
            Kind::Json => json::write(report, out),
            Kind::Junit => junit::write(report, out),
            Kind::Markdown => markdown::write(report, out),
            Kind::Html => html::write(report, out),
            _ => csv::write(report, out),
        };
        let write = || destination::write_all(&self.targets(), &fill, || solver.is_cancelled(), console);
        if !solver.in_parallel(write)?? {
            console.warn("stopped by a signal; the old report is left alone");
            self.write_partial(report)?;
        }
        Ok(())
    }

    /// What a stopped run has, beside the report that it leaves alone.
    pub fn write_partial(&self, report: &Report<'_>) -> Result<(), Abort> {
        let Some(path) = self.csv.as_deref().map(partial_path) else { return Ok(()) };
        let Counter { solver, console, .. } = self.counter;
        let output = Output { path: &path, kind: Kind::Csv, overwrite: false };
        let write =
            || destination::write_all(&[output], &|_, out| csv::write(report, out), || false, console);
        solver.in_parallel(write)?.map(drop)
    }

    pub fn report<'r>(&self, outcomes: &'r [Outcome], skipped: &[PathBuf]) -> Report<'r> {
        let (timings, require_expected) = (self.timings() != Timings::None, self.reporting.require_expected);
        Report {
            title: self.selection.title(),
            outcomes,
            timings,
            require_expected,
            skipped: skipped.len(),
            ..Report::default()
        }
    }
}

fn processor_nanoseconds() -> u64 {
    cpu_time::ProcessTime::now().as_duration().as_nanos() as u64
}
