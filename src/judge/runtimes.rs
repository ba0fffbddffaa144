//! Java and Node choose the sizes of their own stack and heap, so they have to be told the limits.
//!
//! As on Kattis, the heap may be as large as the memory limit, and what the runtime needs beside it
//! is not counted. A heap that is full then gives the verdict, whenever garbage happens to be collected.

use super::usage::MIB;
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// The `java` launcher puts these options before its own arguments, so a user's arguments override them.
pub const JAVA_OPTIONS: &str = "JDK_JAVA_OPTIONS";
const NODE_OPTIONS: &str = "NODE_OPTIONS";

fn is_node(program: &Path) -> bool {
    program.file_stem().is_some_and(|name: &std::ffi::OsStr| name == "node" || name == "nodejs")
}

/// The bytes that a process of this executable may use beyond the memory limit. Java's figure is what
/// DOMjudge reserves for the JVM and its stack.
#[cfg(target_os = "linux")]
pub fn uncounted_memory(executable: &Path) -> u64 {
    if executable.ends_with("java") { 128 * MIB } else { u64::from(is_node(executable)) * 64 * MIB }
}

/// Makes the command for a program and its arguments. `stack` and `memory` are in bytes. The options go
/// into the environment where they can, so that they also reach a runtime that a script starts.
pub fn command(words: &[OsString], stack: u64, memory: Option<u64>) -> Command {
    let mut command = Command::new(&words[0]);
    let (stack, heap) = (stack / MIB, memory.map(|bytes: u64| (bytes / MIB).max(8)));
    // Java gets less stack, since it takes seconds to report that 256 MiB have overflowed. It would print
    // its start-up errors to standard output, and leave a file of statistics behind when it is killed.
    let mut java = format!("-Xss{}m -XX:+DisplayVMOutputToStderr -XX:-UsePerfData", stack / 4);
    // The default collector depends on the number of processors. DOMjudge and Kattis use the serial one.
    if !names_a_collector(words) {
        java += " -XX:+UseSerialGC";
    }
    if is_node(words[0].as_ref()) {
        // Node refuses this option in its environment. It is in KiB, and leaves room for Node's own frames.
        command.arg(format!("--stack-size={}", (stack - 8) * 1024));
        command.args(heap.map(|heap: u64| format!("--max-semi-space-size={}", (heap / 32).clamp(1, 16))));
    }
    if let Some(heap) = heap {
        // Long-lived objects get seven eighths of the heap. With Java's default, no array could pass two thirds.
        java += &format!(" -Xmx{heap}m -XX:NewRatio=7");
        prepend(&mut command, NODE_OPTIONS, format!("--max-old-space-size={}", heap * 7 / 8));
    }
    prepend(&mut command, JAVA_OPTIONS, java);
    command.args(&words[1..]);
    command
}

/// Java refuses to start if it is given two garbage collectors.
fn names_a_collector(words: &[OsString]) -> bool {
    let variables = [JAVA_OPTIONS, "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"].into_iter().filter_map(env::var_os);
    let is_collector = |option: &str| option.starts_with("-XX:+Use") && option.ends_with("GC");
    variables.chain(words.to_vec()).any(|text: OsString| text.to_string_lossy().split(' ').any(is_collector))
}

/// The user's own options come last, and so override ours.
fn prepend(command: &mut Command, variable: &str, options: String) {
    let mut options = OsString::from(options + " ");
    options.extend(env::var_os(variable));
    command.env(variable, options);
}
