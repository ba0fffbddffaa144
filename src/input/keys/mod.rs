//! The keys of TOML files, text files and `queenset.toml`.
//!
//! serde reads each value into [`WrittenKeys`], which checks its shape. `values` makes of it what [`Keys`] holds.

mod synonyms;
mod values;
mod written;

pub use synonyms::{as_tag, number_of_queens, synonyms};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub use values::{
    GridText, MAX_LIST, Timings, parse_list, parse_stop_at, parse_symbol, parse_timeout, parse_timings,
    parse_variant,
};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub use written::{Word, schema};

use super::cell_list::CellList;
use super::fault::Fault;
use super::forms::{Form, parse_form};
use super::fragment::Fragment;
use super::globs::Globs;
use super::grid::Legend;
use super::numbers::{MAX_PUZZLES_IN_FILE, Sizes, answer_tokens, parse_number, parse_stars};
use crate::levels::Difficulty;
use crate::puzzle::{Quantity, Solution, Variant, normalised};
use serde::Deserialize;
use serde::de::value::MapDeserializer;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;
use written::WrittenKeys;

pub const TOML_KEYS: &[&str] = &[
    "variant",
    "k",
    STARS_KEY,
    "free",
    "queen",
    "list",
    "stop-at",
    "any",
    "timeout",
    "n",
    "grid",
    "blocked",
    "fixed",
    "expected",
    "first",
    "difficulty",
    "name",
    "source",
];
pub const TEXT_KEYS: &[&str] = &[
    "variant", "k", "format", "free", "queen", "list", "stop-at", "any", "timeout", "n", "expected", "name",
    "source",
];
/// A key of TOML that is a usual title in text files, as in `Difficulty: hard`.
pub const TITLE_KEY: &str = "difficulty";
/// Text files have this key only above a level that it suits, as `Stars: 4` is also a rating.
pub const STARS_KEY: &str = "stars";
pub const FOLDER_KEYS: &[&str] = &[
    "variant", "k", STARS_KEY, "format", "free", "queen", "list", "stop-at", "any", "timeout", "exclude",
    "include", "root", "timings",
];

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
    pub timeout: Option<Duration>,
}

impl Settings {
    /// Key by key, these and then the weaker ones.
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
            timeout: self.timeout.or(weaker.timeout),
        }
    }

    /// The variant that is set, or that `stars` or the named form implies.
    pub(super) fn stated_variant(self) -> Option<Variant> {
        self.variant.or(self.stars.map(|_| Variant::StarBattle)).or(self.form.and_then(Form::variant))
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
    pub blocked: CellList,
    pub fixed: CellList,
    pub expected: Option<Arc<[Quantity]>>,
    pub first: Option<Arc<[Solution]>>,
    pub difficulty: Option<Difficulty>,
    pub name: Option<Arc<str>>,
    pub exclude: Globs,
    pub include: Globs,
    pub root: bool,
    pub timings: Option<Timings>,
    spans: Vec<(&'static str, Range<usize>)>,
}

impl Keys {
    /// Where the key's value stands, if it is set.
    pub fn span_of(&self, key: &str) -> Option<Range<usize>> {
        self.spans.iter().find(|(name, _)| *name == key).map(|(_, span)| span.clone())
    }

    /// For a key that may have been set already. Saying the same thing twice does no harm.
    pub fn set_again(&mut self, key: &'static str, written: &WrittenValue) -> Result<(), Fault> {
        let said = |keys: &Self| (keys.settings, keys.sizes, keys.expected.clone(), keys.name.clone());
        let earlier = self.span_of(key).map(|_| said(self));
        self.set(key, written)?;
        if earlier.is_some_and(|earlier| earlier != said(self)) {
            return Err(
                Fault::new(format!("`{key}` is set twice, to different values")).or_at(written.span.clone())
            );
        }
        Ok(())
    }

    /// Replaces any value that the key had. A fault in a list points at the item that causes it.
    pub fn set(&mut self, key: &'static str, written: &WrittenValue) -> Result<(), Fault> {
        self.spans.retain(|(name, _)| *name != key);
        self.spans.push((key, written.span.clone()));
        self.read(key, written.value.clone()).map_err(|fault| {
            let accepts = |items: &[toml::Value]| Self::default().read(key, items.to_vec().into()).is_ok();
            let items = written.value.as_array().filter(|_| accepts(&[]));
            let odd_item = items.and_then(|items| items.chunks(1).position(|item| !accepts(item)));
            fault.or_at(odd_item.map_or(&written.span, |index| &written.item_spans[index]).clone())
        })
    }

    fn read(&mut self, key: &str, value: toml::Value) -> Result<(), Fault> {
        let written = WrittenKeys::deserialize(MapDeserializer::new(std::iter::once((key, value))))
            .map_err(|error: toml::de::Error| Fault::new(error.message()))?;
        let settings = &mut self.settings;
        fill(&mut settings.variant, written.variant, |tag| parse_variant(&tag.plain()))?;
        fill(&mut settings.k, written.k, |k| parse_number("k", &k.plain()))?;
        fill(&mut settings.stars, written.stars, |stars| parse_stars(&stars.plain()))?;
        fill(&mut settings.form, written.format, |name| parse_form(&name.plain()))?;
        fill(&mut settings.free, written.free, |symbol| parse_symbol(&symbol.plain()))?;
        fill(&mut settings.queen, written.queen, |symbol| parse_symbol(&symbol.plain()))?;
        fill(&mut settings.list, written.list, |number| parse_list(&number.plain()))?;
        fill(&mut settings.stop_at, written.stop_at, |number| parse_stop_at(&number.plain()))?;
        fill(&mut settings.any, written.any, values::switch)?;
        fill(&mut settings.timeout, written.timeout, values::timeout)?;
        fill(&mut self.sizes, written.n, |n| Sizes::parse(&n.plain()))?;
        fill(&mut self.grid, written.grid, values::grid)?;
        fill(&mut self.blocked, written.blocked, values::cells)?;
        fill(&mut self.fixed, written.fixed, values::cells)?;
        fill(&mut self.expected, written.expected, values::expected)?;
        fill(&mut self.first, written.first, values::solutions)?;
        fill(&mut self.difficulty, written.difficulty, |grade| {
            grade.plain().parse::<Difficulty>().map_err(Fault::new)
        })?;
        fill(&mut self.name, written.name, |name| Ok(Arc::from(name.exact())))?;
        fill(&mut self.exclude, written.exclude, values::globs)?;
        fill(&mut self.include, written.include, values::globs)?;
        fill(&mut self.root, written.root, Ok)?;
        fill(&mut self.timings, written.timings, |word| parse_timings(&word.plain()))
    }
}

fn fill<Written, Meant>(
    field: &mut impl From<Meant>,
    written: Option<Written>,
    read: fn(Written) -> Result<Meant, Fault>,
) -> Result<(), Fault> {
    written.map_or(Ok(()), |written| read(written).map(|meant| *field = meant.into()))
}
