//! Has `toml` parse each piece of a file, and gives its table.

use super::lookalikes::check_bytes;
use super::pieces::{Piece, pieces};
use crate::input::basics::{Fault, quoted, unknown};
use crate::input::keys::{FOLDER_KEYS, Keys, WrittenValue, key_named, synonyms};
use num_bigint::BigInt;
use std::ops::Range;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

const MAX_TABLE_BYTES: usize = 8 << 20;
const TOO_LARGE: &str =
    "the table is too large: the limit is 8 MiB; split it, or look for a bracket that is not closed";
/// More than any count has in any base. Converting digits takes quadratic time.
const MOST_DIGITS: usize = 4000;
/// How the library's messages about them start.
const BAD_DATES: [&str; 3] = ["invalid date", "invalid time", "invalid offset"];

#[derive(Default)]
pub struct Table {
    /// `[[puzzle]]`, or the whole of an inline table. The top table has none.
    pub heading: Option<Range<usize>>,
    /// In the file's order.
    pub pairs: Vec<(Spanned<String>, WrittenValue)>,
    /// It is too large, repeats a key or has a bad date, which does no harm to other tables.
    pub fault: Option<Fault>,
}

impl Table {
    pub fn value_of(&self, name: &'static str) -> Option<&WrittenValue> {
        self.pairs.iter().find(|(key, _)| key_named(key.as_ref(), &[name]).is_some()).map(|(_, value)| value)
    }

    /// Sets its keys over those that are `inherited`.
    pub fn keys(&self, known: &[&'static str], mut inherited: Keys) -> Result<Keys, Fault> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let (mut own, mut meant) = (Vec::new(), Vec::new());
        for (key, value) in &self.pairs {
            let pairs = synonyms(key.as_ref(), value);
            if !pairs.is_empty() && pairs.iter().all(|(name, _)| known.contains(name)) {
                meant.extend(pairs);
                continue;
            }
            let name = key_named(key.as_ref(), known);
            let name = name.ok_or_else(|| unknown("key", key.as_ref(), known).or_at(key.span()))?;
            if own.contains(&name) {
                return Err(set_twice(name, key.span()));
            }
            own.push(name);
            inherited.set(name, value)?;
        }
        for (name, value) in &meant {
            let set = if own.contains(name) { Keys::set_again } else { Keys::set };
            set(&mut inherited, name, value)?;
            own.push(name);
        }
        Ok(inherited)
    }
}

/// Whether the syntax is TOML's. `text` has been through `readable`, here and below.
pub fn is_valid(text: &str) -> bool {
    let is_valid = |piece: Piece<'_>| piece.span.len() <= MAX_TABLE_BYTES && piece.parse().is_ok();
    pieces(text).is_ok_and(|(top, mut others)| is_valid(top) && others.all(is_valid))
}

/// The keys of a `queenset.toml`.
pub fn settings(text: &str, has_bad_bytes: bool) -> Result<Keys, Fault> {
    check_bytes(text, has_bad_bytes)?;
    let (top, mut others) = pieces(text)?;
    let keys = top.top()?.keys(&FOLDER_KEYS, Keys::default())?;
    others.next().map_or(Ok(keys), |table| {
        Err(Fault::new("queenset.toml holds settings, and no tables").or_at(table.span))
    })
}

/// The top table, and the others in the file's order, one at a time. An error is the whole file's.
pub fn tables(text: &str) -> Result<(Table, impl Iterator<Item = Result<Table, Fault>>), Fault> {
    let (top, others) = pieces(text)?;
    let mut top = top.top()?;
    let is_list = |(key, _): &mut (Spanned<String>, _)| key_named(key.as_ref(), &["puzzle"]).is_some();
    let mut lists = top.pairs.extract_if(.., is_list).collect::<Vec<_>>().into_iter();
    let list = lists.next().map(|(_, list)| list.span);
    if let Some((key, _)) = lists.next() {
        return Err(set_twice("puzzle", key.span()));
    }
    let mut others = others.filter_map(|piece| piece.puzzle().transpose()).peekable();
    if list.is_some() && others.peek().is_none() {
        return Err(not_tables(list));
    }
    // `puzzle = [...]` and `[puzzle]` each hold all the puzzles of their file.
    let (mut end_of_all, mut is_first) = (list.map(|list| list.end), true);
    let mut in_order = move |table: Table| {
        let heading = table.heading.clone().unwrap_or_default();
        let is_single = text[heading.clone()].starts_with('[') && !text[heading.clone()].starts_with("[[");
        if end_of_all.is_some_and(|end| heading.start >= end) || !std::mem::take(&mut is_first) && is_single {
            return Err(set_twice("puzzle", heading).hint("start each of several puzzles with [[puzzle]]"));
        }
        end_of_all = end_of_all.or(is_single.then_some(heading.end));
        Ok(table)
    };
    Ok((top, others.map(move |table| table.and_then(&mut in_order))))
}

fn set_twice(key: &str, span: Range<usize>) -> Fault {
    Fault::new(format!("{} is set twice", quoted(key))).or_at(span)
}

fn not_tables(span: Option<Range<usize>>) -> Fault {
    Fault::new("`puzzle` must be a list of tables").hint("start each with [[puzzle]]").or_at(span)
}

impl Piece<'_> {
    fn in_file(&self, span: Range<usize>) -> Range<usize> {
        self.at + span.start..self.at + span.end
    }

