//! Region levels in JSON: one, a list, or lists inside an object.
//!
//! ```text
//! {"regions": [[0, 0], [0, 1]]}    [{"regions": ["AA", "AB"]}]    {"levels": [{"colorRegions": "AAAB"}]}
//! ```
//!
//! serde_json parses one depth at a time, into raw values, so that each is a fragment that a fault can point at.

use super::fault::{Fault, quoted};
use super::forms::{Form, TextPuzzle};
use super::fragment::Fragment;
use super::grid::{Grid, regions};
use super::numbers::{checked_side, parse_stars};
use crate::words::counted;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

const GRID_KEYS: [&str; 2] = ["regions", "colorRegions"];
/// How many lists and objects may lie around a level.
const MOST_DEPTH: usize = 5;

type Level = Result<TextPuzzle, Fault>;

/// One document, or one on each line.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let is_document = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    text.starts_with(['{', '[']) && is_document(text)
        || text.starts_with("{\"") && text.lines().next().is_some_and(is_document)
}

/// An error is a fault of the whole file.
pub fn read(text: &str, regions_key: Option<&str>) -> Result<(Form, Vec<Level>), Fault> {
    let whole = Fragment::whole(text);
    let top: &RawValue = serde_json::from_str(text).map_err(|error| {
        let line = whole.lines().nth(error.line().saturating_sub(1)).unwrap_or(whole.end());
        let (at, message) = (line.at + error.column().saturating_sub(1), error.to_string());
        Fault::new(format!("bad JSON: {}", message.split(" at line ").next().unwrap_or_default()))
            .or_at(at..at + 1)
    })?;
    let (top, keys) =
        (whole.part(top.get()), if regions_key.is_some() { regions_key.as_slice() } else { &GRID_KEYS });
    let levels = levels_in(top, keys, None, MOST_DEPTH);
    if levels.is_empty() {
        let fault = top.fault(format!("this JSON has no level: no object has {}", spelt(keys)));
        return Err(fault.hint("--regions-key names the key of the grid"));
    }
    let is_one = members(top).iter().any(|(key, _)| keys.contains(&key.as_str()));
    Ok((Form { is_list: !is_one, ..Form::JSON }, levels))
}

fn spelt(keys: &[&str]) -> String {
    keys.iter().map(|key| quoted(key)).collect::<Vec<_>>().join(" or ")
}

/// In the file's order. Only an object has any.
fn members(value: Fragment<'_>) -> Vec<(String, Fragment<'_>)> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(value.text).unwrap_or_default();
    let mut members: Vec<_> = members.into_iter().map(|(key, raw)| (key, value.part(raw.get()))).collect();
    members.sort_by_key(|(_, member)| member.at);
    members
}

fn items(value: Fragment<'_>) -> Option<Vec<Fragment<'_>>> {
    let items: Vec<&RawValue> = serde_json::from_str(value.text).ok()?;
    Some(items.into_iter().map(|raw| value.part(raw.get())).collect())
}

fn string(value: Fragment<'_>) -> Option<String> {
    serde_json::from_str(value.text).ok()
}

/// `stars` may stand above a whole list.
fn levels_in<'a>(
    value: Fragment<'a>,
    keys: &[&str],
    stars: Option<Fragment<'a>>,
    depth: usize,
) -> Vec<Level> {
    if depth == 0 {
        return Vec::new();
    }
    if let Some(items) = items(value) {
        let mut found: Vec<Vec<Level>> =
            items.iter().map(|&item| levels_in(item, keys, stars, depth - 1)).collect();
        // Among levels, anything else is a damaged one.
        if found.iter().any(|levels| !levels.is_empty()) {
            for (levels, item) in found.iter_mut().zip(items).filter(|(levels, _)| levels.is_empty()) {
                levels.push(Err(item.fault(format!("this level has no {}", spelt(keys)))));
            }
        }
        return found.into_iter().flatten().collect();
    }
    let members = members(value);
    // A list of that name is a game's solution.
    let own = members.iter().find(|(key, value)| key == "stars" && !value.text.starts_with(['[', '{', 'n']));
    let stars = own.map(|(_, stars)| *stars).or(stars);
    let mut grids = members.iter().filter(|(key, _)| keys.contains(&key.as_str())).map(|(_, grid)| *grid);
    match (grids.next(), grids.next()) {
        (None, _) => {
            members.iter().flat_map(|(_, member)| levels_in(*member, keys, stars, depth - 1)).collect()
        }
        (Some(only), None) => vec![level(only, stars, &members)],
        (_, Some(second)) => {
            vec![Err(second.fault("the level has two grids").hint("choose one with --regions-key"))]
        }
    }
}

