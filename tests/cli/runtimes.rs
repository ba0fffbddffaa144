//! `judge` on real Java and Node programs, which size their own stack and heap.

use crate::harness::{Ran, Sandbox, project};

fn judge(sandbox: &Sandbox, memory: &str, command: &str) -> Ran {
    sandbox.run(&format!("judge --time-limit 5m --memory-limit {memory} -- {command}"))
}

fn with_programs() -> Sandbox {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4")]);
    sandbox.copy_in(&project("tests/programs"), ".");
    sandbox
}

#[test]
#[ignore = "needs Java"]
fn java_may_keep_nearly_the_memory_limit_on_any_number_of_processors() {
    let sandbox = with_programs();
    sandbox.shell("javac Keeper.java").exits(0);
    judge(&sandbox, "1GB", "java Keeper keeping 200").exits(0);
    for processors in [1, 16] {
        let java = format!("java -XX:ActiveProcessorCount={processors} Keeper");
        judge(&sandbox, "64MB", &format!("{java} keeping 5")).exits(0);
        judge(&sandbox, "256MiB", &format!("{java} array 220")).exits(0);
        judge(&sandbox, "64MiB", &format!("{java} keeping 70")).exits(1).says("1 memory-limit");
    }
    let ran = judge(&sandbox, "256MiB", "java -Xmx2g Keeper keeping 900").exits(1);
    ran.says("memory-limit 1.in: used more than 256 MiB");
    judge(&sandbox, "256MiB", "java Keeper recursing 500000").exits(0);
    let ran = judge(&sandbox, "256MiB", "java -Xss1m Keeper recursing 500000").exits(1);
    ran.says("runtime-error").says("StackOverflowError at Keeper.descend(Keeper.java:4)\n");
    judge(&sandbox, "256MiB", "java -XX:+UseParallelGC Keeper array 1").exits(0);
    judge(&sandbox, "256MiB", "java -Xms1g Keeper array 1")
        .exits(1)
        .says("Initial heap size set to a larger");
    // Without a memory limit, a full heap is the program's own crash.
    sandbox.run("judge --time-limit 5m -- java -Xmx16m Keeper array 99").exits(1).says("1 runtime-error");
}

#[test]
#[ignore = "needs Node"]
fn node_gets_the_stack_and_a_heap_that_suits_the_limit() {
    let sandbox = with_programs();
    judge(&sandbox, "256MiB", "node keeper.js recursing 1000000").exits(0);
    judge(&sandbox, "64MiB", "node keeper.js keeping 20").exits(0);
    judge(&sandbox, "256MiB", "node keeper.js keeping 150").exits(0);
    judge(&sandbox, "64MiB", "node keeper.js keeping 100").exits(1).says("1 memory-limit");
    judge(&sandbox, "64MiB", "node keeper.js array 600").exits(1).says("used more than 64 MiB");
    judge(&sandbox, "256MiB", "node -e null.x").exits(1).says("TypeError: Cannot read");
}