    /// The document, with any fault that is its table's alone.
    fn parse(&self) -> Result<(DeTable<'_>, Option<Fault>), Fault> {
        if self.span.len() > MAX_TABLE_BYTES {
            return Ok((DeTable::new(), Some(Fault::new(TOO_LARGE).or_at(self.span.clone()))));
        }
        let error = match DeTable::parse(&self.text) {
            Ok(document) => return Ok((document.into_inner(), None)),
            Err(error) => error,
        };
        let (message, span) = (error.message(), error.span().map(|span| self.in_file(span)));
        let cause = match error.span() {
            Some(key) if message == "duplicate key" => format!("{} is set twice", quoted(&self.text[key])),
            // `4-5` is taken for a date, and is a bad value rather than bad syntax.
            _ if BAD_DATES.iter().any(|start| message.starts_with(start)) => {
                "expected a number or a string in quotes".into()
            }
            _ => return Err(Fault::new(message.trim_end_matches(", expected nothing")).or_at(span)),
        };
        Ok((DeTable::parse_recoverable(&self.text).0.into_inner(), Some(Fault::new(cause).or_at(span))))
    }

    fn top(&self) -> Result<Table, Fault> {
        self.parse().map(|(document, fault)| Table { heading: None, pairs: self.pairs(&document), fault })
    }

    /// `None` for what follows the last comma of a list.
    fn puzzle(&self) -> Result<Option<Table>, Fault> {
        let (document, fault) = self.parse()?;
        let Some((key, list)) = document.iter().next() else {
            let heading = Some(self.span.clone());
            return Ok(fault.is_some().then(|| Table { heading, pairs: Vec::new(), fault }));
        };
        if key_named(key.as_ref(), &["puzzle"]).is_none() {
            return Err(unknown("key", key.as_ref(), &["puzzle"]).or_at(self.in_file(key.span())));
        }
        // `[puzzle]` gives a table, and no list of them.
        let Some(item) = list.as_ref().as_array().map_or(Some(list), |items| items.first()) else {
            return Ok(None);
        };
        let heading = Some(self.in_file(item.span()));
        let pairs = self.pairs(item.as_ref().as_table().ok_or_else(|| not_tables(heading.clone()))?);
        Ok(Some(Table { heading, pairs, fault }))
    }

    fn pairs(&self, table: &DeTable<'_>) -> Vec<(Spanned<String>, WrittenValue)> {
        let mut pairs = Vec::new();
        for (key, value) in table {
            let items = value.as_ref().as_array().into_iter().flatten();
            let item_spans = items.map(|item| self.in_file(item.span())).collect();
            let value =
                WrittenValue { value: converted(value), span: self.in_file(value.span()), item_spans };
            pairs.push((Spanned::new(self.in_file(key.span()), key.as_ref().to_string()), value));
        }
        pairs.sort_by_key(|(key, _)| key.span().start);
        pairs
    }
}

/// TOML's integers end at 2^63, but people write longer counts without quotes. Those become strings.
fn converted(value: &Spanned<DeValue<'_>>) -> Value {
    let converted = match value.as_ref() {
        DeValue::String(text) => Some(text.as_ref().into()),
        DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
            Ok(number) => Some(number.into()),
            Err(_) if number.as_str().len() > MOST_DIGITS => Some(number.to_string().into()),
            Err(_) => BigInt::parse_bytes(number.as_str().as_bytes(), number.radix())
                .map(|number| number.to_string().into()),
        },
        DeValue::Float(number) => number.as_str().parse().ok().map(Value::Float),
        DeValue::Boolean(flag) => Some((*flag).into()),
        DeValue::Array(items) => Some(Value::Array(items.iter().map(converted).collect())),
        DeValue::Datetime(_) | DeValue::Table(_) => None,
    };
    // No key takes a date, a table or a number without digits, so it is enough that they have the wrong type.
    converted.unwrap_or_else(|| toml::Table::new().into())
}
