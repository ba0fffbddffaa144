//! The groups of flags that several commands share.

pub mod boards;
pub mod help;
pub mod outputs;
pub mod reading;
pub mod selection;
pub mod solving;
