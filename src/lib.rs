//! Exact counts for queens puzzles, and the `queenset` program that runs folders of them.
//!
//! Build a [`Puzzle`], and ask a [`Solver`] for its [count](Solver::count), its
//! [solutions](Solver::solutions), an [approximate count](Solver::approximate) or an [estimate](Solver::estimate) of the work.
//!
//! ```
//! use queenset::{Puzzle, Solver, Variant};
//!
//! let puzzle = Puzzle::builder(Variant::NQueens, 8).blocked(1, 1).build()?;
//! let solver = Solver::new();
//! assert_eq!(solver.count(&puzzle)?.to_u128(), Some(88));
//! let first = solver.solutions(&puzzle).next().transpose()?;
//! assert_eq!(first.map(|solution| solution.to_string()).as_deref(), Some("2 4 6 8 3 1 7 5"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | counting, listing and estimating |
//! | `files` | `Solver::read` and `Solver::run`, for puzzle files and folders |
//! | `cli`, the default | `files`, and the `queenset` program |

// Much of the crate serves only the command. The default build still checks for unused code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "cli")]
mod author;
#[cfg(feature = "files")]
mod batch;
mod board;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod disk;
#[cfg(feature = "files")]
mod input;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "files")]
mod levels;
#[cfg(feature = "cli")]
mod picture;
mod planning;
mod puzzle;
mod random;
#[cfg(feature = "cli")]
mod report;
mod rules;
mod search;
mod solver;
mod state;
mod words;

pub use api::{CountError, Solutions};
#[cfg(feature = "files")]
pub use api::{FilePuzzle, ReadError, Row, SetError};
#[cfg(feature = "files")]
pub use batch::Status;
#[cfg(feature = "cli")]
pub use cli::main;
pub use puzzle::{
    Approximation, Count, ParseCountError, ParseVariantError, Part as PuzzlePart, Placement, Puzzle,
    PuzzleBuilder, PuzzleError, Variant,
};
pub use solver::{CancelToken, Estimate, Progress, Solver};

#[cfg(test)]
#[path = "../tests/support/random_puzzles.rs"]
mod random_puzzles;

/// Runs the manual's Rust examples as doctests.
#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;
