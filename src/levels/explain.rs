//! The steps of a solution in a player's words, the easiest first.

use super::bits::{Bits, MOST_WORDS};
use super::confinement::{Confinement, confinements};
use super::difficulty::Difficulty;
use super::level::{Groups, Kind, Level};
use crate::board::{Cell, ones};
use crate::puzzle::{Puzzle, short_name};
use crate::words::{cell_name, listed};
use serde::{Serialize, Serializer};

/// Up to this many cells that fail their trial are compared, and the one with the shortest reason is shown.
const TRIALS_COMPARED: usize = 20;

type Set = Bits<MOST_WORDS>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    FixedQueens,
    LastCell,
    OneGroup,
    LeavesNoCell,
    TwoGroups,
    SeveralGroups,
    Trial,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub rule: Rule,
    pub text: String,
    #[serde(serialize_with = "from_one")]
    pub place: Vec<Cell>,
    #[serde(serialize_with = "from_one")]
    pub remove: Vec<Cell>,
}

/// Writes cells as users number them.
pub fn from_one<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|(row, column)| [row + 1, column + 1]))
}

/// A level part of the way to its solution.
struct Player<'a> {
    puzzle: &'a Puzzle,
    level: &'a Level<MOST_WORDS>,
    open: Set,
    queens: Set,
}

/// The steps that solve a level, which must have a solution. They end early if `is_enough` returns true for
/// one.
pub fn explain(puzzle: &Puzzle, mut is_enough: impl FnMut(&Step) -> bool) -> Vec<Step> {
    let level = &Level::of(puzzle);
    let mut player = Player { puzzle, level, open: level.free, queens: level.fixed };
    let mut steps = Vec::new();
    while !steps.last().is_some_and(&mut is_enough)
        && let Some(step) = player.next_step()
    {
        player.make(&step);
        steps.push(step);
    }
    steps
}

