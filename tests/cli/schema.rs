//! `queenset schema` admits the values that the reader does.

use crate::harness::Sandbox;
use serde_json::{Value, json};

/// A key, what else its file needs, the values that are right, and those that are wrong.
const KEYS: &[(&str, &str, &[&str], &[&str])] = &[
    (
        "variant",
        "n = 4",
        &["'checker'", "'2N'", "'Two_Queens'", "' n queens '", "'Torus'", "'4-Queens'"],
        &["'rooks'", "4"],
    ),
    ("type", "n = 4", &["'toroidal'", "'4 queens'"], &["'homework'", "4"]),
    ("size", "", &["4", "'4..5'", "'4x4'"], &["0", "'4x'"]),
    ("board", "", &["4", "'4x4'", "['..', '.*']"], &["true"]),
    ("description", "n = 4", &["'a small one'"], &["true"]),
    ("side", "", &["4"], &["'A'"]),
    ("k", "n = 4", &["0", "2", "'2'"], &["-1", "'two'", "2.0", "[2]"]),
    ("free", "n = 4", &["0", "'*'", "'é'"], &["10", "-1", "''", "'ab'", "','"]),
    ("queen", "n = 4", &["1", "'W'"], &["11", "' '", "true"]),
    ("list", "n = 4", &["0", "1000", "'1000'"], &["1001", "'1001'", "'all'"]),
    ("stars", "grid = 'A'", &["1", "2", "'3'"], &["0", "-1", "'two'", "1.5"]),
    ("any", "n = 4", &["true", "false", "'Yes'"], &["1", "'maybe'"]),
    ("approx", "n = 4", &["true", "false", "'no'", "'0.2%'", "0.002"], &["1", "0", "'soon'"]),
    ("stop-at", "n = 4", &["1", "'20'"], &["0", "'0'"]),
    (
        "timeout",
        "n = 4",
        &["30", "9.5", "'1h 30min'", "'30'"],
        &["0", "-1", "-0.5", "'0s'", "'soon'", "'-5s'"],
    ),
    ("n", "", &["4", "'4'", "'4..5'", "'4..=5'"], &["0", "'0'", "'4-5'", "'4..'", "4.0"]),
    (
        "grid",
        "",
        &["'.'", "['..', '.*']", "[[1, 0], [1, '.']]", "['1 1', [1, 1]]"],
        &["1", "[11, 11]", "[[1.0]]"],
    ),
    (
        "blocked",
        "n = 4",
        &["[]", "[[1, 2]]"],
        &["[1, 2]", "[[0, 1]]", "[[1]]", "[[1, 2, 3]]", "[['1', '2']]"],
    ),
    ("fixed", "n = 4", &["[[1, 2]]"], &["'1 2'", "[[1, -2]]"]),
    (
        "expected",
        "n = 4",
        &["2", "'2'", "'>= 1'", "'≥1'", "[2]", "['>=2']"],
        &["-1", "'> 1'", "'>= 0'", "[-1]", "['x']", "[[2]]"],
    ),
    (
        "first",
        "n = 4",
        &["[]", "[[2, 4, 1, 3]]", "['2 4 1 3']"],
        &["'2 4 1 3'", "[2, 4, 1, 3]", "['b4']", "[[2, 4, 1, 300]]"],
    ),
    ("difficulty", "grid = 'A'\nvariant = 'region-queens'", &["'easy'", "'guess'"], &["'tricky'", "1"]),
    ("name", "n = 4", &["'a'", "7", "-7"], &["1.5", "['a']"]),
    ("source", "n = 4", &["'OEIS'", "170"], &["true", "{}"]),
    ("puzzle", "n = 4", &["[{}]", "[{ k = 2 }]"], &["[]", "[4]", "[{ k = -1 }]", "[{ puzzle = [{}] }]"]),
];

/// The keys that only `queenset.toml` has, each with a value that is right and one that is wrong.
const SETTINGS: [(&str, &str, &str); 5] = [
    ("format", "'counted-sizes'", "'rows'"),
    ("include", "['*.dat']", "true"),
    ("exclude", "'drafts'", "[[]]"),
    ("root", "true", "1"),
    ("timings", "'steady'", "'slow'"),
];

