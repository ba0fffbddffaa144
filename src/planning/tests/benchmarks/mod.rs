//! Benchmarks, not tests: they print measurements, and no test run includes them.
//!
//! They time single plans and units, which `benches/` cannot reach from outside the crate. So they use the
//! test harness as their runner:
//!
//! ```sh
//! cargo test --release --lib -- --ignored --nocapture benchmarks
//! ```

mod fitting;
mod sampling;
