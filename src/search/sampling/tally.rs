//! Adds up the weights of samples, and says how far their mean can be trusted.

/// No single sample may give more than this fraction of the variance. If one does, heavier ones that have not been met
/// yet are likely, and the standard error would be too low.
const MOST_VARIANCE_FROM_ONE: f64 = 0.05;
/// The weights must be worth this many equal ones, however large an error is allowed.
const FEWEST_EFFECTIVE_SAMPLES: f64 = 1000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub samples: f64,
    pub sum: f64,
    squares: f64,
    heaviest: f64,
}

impl Tally {
    pub fn of(weight: f64) -> Self {
        Self { samples: 1.0, sum: weight, squares: weight * weight, heaviest: weight }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            samples: self.samples + other.samples,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
            heaviest: self.heaviest.max(other.heaviest),
        }
    }

    /// The estimate of the count.
    pub fn mean(self) -> f64 {
        self.sum / self.samples
    }

    /// How many samples are worth as much as one would be if all had the same weight. With no success so far, it is
    /// as if the next sample were one.
    pub fn unevenness(self) -> f64 {
        if self.sum > 0.0 { self.samples * self.squares / (self.sum * self.sum) } else { self.samples }
    }

    /// The standard error of the mean, as a fraction of it. Equal weights do not show that no rare sample would have
    /// another, so it is never below what one failed sample would make it.
    pub fn error(self) -> f64 {
        ((self.unevenness() - 1.0).max(1.0 / self.samples) / self.samples).sqrt()
    }

    /// How many samples in all are likely to give this error, and one that can be trusted.
    pub fn samples_for(self, error: f64) -> f64 {
        let from_heaviest = if self.sum > 0.0 { self.heaviest * self.heaviest / self.squares } else { 1.0 };
        let for_error = (self.error() / error) * (self.error() / error);
        let for_trust = (from_heaviest / MOST_VARIANCE_FROM_ONE)
            .max(FEWEST_EFFECTIVE_SAMPLES * self.unevenness() / self.samples);
        self.samples * for_error.max(for_trust)
    }
}
