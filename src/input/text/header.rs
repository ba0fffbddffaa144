//! Reads what stands around the data of a text file: a tag, keys and titles above it, and keys below it.
//!
//! ```text
//! Week 3: warm-up
//! k-queens 8 5
//! timeout: 30s
//! ```

use super::prose::{self, is_cells_or_numbers};
use crate::input::basics::{Fault, Fragment, Sizes, is_digits, is_separator, read_number, side_of_square};
use crate::input::claims::Claim;
use crate::input::comments::without_comment;
use crate::input::draft::Draft;
use crate::input::forms::{self, Data, no_form};
use crate::input::grid::Legend;
use crate::input::keys::{Settings, TEXT_KEYS, WrittenValue, as_tag, key_named, number_of_queens, synonyms};
use crate::puzzle::Variant;

/// A line with more bytes than this before its colon is prose.
const LONGEST_KEY: usize = 63;
/// More lines of prose than this are not a title.
const MOST_TITLES: usize = 1000;

pub struct Header<'a> {
    /// What the keys and the tag say of every puzzle in the file.
    pub draft: Draft,
    pub titles: Vec<Fragment<'a>>,
}

impl<'a> Header<'a> {
    /// Returns the header, and the data that is left.
    pub fn read(text: &'a str, inherited: Settings) -> Result<(Self, Data<'a>), Fault> {
        let mut header = Self { draft: Draft { inherited, ..Draft::default() }, titles: Vec::new() };
        let whole = Fragment::whole(text);
        let data = whole.starting_at(header.read_above(whole)?);
        let data = header.read_below(data).and_then(|data| header.read_numbers(data))?;
        let data = header.data(data);
        Ok((header, data))
    }

