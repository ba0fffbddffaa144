//! Counts or lists all the solutions below a partial placement.

use super::descent::{Fork, Stride, Trail};
use super::masks::{Masks, Partial};
use crate::board::ones;
use crate::search::Visit;
use crate::search::backend::Word;
use crate::search::tree::Tree;
use crate::search::{StopCheck, Stopped};

/// Counts the solutions, and passes them to `visit` in no particular order.
pub fn search_below<'p, W: Word>(
    masks: &Masks<W>,
    start: &Partial<W>,
    stop: &mut StopCheck<'p>,
    visit: Option<&mut Visit<'_, 'p>>,
) -> Result<u128, Stopped> {
    if start.branch.is_solved() {
        visit.map_or(Ok(()), |visit| visit(&start.columns[..masks.side], stop))?;
        return Ok(1);
    }
    let descended = Trail::new(masks).descend(&Fork::new(start.clone()), Stride::TO_THE_END, stop, visit)?;
    Ok(descended.solutions.into())
}

/// Visits the solutions in lexicographic order. If there are at most `batch`, it finds them all and sorts
/// them. Otherwise it tries the cells of `row` from left to right. The rows above `row` must have their
/// queens.
pub fn list_in_order<'p, W: Word>(
    masks: &Masks<W>,
    start: &Partial<W>,
    row: usize,
    batch: usize,
    stop: &mut StopCheck<'p>,
    visit: &mut Visit<'_, 'p>,
) -> Result<(), Stopped> {
    let mut found: Vec<Vec<u8>> = Vec::new();
    let mut keep = |columns: &[u8], _: &mut StopCheck<'p>| {
        found.push(columns.to_vec());
        if found.len() <= batch { Ok(()) } else { Err(Stopped) }
    };
    let searched = search_below(masks, start, stop, Some(&mut keep));
    if found.len() <= batch {
        searched?;
        found.sort_unstable();
        return found.iter().try_for_each(|columns| visit(columns, stop));
    }
    drop(found);
    for cell in
        (0..masks.cells.len()).filter(|&cell| masks.cells[cell].0 == row && masks.is_free(start, cell))
    {
        list_in_order(masks, &masks.place(start, cell), row + 1, batch, stop, visit)?;
    }
    Ok(())
}

impl<W: Word> Tree for Masks<W> {
    type Node = Partial<W>;

    fn root(&self) -> Partial<W> {
        self.start_without([])
    }

    fn is_leaf(&self, node: &Partial<W>) -> bool {
        node.branch.is_solved()
    }

    fn push_children(&self, node: &Partial<W>, children: &mut Vec<Partial<W>>) -> usize {
        let (line, choices) = (node.branch.line(), node.branch.choices(&node.state));
        let all = ones(choices).map(|bit| self.place(node, self.cell_of(line * W::BITS + bit)));
        children.extend(all.filter(|child| !child.branch.is_dead()));
        choices.count_ones() as usize
    }
}
