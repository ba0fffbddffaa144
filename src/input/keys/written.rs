//! Every key, in the shapes that files may give it. serde fills these types, and the schema describes them.

use crate::input::decode::without_lookalikes;
use crate::levels::Difficulty;
use crate::puzzle::Variant;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::json;

const NUMBER: &str = r"^\s*\+?\d+\s*$";
const POSITIVE: &str = r"^\s*\+?0*[1-9]\d*\s*$";
const RANGE: &str = r"^\s*\+?0*[1-9]\d*\s*(\.\.=?\s*\+?\d+\s*)?$";
const UP_TO_1000: &str = r"^\s*\+?0*(\d{1,3}|1000)\s*$";
const SYMBOL: &str = r#"^\s*[^\s,;"]\s*$"#;
const COUNT: &str = r"^\s*(\d+|(>=|≥)\s*\+?0*[1-9]\d*)\s*$";
const SOLUTION: &str = r"^[\s,;]*\d[\d\s,;]*(/[\d\s,;]*)?$";
const SWITCH: &str = r"^\s*([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo])\s*$";
const TIME: &str = r"^[^-]*[1-9]";

/// A queenset puzzle file: one puzzle, or defaults and several `[[puzzle]]` tables.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "queenset puzzle file")]
pub struct WrittenKeys {
    /// The rules.
    #[schemars(transform = admit_only_tags)]
    pub variant: Option<Word>,
    /// The number of queens, for k-queens.
    #[schemars(extend("minimum" = 0, "pattern" = NUMBER))]
    pub k: Option<Word>,
    /// The number of stars in each row, column and region, for star-battle.
    #[schemars(extend("minimum" = 1, "pattern" = POSITIVE))]
    pub stars: Option<Word>,
    /// The one grid symbol that is free.
    #[schemars(extend("minimum" = 0, "maximum" = 9, "pattern" = SYMBOL))]
    pub free: Option<Word>,
    /// The grid symbol of a fixed queen, beside Q.
    #[schemars(extend("minimum" = 0, "maximum" = 9, "pattern" = SYMBOL))]
    pub queen: Option<Word>,
    /// How many of the first solutions to report, up to 1,000.
    #[schemars(extend("minimum" = 0, "maximum" = 1000, "pattern" = UP_TO_1000))]
    pub list: Option<Word>,
    /// Ends the search at this many solutions: 1 asks whether there is one, and 2 whether it is the only one.
    #[schemars(extend("minimum" = 1, "pattern" = POSITIVE))]
    pub stop_at: Option<Word>,
    /// Asks for one solution, whichever, and for no count. n-queens then reaches n = 10,000,000.
    #[schemars(extend("pattern" = SWITCH))]
    pub any: Option<Switch>,
    /// A limit on processor time, such as "30s".
    #[schemars(extend("exclusiveMinimum" = 0, "pattern" = TIME))]
    pub timeout: Option<Time>,
    /// The side of the board, or an inclusive range such as "1..12". A grid makes it needless.
    #[schemars(extend("minimum" = 1, "pattern" = RANGE))]
    pub n: Option<Word>,
    /// The board: 1 or . is free; 0, *, # or x is blocked; Q is a fixed queen. In region-queens and star-battle, the regions.
    pub grid: Option<Rows>,
    /// Blocked cells, as [row, column] from 1.
    pub blocked: Option<Vec<Cell>>,
    /// Fixed queens, as [row, column] from 1.
    pub fixed: Option<Vec<Cell>>,
    /// The expected count, or a bound such as ">= 1"; for a range, a list of them. Write a large count as a string of digits.
    #[schemars(extend("minimum" = 0, "pattern" = COUNT, "items" = { "minimum": 0, "pattern": COUNT }))]
    pub expected: Option<Counts>,
    /// The expected first solutions, each as its columns. It implies `list`.
    pub first: Option<Vec<Columns>>,
    /// The expected difficulty of a region level.
    #[schemars(extend("enum" = Difficulty::ALL.map(Difficulty::name)))]
    pub difficulty: Option<Word>,
    /// What the report calls this puzzle, after the file's name and #.
    pub name: Option<Word>,
    /// Where the expected value is from.
    #[expect(dead_code, reason = "it is for the people who read the file")]
    source: Option<Word>,

    // No TOML puzzle has these.
    #[schemars(skip)]
    pub format: Option<Word>,
    #[schemars(skip)]
    pub exclude: Option<Patterns>,
    #[schemars(skip)]
    pub include: Option<Patterns>,
    #[schemars(skip)]
    pub root: Option<bool>,
    #[schemars(skip)]
    pub timings: Option<Word>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number or a string")]
pub enum Word {
    Number(i64),
    Text(String),
}

impl Word {
    pub fn exact(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text,
        }
    }

    /// With look-alike characters replaced.
    pub fn plain(self) -> String {
        without_lookalikes(&self.exact()).into_owned()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true or false")]
pub enum Switch {
    Is(bool),
    Text(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a time such as \"30s\"")]
pub enum Time {
    Seconds(f64),
    Text(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a grid: a string, a list of strings, or a list of lists of 0 and 1")]
pub enum Rows {
    Lines(String),
    List(Vec<Row>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Row {
    Text(String),
    Cells(Vec<Word>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a cell as [row, column]")]
pub enum Cell {
    At(#[schemars(range(min = 1))] u64, #[schemars(range(min = 1))] u64),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[serde(expecting = "expected a count: a whole number, a string of digits, \">= N\", or a list of those")]
pub enum Counts {
    One(Word),
    List(Vec<Word>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a solution: a list of columns, or a string such as \"2 4 1 3\"")]
pub enum Columns {
    OneColour(Vec<u8>),
    TwoColours([Vec<u8>; 2]),
    Text(#[schemars(pattern(SOLUTION))] String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a glob or a list of globs")]
pub enum Patterns {
    One(Word),
    List(Vec<Word>),
}

/// The list is for completion; the pattern admits the other spellings that are read.
fn admit_only_tags(schema: &mut Schema) {
    let either_case = |letter: char| match letter {
        '-' => "[-_ ]+".into(),
        'a'..='z' => format!("[{letter}{}]", letter.to_ascii_uppercase()),
        _ => letter.to_string(),
    };
    let tags = Variant::ALL.map(Variant::tag);
    let spellings = |name: &str| name.chars().map(either_case).collect::<String>();
    let names = tags.into_iter().chain(Variant::OTHER_NAMES.map(|(name, _)| name)).map(spellings);
    let pattern = names.chain([format!(r"\d+[-_ ]*{}", spellings("queens"))]).collect::<Vec<_>>().join("|");
    schema.insert("type".into(), "string".into());
    schema.insert("anyOf".into(), json!([{ "enum": tags }, { "pattern": format!("^ *({pattern}) *$") }]));
}

/// The JSON Schema of TOML puzzle files, for editors.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn schema() -> String {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<WrittenKeys>().to_value();
    for (synonym, key) in [("size", "n"), ("side", "n"), ("type", "variant")] {
        schema["properties"][synonym] = schema["properties"][key].clone();
        schema["properties"][synonym]["description"] = format!("The same as `{key}`.").into();
    }
    schema["properties"]["puzzle"] = json!({
        "description": "Several puzzles. The keys above them are their defaults.",
        "type": "array",
        "minItems": 1,
        "items": { "allOf": [{ "$ref": "#" }], "not": { "required": ["puzzle"] } },
    });
    format!("{schema:#}\n")
}
