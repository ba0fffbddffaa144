//! What stands above the data: a tag, keys and titles.

use super::lines::{content, is_data, is_region_row, without_comment};
use crate::input::answers::parse_count;
use crate::input::draft::{Draft, Sizes};
use crate::input::fault::{Flaw, quoted};
use crate::input::grid::{Legend, Piece, is_separator};
use crate::input::settings::{
    Form, Settings, is_digits, parse_free, parse_list, parse_number, parse_timeout, parse_variant,
};
use crate::input::suggest::{near_miss, unknown};
use crate::puzzle::{Variant, normalised};
use std::ops::Range;

const KEYS: [&str; 10] =
    ["variant", "n", "k", "expected", "name", "free", "list", "timeout", "format", "source"];
const TOML_ONLY_KEYS: [&str; 4] = ["blocked", "fixed", "first", "grid"];
/// More lines of prose than this are not a title.
const MOST_TITLES: usize = 1000;

#[derive(Default)]
pub struct Header {
    pub draft: Draft,
    pub name: Option<String>,
    titles: Vec<(String, Range<usize>)>,
}

/// Sets a value once; saying the same again does no harm.
fn set<T: PartialEq>(slot: &mut Option<T>, key: &str, value: T) -> Result<(), Flaw> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(Flaw::new(None, format!("`{key}` is set twice, to different values")));
    }
    *slot = Some(value);
    Ok(())
}

impl Header {
    /// The header, and all the text from the first line of data on.
    pub fn read(text: &str, inherited: Settings) -> Result<(Self, Piece<'_>), Flaw> {
        let whole = Piece { text, at: 0 };
        let mut header = Self { draft: Draft { inherited, ..Draft::default() }, ..Self::default() };
        let from = |start: Piece<'_>| whole.sub(&text[start.at..]);
        let mut rules_end = 0;
        for raw in whole.lines().filter(|raw| !raw.text.chars().all(is_separator)) {
            let line = without_comment(raw, header.legend());
            if line.text.is_empty()
                || line.at < rules_end
                || header.read_key(raw).map_err(|flaw| flaw.or_at(line.span()))?
            {
                continue;
            }
            if let Some(rest) = header.read_tag(line).map_err(|flaw| flaw.or_at(line.span()))? {
                if !rest.text.is_empty() {
                    return Ok((header, from(rest)));
                }
            } else if let Some(end) = header.end_of_rules(from(raw)) {
                rules_end = end;
            } else if header.starts_data(line) {
                return Ok((header, from(raw)));
            } else if !line.text.starts_with('$') {
                header.add_title(line)?;
            }
        }
        Ok((header, whole.sub(&text[text.len()..])))
    }

    pub fn legend(&self) -> Legend {
        self.draft.settings().legend()
    }

    fn starts_data(&self, line: Piece<'_>) -> bool {
        super::param::starts(line)
            || match self.legend() {
                Legend::Regions => {
                    is_region_row(line) || is_digits(line.first_and_rest().0.text) && line.cells() > 8
                }
                legend => is_data(line, legend),
            }
    }

    /// Lines of nothing but `#` are rows, unless what follows is a key, a tag, words or a size
    /// that no grid could hold. Then they are a rule across the page, and this is where they end.
    fn end_of_rules(&self, rest: Piece<'_>) -> Option<usize> {
        let is_rule = |line: &Piece<'_>| line.text.bytes().all(|byte| byte == b'#');
        let mut lines = content(rest, self.legend()).peekable();
        lines.next_if(is_rule)?;
        let next = lines.find(|line| !is_rule(line))?;
        let is_size = is_digits(next.first_and_rest().0.text)
            && next.first_and_rest().0.text.contains(|digit| digit > '1');
        (is_size || !self.starts_data(next)).then_some(next.at)
    }

    fn read_key(&mut self, raw: Piece<'_>) -> Result<bool, Flaw> {
        let Some((key, value)) = raw.text.split_once([':', '=']).filter(|(key, _)| key.len() < 64) else {
            return Ok(false);
        };
        let (key, value) = (normalised(raw.sub(key).trimmed().text), raw.sub(value).trimmed());
        // The symbol that `free` names may be one that starts a comment.
        let kept = if key == "free" {
            value.text.ceil_char_boundary(if value.text.starts_with('\'') { 2 } else { 1 })
        } else {
            0
        };
        let end = ["#", "//"].iter().filter_map(|mark| value.text[kept..].find(mark)).min();
        let value = value.sub(&value.text[..end.map_or(value.text.len(), |end| kept + end)]).trimmed();
        let value = value.sub(value.text.trim_matches('\''));
        let (own, text) = (&mut self.draft.own, value.text);
        let outcome = match key.as_str() {
            "variant" => parse_variant(text).and_then(|variant| set(&mut own.variant, &key, variant)),
            "format" => Form::parse(text).and_then(|form| set(&mut own.form, &key, form)),
            "free" => parse_free(text).and_then(|free| set(&mut own.free, &key, free)),
            "list" => parse_list(text).and_then(|list| set(&mut own.list, &key, list)),
            "timeout" => parse_timeout(text).and_then(|timeout| set(&mut own.timeout, &key, timeout)),
            "name" => set(&mut self.name, &key, text.into()),
            "source" => Ok(()),
            "n" => self.set_n(value),
            "k" => self.set_k(value),
            "expected" => {
                self.draft.spans.expected = Some(value.span());
                let counts = value
                    .sub(text.trim_matches(['[', ']']))
                    .tokens()
                    .map(parse_count)
                    .collect::<Result<_, _>>()?;
                set(&mut self.draft.expected, &key, counts)
            }
            _ if text.is_empty() && !raw.text.contains('=') || raw.text.trim_start().starts_with('#') => {
                return Ok(false);
            }
            _ if near_miss(&key, &TOML_ONLY_KEYS).is_some() => {
                return Err(Flaw::new(None, format!("{} is not a key of text files", quoted(&key)))
                    .hint("draw a grid, or use a .toml file"));
            }
            _ if near_miss(&key, &KEYS).is_some()
                || key.len() == 1 && key.starts_with(char::is_alphabetic) && is_digits(text) =>
            {
                return Err(unknown("key", &key, &KEYS));
            }
            _ => return Ok(false),
        };
        outcome.map(|()| true).map_err(|flaw| flaw.or_at(value.span()))
    }

