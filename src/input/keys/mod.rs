//! The keys of TOML files, text files and `queenset.toml`.
//!
//! `values` reads each kind of value, and [`Keys`] holds the results. docs/puzzle.schema.json lists the same keys.

mod synonyms;
mod values;

pub use synonyms::{as_tag, number_of_queens, synonyms};
pub use values::{
    GridText, MAX_LIST, Timings, exact_word, parse_approx, parse_globs, parse_list, parse_stop_at,
    parse_symbol, parse_timeout, parse_timings, parse_variant,
};

use super::basics::{Fault, Fragment, MAX_PUZZLES_IN_FILE, Sizes, answer_tokens, parse_number, parse_stars};
use super::forms::{Form, parse_form};
use super::grid::Legend;
use crate::board::SharedCells;
use crate::levels::Difficulty;
use crate::puzzle::{Placement, Quantity, Variant, normalised};
use globset::GlobSet;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use values::word;

/// The keys that every kind of file has.
const SETTINGS: &[&str] =
    &["variant", "k", "stars", "free", "queen", "list", "stop-at", "any", "approx", "timeout"];
/// The keys that both TOML and text have for a puzzle.
const PUZZLE: &[&str] = &["n", "expected", "name", "source", "description"];

pub static TOML_KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [SETTINGS, PUZZLE, &["grid", "blocked", "fixed", "first", "difficulty"]].concat());
pub static TEXT_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| [SETTINGS, PUZZLE, &["format"]].concat());
pub static FOLDER_KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [SETTINGS, &["format", "exclude", "include", "root", "timings"]].concat());

/// The one rule for comparing keys: letter case is ignored, and between two words `-`, `_` and a space are alike.
pub fn key_named(written: &str, known: &[&'static str]) -> Option<&'static str> {
    let find = |name: &str| known.iter().copied().find(|&key| key == name);
    let has_no_stray_marks = || written.trim() == written.trim().trim_matches(['-', '_']);
    find(written).or_else(|| find(&normalised(written)).filter(|_| has_no_stray_marks()))
}

/// What a puzzle, a flag and a `queenset.toml` can all set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub variant: Option<Variant>,
    pub k: Option<u64>,
    pub stars: Option<u64>,
    pub form: Option<Form>,
    pub free: Option<char>,
    pub queen: Option<char>,
    pub list: Option<usize>,
    pub stop_at: Option<u64>,
    pub any: Option<bool>,
    /// The standard error that an estimate may have, as a share of it. It is 0 for `approx = false`.
    pub approx: Option<f64>,
    pub timeout: Option<Duration>,
    /// `--stop-at` or `--any` was given, so the user has asked for a search that ends early. No file sets this.
    pub stops_by_flag: bool,
    /// Expected values that do not fit their puzzles are kept, for `bless` to correct. No file sets this either.
    pub keeps_mismatches: bool,
}

impl Settings {
    /// Key by key, these and then the weaker ones.
    #[inline(always)]
    pub fn or(self, weaker: Self) -> Self {
        Self {
            variant: self.variant.or(weaker.variant),
            k: self.k.or(weaker.k),
            stars: self.stars.or(weaker.stars),
            form: self.form.or(weaker.form),
            free: self.free.or(weaker.free),
            queen: self.queen.or(weaker.queen),
            list: self.list.or(weaker.list),
            stop_at: self.stop_at.or(weaker.stop_at),
            any: self.any.or(weaker.any),
            approx: self.approx.or(weaker.approx),
            timeout: self.timeout.or(weaker.timeout),
            stops_by_flag: self.stops_by_flag || weaker.stops_by_flag,
            keeps_mismatches: self.keeps_mismatches || weaker.keeps_mismatches,
        }
    }

    /// Returns the fault of expected values that are too few, too many or of another board, unless those are kept.
    pub(super) fn allow_mismatch(self, fault: Fault) -> Result<(), Fault> {
        if self.keeps_mismatches { Ok(()) } else { Err(fault) }
    }

    /// The variant that is set, or that `stars` or the named form implies.
    pub(super) fn stated_variant(self) -> Option<Variant> {
        let of_form = (self.form == Some(Form::REGIONS)).then_some(Variant::RegionQueens);
        self.variant.or(self.stars.map(|_| Variant::StarBattle)).or(of_form)
    }

    /// Whether anything says which variant is meant.
    pub(super) fn has_rules(self) -> bool {
        self.stated_variant().is_some() || self.k.is_some()
    }

    /// A folder's `stars` is only for the puzzles that have any.
    pub(super) fn stars_of_variant(self) -> Option<u64> {
        self.stars.filter(|_| self.stated_variant().is_some_and(Variant::takes_stars))
    }

    pub(super) fn legend(self) -> Legend {
        match self.stated_variant() {
            Some(variant) if variant.has_regions() => Legend::Regions,
            _ => Legend::Cells { free: self.free, queen: self.queen },
        }
    }
}

/// A key's value, and where it stands in its file.
#[derive(Clone)]
pub struct WrittenValue {
    pub value: toml::Value,
    pub span: Range<usize>,
    /// None, unless it is a list.
    pub item_spans: Vec<Range<usize>>,
}

impl WrittenValue {
    /// What follows the colon in a text file. It is a string, but for the list of counts in `expected`.
    pub(super) fn of_text(key: &str, text: Fragment<'_>) -> Self {
        if key != "expected" {
            return Self { value: text.text.into(), span: text.span(), item_spans: Vec::new() };
        }
        // One too many is enough to show that the list is too long.
        let counts =
            answer_tokens(text.part(text.text.trim_matches(['[', ']']))).take(MAX_PUZZLES_IN_FILE + 1);
        let (counts, item_spans): (Vec<&str>, _) = counts.map(|count| (count.text, count.span())).unzip();
        Self { value: counts.into(), span: text.span(), item_spans }
    }
}

/// What a table or a header says. Long values are shared, as every table may inherit them.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub settings: Settings,
    pub sizes: Option<Sizes>,
    pub grid: Option<GridText>,
    pub blocked: SharedCells,
    pub fixed: SharedCells,
    pub expected: Option<Arc<[Quantity]>>,
    pub first: Option<Arc<[Placement]>>,
    pub difficulty: Option<Difficulty>,
    pub name: Option<Arc<str>>,
    pub exclude: GlobSet,
    pub include: GlobSet,
    pub root: bool,
    pub timings: Option<Timings>,
    /// Where the value of each key that is set stands.
    pub spans: BTreeMap<&'static str, Range<usize>>,
}

