//! The rows as JSON. Sizes and counts are strings, since many readers round large numbers.

use super::Report;
use super::row::{COLUMNS, Column};
use std::io::{self, Write};

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"format": 1, "rows": ["#)?;
    for (index, outcome) in report.outcomes.iter().enumerate() {
        let row = report.row(outcome);
        let fields = COLUMNS.map(|(column, name)| match (column, row[column].as_str()) {
            (Column::First | Column::Message, "") => format!(r#""{name}": """#),
            (_, "") => format!(r#""{name}": null"#),
            (Column::Blocked | Column::Fixed | Column::Seconds, number) => format!(r#""{name}": {number}"#),
            (_, text) => format!(r#""{name}": {}"#, serde_json::Value::from(text)),
        });
        write!(out, "{}\n  {{{}}}", if index > 0 { "," } else { "" }, fields.join(", "))?;
    }
    writeln!(out, "\n]}}")
}