    /// Returns where the data starts.
    fn read_above(&mut self, whole: Fragment<'a>) -> Result<Fragment<'a>, Fault> {
        // Lines that look blank may be a spreadsheet's first rows, so they belong to the data that follows them.
        let (mut first_blank, mut end_of_ruler) = (None, 0);
        for raw in whole.lines() {
            let line = without_comment(raw, self.draft.settings().legend());
            if line.text.is_empty() || line.at < end_of_ruler {
                first_blank = first_blank.or(Some(raw)).filter(|_| line.text.is_empty());
                continue;
            }
            let (start, onward) = (first_blank.take().unwrap_or(raw), self.data(whole.starting_at(raw)));
            if forms::opens_param(line) {
                return Ok(raw);
            } else if self.read_key(raw)? || self.read_square(line, onward)? {
            } else if let Some(rest) = self.read_tag(line)? {
                if !rest.text.is_empty() {
                    return Ok(rest);
                }
            } else if let Some(end) = end_of_ruler_at(line, onward) {
                end_of_ruler = end;
            } else if starts_data(onward) {
                // `k 3` could be a row of regions, but of no other grid.
                let may_be_key =
                    onward.legend != Legend::Regions && line.text.starts_with(char::is_alphabetic);
                return if may_be_key { prose::check_is_no_key(line).map(|()| start) } else { Ok(start) };
            } else if self.titles.len() == MOST_TITLES {
                return Err(no_form(self.titles[0]));
            } else {
                self.titles.push(line);
            }
        }
        Ok(first_blank.unwrap_or(whole.end()))
    }

    /// Reads the keys at the end of the file, and returns the data without them.
    fn read_below(&mut self, data: Fragment<'a>) -> Result<Fragment<'a>, Fault> {
        let (mut length, legend) = (data.text.len(), self.draft.settings().legend());
        let lines = data.text.rsplit('\n').map(|line| data.part(line));
        for line in lines.filter(|&line| !without_comment(line, legend).text.is_empty()) {
            if forms::opens_param(self.data(data).first_line()) || !self.read_key(line)? {
                break;
            }
            length = line.at - data.at;
        }
        Ok(data.part(&data.text[..length]))
    }

    /// Reads the numbers that stand for keys: n and k, or those above a level. Returns the data without them.
    fn read_numbers(&mut self, data: Fragment<'a>) -> Result<Fragment<'a>, Fault> {
        if let Some([n, k]) = forms::sizes::with_k(self.data(data)) {
            return self.set("n", n).and_then(|()| self.set("k", k)).map(|()| data.end());
        }
        let Some((n, number, rows)) = forms::level::with_header(self.data(data)) else { return Ok(data) };
        self.set("n", n)?;
        // Public files give the number of regions here, which is n.
        if number.text == n.text {
            self.draft.inherited.variant =
                self.draft.settings().stated_variant().or(Some(Variant::RegionQueens));
        } else {
            self.set("stars", number)?;
            self.draft.claims.extend(Claim::of_too_many_stars(&self.draft.keys, read_number("n", n)?));
        }
        Ok(rows)
    }

    fn data(&self, text: Fragment<'a>) -> Data<'a> {
        let (settings, n_at) = (self.draft.settings(), self.draft.keys.span_of("n").map(|span| span.start));
        Data { text, legend: settings.legend(), settings, n: self.draft.keys.sizes, n_at }
    }

    fn set(&mut self, key: &'static str, value: Fragment<'_>) -> Result<(), Fault> {
        self.draft.keys.set_again(key, &WrittenValue::of_text(key, value))
    }

    /// Reads `key: value` or `key = value`, and says whether the line was that.
    fn read_key(&mut self, raw: Fragment<'a>) -> Result<bool, Fault> {
        let pair = raw.text.split_once([':', '=']).filter(|(name, _)| name.len() <= LONGEST_KEY);
        let Some((name, value)) = pair else { return Ok(false) };
        // Markdown's bullet and emphasis are not part of the key.
        let mut name = raw.part(name).trimmed().text.trim_start_matches(['-', ' ', '\t']);
        while let Some(inner) = name.strip_prefix('_').and_then(|rest| rest.strip_suffix('_')) {
            name = inner;
        }
        let key = key_named(name, &TEXT_KEYS);
        let value = without_its_comment(raw.part(value), matches!(key, Some("free" | "queen")));
        match key {
            _ if self.set_synonyms(name, value)? => {}
            // `Stars: 4/5` is a title.
            Some("stars") if value.text.parse::<i64>().is_err() => return Ok(false),
            Some("description") => self.draft.claims.extend(Claim::of_title(value)),
            Some(key) => self.set(key, value)?,
            None => return Ok(false),
        }
        Ok(true)
    }

    /// Says whether the pair is another way to write some keys. `Side: A` is not.
    fn set_synonyms(&mut self, name: &str, value: Fragment<'_>) -> Result<bool, Fault> {
        let pairs = synonyms(name, &WrittenValue::of_text("", value));
        match pairs[..] {
            [] | [("grid", _)] => Ok(false),
            [("n", _)] if Sizes::parse(value.text).is_err() => Ok(false),
            _ => {
                pairs.iter().try_for_each(|(key, value)| self.draft.keys.set_again(key, value)).map(|()| true)
            }
        }
    }

    /// Reads `9x9` as n. `10x10` is also a row of five cells, and is taken for one above another such row.
    fn read_square(&mut self, line: Fragment<'a>, onward: Data<'a>) -> Result<bool, Fault> {
        let is_row = || {
            line.tokens().all(|token| onward.legend.knows_all(token.text))
                && onward.lines().nth(1).is_some_and(|next| next.symbols().count() == line.symbols().count())
        };
        let is_size = side_of_square(line.text).is_some() && !is_row();
        if is_size { self.set("n", line).map(|()| true) } else { Ok(false) }
    }

    /// Reads a tag with its n and its k or stars, and returns any data that follows it on the line.
    fn read_tag(&mut self, line: Fragment<'a>) -> Result<Option<Fragment<'a>>, Fault> {
        let (words, rest) = prose::words_and_numbers(line);
        // `two queens on 9x9`, or `5 queens on an 8x8 board`
        if let Some((tag, "" | " a" | " an")) = words.text.rsplit_once(" on")
            && let size = rest.part(rest.text.trim_end_matches("board").trim_end_matches("chess").trim())
            && side_of_square(size.text).is_some()
            && let Some((key, value)) =
                number_of_queens(tag).map(|k| ("k", k)).or(as_tag(tag).map(|_| ("variant", tag)))
        {
            self.set(key, line.part(value))?;
            return self.set("n", size).map(|()| Some(line.end()));
        }
        if !is_cells_or_numbers(rest, Legend::USUAL) {
            return Ok(None);
        }
        if number_of_queens(words.text).is_some() {
            return self.set_synonyms("variant", words).map(|_| Some(rest));
        }
        let Some(variant) = as_tag(words.text) else { return Ok(None) };
        self.set("variant", words)?;
        let (n, after_n) = rest.first_and_rest();
        // In `2n-queens 1 0` the last number is a cell, and in `k-queens 1 0` it is k.
        let is_k = is_digits(after_n.text) && (n.text != "1" || variant == Variant::KQueens);
        if n.text.is_empty() || !after_n.text.is_empty() && !is_k {
            return Ok(Some(rest));
        }
        self.set("n", n)?;
        if is_k {
            self.set(if variant.takes_stars() { "stars" } else { "k" }, after_n)?;
        }
        Ok(Some(rest.end()))
    }
}

/// Whether the first line is data, even damaged data.
fn starts_data(onward: Data<'_>) -> bool {
    let line = onward.first_line();
    let legend = if onward.legend == Legend::Regions { Legend::USUAL } else { onward.legend };
    // The first row of a level may look like a word, as `RGBY` does.
    is_cells_or_numbers(line, legend)
        || !line.text.starts_with('$') && prose::is_row(line)
        || forms::level::parse(onward).is_ok()
}

/// Lines of nothing but `#` are rows, unless a key, a tag, words or a size follows them. Then they are a ruler
/// across the page, and this returns where it ends.
fn end_of_ruler_at(line: Fragment<'_>, onward: Data<'_>) -> Option<usize> {
    let is_ruler = |line: &Fragment<'_>| line.text.bytes().all(|byte| byte == b'#');
    let next = is_ruler(&line).then(|| onward.lines().find(|line| !is_ruler(line)))??;
    let first = next.first_and_rest().0.text;
    let is_size = is_digits(first) && first.contains(|digit| digit > '1');
    // In a level `#` may name a region, but only in a row that is as long as the next.
    let is_no_row = onward.legend == Legend::Regions && line.text.len() != next.cells().count();
    (is_size || is_no_row || !starts_data(onward.from(next))).then_some(next.at)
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
