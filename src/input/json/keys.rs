//! The keys of a JSON level other than its grid. Three are read, and the others must not speak against the level.

use super::value::{Member, bare, members};
use crate::input::basics::{Fault, Fragment, near_miss, words_of_name};
use crate::input::boards::Board;
use crate::input::claims::{Claim, Topic, mentions};
use crate::input::keys::{Keys, WrittenValue, key_named};

const READ: [&str; 3] = ["stars", "variant", "expected"];
/// A key that has one of these words is a label, and nothing in its value is looked at.
const LABELS: [&str; 9] =
    ["name", "solution", "difficulty", "rating", "hint", "color", "colour", "icon", "author"];
/// A key with one of these values says nothing.
const NOTHING: [&str; 6] = ["null", "false", "0", "", "[]", "{}"];
const PIECES: [Topic; 4] = [Topic::Stars, Topic::SomeQueens, Topic::NumberOfQueens, Topic::InEachRow];
/// Few different claims can all be true of one level, so there is a false one among this many.
const MOST_CLAIMS: usize = 32;

/// What the keys of one object say about the levels that it is or holds.
#[derive(Default)]
pub struct Said {
    keys: Keys,
    pub claims: Vec<Claim>,
}

impl Said {
    /// `depth` is how many more lists and objects may be opened.
    pub fn of(labels: &[Member<'_>], depth: usize) -> Result<Self, Fault> {
        let mut said = Self::default();
        for (name, value) in labels {
            // A list under `stars` is the game's solution.
            match key_named(name, &READ).filter(|_| !value.text.starts_with(['[', '{', 'n'])) {
                Some(key) => said.keys.set_again(key, &WrittenValue::of_text("", bare(*value)))?,
                None => said.look_at(name, *value, depth)?,
            }
        }
        Ok(said)
    }

    /// Fills in what the level does not say itself.
    pub fn apply(&self, board: &mut Board) {
        let level = board.details.get_or_insert_default();
        level.stars = level.stars.or(self.keys.settings.stars);
        level.variant = level.variant.or(self.keys.settings.variant);
        level.expected = level.expected.take().or(self.keys.expected.as_ref().map(|one| one[0].clone()));
        level.claims.extend(self.claims.iter().cloned());
        if level.stars == self.keys.settings.stars && level.variant.is_none() {
            level.claims.extend(Claim::of_too_many_stars(&self.keys, board.n));
        }
    }

    /// Adds a claim if the key, or any key within its value, speaks of stars, blocked cells or fixed queens.
    fn look_at(&mut self, key: &str, value: Fragment<'_>, depth: usize) -> Result<(), Fault> {
        let (lowered, text) = (key.to_lowercase(), bare(value).text);
        if LABELS.iter().any(|label| lowered.contains(label)) || NOTHING.contains(&text) {
            return Ok(());
        }
        let inner = members(value)?;
        // A whole solution has k items, so a list of that length is harmless.
        let amount = text.parse().ok().or(value.text.starts_with('[').then_some(inner.len() as u64));
        let of_pieces = if inner.is_empty() { Topic::InEachRow } else { Topic::ListOfPieces };
        let slip = near_miss(key, &READ).filter(|_| amount.is_some() && lowered != "start");
        // The word `given` alone means nothing, but as a key it lists given cells.
        let meant = if lowered == "k" { Some("queens") } else { slip };
        for (entry, number) in mentions(&(words_of_name(meant.unwrap_or(key)).join(" ") + " cell")) {
            let (topic, number) = match (entry.topic, number.or(amount)) {
                (Topic::Blocked | Topic::Fixed, _) | (Topic::Stars, None) => (entry.topic, None),
                (topic, Some(number)) if PIECES.contains(&topic) => (of_pieces, Some(number)),
                _ => continue,
            };
            self.add(Some(Claim::new(topic, number, key, value.span())));
        }
        self.add((slip == Some("expected")).then(|| Claim::new(Topic::Answer, amount, key, value.span())));
        self.add(inner.is_empty().then(|| Claim::of_remark(value)).flatten());
        let mut with_keys = inner.iter().filter(|(key, member)| !key.is_empty() || member.text.contains('{'));
        with_keys.try_for_each(|(key, member)| self.look_at(key, *member, deeper(depth, *member)?))
    }

    fn add(&mut self, claim: Option<Claim>) {
        let is_new =
            |new: &Claim| self.claims.iter().all(|old| old.entry != new.entry || old.numbers != new.numbers);
        let new = claim.filter(|claim| self.claims.len() < MOST_CLAIMS && is_new(claim));
        self.claims.extend(new);
    }
}

/// The depth that is left within `value`.
pub fn deeper(depth: usize, value: Fragment<'_>) -> Result<usize, Fault> {
    depth.checked_sub(1).ok_or_else(|| value.fault("the JSON is nested too deeply: the limit is 32 levels"))
}
