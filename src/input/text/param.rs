//! The parameter files of CSPLib problem 080: `letting n = 28`, `letting blocks = [[1,1], ...]`.

use super::Item;
use super::forms::{Lines, number};
use crate::input::fault::{Flaw, quoted};
use crate::input::grid::Piece;
use crate::input::suggest::unknown;

pub fn starts(line: Piece<'_>) -> bool {
    let (first, rest) = line.first_and_rest();
    first.text.eq_ignore_ascii_case("letting")
        || first.text.eq_ignore_ascii_case("language") && rest.text.to_lowercase().starts_with("essence")
}

/// Words, numbers and single marks. Commas are separators, and `$` starts a comment.
fn symbols(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    let code = line.sub(line.text.split('$').next().unwrap_or_default());
    let is_mark = |letter: char| "[]=".contains(letter);
    let parts = code
        .tokens()
        .flat_map(move |token| token.text.split_inclusive(is_mark).map(move |part| token.sub(part)));
    parts.flat_map(move |part| {
        let (word, mark) = part.text.split_at(part.text.trim_end_matches(is_mark).len());
        [part.sub(word), part.sub(mark)].into_iter().filter(|symbol| !symbol.text.is_empty())
    })
}

pub fn read<'a>(lines: impl Lines<'a>) -> Result<Vec<Item>, Flaw> {
    let is_statement = |line: &Piece<'_>| !line.first_and_rest().0.text.eq_ignore_ascii_case("language");
    let mut symbols = lines.clone().filter(is_statement).flat_map(symbols);
    let cut_short = |what: &str| {
        Flaw::new(lines.clone().last().map(Piece::span), format!("the file ends without {what}"))
    };
    let expect = |symbol: Piece<'_>, wanted: &[&str]| {
        let is_wanted = wanted.iter().any(|wanted| symbol.text.eq_ignore_ascii_case(wanted));
        if is_wanted {
            Ok(())
        } else {
            Err(symbol.flaw(format!("expected `{}`, not {}", wanted[0], quoted(symbol.text))))
        }
    };
    let (mut n, mut blocked) = (None, None);
    while let Some(letting) = symbols.next() {
        let mut next = || symbols.next().ok_or_else(|| cut_short("finishing its last `letting`"));
        expect(letting, &["letting"])?;
        let name = next()?;
        expect(next()?, &["=", "be"])?;
        let was_set = match name.text.to_lowercase().as_str() {
            "n" => n.replace(next()?).is_some(),
            "blocks" => {
                expect(next()?, &["["])?;
                let mut cells = Vec::new();
                while let Some(open) = Some(next()?).filter(|symbol| symbol.text != "]") {
                    expect(open, &["["])?;
                    cells.push((number("a row", next()?)?, number("a column", next()?)?));
                    expect(next()?, &["]"])?;
                }
                blocked.replace(cells).is_some()
            }
            _ => return Err(unknown("parameter", name.text, &["n", "blocks"]).or_at(name.span())),
        };
        if was_set {
            return Err(name.flaw(format!("{} is set twice", quoted(name.text))));
        }
    }
    let n = n.ok_or_else(|| cut_short("`letting n`"))?;
    let blocked = blocked
        .ok_or_else(|| cut_short("`letting blocks`").hint("write `letting blocks = []` for an open board"))?;
    Ok(vec![Item { n: number("n", n)?, blocked, span: n.span(), ..Item::default() }])
}
