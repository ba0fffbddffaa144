//! What sets each form apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// The value of `format` that asks for it.
    pub name: &'static str,
    /// Its puzzles' ids gain `#` and their position.
    pub is_list: bool,
    /// Too many damaged files of other forms would fit it.
    pub must_be_named: bool,
}

impl Form {
    pub const PARAM: Self = Self { name: "param", is_list: false, must_be_named: false };
    pub const REGIONS: Self = Self { name: "regions", is_list: false, must_be_named: false };
    pub const GRID: Self = Self { name: "grid", is_list: false, must_be_named: false };
    pub const SIZES: Self = Self { name: "sizes", is_list: true, must_be_named: false };
    pub const CASES: Self = Self { name: "cases", is_list: true, must_be_named: false };
    pub const SIZE: Self = Self { name: "size", is_list: false, must_be_named: false };
    pub const COUNTED_SIZES: Self = Self { name: "counted-sizes", is_list: true, must_be_named: true };
    pub const HOLES: Self = Self { name: "holes", is_list: true, must_be_named: true };
    pub const COLUMNS: Self = Self { name: "columns", is_list: true, must_be_named: true };
    pub const B_FILE: Self = Self { name: "b-file", is_list: true, must_be_named: true };
    /// These two are told by the file's ending or text, and `format` cannot ask for them.
    pub const JSON: Self = Self { name: "json", is_list: true, must_be_named: false };
    pub const LINKS: Self = Self { name: "links", is_list: true, must_be_named: false };
}
