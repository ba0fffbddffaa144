//! Standard output and standard error. Users' text is made printable here, and nothing panics on a
//! closed stream.

use crate::cli::exit::Abort;
use crate::input::Fault;
use crate::solver::{Progress, Solver};
use crate::words::{counted, is_control, printable};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use clap::{Args, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();

/// Long enough that every block of a count moves the bar, and so the time left.
const BAR_LENGTH: u64 = 1 << 32;

#[derive(Args)]
#[command(next_help_heading = "Messages")]
pub struct Console {
    /// Print only failures and errors
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
    /// Show every puzzle, and name the settings files and the files that were skipped
    #[arg(short, long, global = true, overrides_with = "verbose")]
    pub verbose: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

impl Console {
    /// Call this before anything is printed.
    pub fn choose_colours(&self) {
        let choice = match self.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        choice.write_global();
    }

    /// Text that is already printable, and may be styled.
    pub fn styled(&self, text: &str) {
        // With standard error closed there is nobody left to tell.
        let _ = AutoStream::auto(io::stderr().lock()).write_all(format!("{text}\n").as_bytes());
    }

    pub fn labelled(&self, style: Style, label: &str, text: &str) {
        self.styled(&format!("{style}{label}{style:#} {}", printable(text)));
    }

    pub fn error(&self, text: &str) {
        self.labelled(RED, "error:", text);
    }

    pub fn warn(&self, text: &str) {
        self.labelled(YELLOW, "warning:", text);
    }

    pub fn say(&self, text: &str) {
        if !self.quiet {
            self.styled(&printable(text));
        }
    }

    /// The line, a caret and a hint. The fault also holds for so many `others` beside the file `id`.
    pub fn fault(&self, id: &str, others: usize, fault: &Fault) {
        let (cause, path) = (printable(&fault.cause), printable(fault.other_file.as_deref().unwrap_or(id)));
        let mut group = Group::with_title(Level::ERROR.primary_title(cause));
        if let Some(place) = &fault.place {
            // Stand-ins of the same length, so that the caret stays in its place.
            let stand_in = |letter: char| {
                if is_control(letter) && letter != '\t' {
                    ['?', '¿', '�'][letter.len_utf8() - 1]
                } else {
                    letter
                }
            };
            let excerpt: String = place.excerpt.chars().map(stand_in).collect();
            let snippet = Snippet::source(excerpt).line_start(place.line).path(path);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.marked.clone())));
        } else {
            group = group.element(Origin::path(path));
        }
        let others =
            if others == 0 { String::new() } else { format!(" and {}", counted(others, "other file")) };
        let reader = fault
            .other_file
            .as_ref()
            .map(|_| Level::NOTE.message(format!("it was read for {}{others}", printable(id))));
        let help = fault.hint.as_deref().map(|hint| Level::HELP.message(printable(hint)));
        self.styled(&Renderer::styled().render(&[group.elements(reader.into_iter().chain(help))]));
    }

    /// Bytes for standard output, as they are; but a terminal is never sent users' control characters.
    pub fn data(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Abort> {
        let mut stdout = io::stdout().lock();
        let written = if stdout.is_terminal() {
            let mut lines = PrintableLines { out: &mut stdout, line: Vec::new() };
            fill(&mut lines).and_then(|()| if lines.line.is_empty() { Ok(()) } else { writeln!(lines) })
        } else {
            let mut buffered = BufWriter::with_capacity(1 << 14, &mut stdout);
            fill(&mut buffered).and_then(|()| buffered.flush())
        };
        written.and_then(|()| stdout.flush()).map_err(cannot_print)
    }

    /// Text for standard output that is already printable, and may be styled.
    pub fn picture(&self, text: &str) -> Result<(), Abort> {
        let mut stdout = AutoStream::auto(io::stdout().lock());
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(cannot_print)
    }

    /// On a terminal, shows a bar for so many steps until the result is dropped.
    pub fn progress_bar(&self, steps: u64) -> ProgressBar {
        self.bar(steps, "{wide_bar} {percent:>3}%  {elapsed} so far, about {eta} left")
    }

    fn bar(&self, steps: u64, template: &str) -> ProgressBar {
        if self.quiet || !io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let bar =
            ProgressBar::new(steps).with_style(ProgressStyle::with_template(template).expect("it is valid"));
        bar.enable_steady_tick(Duration::from_millis(200));
        bar
    }

    /// On a terminal, shows a spinner and the time so far, for work whose length is not known.
    pub fn spinning<T>(&self, what: &'static str, work: impl FnOnce() -> T) -> T {
        let spinner = self.bar(0, "{spinner} {msg}, {elapsed} so far");
        spinner.set_message(what);
        work()
    }

    /// On a terminal, shows a bar for the counts that `work` makes with the solver that it is given.
    pub fn showing_progress<T>(&self, solver: &Solver, work: impl FnOnce(&Solver) -> T) -> T {
        let bar = self.progress_bar(BAR_LENGTH);
        if bar.is_hidden() {
            return work(solver);
        }
        let show =
            move |progress: Progress| bar.set_position((progress.fraction() * BAR_LENGTH as f64) as u64);
        work(&solver.clone().with_progress(show))
    }
}

/// Says what the program is waiting for, even under `--quiet`.
pub fn prompt(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn cannot_print(error: io::Error) -> Abort {
    Abort {
        reason: (error.kind() != io::ErrorKind::BrokenPipe)
            .then(|| format!("cannot write to standard output: {error}")),
    }
}

/// Passes whole lines on, made printable.
struct PrintableLines<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Write for PrintableLines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(part);
            if self.line.pop_if(|&mut last| last == b'\n').is_some() {
                writeln!(
                    self.out,
                    "{}",
                    printable(&String::from_utf8_lossy(&std::mem::take(&mut self.line)))
                )?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
