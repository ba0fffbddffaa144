//! Queens that also attack as knights.

use super::{Attacks, Queens, Reach, Rule};
use crate::board::{Cell, Symmetry};

#[derive(Clone, Copy, Debug)]
pub struct Superqueens;

#[derive(Clone, Copy, Default)]
pub struct State {
    lines: Attacks,
    one_above: u64,
    two_above: u64,
}

impl Rule for Superqueens {
    type State = State;

    #[inline(always)]
    fn attacked(&self, state: State, _row: usize) -> u64 {
        state.lines.all()
            | state.one_above << 2
            | state.one_above >> 2
            | state.two_above << 1
            | state.two_above >> 1
    }

    #[inline(always)]
    fn step(&self, state: State, _row: usize, bit: u64) -> State {
        State { lines: state.lines.step(bit), one_above: bit, two_above: state.one_above }
    }

    fn reach(&self, from: usize, to: usize) -> Reach {
        let down = from.abs_diff(to);
        Reach::sideways(down, if down <= 2 { 3 - down } else { down })
    }

    fn attack(&self, first: Cell, second: Cell) -> Option<&'static str> {
        let is_leap = first.0.abs_diff(second.0) * first.1.abs_diff(second.1) == 2;
        Queens.attack(first, second).or(is_leap.then_some("are a knight's move apart"))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        &Symmetry::ALL
    }
}