impl Player<'_> {
    fn next_step(&self) -> Option<Step> {
        self.fixed_queens().or_else(|| self.last_cell()).or_else(|| {
            let smallest = confinements(self.level, self.open, self.level.side).into_iter();
            // Players look at regions first.
            match smallest.min_by_key(|found| (found.size(), found.inner.kind != Kind::Region)) {
                Some(found) if found.size() == 1 => Some(self.confined(found)),
                found => {
                    self.leaves_no_cell().or(found.map(|found| self.confined(found))).or_else(|| self.trial())
                }
            }
        })
    }

    fn make(&mut self, step: &Step) {
        let side = self.level.side;
        step.place.iter().for_each(|(row, column)| self.queens.insert(row * side + column));
        step.remove.iter().for_each(|(row, column)| self.open.remove(row * side + column));
    }

    /// Each group with its open cells.
    fn groups(&self) -> impl Iterator<Item = (Groups, Set)> {
        let of_kind =
            |kind: Kind| (0..self.level.side).map(move |number| Groups { kind, numbers: 1 << number });
        Kind::ALL.into_iter().flat_map(of_kind).map(|group| (group, self.level.cells(group) & self.open))
    }

    fn fixed_queens(&self) -> Option<Step> {
        let attacked = self.open - self.level.start();
        let text =
            "The fixed queens rule out their rows, columns and regions, and the cells that they touch.";
        (!attacked.is_empty()).then(|| self.step(Rule::FixedQueens, text.into(), Bits::NONE, attacked))
    }

    fn last_cell(&self) -> Option<Step> {
        let (group, cell) =
            self.groups().find(|&(_, cells)| cells.len() == 1 && cells - self.queens == cells)?;
        let text = format!(
            "The only cell left in {} is {}, so it holds a queen.",
            self.names(group),
            self.spelt(cell)
        );
        Some(self.step(Rule::LastCell, text, cell, self.level.attacked(cell.iter().next()?) & self.open))
    }

    fn leaves_no_cell(&self) -> Option<Step> {
        let spoilt =
            self.groups().map(|(group, cells)| (group, cells.len(), self.level.spoilers(cells, self.open)));
        let (group, _, spoilers) =
            spoilt.filter(|spoilt| !spoilt.2.is_empty()).min_by_key(|spoilt| spoilt.1)?;
        let (place, result) =
            (self.spelt(spoilers), if spoilers.len() == 1 { "that cell goes" } else { "those cells go" });
        let text = format!("A queen at {place} would leave {} with no cell, so {result}.", self.names(group));
        Some(self.step(Rule::LeavesNoCell, text, Bits::NONE, spoilers))
    }

    fn confined(&self, found: Confinement) -> Step {
        let (inner, outer) = (self.names(found.inner), self.names(found.outer));
        let text = match found.size() {
            1 => format!("What is left of {inner} lies in {outer}, so the rest of {outer} goes."),
            size => format!(
                "What is left of {inner} lies in {outer}. That takes the {size} queens there, so the rest of {outer} goes."
            ),
        };
        let rule = [Rule::OneGroup, Rule::TwoGroups].get(found.size() - 1).copied();
        self.step(
            rule.unwrap_or(Rule::SeveralGroups),
            text,
            Bits::NONE,
            found.ruled_out(self.level, self.open),
        )
    }

    fn trial(&self) -> Option<Step> {
        let failures =
            (self.open - self.queens).iter().filter(|&cell| self.level.fails_trial(cell, self.open));
        let reasons =
            failures.take(TRIALS_COMPARED).filter_map(|cell| Some((cell, self.consequences(cell)?)));
        let (cell, (steps, empty)) = reasons.min_by_key(|(_, (steps, _))| steps.len())?;
        let (cell, empty) = (Bits::of([cell]), self.names(empty));
        let (place, steps) = (self.spelt(cell), steps.join(" "));
        let text = format!("Suppose a queen at {place}. {steps} Now {empty} has no cell, so {place} goes.");
        Some(self.step(Rule::Trial, text, Bits::NONE, cell))
    }

    /// The easy steps that follow from a queen here, and the group that they leave with no cell.
    fn consequences(&self, cell: usize) -> Option<(Vec<String>, Groups)> {
        let (open, queens) = (self.open - self.level.attacked(cell), self.queens | Bits::of([cell]));
        let (mut player, mut texts) = (Self { open, queens, ..*self }, Vec::new());
        loop {
            if let Some((empty, _)) = player.groups().find(|(_, cells)| cells.is_empty()) {
                return Some((texts, empty));
            }
            let step = player.last_cell().or_else(|| player.leaves_no_cell())?;
            player.make(&step);
            texts.push(step.text);
        }
    }

    fn step(&self, rule: Rule, text: String, place: Set, remove: Set) -> Step {
        Step { rule, text, place: self.cells(place).collect(), remove: self.cells(remove).collect() }
    }

    fn cells(&self, cells: Set) -> impl Iterator<Item = Cell> {
        cells.iter().map(|cell| (cell / self.level.side, cell % self.level.side))
    }

    fn spelt(&self, cells: Set) -> String {
        listed(self.cells(cells).map(cell_name), "or")
    }

    /// "region A", or "rows 1, 2 and 5".
    fn names(&self, Groups { kind, numbers }: Groups) -> String {
        let name = |number: usize| match kind {
            Kind::Region => short_name(&self.puzzle.region_names[number]),
            Kind::Row | Kind::Column => (number + 1).to_string(),
        };
        let (noun, plural) = (["region", "row", "column"][kind as usize], numbers.count_ones() > 1);
        format!("{noun}{} {}", if plural { "s" } else { "" }, listed(ones(numbers).map(name), "and"))
    }
}

/// The same level with every cell blocked that the rules rule out, so that a search has little left to do.
/// `None` if the rules show that there is no solution.
pub fn narrowed(puzzle: &Puzzle) -> Option<Puzzle> {
    let (side, level) = (puzzle.n as usize, Level::<MOST_WORDS>::of(puzzle));
    let gone = Bits::of(0..side * side) - level.deduce(Difficulty::Hard)?.open;
    Some(puzzle.with_blocked(gone.iter().map(|cell| (cell / side, cell % side))))
}
