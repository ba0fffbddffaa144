//! Region levels: rating, explaining, making to order, repairing, and their other file forms.

mod explain;
mod forms;
mod generate;
mod rate;
mod repair;
mod stars;

const EASY: &str = "AAAAB AABBB CCCBE CDDEE CEEEE";
const MEDIUM: &str = "AABDD CCBBD CCDDD CDDEE DDEEE";
const HARD: &str = "AABBBB CCBBBB CCCCCB DCEEEE DDDEEE FFFEEE";
const EXPERT: &str = "BBAAA BCCCA DCDCE DDDEE DDDEE";
const GUESS: &str = "BECGGECE CCCEEGAB GBHHEFBB DHDEAFFH BGBFBACH FGHAFBCF EDBGDGFB FAHGBDGE";
/// It has 14 solutions.
const LOOSE: &str = "AAAAA BBBBB CCCCC DDDDD EEEEE";

fn text(level: &str) -> String {
    level.replace(' ', "\n") + "\n"
}

fn toml(level: &str, keys: &str) -> String {
    format!("variant = 'region-queens'\ngrid = '''\n{}'''\n{keys}\n", text(level))
}