/// The keywords of draft 7 that the schema uses. As in editors, `2.0` of TOML is no integer.
fn admits(root: &Value, schema: &Value, value: &Value) -> bool {
    let list = |list: &Value| list.as_array().cloned().unwrap_or_else(|| vec![list.clone()]);
    let is_a = |kind: &Value| match kind.as_str().unwrap() {
        "integer" => value.is_i64(),
        "boolean" => value.is_boolean(),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => false,
    };
    let (number, items) = (value.as_f64(), value.as_array());
    let mut pairs = value.as_object().into_iter().flatten();
    schema.as_object().unwrap().iter().all(|(keyword, rule)| match keyword.as_str() {
        "$schema" | "title" | "description" | "format" | "additionalProperties" => true,
        "$ref" => admits(root, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value),
        "type" => list(rule).iter().any(is_a),
        "enum" => list(rule).contains(value),
        "anyOf" => list(rule).iter().any(|schema| admits(root, schema, value)),
        "allOf" => list(rule).iter().all(|schema| admits(root, schema, value)),
        "not" => !admits(root, rule, value),
        "minimum" => number.is_none() || number >= rule.as_f64(),
        "exclusiveMinimum" => number.is_none() || number > rule.as_f64(),
        "maximum" => number.is_none() || number <= rule.as_f64(),
        "pattern" => value
            .as_str()
            .is_none_or(|text| regex_lite::Regex::new(rule.as_str().unwrap()).unwrap().is_match(text)),
        "minItems" => items.is_none_or(|items| Some(items.len() as u64) >= rule.as_u64()),
        "maxItems" => items.is_none_or(|items| Some(items.len() as u64) <= rule.as_u64()),
        "items" => items
            .into_iter()
            .flatten()
            .zip(list(rule).iter().cycle())
            .all(|(item, schema)| admits(root, schema, item)),
        "required" => list(rule).iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "properties" => pairs.all(|(key, value)| match rule.get(key) {
            Some(schema) => admits(root, schema, value),
            None => schema["additionalProperties"] != json!(false),
        }),
        _ => panic!("unknown keyword {keyword}"),
    })
}

#[test]
fn the_schema_admits_a_settings_file_and_names_every_key_and_variant() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "1\n4")]);
    let schema: Value = serde_json::from_str(&sandbox.run("schema").exits(0).stdout).unwrap();
    for (key, right, wrong) in SETTINGS {
        for (value, is_right) in [(right, true), (wrong, false)] {
            let text = format!("{key} = {value}");
            sandbox.write("puzzles/queenset.toml", &text);
            assert_eq!(admits(&schema, &schema, &toml::from_str(&text).unwrap()), is_right, "{text}");
            assert_eq!(!sandbox.run("plan").stderr.contains("queenset.toml:"), is_right, "{text}");
        }
    }
    let listed = |toml: &str| {
        let message = Sandbox::with(&[("a.toml", toml)]).run("run a.toml").column("message").remove(0);
        message.split(" are ").nth(1).unwrap().split(", ").map(String::from).collect::<Vec<_>>()
    };
    assert!(listed("zzz = 1").iter().all(|key| schema["properties"].get(key).is_some()));
    assert_eq!(json!(listed("variant = 'zzz'")), schema["properties"]["variant"]["anyOf"][0]["enum"]);
}

#[test]
fn the_schema_and_the_reader_agree() {
    let sandbox = Sandbox::with(&[]);
    let schema: Value = serde_json::from_str(&sandbox.run("schema").exits(0).stdout).unwrap();
    for key in schema["properties"].as_object().unwrap().keys() {
        assert!(
            KEYS.iter().map(|key| key.0).chain(SETTINGS.map(|key| key.0)).any(|name| name == key),
            "{key}"
        );
    }
    let values: Vec<&str> = KEYS.iter().flat_map(|(_, _, right, wrong)| [*right, *wrong].concat()).collect();
    let cases: Vec<_> = KEYS.iter().flat_map(|key| values.iter().map(move |value| (key, value))).collect();
    for (index, ((key, others, ..), value)) in cases.iter().enumerate() {
        sandbox.write(format!("puzzles/{index}.toml"), format!("{others}\n{key} = {value}"));
    }
    let report = sandbox.run("run -o - -q --timeout 1ms");
    let rows = report.column("puzzle").into_iter().zip(report.column("status"));
    let refused: Vec<String> = rows.filter(|(_, status)| status == "error").map(|(id, _)| id).collect();
    for (index, ((key, _, right, wrong), value)) in cases.iter().enumerate() {
        let name = format!("{index}.toml");
        let is_admitted =
            admits(&schema, &schema, &toml::from_str(&sandbox.read(&format!("puzzles/{name}"))).unwrap());
        let is_read = !refused.iter().any(|id| id.starts_with(&name));
        // A value of another key may suit the schema and not the board, but none that is read may be flagged.
        assert!(is_admitted || !is_read, "{key} = {value}");
        assert!(is_read || !right.contains(value), "{key} = {value}");
        assert!(!is_admitted || !wrong.contains(value), "{key} = {value}");
    }
}
