//! How many cells are blocked, or queens are fixed: `5`, `20%`, or a range such as `2..6` or `0..30%`.

use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, Copy, Debug)]
pub struct Amount {
    least: f64,
    most: f64,
    /// Both ends are percentages, and otherwise numbers of cells.
    is_percentage: bool,
    pub is_range: bool,
}

impl Amount {
    /// For a board of `all` cells. A percentage is rounded to the nearest cell. The range ends at `all` or
    /// sooner, so it is empty if the board is too small.
    pub fn cells(self, all: usize) -> RangeInclusive<usize> {
        let cells =
            |end: f64| (if self.is_percentage { end * all as f64 / 100.0 } else { end }).round() as usize;
        cells(self.least)..=cells(self.most).min(all)
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = text.split_once("..");
        let (least, most) = range.map_or((text, text), |(least, most)| (least, most.trim_start_matches('=')));
        let is_percentage = most.ends_with('%');
        let end = |end: &str| {
            if is_percentage {
                end.strip_suffix('%')
                    .unwrap_or(end)
                    .parse()
                    .ok()
                    .filter(|percent| (0.0..=100.0).contains(percent))
            } else {
                end.parse::<u32>().ok().map(f64::from)
            }
        };
        match (end(least), end(most)) {
            (Some(least), Some(most)) if least > most => Err("the range runs backwards".into()),
            (Some(least), Some(most)) => Ok(Self { least, most, is_percentage, is_range: range.is_some() }),
            _ => Err("give a share from 0% to 100%, a number of cells, or a range such as 0..30%".into()),
        }
    }
}
