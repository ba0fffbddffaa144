//! Uses the crate as another program would. All but `files` compiles without default features too.

use queenset::{CancelToken, CountError, Puzzle, PuzzlePart, Solver, Variant};
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

fn open(variant: Variant, n: u64) -> Puzzle {
    Puzzle::builder(variant, n).build().unwrap()
}

fn queens(n: u64) -> Puzzle {
    open(Variant::NQueens, n)
}

/// 39 queens do not fit in 38 columns, and a search that goes row by row takes ages to see that.
fn endless() -> Puzzle {
    let cells = (1..=40).flat_map(|row| [(row, 39), (row, 40)]);
    let builder = Puzzle::builder(Variant::KQueens, 40).k(39);
    cells.fold(builder, |builder, (row, column)| builder.blocked(row, column)).build().unwrap()
}

#[test]
fn one_solver_counts_for_many_threads_at_once() {
    let solver = Solver::new().with_threads(3).with_max_memory(1_000_000).with_verify(true);
    std::thread::scope(|scope| {
        for (n, count) in [(1, 1), (3, 0), (8, 92), (12, 14_200), (13, 73_712), (14, 365_596)] {
            let solver = &solver;
            scope.spawn(move || assert_eq!(solver.count(&queens(n)).unwrap().to_u128(), Some(count)));
        }
    });
}

#[test]
fn a_count_up_to_a_limit_is_the_lesser_of_the_two() {
    let up_to = |n, limit| Solver::new().count_up_to(&queens(n), limit).unwrap();
    assert_eq!([0, 91, 92, 93, u64::MAX].map(|limit| up_to(8, limit)), [0, 91, 92, 92, 92]);
    assert_eq!(up_to(50, 3), 3);
}

#[test]
fn the_most_extreme_limits_still_count() {
    for (threads, bytes) in [(usize::MAX, 0), (1, usize::MAX)] {
        let solver = Solver::new().with_threads(threads).with_max_memory(bytes);
        assert_eq!(solver.count(&queens(14)).unwrap().to_u128(), Some(365_596));
        assert_eq!(solver.count(&open(Variant::TwoNQueens, 11)).unwrap().to_u128(), Some(2_732_488));
    }
}

#[test]
fn threads_start_only_for_work_and_within_the_limit() {
    let threads_used = |limit: usize, n: u64| {
        let seen = Arc::new(Mutex::new(HashSet::new()));
        let noted = Arc::clone(&seen);
        let note = move |_| {
            noted.lock().unwrap().insert(std::thread::current().id());
        };
        Solver::new().with_threads(limit).with_progress(note).count(&queens(n)).unwrap();
        seen.lock().unwrap().clone()
    };
    let only_this = HashSet::from([std::thread::current().id()]);
    assert_eq!(threads_used(1000, 6), only_this);
    assert_eq!(threads_used(1, 15), only_this);
    let least = std::thread::available_parallelism().unwrap().get().min(2);
    assert!((least..=3).contains(&threads_used(3, 18).len()));
}

#[test]
fn a_hopeless_count_starts_only_with_a_timeout() {
    assert!(matches!(Solver::new().count(&queens(40)), Err(CountError::Hopeless)));
    let timed = Solver::new().with_timeout(Duration::from_millis(5));
    assert!(matches!(timed.count(&queens(40)), Err(CountError::TimedOut)));
}

/// A solver, and the fractions of progress that it has reported so far.
fn solver_noting_progress() -> (Solver, Arc<Mutex<Vec<f64>>>) {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let noted = Arc::clone(&seen);
    (Solver::new().with_progress(move |progress| noted.lock().unwrap().push(progress.fraction())), seen)
}

#[test]
fn progress_rises_from_nothing_to_all_over_both_counts() {
    let (solver, seen) = solver_noting_progress();
    solver.with_verify(true).count(&queens(14)).unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.is_sorted() && seen.len() > 4, "{seen:?}");
    assert_eq!((seen[0], seen[seen.len() - 1]), (0.0, 1.0));
    // The last value is set, but the one before it is the sum of the blocks.
    assert!(seen[seen.len() - 2] > 0.999 && seen[seen.len() - 3] < 1.0, "{seen:?}");
}