impl Keys {
    /// Where the key's value stands, if it is set.
    pub fn span_of(&self, key: &str) -> Option<Range<usize>> {
        self.spans.get(key).cloned()
    }

    /// Whether the file itself sets the key.
    pub fn has(&self, key: &str) -> bool {
        self.spans.contains_key(key)
    }

    /// Sets a key that may have been set already. Saying the same thing twice does no harm.
    pub fn set_again(&mut self, key: &'static str, written: &WrittenValue) -> Result<(), Fault> {
        let said = |keys: &Self| {
            (keys.settings, keys.sizes, keys.expected.clone(), keys.name.clone(), keys.grid.clone())
        };
        let earlier = self.span_of(key).map(|_| said(self));
        self.set(key, written)?;
        let twice =
            || Fault::new(format!("`{key}` is set twice, to different values")).or_at(self.span_of(key));
        if earlier.is_none_or(|earlier| earlier == said(self)) { Ok(()) } else { Err(twice()) }
    }

    /// Replaces any value that the key had. A fault in a list points at the item that causes it.
    pub fn set(&mut self, key: &'static str, written: &WrittenValue) -> Result<(), Fault> {
        self.spans.insert(key, written.span.clone());
        self.read(key, written.value.clone()).map_err(|fault| {
            let accepts = |items: &[toml::Value]| Self::default().read(key, items.to_vec().into()).is_ok();
            let items = written.value.as_array().filter(|_| accepts(&[]));
            let odd_item = items.and_then(|items| items.chunks(1).position(|item| !accepts(item)));
            fault.or_at(odd_item.map_or(&written.span, |index| &written.item_spans[index]).clone())
        })
    }

    fn read(&mut self, key: &str, value: toml::Value) -> Result<(), Fault> {
        let settings = &mut self.settings;
        match key {
            "variant" => settings.variant = Some(parse_variant(&word(value)?)?),
            "k" => settings.k = Some(parse_number("k", &word(value)?)?),
            "stars" => settings.stars = Some(parse_stars(&word(value)?)?),
            "format" => settings.form = Some(parse_form(&word(value)?)?),
            "free" => settings.free = Some(parse_symbol(&word(value)?)?),
            "queen" => settings.queen = Some(parse_symbol(&word(value)?)?),
            "list" => settings.list = Some(parse_list(&word(value)?)?),
            "stop-at" => settings.stop_at = Some(parse_stop_at(&word(value)?)?),
            "any" => settings.any = Some(values::switch(value)?),
            "approx" => settings.approx = Some(values::approx(value)?),
            "timeout" => settings.timeout = Some(parse_timeout(&values::decimal_or_word(value)?)?),
            "n" => self.sizes = Some(Sizes::parse(&word(value)?)?),
            "grid" => self.grid = Some(values::grid(value)?),
            "blocked" => self.blocked = values::cells(value)?,
            "fixed" => self.fixed = values::cells(value)?,
            "expected" => self.expected = Some(values::expected(value)?),
            "first" => self.first = Some(values::solutions(value)?),
            "difficulty" => self.difficulty = Some(word(value)?.parse::<Difficulty>().map_err(Fault::new)?),
            "name" => self.name = Some(exact_word(value)?.into()),
            "exclude" => self.exclude = values::globs(value)?,
            "include" => self.include = values::globs(value)?,
            "root" => self.root = values::switch(value)?,
            "timings" => self.timings = Some(parse_timings(&word(value)?)?),
            // `source` and `description` are for the people who read the file.
            _ => drop(word(value)?),
        }
        Ok(())
    }
}
