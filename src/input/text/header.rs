//! What stands above the data: a tag, keys and titles.
//!
//! ```text
//! Week 3: warm-up
//! k-queens 8 5
//! timeout: 30s
//! ```

use super::board_like;
use super::titles::{Titles, check_is_no_key, is_title_of_regions, words_and_numbers};
use crate::input::comments::{content, is_region_row, without_comment};
use crate::input::draft::Draft;
use crate::input::fault::{Fault, quoted};
use crate::input::forms::{self, Data, Form, TextPuzzle};
use crate::input::fragment::{Fragment, is_separator};
use crate::input::grid::Legend;
use crate::input::keys::{
    Keys, STARS_KEY, Settings, TEXT_KEYS, TITLE_KEY, TOML_KEYS, WrittenValue, as_tag, key_named,
    number_of_queens, synonyms,
};
use crate::input::numbers::{Sizes, is_digits};
use crate::input::suggest::{near_miss, unknown};
use crate::puzzle::Variant;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A line with more than this before its colon is prose.
const LONGEST_KEY: usize = 63;

#[derive(Clone)]
pub struct Header<'a> {
    keys: Keys,
    inherited: Settings,
    titles: Titles<'a>,
    /// The lines such as `stars: 2`, each with its value. They are titles, unless `take_stars` makes keys of them.
    star_lines: Vec<(Fragment<'a>, Fragment<'a>)>,
    cancelled: &'a AtomicBool,
}

impl<'a> Header<'a> {
    /// The header, and all the text from the first line of data on.
    pub fn read(
        text: &'a str,
        inherited: Settings,
        cancelled: &'a AtomicBool,
    ) -> Result<(Self, Data<'a>), Fault> {
        let mut header = Self {
            keys: Keys::default(),
            inherited,
            titles: Titles::default(),
            star_lines: Vec::new(),
            cancelled,
        };
        let whole = Fragment::whole(text);
        let start = header.read_lines(whole)?;
        let data = header.data(whole.starting_at(start));
        Ok((header, data))
    }