    fn set_n(&mut self, value: Piece<'_>) -> Result<(), Flaw> {
        self.draft.spans.n = Some(value.span());
        set(&mut self.draft.sizes, "n", Sizes::parse(value.text)?)
    }

    fn set_k(&mut self, value: Piece<'_>) -> Result<(), Flaw> {
        self.draft.spans.k = Some(value.span());
        set(&mut self.draft.own.k, "k", parse_number("k", value.text)?)
    }

    /// Reads a tag with its n and k, and returns any data that follows it on the line.
    fn read_tag<'a>(&mut self, line: Piece<'a>) -> Result<Option<Piece<'a>>, Flaw> {
        let (words, rest) = words_and_numbers(line);
        let Some(variant) =
            Variant::from_tag(words).filter(|_| rest.text.is_empty() || is_data(rest, Legend::Cells(None)))
        else {
            return Ok(None);
        };
        set(&mut self.draft.own.variant, "variant", variant)?;
        let ((n, k), nothing) = (rest.first_and_rest(), rest.sub(&rest.text[rest.text.len()..]));
        if n.text.is_empty()
            || !k.text.is_empty() && (n.text == "1" && variant != Variant::KQueens || !is_digits(k.text))
        {
            return Ok(Some(rest));
        }
        self.set_n(n).map_err(|flaw| flaw.or_at(n.span()))?;
        if !k.text.is_empty() {
            self.set_k(k).map_err(|flaw| flaw.or_at(k.span()))?;
        }
        Ok(Some(nothing))
    }

    pub fn add_title(&mut self, line: Piece<'_>) -> Result<(), Flaw> {
        let (words, rest) = words_and_numbers(line);
        let tags = Variant::ALL.map(Variant::tag);
        if Variant::from_tag(words).is_none()
            && near_miss(words, &tags).is_some()
            && (rest.text.is_empty() || is_data(rest, self.legend()))
        {
            return Err(unknown("tag", words, &tags).or_at(line.sub(words).span()));
        }
        let (first, rest) = line.first_and_rest();
        let key = near_miss(first.text, &KEYS).filter(|&key| match key {
            "variant" => Variant::from_tag(rest.text).is_some(),
            "free" => rest.cells() == 1,
            "name" | "source" | "format" => false,
            _ => rest.text.starts_with(|letter: char| letter.is_ascii_digit()) && rest.tokens().count() == 1,
        });
        if let Some(key) = key {
            return Err(line
                .flaw(format!("{} is nearly a key", quoted(line.text)))
                .hint(format!("did you mean `{key}: {}`?", rest.text)));
        }
        if self.titles.len() == MOST_TITLES {
            return Err(line.flaw("the file has words where a puzzle should be"));
        }
        self.titles.push((line.text.into(), line.span()));
        Ok(())
    }

    /// Refuses titles that may be meant to choose the rules, and notes the rest.
    pub fn check_titles(&mut self, form: Form) -> Result<(), Flaw> {
        for (title, span) in &self.titles {
            let flaw = |cause: &str, hint: &str| {
                Err(Flaw::new(span.clone(), format!("{} {cause}", quoted(title))).hint(hint))
            };
            let lowered = title.to_lowercase();
            if self.draft.settings().variant.is_none()
                && (lowered.contains("queen") || lowered.contains("皇后"))
            {
                return flaw(
                    "is a title that may name the rules, and nothing sets a variant",
                    "add a line such as `variant: n-queens`",
                );
            }
            let is_one_word = !title.contains(is_separator) && title.contains(char::is_alphabetic);
            if is_one_word && matches!(form, Form::Size | Form::Sizes) {
                return flaw(
                    "is an unknown word above a bare size",
                    "if it is a title, put `#` before it; if not, use a tag such as `n-queens`",
                );
            }
        }
        self.draft.note = self.titles.first().map(|(title, _)| match self.titles.len() {
            1 => format!("skipped the title {}", quoted(title)).into(),
            titles => format!("skipped {titles} title lines, from {}", quoted(title)).into(),
        });
        Ok(())
    }

    pub fn no_data(&self) -> Flaw {
        match self.titles.last() {
            Some((title, span)) => Flaw::new(
                span.clone(),
                format!("the file has no puzzle: {} is not a size, a tag or a grid", quoted(title)),
            ),
            None if self.draft.own == Settings::default() => {
                Flaw::new(None, "the file is empty, or has no puzzle")
            }
            None => Flaw::new(None, "the file has no size and no grid below its keys"),
        }
    }
}

/// Splits `k-queens 8 5` before its first number, and drops marks round the words.
fn words_and_numbers(line: Piece<'_>) -> (&str, Piece<'_>) {
    let is_number = |token: &Piece<'_>| {
        token.text.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit())
    };
    let split = line.tokens().skip(1).find(is_number).map_or(line.text.len(), |token| token.at - line.at);
    let words = line.text[..split].trim_matches(|letter| is_separator(letter) || "[]():=".contains(letter));
    (&words[..words.floor_char_boundary(64)], line.sub(&line.text[split..]))
}