#[test]
fn progress_follows_the_timeout_of_a_count_that_cannot_finish() {
    const TIMEOUT_SECONDS: f64 = 1000.0;
    for verify in [false, true] {
        // Each report is noted as seconds of the timeout, beside the processor time of the one thread.
        let (seen, token) = (Arc::new(Mutex::new(Vec::new())), CancelToken::new());
        let noted = Arc::clone(&seen);
        let solver = Solver::new().with_threads(1).with_verify(verify).with_cancel(token.clone());
        let solver =
            solver.with_timeout(Duration::from_secs_f64(TIMEOUT_SECONDS)).with_progress(move |progress| {
                let mut noted = noted.lock().unwrap();
                if progress.fraction() > 0.0 {
                    let spent = cpu_time::ThreadTime::now().as_duration().as_secs_f64();
                    noted.push((progress.fraction() * TIMEOUT_SECONDS, spent));
                    if spent > noted[0].1 + 0.2 {
                        token.cancel();
                    }
                }
            });
        assert!(matches!(solver.count(&queens(40)), Err(CountError::Cancelled)));
        let seen = seen.lock().unwrap();
        let (first, last) = (seen[0], seen[seen.len() - 1]);
        let ratio = (last.0 - first.0) / (last.1 - first.1);
        assert!((0.8..1.25).contains(&ratio), "{first:?} to {last:?} with verify = {verify}");
    }
}

#[test]
fn a_panic_on_one_thread_stops_the_others() {
    // Without the panic, this count would go on for days.
    let is_first = AtomicBool::new(true);
    let solver = Solver::new().with_threads(2).with_timeout(Duration::from_secs(1_000_000)).with_progress(
        move |progress| assert!(progress.fraction() == 0.0 || !is_first.swap(false, Ordering::SeqCst)),
    );
    assert!(catch_unwind(AssertUnwindSafe(|| solver.count(&queens(40)))).is_err());
}

#[test]
fn a_long_count_keeps_no_other_caller_waiting() {
    let (solver, token) = (Solver::new().with_threads(2), CancelToken::new());
    let (has_begun, begun) = std::sync::mpsc::channel();
    let long = solver.clone().with_cancel(token.clone()).with_timeout(Duration::from_secs(1_000_000));
    let long = long.with_progress(move |progress| has_begun.send(progress.fraction() > 0.0).unwrap());
    std::thread::scope(|scope| {
        let endless = scope.spawn(|| long.count(&queens(40)));
        assert!(begun.iter().any(|is_under_way| is_under_way));
        assert_eq!(solver.count(&queens(14)).unwrap().to_u128(), Some(365_596));
        token.cancel();
        assert!(matches!(endless.join().unwrap(), Err(CountError::Cancelled)));
    });
}

#[test]
fn a_count_under_way_is_cancelled_and_the_solver_goes_on_with_a_new_token() {
    let token = CancelToken::new();
    let solver = Solver::new().with_cancel(token.clone()).with_progress(move |progress| {
        if progress.fraction() > 0.0 {
            token.cancel();
        }
    });
    assert!(matches!(solver.count(&queens(20)), Err(CountError::Cancelled)));
    // Forced work is started, so it is cancelled and not refused.
    let token = CancelToken::new();
    let forced =
        solver.clone().with_force(true).with_cancel(token.clone()).with_progress(move |_| token.cancel());
    assert!(matches!(forced.count(&queens(40)), Err(CountError::Cancelled)));
    assert_eq!(solver.with_cancel(CancelToken::new()).count(&queens(8)).unwrap().to_u128(), Some(92));
}

#[test]
fn an_estimate_says_what_a_count_would_do() {
    let solver = Solver::new();
    let (small, large, hopeless) =
        (solver.estimate(&queens(8)), solver.estimate(&queens(20)), solver.estimate(&queens(64)));
    assert!(
        small.processor_time() < Duration::from_millis(10)
            && large.processor_time() > Duration::from_millis(500)
    );
    assert!(!large.is_hopeless() && hopeless.is_hopeless());
    assert_eq!(hopeless.processor_time(), Duration::MAX);
    assert!(!solver.clone().with_timeout(Duration::from_secs(1)).estimate(&queens(64)).is_hopeless());
    assert_eq!(solver.with_verify(true).estimate(&open(Variant::TwoQueens, 1000)).method(), "formula+series");
}

