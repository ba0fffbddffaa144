//! `queenset check`.

use super::args::CheckArgs;
use super::console::{Console, GREEN, RED, YELLOW};
use super::engine::{Engine, Saving};
use super::exit::{Ended, Exit};
use super::outputs::{Outputs, is_same_file};
use super::{signals, summary};
use crate::report::compare::{Kind, compare};
use crate::report::stored::Stored;
use crate::words::counted;

pub fn check(args: &CheckArgs, console: &Console) -> Ended {
    let (selection, require_expected) = (&args.selection, args.reporting.require_expected);
    let engine = Engine::new(&args.solving, &args.reading, console)?;
    let loaded = selection.load(&args.reading, &engine.pool)?;
    let path = args.report.clone().or_else(|| selection.report_path());
    let path =
        path.ok_or("no stored report to check: with a file or several paths, name one with --report")?;
    let name = path.display();
    let bytes = std::fs::read(&path)
        .map_err(|error| format!("no stored report to check: {name}: {error}; `queenset run` writes one"))?;
    let stored = Stored::parse(bytes).map_err(|why| {
        format!(
            "the stored report {name} is damaged: {why}; restore it, or regenerate it with `queenset run`"
        )
    })?;
    let outputs = Outputs::new(&args.reporting, selection, None);
    if outputs.paths().any(|output| is_same_file(output, &path)) {
        return Err(format!(
            "`check` leaves {name} alone; write to another file, or name the stored report with --report"
        )
        .into());
    }
    outputs.try_all(&loaded.entries)?;

    let (outcomes, _) = engine.solve(loaded.entries, Saving::Ignore)?;
    summary::failures(&outcomes, require_expected, console);
    if signals::stopped() {
        console.warn("stopped by a signal; nothing was compared");
        return outputs.write_partial(&outcomes, &engine, console).map(|()| Exit::Incomplete);
    }
    let differences = compare(&stored, &outcomes, |id| selection.selects(id));
    for difference in &differences {
        let style = if difference.kind == Kind::Changed { RED } else { YELLOW };
        console.labelled(style, difference.kind.name(), &format!("{}: {}", difference.id, difference.detail));
    }
    summary::totals(&outcomes, &loaded.passed_over, console);
    outputs.write(&outcomes, &differences, &engine, console)?;
    let exit = Exit::of(&outcomes, require_expected);
    if !differences.is_empty() {
        let found = counted(differences.len(), "difference");
        console.labelled(
            RED,
            "differs:",
            &format!("{found} from {name}; if that is meant, regenerate it with `queenset run`"),
        );
        return Ok(exit.max(Exit::Mismatch));
    }
    if exit == Exit::Success && !console.talk.quiet {
        console.labelled(GREEN, "matches", &name.to_string());
    }
    Ok(exit)
}
