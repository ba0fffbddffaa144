//! The shipped sets hold the published counts; these tests run them.

use crate::harness::{Sandbox, project};
use crate::timings::with_timing;

fn shipped() -> Sandbox {
    Sandbox::with_puzzles_of("puzzles")
}

#[test]
fn the_shipped_report_is_the_same_bytes_at_any_thread_count_and_instruction_set() {
    let (sandbox, stored) = (shipped(), std::fs::read_to_string(project("results/puzzles.csv")).unwrap());
    let stored = with_timing(&stored.replace("\r\n", "\n"), "", "");
    let has = |simd: &&str| sandbox.run(&format!("solve -n 1 --simd {simd}")).code == 0;
    for (simd, jobs) in
        ["scalar", "avx2", "avx512", "sse4", "neon", "auto"].into_iter().filter(has).zip([2, 1, 5, 3, 7, 4])
    {
        let ran = sandbox
            .run(&format!("run --no-timings --require-expected -o - --simd {simd} -j {jobs}"))
            .exits(0);
        assert_eq!(ran.stdout, stored, "{simd} on {jobs} threads");
    }
}

#[test]
fn little_memory_changes_no_count() {
    let ran = shipped().run("run --max-memory 1MB --require-expected --filter tables/n-queens.toml --filter *2n*n=1[23] --filter blocked");
    assert!(ran.exits(0).column("status").len() > 20);
}

#[test]
fn the_core_alone_counts_every_variant() {
    let ran = shipped().run("run --method plain --require-expected --filter *n=[789] --filter classic --filter blocked --filter family/levels/7*");
    let ran = ran.exits(0);
    assert!(ran.column("method").iter().all(|method| method == "plain"));
    assert_eq!(ran.column("variant").into_iter().collect::<std::collections::BTreeSet<_>>().len(), 9);
}

#[test]
fn seventeen_queens_match_oeis_a000170() {
    assert_eq!(Sandbox::with(&[]).run("solve -n 17").exits(0).stdout, "95815104\n");
}

#[test]
fn the_closed_forms_match_the_last_published_terms() {
    // OEIS A047659, A061994, A108792 and A176186.
    for (n, k, count) in
        [(31, 3, "105919940"), (25, 4, "2729909796"), (25, 5, "190849299076"), (54, 6, "326964160566718884")]
    {
        assert_eq!(Sandbox::with(&[]).run(&format!("solve -n {n} -k {k}")).exits(0).stdout.trim(), count);
    }
}
