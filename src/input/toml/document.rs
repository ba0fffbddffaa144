//! TOML text to tables of typed keys that remember where they stood.

use crate::input::decode::plain;
use crate::input::fault::{Flaw, quoted};
use crate::input::suggest::unknown;
use crate::puzzle::normalised;
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::borrow::Cow;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub fn flaw(error: &toml::de::Error) -> Flaw {
    Flaw::new(error.span(), error.message().split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The text to parse: as it is where that is valid, so that names keep their every character, and
/// otherwise with look-alike characters made plain.
pub fn readable(text: &str) -> Cow<'_, str> {
    match plain(text) {
        Cow::Owned(plain) if plain != text && DeTable::parse(text).is_err() => plain.into(),
        _ => text.into(),
    }
}

/// Each key of a table, and the span of its value.
#[derive(Clone, Default)]
pub struct Places(Vec<(&'static str, Range<usize>)>);

impl Places {
    pub fn of(&self, key: &str) -> Option<Range<usize>> {
        self.0.iter().find(|place| place.0 == key).map(|place| place.1.clone())
    }

    pub fn end(&self) -> Option<usize> {
        self.0.iter().map(|place| place.1.end).max()
    }
}

/// Keys may be in any letter case; one that is not in `known` is an error.
pub fn read_keys<T: DeserializeOwned>(
    table: DeTable<'_>,
    known: &[&'static str],
) -> Result<(T, Places), Flaw> {
    let (mut lowered, mut places) = (DeTable::new(), Places::default());
    for (key, mut value) in table {
        let Some(&name) =
            known.iter().find(|&&name| name == key.get_ref() || name == normalised(key.get_ref()))
        else {
            return Err(unknown("key", key.get_ref(), known).or_at(key.span()));
        };
        if places.of(name).is_some() {
            return Err(Flaw::new(key.span(), format!("{} is set twice", quoted(name))));
        }
        places.0.push((name, value.span()));
        quote_large_integers(value.get_mut());
        lowered.insert(Spanned::new(key.span(), name.into()), value);
    }
    let keys =
        T::deserialize(Spanned::new(0..0, lowered).into_deserializer()).map_err(|error| flaw(&error))?;
    Ok((keys, places))
}

/// TOML's integers end at 2^63, but people write longer counts without quotes.
fn quote_large_integers(value: &mut DeValue<'_>) {
    match value {
        DeValue::Integer(integer) if integer.radix() == 10 && integer.as_str().parse::<i64>().is_err() => {
            *value = DeValue::String(integer.as_str().to_owned().into());
        }
        DeValue::Array(items) => items.iter_mut().for_each(|item| quote_large_integers(item.get_mut())),
        _ => {}
    }
}
