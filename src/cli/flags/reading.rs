//! The flags that say how puzzle files are read.

use crate::cli::terminal::Console;
use crate::input::{
    Entry, Form, Reader, Scopes, Settings, Timings, form_names, parse_approx, parse_form, parse_globs,
    parse_list, parse_stars, parse_stop_at, parse_symbol, parse_variant,
};
use crate::puzzle::Variant;
use crate::words::listed;
use clap::Args;
use std::path::PathBuf;

const READING: &str = "Reading files";
const DEFAULTS: &str = "Defaults for puzzles (a puzzle's own key wins)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    First(usize),
    All,
}

/// The flags for reading any puzzle file. A command for one region level needs only these.
#[derive(Args, Clone)]
#[command(next_help_heading = READING)]
pub struct FileFlags {
    #[arg(long, value_parser = parse_variant, help = variant_help(), help_heading = DEFAULTS)]
    variant: Option<Variant>,
    #[arg(long, value_parser = parse_form, help = format!("The form of text files: {}", form_names().join(", ")))]
    format: Option<Form>,
    /// The key that holds the grid of a JSON level; by default regions or colorRegions
    #[arg(long, value_name = "KEY")]
    regions_key: Option<String>,
    /// Use no queenset.toml from above PATH
    #[arg(long)]
    root: bool,
    /// Make an error of every note on a file, such as a skipped title or an assumed variant
    #[arg(long)]
    strict: bool,
}

impl FileFlags {
    pub fn reader(&self) -> Reader {
        let Self { variant, format: form, regions_key, root: stops_at_path, strict } = self.clone();
        let flags = Settings { variant, form, ..Settings::default() };
        Reader { flags, stops_at_path, strict, regions_key, ..Reader::default() }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = DEFAULTS)]
pub struct Reading {
    /// The number of queens, for k-queens
    #[arg(short, long)]
    k: Option<u64>,
    /// The stars in each row, column and region, for star-battle
    #[arg(long, value_name = "N", value_parser = parse_stars)]
    stars: Option<u64>,
    /// The one grid symbol that is free
    #[arg(long, value_name = "SYMBOL", value_parser = parse_symbol)]
    free: Option<char>,
    /// The grid symbol of a fixed queen, beside Q
    #[arg(long, value_name = "SYMBOL", value_parser = parse_symbol)]
    queen: Option<char>,
    /// List the first N solutions, up to 1000; `solve` also takes `all`
    #[arg(long, value_name = "N", value_parser = listing)]
    pub list: Option<Listing>,
    /// End each search at N solutions: 1 asks whether there is one, and 2 whether it is the only one
    #[arg(long, value_name = "N", value_parser = parse_stop_at)]
    stop_at: Option<u64>,
    /// Ask for one solution, whichever, and for no count; n-queens then reaches n = 10,000,000
    #[arg(long, conflicts_with = "list")]
    pub any: bool,
    /// Estimate the count, to within 1% or ERROR
    #[arg(long, value_name = "ERROR", value_parser = parse_approx, num_args = 0..=1, require_equals = true, default_missing_value = "1%", conflicts_with_all = ["any", "stop_at"])]
    approx: Option<f64>,
    /// Also read the files that match, whatever their ending; may be given more than once
    #[arg(long, value_name = "GLOB", value_parser = |glob: &str| parse_globs(&[glob]), help_heading = READING)]
    include: Vec<globset::GlobSet>,
    #[command(flatten)]
    files: FileFlags,
    /// No flag sets this; `bless` does.
    #[arg(skip)]
    pub keeps_mismatches: bool,
    /// Nor this; `run` does.
    #[arg(skip)]
    pub defers: bool,
}

impl Reading {
    pub fn reader(&self) -> Result<Reader, &'static str> {
        if self.list == Some(Listing::All) {
            Err("only `solve` takes --list all; the limit here is 1,000")
        } else {
            Ok(self.reader_for_solve())
        }
    }

    /// What the settings of the paths say about their report's timings. The first that says anything decides.
    pub fn timings(&self, paths: &[PathBuf]) -> Option<Timings> {
        let mut scopes = Scopes::new(self.reader_for_solve().stops_at_path);
        paths.iter().find_map(|path| scopes.of(path).timings())
    }

    /// The same without the flags that decide what a puzzle is. `None` if none of those was given.
    pub fn without_rules(&self) -> Option<Self> {
        let files = FileFlags { variant: None, format: None, ..self.files.clone() };
        let plain = Self { k: None, stars: None, free: None, queen: None, files, ..self.clone() };
        (plain.reader_for_solve().flags != self.reader_for_solve().flags).then_some(plain)
    }

    /// The `-k` that no puzzle has, if some puzzle was read.
    pub fn unused_k(&self, entries: &[Entry]) -> Option<u64> {
        let mut specs = entries.iter().filter_map(|entry| entry.content.as_ref().ok()).peekable();
        self.k.filter(|&k| specs.peek().is_some() && specs.all(|spec| spec.puzzle.k != k))
    }

    /// Says what may surprise the user, though it casts no doubt on a count.
    pub fn warn(&self, entries: &[Entry], console: &Console) {
        if let Some(k) = self.unused_k(entries).filter(|_| !console.quiet) {
            console.warn(&format!(
                "no puzzle used -k {k}: it is only for k-queens puzzles with no `k` of their own"
            ));
        }
    }

    pub fn reader_for_solve(&self) -> Reader {
        let list = if let Some(Listing::First(count)) = self.list { Some(count) } else { None };
        let Self { k, stars, free, queen, stop_at, approx, keeps_mismatches, .. } = *self;
        let reader = self.files.reader();
        let (any, stops_by_flag) = (self.any.then_some(true), self.any || stop_at.is_some());
        let flags = Settings {
            k,
            stars,
            free,
            queen,
            list,
            stop_at,
            any,
            approx,
            stops_by_flag,
            keeps_mismatches,
            ..reader.flags
        };
        Reader { flags, include: self.include[..].into(), defers: self.defers, ..reader }
    }
}

fn listing(text: &str) -> Result<Listing, String> {
    if text.eq_ignore_ascii_case("all") {
        Ok(Listing::All)
    } else {
        parse_list(text).map(Listing::First).map_err(|fault| fault.to_string())
    }
}

fn variant_help() -> String {
    listed(Variant::ALL.iter().map(Variant::to_string), "or")
}
