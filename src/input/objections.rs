//! Stops a puzzle from being counted when its file speaks against the way in which it was read.

use super::basics::{Fault, Locator};
use super::boards::Board;
use super::claims::{Claim, Topic};
use super::draft::Draft;
use super::grid::{Grid, Marks};
use super::spec::{Content, Objection};
use crate::puzzle::{Quantity, Variant};
use std::sync::Arc;

const NAME_THE_SYMBOLS: &str = "name the symbol of a free cell with `free`, as in `free = \".\"`, and any symbol of a queen with `queen`";
const STARS_UNUSED: &str =
    "`stars` is set, but so is the variant region-queens; set the variant star-battle, or `stars = 1`";

/// Objects to one `board` if its symbols are odd or its own keys speak against it. Without a board, objects to all the
/// draft's puzzles if it has a claim that none of them agrees with. Their rows become that error, unless they expect a
/// count which may still show that they were read rightly.
pub fn raise(draft: &Draft, board: Option<&Board>, contents: &mut [Content], locator: &Locator) {
    let claims = board.map_or(&draft.claims, |board| &board.details().claims);
    let settings = || board.map_or(draft.settings(), |board| draft.settings_of(board));
    let puzzles = || contents.iter().flatten().map(|spec| &spec.puzzle);
    let is_false =
        |claim: &&Claim| !puzzles().any(|puzzle| claim.agrees_with(puzzle, &draft.keys, settings()));
    let false_claim = || Some(claims.iter().find(is_false)?.fault(puzzles().next()?));
    let odd_symbols = board.and_then(|board| Some(odd_symbols(draft, board)?.or_at(board.span.clone())));
    let Some(fault) = odd_symbols.or_else(false_claim) else { return };
    let fault = Arc::new(locator.locate(fault));
    // An answer in a title settles the matter as an expected value does.
    let answers = draft.claims.iter().chain(claims).filter(|claim| claim.entry.topic == Topic::Answer);
    let answer = answers.flat_map(|claim| &claim.numbers).next().map(|&count| u128::from(count).into());
    for content in contents {
        let Ok(spec) = content else { continue };
        let fault = Arc::clone(&fault);
        // Almost any reading has "at least one" solution, so a bound shows nothing.
        let expected = spec.expected.clone().filter(|expected| expected.bound().is_none());
        match expected.or(answer.clone().map(Quantity::Exactly)) {
            Some(unless) => _ = spec.objection.get_or_insert(Objection { fault, unless }.into()),
            None => *content = Err(fault),
        }
    }
}

/// The fault of a grid whose symbols are likely to mean something else than they are read as.
fn odd_symbols(draft: &Draft, board: &Board) -> Option<Fault> {
    let (settings, has_own_variant) = (draft.settings_of(board), || draft.keys.has("variant"));
    let Grid::Cells { marks, .. } = board.grid.as_deref()? else {
        let is_unused = settings.stars > Some(1) && settings.variant == Some(Variant::RegionQueens);
        return (is_unused && !has_own_variant()).then(|| draft.fault_at("grid", STARS_UNUSED));
    };
    let cause = match marks {
        Marks::Usual => return None,
        // `queen = 1` does not say what the zeros around the queens are.
        _ if settings.free.is_some() || settings.queen.is_some_and(|queen| queen != '1') => return None,
        Marks::MostlyZerosOrStars if draft.form.is_none() && has_own_variant() => return None,
        Marks::StarsAsManyAsRows if !draft.keys.spans.is_empty() || settings.has_rules() => return None,
        Marks::MostlyZerosOrStars => "three quarters of the grid are `0` or `*`, which are read as blocked",
        Marks::OneStarInEachLine => "each row and column has one `*`, which is read as blocked",
        Marks::StarsAsManyAsRows => "the grid has as many `*` as rows, and they are read as blocked",
    };
    Some(draft.fault_at("grid", cause).hint(NAME_THE_SYMBOLS))
}
