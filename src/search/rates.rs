//! An estimate is a sum of amounts of work, each at a measured rate. `planning/tests/fitting.rs` measures
//! the rates again.

/// The time for one piece of some kind of work, on a core with AVX2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub name: &'static str,
    pub nanoseconds: f64,
}

/// Defines constants of type [`Rate`] that know their own names.
macro_rules! rates {
    ($($(#[$comment:meta])* $visibility:vis $name:ident = $nanoseconds:literal;)*) => {$(
        $(#[$comment])*
        $visibility const $name: $crate::search::Rate =
            $crate::search::Rate { name: stringify!($name), nanoseconds: $nanoseconds };
    )*};
}
pub(crate) use rates;

/// How much of each kind of work a search does. A kind may come up more than once.
#[derive(Clone, Debug, Default)]
pub struct Workload(pub Vec<(Rate, f64)>);

/// An estimate that does not say what it is made of can only be fitted as a whole.
impl From<f64> for Workload {
    fn from(nanoseconds: f64) -> Self {
        Self(vec![(Rate { name: "the whole estimate", nanoseconds: 1.0 }, nanoseconds)])
    }
}

impl Workload {
    pub fn nanoseconds(&self) -> f64 {
        self.0.iter().map(|(rate, amount)| rate.nanoseconds * amount).sum()
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0.into_iter().map(|(rate, amount)| (rate, amount * factor)).collect())
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}
