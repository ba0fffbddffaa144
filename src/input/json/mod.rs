//! Finds the region levels in a JSON file: one, a list, or lists inside an object.
//!
//! ```text
//! {"regions": [[0, 0], [0, 1]]}    [{"regions": ["AA", "AB"]}]    {"levels": [{"colorRegions": "AAAB"}]}
//! ```

mod grid;
mod keys;
mod value;

use super::basics::{Fault, Fragment, MAX_PUZZLES_IN_FILE, quoted, too_many_puzzles, words_of_name};
use super::boards::Board;
use super::claims::{Claim, Topic};
use super::draft::Draft;
use super::forms::{Form, Parsed};
use super::grid::regions::check_number;
use super::keys::{Settings, key_named};
use super::reader::Reader;
use crate::puzzle::normalised;
use keys::{Said, deeper};
use serde::de::IgnoredAny;
use value::{Member, members};

const GRID_KEYS: [&str; 2] = ["regions", "colorRegions"];
/// How many lists and objects may lie within each other.
const MOST_DEPTH: usize = 32;

/// Whether the text is one document, or has one on each line.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let is_document = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    text.starts_with(['{', '[']) && is_document(text)
        || text.starts_with("{\"") && text.lines().next().is_some_and(is_document)
}

/// An error is a fault of the whole file. A bad level spares the others.
pub fn read(text: &str, has_bad_bytes: bool, reader: &Reader, settings: Settings) -> Result<Draft, Fault> {
    let (top, regions_key) = (value::document(text)?, reader.regions_key.as_deref());
    has_bad_bytes.then_some(top).into_iter().try_for_each(Fragment::check_bytes)?;
    let names = if regions_key.is_some() { regions_key.as_slice() } else { &GRID_KEYS };
    let finder =
        Finder { grid_key: names[0], grid_keys: names.iter().map(|name| comparable(name)).collect() };
    let levels = finder.levels_in(top, MOST_DEPTH)?;
    if levels.is_empty() {
        return Err(finder.without_grid("JSON", top));
    }
    let is_one = top.text.starts_with('{') && members(top)?.iter().any(|member| finder.is_grid(member));
    Ok(Draft::of_levels(Form { is_list: !is_one, ..Form::JSON }, levels, settings))
}

/// `colorRegions` and `color_regions` are one key.
fn comparable(key: &str) -> String {
    normalised(key).replace('-', "")
}

struct Finder<'a> {
    /// How messages name the key of the grid.
    grid_key: &'a str,
    grid_keys: Vec<String>,
}

impl Finder<'_> {
    fn is_grid(&self, (key, _): &Member<'_>) -> bool {
        !key.is_empty() && self.grid_keys.contains(&comparable(key))
    }

    fn without_grid(&self, what: &str, value: Fragment<'_>) -> Fault {
        let cause = format!("this {what} has no `{}`", self.grid_key);
        value.fault(cause).hint("--regions-key names the grid's key")
    }

    fn levels_in(&self, value: Fragment<'_>, depth: usize) -> Parsed {
        let members = if value.text.contains('{') { members(value)? } else { return Ok(Vec::new()) };
        let (is_list, depth) = (value.text.starts_with('['), deeper(depth, value)?);
        if members.iter().any(|member| self.is_grid(member)) {
            return Ok(vec![self.level(members, depth).unwrap_or_else(Board::bad)]);
        }
        let (mut levels, mut labels, mut has_levels) = (Vec::new(), Vec::new(), false);
        for (key, member) in members {
            let mut found = self.levels_in(member, depth)?;
            // A key such as `twoStar` may speak of the levels that it holds.
            let mut remark = Claim::of_remark(Fragment { text: &words_of_name(&key).join(" "), ..member });
            remark.iter_mut().for_each(|remark| remark.quoted = quoted(&key));
            for level in &mut found {
                level.details.get_or_insert_default().claims.extend(remark.clone());
            }
            has_levels |= !found.is_empty() || !is_list && is_whole_level(member);
            // Among levels anything else is a damaged one, and so is a grid under a misspelt key.
            match found.len() {
                0 if is_list || is_whole_level(member) => {
                    levels.push(Board::bad(self.without_grid("level", member)))
                }
                0 => labels.push((key, member)),
                more if levels.len() + more > MAX_PUZZLES_IN_FILE => return Err(too_many_puzzles()),
                _ => levels.append(&mut found),
            }
        }
        let said = if has_levels { Said::of(&labels, depth)? } else { return Ok(Vec::new()) };
        levels.iter_mut().for_each(|level| said.apply(level));
        Ok(levels)
    }

    fn level(&self, members: Vec<Member<'_>>, depth: usize) -> Result<Board, Fault> {
        let (grids, labels): (Vec<_>, Vec<_>) = members.into_iter().partition(|member| self.is_grid(member));
        let value = grids[0].1;
        if let Some((_, another)) = grids.get(1) {
            return Err(another.fault("the level has two grids; remove one, or choose with --regions-key"));
        }
        let mut level = Board::drawn(grid::read(value).map_err(|fault| fault.or_at(value.span()))?, value);
        let mut said = Said::of(&labels, depth)?;
        for (key, size) in labels.iter().filter(|(key, _)| key_named(key, &["n", "size"]).is_some()) {
            let other = size.text.parse().ok().filter(|&n: &u64| n != level.n);
            said.claims.extend(other.map(|_| Claim::new(Topic::Size, None, key, size.span())));
        }
        said.apply(&mut level);
        Ok(level)
    }
}

fn is_whole_level(value: Fragment<'_>) -> bool {
    grid::read(value).is_ok_and(|grid| grid.side() > 3 && check_number(&grid).is_ok())
}
