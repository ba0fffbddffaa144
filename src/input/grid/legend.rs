//! What a grid's symbols stand for.

/// Each is a bit, so that the grid reader can hold it among other flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Blocked = 1,
    Fixed = 2,
    Free = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legend {
    /// With the symbols that the keys `free` and `queen` name.
    Cells { free: Option<char>, queen: Option<char> },
    /// Any symbol names a region.
    Regions,
}

impl Legend {
    pub const USUAL: Self = Self::Cells { free: None, queen: None };

    /// `None` for a symbol that has no place in the grid.
    pub fn meaning(self, symbol: char) -> Option<Meaning> {
        let Self::Cells { free, queen } = self else { return Some(Meaning::Free) };
        match symbol {
            _ if free == Some(symbol) => Some(Meaning::Free),
            _ if queen == Some(symbol) => Some(Meaning::Fixed),
            '1' | '.' if free.is_none() => Some(Meaning::Free),
            '1' | '.' | '0' | '*' | '#' | 'x' | 'X' => Some(Meaning::Blocked),
            'Q' | 'q' => Some(Meaning::Fixed),
            _ => None,
        }
    }

    pub fn knows(self, symbol: char) -> bool {
        self.meaning(symbol).is_some()
    }

    pub fn knows_all(self, symbols: &str) -> bool {
        symbols.chars().all(|symbol| self.knows(symbol))
    }
}
