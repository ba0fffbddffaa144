//! The keys of TOML files. The JSON Schema is made from these types, and the comments are its help.

use crate::puzzle::Variant;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

/// A queenset puzzle file: one puzzle, or defaults and several `[[puzzle]]` tables.
#[derive(JsonSchema)]
#[schemars(title = "queenset puzzle file", deny_unknown_fields)]
#[expect(dead_code, reason = "tables are read one at a time, so that a bad one spares the others")]
struct PuzzleFile {
    #[schemars(flatten)]
    defaults: PuzzleKeys,
    /// Several puzzles. The keys above them are their defaults.
    #[schemars(default, with = "Vec<PuzzleKeys>")]
    puzzle: Option<()>,
}

pub const PUZZLE_KEYS: [&str; 13] = [
    "variant", "n", "k", "grid", "blocked", "fixed", "free", "expected", "first", "list", "timeout", "name",
    "source",
];

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PuzzleKeys {
    /// The rules.
    #[serde(default)]
    #[schemars(schema_with = "variant_schema")]
    pub variant: Option<String>,
    /// The side of the board, or an inclusive range such as "1..12". A grid makes it needless.
    pub n: Option<Number>,
    /// The number of queens, for k-queens.
    pub k: Option<Number>,
    /// The board: 1 or . is free; 0, *, # or x is blocked; Q is a fixed queen. In region-queens, the regions.
    pub grid: Option<GridValue>,
    /// Blocked cells, as [row, column] from 1.
    pub blocked: Option<Vec<CellValue>>,
    /// Fixed queens, as [row, column] from 1.
    pub fixed: Option<Vec<CellValue>>,
    /// The one grid symbol that is free.
    pub free: Option<Number>,
    /// The expected count; for a range, a list of them. Write a large count as a string of digits.
    pub expected: Option<Expected>,
    /// The expected first solutions, each as its columns. It implies `list`.
    pub first: Option<Vec<SolutionValue>>,
    /// How many of the first solutions to report, up to 1,000.
    pub list: Option<Number>,
    /// A limit on processor time, such as "30s".
    pub timeout: Option<Time>,
    /// What the report calls this puzzle, after the file's name and #.
    pub name: Option<Number>,
    /// Where the expected value is from.
    #[expect(dead_code, reason = "it is for the people who read the file")]
    pub source: Option<String>,
}

pub const FOLDER_KEYS: [&str; 7] = ["variant", "k", "format", "free", "list", "timeout", "exclude"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FolderKeys {
    pub variant: Option<String>,
    pub k: Option<Number>,
    pub format: Option<String>,
    pub free: Option<Number>,
    pub list: Option<Number>,
    pub timeout: Option<Time>,
    pub exclude: Option<Globs>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a glob or a list of globs")]
pub enum Globs {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number or a string")]
pub enum Number {
    Integer(#[schemars(range(min = 0))] i64),
    Text(String),
}

impl Number {
    pub fn text(&self) -> String {
        match self {
            Self::Integer(number) => number.to_string(),
            Self::Text(text) => crate::input::decode::plain(text).into_owned(),
        }
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a time such as \"30s\"")]
pub enum Time {
    Seconds(f64),
    Text(String),
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a cell as [row, column]")]
pub enum CellValue {
    Pair([u64; 2]),
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a count: a whole number, a string of digits, or a list of those")]
pub enum Expected {
    One(Number),
    Several(Vec<Number>),
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a grid: a string, a list of strings, or a list of lists of 0 and 1")]
pub enum GridValue {
    Text(String),
    Rows(Vec<String>),
    Cells(Vec<Vec<Number>>),
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a solution: a list of columns, or a string such as \"2 4 1 3\"")]
pub enum SolutionValue {
    Columns(Vec<u8>),
    Colours([Vec<u8>; 2]),
    Text(String),
}

fn variant_schema(_: &mut SchemaGenerator) -> Schema {
    // The list is for completion; the pattern admits the other spellings that are read.
    let either_case = |letter: char| match letter {
        '-' => "[-_ ]".into(),
        'a'..='z' => format!("[{letter}{}]", letter.to_ascii_uppercase()),
        _ => letter.to_string(),
    };
    let tags = Variant::ALL.map(Variant::tag);
    let pattern =
        format!("^({})$", tags.map(|tag| tag.chars().map(either_case).collect::<String>()).join("|"));
    json_schema!({ "type": "string", "anyOf": [{ "enum": tags }, { "pattern": pattern }] })
}

/// The schema as JSON text.
pub fn schema() -> String {
    let mut schema = schemars::generate::SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<PuzzleFile>()
        .to_value();
    remove_nulls(&mut schema);
    format!("{schema:#}\n")
}

/// TOML has no null, so a key that may be left out has no null default and no null choice.
fn remove_nulls(value: &mut serde_json::Value) {
    use serde_json::{Value, json};
    match value {
        Value::Object(keys) => {
            keys.retain(|_, value| !value.is_null());
            keys.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => {
            items.retain(|item| *item != json!("null") && *item != json!({ "type": "null" }));
            items.iter_mut().for_each(remove_nulls);
        }
        _ => {}
    }
}
