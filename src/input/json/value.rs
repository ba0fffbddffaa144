//! Takes JSON apart one depth at a time. Each part stays raw text, so that a fault can point at it.

use crate::input::basics::{Fault, Fragment, MAX_PUZZLES_IN_FILE, too_many_puzzles};
use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// A key and its value. The items of a list have empty keys.
pub type Member<'a> = (String, Fragment<'a>);

/// Checks the syntax of a whole file, and returns its one value.
pub fn document(text: &str) -> Result<Fragment<'_>, Fault> {
    let whole = Fragment::whole(text);
    serde_json::from_str(text).map(|top: &RawValue| whole.part(top.get())).map_err(|error| {
        let line = whole.lines().nth(error.line().saturating_sub(1)).unwrap_or(whole.end());
        let (at, message) = (line.at + error.column().saturating_sub(1), error.to_string());
        Fault::new(format!("bad JSON: {}", message.split(" at line ").next().unwrap_or_default()))
            .or_at(at..at + 1)
    })
}

/// The members of an object or a list, in the file's order. A key that is repeated is there each time.
pub fn members(value: Fragment<'_>) -> Result<Vec<Member<'_>>, Fault> {
    if !value.text.starts_with(['[', '{']) {
        return Ok(Vec::new());
    }
    // The syntax has been checked, so this fails only if the visitor stops at its limit.
    let members = serde_json::Deserializer::from_str(value.text).deserialize_any(Members);
    let members = members.map_err(|_| too_many_puzzles().or_at(value.span()))?;
    Ok(members.into_iter().map(|(key, raw)| (key, value.part(raw.get()))).collect())
}

pub fn string(value: Fragment<'_>) -> Option<String> {
    value.text.starts_with('"').then(|| serde_json::from_str(value.text).ok())?
}

/// A number or a word without its quotes.
pub fn bare(value: Fragment<'_>) -> Fragment<'_> {
    value.part(value.text.trim_matches('"')).without_zero_fraction()
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object or a list")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).take(MAX_PUZZLES_IN_FILE).collect()
    }

    fn visit_seq<List: SeqAccess<'a>>(self, mut list: List) -> Result<Self::Value, List::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose()).take(MAX_PUZZLES_IN_FILE);
        items.map(|item| Ok((String::new(), item?))).collect()
    }
}
