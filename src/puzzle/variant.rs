//! The kinds of puzzle. All that tells one from another is in its [`Definition`].

use crate::rules::RuleSet;
use std::{fmt, str::FromStr};
use strum::VariantArray;

/// The rules of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Variant {
    /// n queens, no two on a row, column or diagonal.
    NQueens,
    /// The same count; in a puzzle file it also lists the first three solutions.
    Checker,
    /// n black and n white queens on different cells. A queen attacks only its own colour.
    TwoNQueens,
    /// Unordered placements of two queens.
    TwoQueens,
    /// Unordered placements of k queens.
    KQueens,
    /// Classes of n-queens solutions under the rotations and mirrors that keep the board.
    UpToSymmetry,
    /// n queens whose diagonals wrap around the board.
    ToroidalQueens,
    /// n queens that also attack as knights.
    Superqueens,
    /// One queen in each row, column and region, no two touching.
    RegionQueens,
    /// So many stars in each row, column and region, no two touching. With one star, a puzzle is
    /// built as [`RegionQueens`](Self::RegionQueens).
    StarBattle,
}

/// A variant's rules, its goal and its words.
pub struct Definition {
    tag: &'static str,
    pub rules: RuleSet,
    pub pieces: Pieces,
    /// What one of them is called.
    pub piece: &'static str,
    pub goal: Goal,
    /// How many solutions a puzzle file lists if it does not say.
    pub listed: usize,
    /// Variants that count the same thing have one name in the digest. It must never change.
    pub digest_name: &'static str,
    /// For someone who has only a printed sheet. `{k}` and `{stars}` stand for numbers, and `{queens}` for "8 queens".
    pub task: &'static str,
}

/// How many queens of one colour are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    OneInEachRow,
    Exactly(u64),
    /// The puzzle's `k` says.
    Given,
    /// The puzzle's `stars` says how many each row has.
    StarsInEachRow,
}

/// What counts as one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Placements,
    /// Two full placements on different cells, one black and one white.
    TwoColours,
    /// A full placement with its images under the symmetries that keep the board.
    Classes,
}

impl Goal {
    pub fn colours(self) -> usize {
        if self == Self::TwoColours { 2 } else { 1 }
    }
}

const N_QUEENS: Definition = Definition {
    tag: "n-queens",
    rules: RuleSet::Queens,
    pieces: Pieces::OneInEachRow,
    piece: "queen",
    goal: Goal::Placements,
    listed: 0,
    digest_name: "queens",
    task: "Place {queens}, no two on a row, column or diagonal.",
};

/// A tag or key as it is compared: case is ignored, and `-`, `_` and spaces are alike.
pub fn normalised(word: &str) -> String {
    let parts = word.split(|letter: char| letter == '-' || letter == '_' || letter.is_whitespace());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

impl Variant {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// They are read as tags, and never written.
    pub(crate) const OTHER_NAMES: [(&str, Self); 3] =
        [("2n", Self::TwoNQueens), ("torus", Self::ToroidalQueens), ("toroidal", Self::ToroidalQueens)];

    #[inline]
    pub(crate) fn definition(self) -> &'static Definition {
        match self {
            Self::NQueens => &N_QUEENS,
            Self::Checker => &Definition { tag: "checker", listed: 3, ..N_QUEENS },
            Self::TwoQueens => &Definition { tag: "two-queens", pieces: Pieces::Exactly(2), ..N_QUEENS },
            Self::KQueens => &Definition { tag: "k-queens", pieces: Pieces::Given, ..N_QUEENS },
            Self::TwoNQueens => &Definition {
                tag: "2n-queens",
                goal: Goal::TwoColours,
                digest_name: "two-colours",
                task: "Place {k} black and as many white queens, no two of a colour on a row, column or diagonal.",
                ..N_QUEENS
            },
            Self::UpToSymmetry => &Definition {
                tag: "n-queens-up-to-symmetry",
                goal: Goal::Classes,
                digest_name: "classes",
                ..N_QUEENS
            },
            Self::ToroidalQueens => &Definition {
                tag: "toroidal-queens",
                rules: RuleSet::Toroidal,
                digest_name: "toroidal",
                task: "Place {queens}, no two on a row, column or diagonal. Diagonals wrap round the board.",
                ..N_QUEENS
            },
            Self::Superqueens => &Definition {
                tag: "superqueens",
                rules: RuleSet::Superqueens,
                digest_name: "superqueens",
                task: "Place {queens}, no two on a row, column or diagonal, or a knight's move apart.",
                ..N_QUEENS
            },
            Self::RegionQueens => &Definition {
                tag: "region-queens",
                rules: RuleSet::Regions,
                digest_name: "regions",
                task: "Place one queen in each row, column and region. No two may touch, even at a corner.",
                ..N_QUEENS
            },
            Self::StarBattle => &Definition {
                tag: "star-battle",
                rules: RuleSet::Regions,
                pieces: Pieces::StarsInEachRow,
                piece: "star",
                digest_name: "stars",
                task: "Place {stars} stars in each row, column and region. No two may touch, even at a corner.",
                ..N_QUEENS
            },
        }
    }

    pub(crate) fn tag(self) -> &'static str {
        self.definition().tag
    }

    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        let tag = normalised(tag);
        let other_name =
            Self::OTHER_NAMES.into_iter().find(|(name, _)| *name == tag).map(|(_, variant)| variant);
        Self::ALL.into_iter().find(|variant| variant.tag() == tag).or(other_name)
    }

    pub(crate) fn goal(self) -> Goal {
        self.definition().goal
    }

    pub(crate) fn has_regions(self) -> bool {
        self.definition().rules == RuleSet::Regions
    }

    /// Whether it counts what the formulas for a few queens on an open board count.
    pub(crate) fn has_formula(self) -> bool {
        self.definition().rules == RuleSet::Queens && self.goal() == Goal::Placements
    }

    /// Whether the puzzle must say how many queens it has.
    pub(crate) fn takes_k(self) -> bool {
        self.definition().pieces == Pieces::Given
    }

    /// Whether the puzzle must say how many stars a row has.
    pub(crate) fn takes_stars(self) -> bool {
        self.definition().pieces == Pieces::StarsInEachRow
    }
}

/// The text was not the tag of a variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variants are {}", Variant::ALL.map(Variant::tag).join(", "))]
#[non_exhaustive]
pub struct ParseVariantError;

/// Reads a tag as puzzle files do: case is ignored, and `-`, `_` and spaces are alike.
///
/// ```
/// use queenset::Variant;
///
/// assert_eq!("2N Queens".parse(), Ok(Variant::TwoNQueens));
/// assert!("rooks".parse::<Variant>().is_err());
/// ```
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(tag: &str) -> Result<Self, ParseVariantError> {
        Self::from_tag(tag).ok_or(ParseVariantError)
    }
}

/// Writes the tag that puzzle files use, such as `2n-queens`.
impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.tag())
    }
}