#[test]
fn the_solutions_come_in_order_and_are_as_many_as_the_count() {
    let solver = Solver::new();
    let few = Puzzle::builder(Variant::KQueens, 5).k(3).fixed(2, 2).build().unwrap();
    for puzzle in [queens(3), queens(11), open(Variant::TwoNQueens, 5), open(Variant::UpToSymmetry, 8), few] {
        let solutions: Vec<_> = solver.solutions(&puzzle).map(Result::unwrap).collect();
        assert!(solutions.is_sorted_by(|first, second| first < second));
        assert_eq!(solver.count(&puzzle).unwrap().to_u128(), Some(solutions.len() as u128));
    }
    let first = solver.solutions(&open(Variant::TwoNQueens, 4)).next().unwrap().unwrap();
    assert_eq!((first.columns(), first.white_columns()), (&[2, 4, 1, 3][..], &[3, 1, 4, 2][..]));
}

#[test]
fn dropping_the_solutions_ends_the_search() {
    // The search's thread holds a clone of the solver, and so of this callback, for as long as it lives.
    let (solver, held_by_callback) = solver_noting_progress();
    // One search waits for the reader, and one never finds anything.
    assert_eq!(solver.solutions(&queens(20)).take(3).flatten().count(), 3);
    let searching = solver.solutions(&endless());
    drop(solver);
    assert_eq!(Arc::strong_count(&held_by_callback), 2);
    drop(searching);
    assert_eq!(Arc::strong_count(&held_by_callback), 1);
}

#[test]
fn a_listing_that_ends_early_ends_with_an_error() {
    let timed: Vec<_> = Solver::new().with_timeout(Duration::from_millis(5)).solutions(&queens(20)).collect();
    assert!(
        matches!(timed.split_last(), Some((Err(CountError::TimedOut), found)) if found.iter().all(Result::is_ok))
    );
    let wide: Vec<_> = Solver::new().solutions(&open(Variant::TwoQueens, 65)).collect();
    assert!(matches!(wide[..], [Err(CountError::TooWideToList)]));

    let token = CancelToken::new();
    let mut solutions = Solver::new().with_cancel(token.clone()).solutions(&queens(20));
    assert!(matches!(solutions.next(), Some(Ok(_))));
    token.cancel();
    assert!(matches!(solutions.collect::<Vec<_>>()[..], [Err(CountError::Cancelled)]));
}

#[test]
fn a_puzzle_reads_back() {
    let builder = Puzzle::builder("K_Queens".parse().unwrap(), 5).k(2);
    let puzzle = builder.blocked(4, 1).blocked(1, 5).fixed(2, 3).build().unwrap();
    assert_eq!((puzzle.variant(), puzzle.n(), puzzle.k()), (Variant::KQueens, 5, 2));
    assert_eq!(puzzle.blocked_cells().collect::<Vec<_>>(), [(1, 5), (4, 1)]);
    assert_eq!(puzzle.fixed_queens().collect::<Vec<_>>(), [(2, 3)]);
    let level = Puzzle::builder(Variant::RegionQueens, 2).regions("zaaz".chars()).build().unwrap();
    assert_eq!(level.regions().collect::<String>(), "zaaz");
    assert_eq!(
        Puzzle::builder(Variant::RegionQueens, 2).named_regions(level.regions()).build().unwrap(),
        level
    );
}

#[test]
fn what_cannot_be_built_or_parsed_says_why() {
    let board = || Puzzle::builder(Variant::NQueens, 4);
    for (builder, part, cause) in [
        (Puzzle::builder(Variant::NQueens, 10_000_001), PuzzlePart::N, "too large"),
        (board().k(3), PuzzlePart::K, "does not suit"),
        (board().blocked(0, 1), PuzzlePart::Blocked, "off the board"),
        (board().blocked(1, 1).fixed(1, 1), PuzzlePart::Fixed, "on a blocked cell"),
        (board().regions(['a']), PuzzlePart::Regions, "has no regions"),
    ] {
        let error = builder.build().unwrap_err();
        assert!(error.part() == part && error.to_string().contains(cause), "{error:?}");
    }
    assert!("rooks".parse::<Variant>().unwrap_err().to_string().contains("n-queens, checker"));
    assert!("-1".parse::<queenset::Count>().unwrap_err().to_string().contains("digits"));
}

