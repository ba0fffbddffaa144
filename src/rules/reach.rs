//! What a queen in one row attacks in another row, in a form that needs no branch and no table look-up. So the
//! core can apply it to a whole vector of queens at once.

#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// She attacks her own column, and the cells that are so many columns to either side of it. The two may be
    /// equal.
    pub sideways: [u32; 2],
    /// If she stands on a cell of the first mask, she also attacks all the cells of the second.
    pub groups: Vec<[u64; 2]>,
}

impl Reach {
    pub fn sideways(first: usize, second: usize) -> Self {
        Self { sideways: [first as u32, second as u32], groups: Vec::new() }
    }

    /// The cells that the queen on this bit attacks.
    pub fn of(&self, queen: u64) -> u64 {
        let near = self.sideways.iter().fold(queen, |cells, shift| cells | queen << shift | queen >> shift);
        self.groups.iter().filter(|[from, _]| from & queen != 0).fold(near, |cells, [_, to]| cells | to)
    }
}
