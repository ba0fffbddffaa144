//! The flags that say how puzzle files are read.

use crate::cli::terminal::Console;
use crate::input::{
    Entry, Form, Globs, OnMismatch, Reader, Settings, Timings, form_names, parse_form, parse_list,
    parse_stars, parse_stop_at, parse_symbol, parse_timeout, parse_variant,
};
use crate::puzzle::Variant;
use crate::words::listed;
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

const READING: &str = "Reading files";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    First(usize),
    All,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Defaults for puzzles (a puzzle's own key wins)")]
pub struct Reading {
    /// Limit each puzzle's processor time, such as 30s; this overrides a puzzle's own
    #[arg(long, value_name = "TIME", value_parser = parse_timeout, help_heading = "Solving")]
    pub timeout: Option<Duration>,
    #[arg(long, value_parser = parse_variant, help = variant_help())]
    variant: Option<Variant>,
    /// The number of queens, for k-queens
    #[arg(short, long)]
    k: Option<u64>,
    /// The stars in each row, column and region, for star-battle
    #[arg(long, value_name = "N", value_parser = parse_stars)]
    stars: Option<u64>,
    #[arg(long, value_parser = parse_form, help = format!("The form of text files: {}", form_names().join(", ")))]
    format: Option<Form>,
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
    /// Also read the files that match, whatever their ending; may be given more than once
    #[arg(long, value_name = "GLOB", value_parser = |glob: &str| Globs::new(&[glob]), help_heading = READING)]
    include: Vec<Globs>,
    /// The key that holds the grid of a JSON level; by default regions or colorRegions
    #[arg(long, value_name = "KEY", help_heading = READING)]
    regions_key: Option<String>,
    /// Use no queenset.toml from above PATH
    #[arg(long, help_heading = READING)]
    root: bool,
    /// Make an error of every note on a file, such as a skipped title or an assumed variant, and of a count that --verify cannot confirm
    #[arg(long, help_heading = READING)]
    pub strict: bool,
    /// No flag sets this; `bless` does.
    #[arg(skip)]
    pub on_mismatch: OnMismatch,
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
        paths.iter().find_map(|path| self.reader_for_solve().scope_of(path).timings())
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
        let flags = Settings {
            variant: self.variant,
            k: self.k,
            stars: self.stars,
            form: self.format,
            free: self.free,
            queen: self.queen,
            list,
            timeout: self.timeout,
            stop_at: self.stop_at,
            any: self.any.then_some(true),
            stops_by_flag: self.any || self.stop_at.is_some(),
            on_mismatch: self.on_mismatch,
        };
        Reader {
            flags,
            include: self.include.clone(),
            stops_at_path: self.root,
            strict: self.strict,
            regions_key: self.regions_key.clone(),
        }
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