#[cfg(feature = "files")]
mod files {
    use super::*;
    use queenset::{SetError, Status};

    fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        folder
    }

    #[test]
    fn a_folder_runs_to_a_row_for_each_puzzle() {
        let folder = folder(&[
            ("1.in", "checker 6"),
            ("1.ans", "4"),
            ("2.toml", "n = 8\nexpected = 91"),
            ("3.toml", "n = 0"),
            ("4.toml", "n = 24\ntimeout = '5ms'"),
            ("5.toml", "n = 40"),
            ("6.txt", "5"),
        ]);
        let rows = Solver::new().run(&folder).unwrap();
        let statuses: Vec<String> = rows.iter().map(|row| row.status().to_string()).collect();
        assert_eq!(statuses, ["pass", "fail", "error", "timeout", "error", "unchecked"]);
        let counts: Vec<_> = rows.iter().map(|row| row.count()?.to_u128()).collect();
        assert_eq!(counts, [Some(4), Some(92), None, None, None, Some(10)]);
        assert_eq!((rows[0].id().as_str(), rows[0].solutions().len()), ("1.in", 3));
        assert_eq!(rows[1].to_string(), "fail 2.toml: expected 91, but counted 92");
        assert!(rows[3].processor_time() >= Some(Duration::from_millis(5)));
        assert!(rows[4].message().contains("over the limit of 30 days"));

        let token = CancelToken::new();
        token.cancel();
        let cancelled = Solver::new().with_cancel(token).run(&folder).unwrap();
        assert!(!cancelled.is_empty() && cancelled.iter().all(|row| row.status() == Status::Cancelled));
    }

    #[test]
    fn a_run_that_is_stopped_while_verifying_keeps_the_counts_that_are_done() {
        let (folder, token) = (folder(&[("1.txt", "23"), ("2.txt", "8")]), CancelToken::new());
        // The small board is far less than a millionth of the work.
        let solver = Solver::new().with_threads(1).with_verify(true).with_cancel(token.clone());
        let solver = solver.with_progress(move |progress| {
            if progress.fraction() > 1e-6 {
                token.cancel();
            }
        });
        let rows = solver.run(&folder).unwrap();
        assert_eq!((rows[0].status(), rows[1].count()), (Status::Cancelled, Some(&92.into())));
    }

    #[test]
    fn a_bound_is_read_and_reported_apart_from_a_count() {
        let folder = folder(&[("a.toml", "n = 30\nexpected = '>= 2'\nstop-at = 5")]);
        let read = &Solver::new().read(folder.path()).unwrap()[0];
        assert_eq!(read.expected(), None);
        let row = &Solver::new().run(folder.path()).unwrap()[0];
        assert_eq!((row.count(), row.at_least()), (None, Some(5)));
        assert_eq!(row.to_string(), "pass a.toml: at least 5");
    }

    #[test]
    fn a_file_that_speaks_against_its_reading_is_read_only_if_its_count_confirms_that() {
        let set = folder(&[
            ("a.txt", "Toroidal board\n7\nexpected: 28"),
            ("b.txt", "Toroidal board\n7\nexpected: 40"),
        ]);
        let read = Solver::new().read(&set).unwrap();
        assert!(read[0].puzzle().unwrap_err().to_string().contains("speaks of a torus"));
        assert_eq!(read[1].puzzle().unwrap(), &queens(7));
    }

    #[test]
    fn a_bad_file_is_read_beside_the_good_ones_and_no_file_is_an_error() {
        let (set, empty) =
            (folder(&[("a.toml", "n = 8\nexpected = 92"), ("b.toml", "\nn = 0")]), folder(&[]));
        let solver = Solver::new();
        let read = solver.read(&set).unwrap();
        assert_eq!((read[0].id().as_str(), read[0].puzzle().unwrap()), ("a.toml", &queens(8)));
        assert_eq!(read[0].expected(), Some(&92.into()));
        assert!(
            read[1].puzzle().unwrap_err().to_string().starts_with("line 2, column 5: n must be 1 or more")
        );
        assert!(matches!(solver.run(&empty), Err(SetError::Empty(path)) if path == empty.path()));
        let missing = solver.read(empty.path().join("missing"));
        assert!(
            matches!(missing, Err(SetError::Unreadable(_, error)) if error.kind() == std::io::ErrorKind::NotFound)
        );
    }
}
