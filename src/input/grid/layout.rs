//! Where the cells stand in the text of one case of a list. The next case of that size nearly always differs only
//! in its cells, so it can be read without looking for its lines.

use super::legend::Legend;
use crate::input::basics::is_separator;

pub struct Layout {
    pub side: usize,
    /// The case's text, from its n up to the next case's, with 0 in the place of each cell.
    pub model: Vec<u8>,
    /// Those places.
    pub cells: Vec<usize>,
    /// The nine usual symbols, and the two that keys may name.
    symbols: [u8; 11],
}

impl Layout {
    /// `None` if the case has a comment, a symbol that is not ASCII or a row on several lines. What a line of less
    /// than a row means depends on its symbols.
    pub fn of(case: &str, side: usize, legend: Legend) -> Option<Self> {
        let Legend::Cells { free, queen } = legend else { return None };
        let (mut model, digits) = (Vec::from(case), case.find(|letter: char| !letter.is_ascii_digit())?);
        let is_cell = |byte: u8| byte != b'\n' && !is_separator(byte.into());
        let cells: Vec<usize> = (digits..model.len()).filter(|&at| is_cell(model[at])).collect();
        let is_on_one_line = |row: &[usize]| !model[row[0]..row[side - 1]].contains(&b'\n');
        (cells.len() == side * side && cells.chunks(side).all(is_on_one_line)).then_some(())?;
        cells.iter().for_each(|&at| model[at] = 0);
        // A slash or a backquote may start a comment.
        let is_plain =
            |symbol: &char| symbol.is_ascii_graphic() && is_cell(*symbol as u8) && !"/`".contains(*symbol);
        let [free, queen] = [free, queen].map(|symbol| symbol.filter(is_plain).unwrap_or('0') as u8);
        let symbols = [b'0', b'1', b'.', b'*', b'#', b'x', b'X', b'Q', b'q', free, queen];
        Some(Self { side, model, cells, symbols })
    }

    /// Whether the text starts as the model does, with a symbol for each cell. With no early exit, this becomes vector code.
    pub fn fits(&self, text: &str) -> bool {
        let is_symbol = |byte: u8| self.symbols.iter().fold(false, |is, &symbol| is | (symbol == byte));
        let fits = |(byte, &model): (u8, &u8)| (byte == model) | (model == 0) & is_symbol(byte);
        text.len() >= self.model.len()
            && text.bytes().zip(&self.model).map(fits).fold(true, |all, fits| all & fits)
    }
}
