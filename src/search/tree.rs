//! What backtracking searches have in common: cutting the search tree into numbered units, and estimating its
//! size.

use super::{StopCheck, Stopped};
use crate::random::Random;

pub trait Tree {
    type Node: Clone;

    fn root(&self) -> Self::Node;
    /// Whether the node is counted as it is, not through children.
    fn is_leaf(&self, node: &Self::Node) -> bool;
    /// Pushes the node's children, and returns how many it tried. It need not push one that it can see has no
    /// solution.
    fn push_children(&self, node: &Self::Node, children: &mut Vec<Self::Node>) -> usize;

    /// How many nodes of each level a probe may keep, if the tree has about this many in all.
    fn sample_width(&self, nodes: f64) -> usize {
        (nodes / 30_000.0).min(256.0) as usize
    }

    /// Counts part number `part` of `parts`. `count` gives the solutions below a node. Each node divides its
    /// parts among its children, so a part can be found from its number alone.
    fn count_part(
        &self,
        mut part: u64,
        mut parts: u64,
        stop: &mut StopCheck<'_>,
        mut count: impl FnMut(&Self::Node, &mut StopCheck<'_>) -> Result<u128, Stopped>,
    ) -> Result<i128, Stopped> {
        let (mut node, mut children) = (self.root(), Vec::new());
        while parts > 1 && !self.is_leaf(&node) {
            children.clear();
            self.push_children(&node, &mut children);
            stop.poll(20 * children.len() + 20)?;
            let branches = children.len() as u64;
            if branches == 0 || branches >= parts {
                let own = children.iter().skip(part as usize).step_by(parts as usize);
                return own.map(|child| Ok(count(child, stop)? as i128)).sum();
            }
            let branch = part % branches;
            (parts, part) = ((parts - branch).div_ceil(branches), part / branches);
            node = children.swap_remove(branch as usize);
        }
        Ok(if part == 0 { count(&node, stop)? as i128 } else { 0 })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub nodes: f64,
    pub leaves: f64,
}

/// Estimates a tree's size by Knuth's method with a population: each level keeps a seeded sample of
/// `width` nodes, whose children stand for the next level. A tree no wider than that is measured
/// exactly. The sample grows with the tree, so that probing stays a small part of the search.
pub fn probe<T: Tree>(tree: &T) -> Size {
    let first = probe_with(tree, 8, MOST_KEPT_BYTES);
    let width = tree.sample_width(first.nodes);
    // A sample that died out says little of the levels below it.
    let width = if first.leaves == 0.0 && first.nodes > 2000.0 { width.max(48) } else { width };
    if width > 8 { probe_with(tree, width, MOST_KEPT_BYTES) } else { first }
}

/// A level of a large board has half a million children. Only those that fit in this are kept, and the
/// others are made again if they are drawn.
const MOST_KEPT_BYTES: usize = 1 << 18;

fn probe_with<T: Tree>(tree: &T, width: usize, most_kept_bytes: usize) -> Size {
    let (mut random, mut size) = (Random::new(0, 0), Size::default());
    let (mut level, mut weight) = (vec![tree.root()], 1.0);
    // `unkept` has the nodes whose children are not kept, each with the place of its first child.
    let (mut kept, mut unkept, mut siblings) = (Vec::new(), Vec::new(), Vec::new());
    while !level.is_empty() {
        let mut total = 0;
        for node in level.drain(..) {
            if tree.is_leaf(&node) {
                size.leaves += weight;
            } else if size_of_val(kept.as_slice()) < most_kept_bytes {
                size.nodes += weight * tree.push_children(&node, &mut kept) as f64;
                total = kept.len();
            } else {
                size.nodes += weight * tree.push_children(&node, &mut siblings) as f64;
                unkept.push((total, node));
                total += siblings.drain(..).len();
            }
        }
        let child = |place: usize| {
            kept.get(place).cloned().unwrap_or_else(|| {
                let (first, parent) = &unkept[unkept.partition_point(|(first, _)| *first <= place) - 1];
                let mut siblings = Vec::new();
                tree.push_children(parent, &mut siblings);
                siblings.swap_remove(place - first)
            })
        };
        if total > width {
            // Draw one child from each of `width` equal ranges, which varies less than independent draws do.
            level.extend((0..width).map(|part| child((part * total + random.below(total)) / width)));
            weight *= total as f64 / width as f64;
        } else {
            level.extend((0..total).map(child));
        }
        kept.clear();
        unkept.clear();
    }
    size
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rules::Queens, search::rows::RowSearch};

    #[test]
    fn children_that_are_made_again_are_those_that_would_have_been_kept() {
        let tree = RowSearch { rule: &Queens, rows: &[u64::MAX; 64], queens: 20 };
        let all_kept = probe_with(&tree, 8, usize::MAX);
        assert_eq!([0, MOST_KEPT_BYTES].map(|bytes| probe_with(&tree, 8, bytes)), [all_kept; 2]);
    }

    #[test]
    fn any_number_of_parts_counts_each_placement_once() {
        for (queens, expected) in [(8, 92), (3, 10_320), (0, 1)] {
            let (search, stop) =
                (RowSearch { rule: &Queens, rows: &[0xff; 8], queens }, &mut StopCheck::new(&|| Ok(())));
            for parts in [1, 2, 7, 8, 9, 100, 5000] {
                let count =
                    |part| search.count_part(part, parts, stop, |node, stop| search.count(node, stop));
                assert_eq!(
                    (0..parts).map(count).sum::<Result<i128, _>>(),
                    Ok(expected),
                    "{queens} queens in {parts} parts"
                );
            }
        }
    }
}