/// Other keys are the game's own, but one that would change the count is not passed over.
fn level(value: Fragment<'_>, stars: Option<Fragment<'_>>, members: &[(String, Fragment<'_>)]) -> Level {
    let grid = grid(value).map_err(|fault| fault.or_at(value.span()))?;
    for (key, member) in members {
        let side = grid.side();
        if ["n", "size"].contains(&key.as_str()) && member.text.parse().is_ok_and(|said: usize| said != side)
        {
            return Err(member.fault(format!("`{key}` is {}, but the grid is {side}×{side}", member.text)));
        }
        if ["blocked", "fixed"].contains(&key.as_str())
            && items(*member).is_some_and(|cells| !cells.is_empty())
        {
            return Err(member
                .fault(format!("`{key}` is not read from JSON"))
                .hint("write this level as TOML"));
        }
    }
    let number = |stars: Fragment<'_>| {
        parse_stars(stars.text.trim_matches('"').trim_end_matches(".0"))
            .map_err(|fault| fault.or_at(stars.span()))
    };
    Ok(TextPuzzle::starred(grid, stars.map(number).transpose()?, value))
}

fn grid(value: Fragment<'_>) -> Result<Grid, Fault> {
    if let Some(text) = string(value) {
        return grid_of_text(&text).map_err(Fault::without_span);
    }
    let items = items(value).ok_or_else(|| Fault::new("expected a grid: rows, a flat list or a string"))?;
    let by_rows: Result<Vec<Vec<String>>, Fault> = items.iter().map(|&item| row(item, items.len())).collect();
    let is_flat = items.len().isqrt().pow(2) == items.len();
    let names = match by_rows {
        Ok(rows) => rows.concat(),
        Err(fault) if items.iter().any(|item| item.text.starts_with('[')) => return Err(fault),
        // `["AABB", "AABB", "CCDD", "CDD"]` is a slip, and no 2×2 grid.
        Err(fault) if items.iter().any(|&item| row(item, items.len()).is_ok()) => return Err(fault),
        Err(_) if is_flat => items.iter().map(|&item| name(item)).collect::<Result<_, _>>()?,
        Err(_) => {
            return Err(Fault::new(format!(
                "the grid's {} items are neither its rows, nor the cells of a square",
                items.len()
            )));
        }
    };
    Ok(Grid::of_regions(checked_side(names.len().isqrt() as u64)?, names))
}

/// Its rows are lines, or it is one line of all the cells.
fn grid_of_text(text: &str) -> Result<Grid, Fault> {
    let whole = Fragment::whole(text);
    let lines = whole.lines().filter(|line| !line.trimmed().text.is_empty());
    if lines.clone().count() > 1 {
        return regions::read(lines, None);
    }
    let (tokens, symbols) = (whole.tokens().count(), whole.symbols().count());
    let is_square = |count: usize| count.isqrt().pow(2) == count;
    // `AA AB` has as many words as rows; `1 1 1 10` has a word for each cell.
    let cells: Vec<Fragment<'_>> = if tokens > 1 && is_square(tokens) && symbols != tokens * tokens {
        whole.tokens().collect()
    } else {
        whole.symbols().collect()
    };
    if !is_square(cells.len()) {
        return Err(Fault::new(format!("the grid's {} cells make no square", cells.len())));
    }
    Ok(Grid::of_regions(checked_side(cells.len().isqrt() as u64)?, cells.iter().map(|cell| cell.text)))
}

/// A list of cells, or a string of characters or of words.
fn row(value: Fragment<'_>, side: usize) -> Result<Vec<String>, Fault> {
    let cells: Vec<String> = match (items(value), string(value)) {
        (Some(items), _) => items.into_iter().map(name).collect::<Result<_, _>>()?,
        (_, Some(text)) => {
            let (whole, own) = (Fragment::whole(&text), |cell: Fragment<'_>| cell.text.to_owned());
            if whole.tokens().count() == side {
                whole.tokens().map(own).collect()
            } else {
                whole.symbols().map(own).collect()
            }
        }
        _ => return Err(value.fault("expected a row of the grid")),
    };
    if cells.len() != side {
        return Err(value.fault(format!(
            "the grid has {}, but this one has {}",
            counted(side, "row"),
            counted(cells.len(), "cell")
        )));
    }
    Ok(cells)
}

fn name(value: Fragment<'_>) -> Result<String, Fault> {
    let number = || value.text.parse::<f64>().ok().map(|_| value.text.trim_end_matches(".0").into());
    let name = string(value).filter(|name| !name.is_empty()).or_else(number);
    name.ok_or_else(|| value.fault(format!("a region is a number or a name, not {}", quoted(value.text))))
}
