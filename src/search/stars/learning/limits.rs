//! Rules of one kind, "exactly so many of these facts hold", laid out for the search.

/// A statement about a variable: twice its number says that it is false, and one more that it is true.
/// So `fact ^ 1` is the opposite.
pub type Fact = u32;

/// Lists that lie end to end.
struct Lists {
    items: Vec<u32>,
    starts: Vec<u32>,
}

impl Lists {
    #[inline(always)]
    fn get(&self, list: u32) -> &[u32] {
        &self.items[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

/// A group of 10 facts of which 2 hold is two limits: at most 2 hold, and at most 8 of their opposites do.
/// They have the numbers `2 * group` and `2 * group + 1`.
pub struct Groups {
    variables: u32,
    members: Lists,
    room: Vec<i16>,
}

pub struct Limits {
    pub variables: usize,
    /// The facts of each group.
    members: Lists,
    /// For each variable, the limits that its being false counts against.
    counted_in: Lists,
    /// How many facts of each limit may hold.
    pub room: Vec<i16>,
}

impl Groups {
    pub fn new(variables: usize) -> Self {
        Self {
            variables: variables as u32,
            members: Lists { items: Vec::new(), starts: vec![0] },
            room: Vec::new(),
        }
    }

    /// That a new variable is true.
    pub fn new_fact(&mut self) -> Fact {
        self.variables += 1;
        2 * self.variables - 1
    }

    pub fn exactly(&mut self, count: usize, facts: impl IntoIterator<Item = Fact>) {
        let Lists { items, starts } = &mut self.members;
        let start = items.len();
        items.extend(facts);
        starts.push(items.len() as u32);
        self.room.extend([count as i16, (items.len() - start) as i16 - count as i16]);
    }

    pub fn into_limits(self) -> Limits {
        let Self { variables, members, room } = self;
        let mut starts = vec![0; variables as usize + 1];
        members.items.iter().for_each(|&fact| starts[fact as usize / 2] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each list is filled from its end, which leaves its start behind.
        let mut items = vec![0; members.items.len()];
        for group in 0..room.len() as u32 / 2 {
            for &fact in members.get(group) {
                let start = &mut starts[fact as usize / 2];
                *start -= 1;
                items[*start as usize] = 2 * group + fact % 2;
            }
        }
        Limits { variables: variables as usize, members, counted_in: Lists { items, starts }, room }
    }
}

impl Limits {
    #[inline(always)]
    pub fn facts_of(&self, limit: u32) -> impl Iterator<Item = Fact> + '_ {
        self.members.get(limit / 2).iter().map(move |fact| fact ^ (limit % 2))
    }

    /// The limits that the fact counts against.
    #[inline(always)]
    pub fn counting(&self, fact: Fact) -> impl Iterator<Item = u32> + '_ {
        self.counted_in.get(fact / 2).iter().map(move |limit| limit ^ (fact % 2))
    }
}
