//! Standard output and standard error. Users' text is made printable here, and nothing panics on a
//! closed stream.

use super::exit::Abort;
use super::flags::Talk;
use crate::batch::Watcher;
use crate::input::Fault;
use crate::words::{is_control, printable};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();

pub struct Console {
    pub talk: Talk,
}

impl Console {
    pub fn new(talk: Talk) -> Self {
        let choice = match talk.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        };
        choice.write_global();
        Self { talk }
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
        if !self.talk.quiet {
            self.styled(&printable(text));
        }
    }

    /// The line, a caret and a hint.
    pub fn fault(&self, id: &str, fault: &Fault) {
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
        let reader = fault
            .other_file
            .as_ref()
            .map(|_| Level::NOTE.message(format!("it was read for {}", printable(id))));
        let help = fault.hint.as_deref().map(|hint| Level::HELP.message(printable(hint)));
        self.styled(&Renderer::styled().render(&[group.elements(reader.into_iter().chain(help))]));
    }

    /// Bytes for standard output, as they are; but a terminal is never sent users' control characters.
    pub fn data(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Abort> {
        let mut stdout = io::stdout().lock();
        let written = if stdout.is_terminal() {
            fill(&mut Tamed { out: &mut stdout, line: Vec::new() })
        } else {
            let mut buffered = BufWriter::with_capacity(1 << 16, &mut stdout);
            fill(&mut buffered).and_then(|()| buffered.flush())
        };
        written.and_then(|()| stdout.flush()).map_err(cannot_print)
    }

    /// Text for standard output that is already printable, and may be styled.
    pub fn picture(&self, text: &str) -> Result<(), Abort> {
        let mut stdout = AutoStream::auto(io::stdout().lock());
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(cannot_print)
    }

    pub fn progress(&self) -> Progress {
        if self.talk.quiet || !io::stderr().is_terminal() {
            return Progress(None);
        }
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed} so far, about {eta} left");
        let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Progress(Some(bar))
    }
}

fn cannot_print(error: io::Error) -> Abort {
    Abort {
        reason: (error.kind() != io::ErrorKind::BrokenPipe)
            .then(|| format!("cannot write to standard output: {error}")),
    }
}

/// Passes whole lines on, made printable. Every format ends its last line.
struct Tamed<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Write for Tamed<'_> {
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

/// A bar that counts estimated microseconds, and is cleared when dropped.
pub struct Progress(Option<ProgressBar>);

impl Watcher for Progress {
    fn expect(&self, nanoseconds: f64) {
        if let Some(bar) = &self.0 {
            bar.inc_length((nanoseconds / 1e3) as u64);
            bar.enable_steady_tick(Duration::from_millis(200));
        }
    }

    fn advance(&self, nanoseconds: f64) {
        self.0.iter().for_each(|bar| bar.inc((nanoseconds / 1e3).round() as u64));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
