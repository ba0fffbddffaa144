//! A file for each command, with its flags and help, beside the parts that only one command needs.

mod baseline;
pub mod bless;
mod boards;
pub mod check;
pub mod explain;
mod exports;
pub mod generate;
pub mod init;
pub mod judge;
mod looking;
pub mod merge;
pub mod plan;
pub mod repair;
pub mod run;
mod sheets;
pub mod show;
pub mod solve;
mod survey;
mod watch;