    /// Returns where the data starts.
    fn read_lines(&mut self, whole: Fragment<'a>) -> Result<Fragment<'a>, Fault> {
        let (mut end_of_rule, cancelled) = (0, self.cancelled);
        for raw in whole.lines().take_while(|_| !cancelled.load(Relaxed)) {
            let line = without_comment(raw, self.legend());
            if line.text.is_empty() || line.at < end_of_rule {
                continue;
            }
            if forms::opens_param(line) {
                return Ok(raw);
            }
            if self.read_key(raw).map_err(|fault| fault.or_at(line.span()))? {
                continue;
            }
            let onward = whole.starting_at(raw);
            if let Some(rest) = self.read_tag(line).map_err(|fault| fault.or_at(line.span()))? {
                if !rest.text.is_empty() {
                    return Ok(rest);
                }
            } else if let Some(end) = self.end_of_rule(line, onward) {
                end_of_rule = end;
            } else if self.starts_data(onward) {
                // `k 3` could be a row of regions, but of no other grid.
                if self.legend() != Legend::Regions && line.text.starts_with(char::is_alphabetic) {
                    check_is_no_key(line)?;
                }
                return Ok(raw);
            } else if !line.text.starts_with('$') {
                // `$` starts a comment in the `param` form.
                check_is_no_key(line)?;
                self.titles.add(line, self.legend())?;
            }
        }
        Ok(whole.end())
    }

    pub fn settings(&self) -> Settings {
        self.keys.settings.or(self.inherited)
    }

    pub fn has_star_lines(&self) -> bool {
        !self.star_lines.is_empty()
    }

    /// Makes it the header of a Star Battle level, with the stars of its keys or else of a title.
    pub fn take_stars(&mut self, of_title: Option<u64>) -> Result<(), Fault> {
        self.inherited.variant = Some(Variant::StarBattle);
        self.inherited.stars = self.inherited.stars.or(of_title);
        std::mem::take(&mut self.star_lines).into_iter().try_for_each(|(_, value)| self.set(STARS_KEY, value))
    }

    fn legend(&self) -> Legend {
        self.settings().legend()
    }

    pub fn data(&self, text: Fragment<'a>) -> Data<'a> {
        let settings = self.settings();
        let (legend, variant, n) = (settings.legend(), settings.stated_variant(), self.keys.sizes);
        Data {
            text,
            legend,
            variant,
            k: settings.k,
            n,
            n_at: self.keys.span_of("n").map(|span| span.start),
            is_named: false,
            cancelled: self.cancelled,
        }
    }

    /// Whether the first line of `onward` is data, even damaged data.
    fn starts_data(&self, onward: Fragment<'a>) -> bool {
        let data = self.data(onward);
        let Some(line) = data.lines().next() else { return false };
        match data.legend {
            Legend::Regions => {
                let may_be_row = is_region_row(line)
                    || is_digits(line.first_and_rest().0.text) && line.symbols().nth(8).is_some();
                board_like::is_row_of_some_grid(line)
                    || forms::regions::read(data).is_ok()
                    || may_be_row && !is_title_of_regions(data)
            }
            legend if board_like::is_cells_or_numbers(line, legend) => true,
            _ if line.text.starts_with('$') => false,
            legend => {
                let words = data.lines().take_while(|&line| !board_like::is_cells_or_numbers(line, legend));
                board_like::is_row_of_some_grid(line) || board_like::starts_a_block(words)
            }
        }
    }

    /// Lines of nothing but `#` are rows, unless what follows is a key, a tag, words or a size
    /// that no grid could hold. Then they are a rule across the page, and this is where they end.
    fn end_of_rule(&self, line: Fragment<'a>, onward: Fragment<'a>) -> Option<usize> {
        let is_rule = |line: &Fragment<'_>| line.text.bytes().all(|byte| byte == b'#');
        let next = is_rule(&line).then(|| content(onward, self.legend()).find(|line| !is_rule(line)))??;
        let first = next.first_and_rest().0.text;
        let is_size = is_digits(first) && first.contains(|digit| digit > '1');
        (is_size || !self.starts_data(onward.starting_at(next))).then_some(next.at)
    }

    /// Says whether the line is `key: value` or `key = value`.
    fn read_key(&mut self, raw: Fragment<'a>) -> Result<bool, Fault> {
        let Some((name, value)) =
            raw.text.split_once([':', '=']).filter(|(name, _)| name.len() <= LONGEST_KEY)
        else {
            return Ok(false);
        };
        // Markdown's bullet and emphasis are no part of the key.
        let mut name = raw.part(name).trimmed().text.trim_start_matches(['-', ' ', '\t']);
        while let Some(inner) = name.strip_prefix('_').and_then(|rest| rest.strip_suffix('_')) {
            name = inner;
        }
        let key = key_named(name, TEXT_KEYS);
        let value = without_its_comment(raw.part(value), matches!(key, Some("free" | "queen")));
        if self.set_synonyms(name, value)? {
            return Ok(true);
        }
        match key {
            Some(key) => self.set(key, value).map(|()| true),
            None if key_named(name, &[STARS_KEY]).is_some() && is_one_word(value) => {
                self.star_lines.push((without_comment(raw, Legend::Regions), value));
                Ok(true)
            }
            // A heading such as `Grid:`, or a row that starts with `#`.
            None if value.text.is_empty() && !raw.text.contains('=')
                || raw.text.trim_start().starts_with('#') =>
            {
                Ok(false)
            }
            None => check_is_a_label(name, value).map(|()| false),
        }
    }

    fn set(&mut self, key: &'static str, value: Fragment<'_>) -> Result<(), Fault> {
        self.keys.set_again(key, &WrittenValue::of_text(key, value))
    }

    /// Says whether the pair is another way to write some keys. `Side: A` is not.
    fn set_synonyms(&mut self, name: &str, value: Fragment<'_>) -> Result<bool, Fault> {
        let pairs = synonyms(name, &WrittenValue::of_text("", value));
        if pairs.is_empty() || matches!(pairs[..], [("n", _)]) && Sizes::parse(value.text).is_err() {
            return Ok(false);
        }
        pairs.iter().try_for_each(|(key, value)| self.keys.set_again(key, value)).map(|()| true)
    }

    /// Reads a tag with its n and its k or stars, and returns any data that follows it on the line.
    fn read_tag(&mut self, line: Fragment<'a>) -> Result<Option<Fragment<'a>>, Fault> {
        let (words, rest) = words_and_numbers(line);
        let has_no_prose = rest.text.is_empty() || board_like::is_cells_or_numbers(rest, Legend::USUAL);
        if has_no_prose && number_of_queens(words.text).is_some() {
            return self.set_synonyms("variant", words).map(|_| Some(rest));
        }
        let Some(variant) = as_tag(words.text).filter(|_| has_no_prose) else { return Ok(None) };
        self.set("variant", words)?;
        let (n, after_n) = rest.first_and_rest();
        // In `2n-queens 1 0` the last number is a cell, and in `k-queens 1 0` it is k.
        let is_k = is_digits(after_n.text) && (n.text != "1" || variant == Variant::KQueens);
        if n.text.is_empty() || !after_n.text.is_empty() && !is_k {
            return Ok(Some(rest));
        }
        self.set("n", n)?;
        if is_k {
            self.set(if variant.takes_stars() { STARS_KEY } else { "k" }, after_n)?;
        }
        Ok(Some(rest.end()))
    }

    /// What the header says of every puzzle, once its titles are known to be harmless to them.
    pub fn finish(mut self, form: Form, puzzles: &[TextPuzzle]) -> Result<Draft, Fault> {
        for (line, _) in std::mem::take(&mut self.star_lines) {
            self.titles.add(line, self.legend())?;
        }
        let variant = self.settings().stated_variant().or(form.variant());
        let notes = self.titles.check(form, puzzles, self.keys.sizes, variant)?;
        Ok(Draft { keys: self.keys, inherited: self.inherited, notes, ..Draft::default() })
    }

    pub fn no_data(&self) -> Fault {
        match self.titles.last() {
            Some(title) => title.fault(format!(
                "the file has no puzzle: {} is not a size, a tag or a grid",
                quoted(title.text)
            )),
            None if self.keys.settings == Settings::default() => {
                Fault::new("the file is empty, or has no puzzle")
            }
            None => Fault::new("the file has no size and no grid below its keys"),
        }
    }
}

/// `2`, `-1` or `two`; but not `4/5` or `***`.
fn is_one_word(value: Fragment<'_>) -> bool {
    !value.text.is_empty()
        && value.text.chars().all(|letter| letter.is_alphanumeric() || "+-.".contains(letter))
}

/// A symbol may be one that starts a comment, as in `free: #` or `free: '#'`.
fn without_its_comment(value: Fragment<'_>, is_symbol: bool) -> Fragment<'_> {
    let value = value.trimmed();
    let symbol_bytes = if value.text.starts_with('\'') { 2 } else { 1 };
    let kept = if is_symbol { value.text.ceil_char_boundary(symbol_bytes) } else { 0 };
    let comment = ["#", "//"].iter().filter_map(|mark| value.text[kept..].find(mark)).min();
    let text = &value.text[..comment.map_or(value.text.len(), |start| kept + start)];
    value.part(text.trim_matches(is_separator).trim_matches('\''))
}

/// `author = me` is a label, and part of the title. What is nearly a key is an error.
fn check_is_a_label(name: &str, value: Fragment<'_>) -> Result<(), Fault> {
    let toml_only: Vec<&str> = TOML_KEYS
        .iter()
        .copied()
        .filter(|key| !TEXT_KEYS.contains(key) && ![TITLE_KEY, STARS_KEY].contains(key))
        .collect();
    if near_miss(name, &toml_only).is_some() {
        let fault = Fault::new(format!("{} is not a key of text files", quoted(name)));
        return Err(fault.hint("draw a grid, or use a .toml file"));
    }
    let is_letter_for_number =
        name.len() == 1 && name.starts_with(char::is_alphabetic) && is_digits(value.text);
    // `queens: 8` is a word, and no slip for `queen`.
    let is_slip = !name.eq_ignore_ascii_case("queens") && near_miss(name, TEXT_KEYS).is_some();
    if is_slip || is_letter_for_number { Err(unknown("key", name, TEXT_KEYS)) } else { Ok(()) }
}
