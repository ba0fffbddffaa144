//! Drives the `queenset` binary as its users do.

// Elsewhere some tests are left out, and what only they use with them.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod any;
mod approx;
mod batches;
mod bless;
mod check;
#[cfg(unix)]
mod class;
mod data_sets;
#[cfg(target_os = "linux")]
mod docs;
mod folders;
mod formats;
mod generate;
mod harness;
mod help;
mod index;
mod init;
mod inputs;
#[cfg(unix)]
mod judge;
mod known_counts;
mod levels;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod protection;
#[cfg(unix)]
mod recipes;
mod run;
#[cfg(target_os = "linux")]
mod runtimes;
mod schema;
mod sheets;
mod show;
mod solve;
mod state;
mod stop_at;
#[cfg(unix)]
mod stopping;
mod systems;
#[cfg(target_os = "linux")]
mod terminal;
mod timings;
mod toml_files;
#[cfg(unix)]
mod watch;
