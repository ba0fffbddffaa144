//! The recipes, against stand-ins for the systems that run them.

use crate::harness::{Sandbox, column, project};

/// Runs each job at once, as `--export=NIL` would: with none of the caller's variables.
const SBATCH: &str = r#"#!/bin/sh
tasks=1
while [ "${1#-}" != "${1:-}" ]; do
    case $1 in
    --array=*) tasks=${1#--array=1-} ;;
    --cpus-per-task=*) asked=SLURM_CPUS_PER_TASK=${1#*=} ;;
    esac
    shift
done
cat "${1:-/dev/stdin}" > job.sh
[ $# = 0 ] || shift
for task in $(seq "$tasks"); do
    env -i $asked SLURM_CPUS_ON_NODE=3 SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID="$task" /bin/sh job.sh "$@" >&2
done
echo '7;cluster'
"#;

/// Notes its arguments, and runs the real one.
const QUEENSET: &str = "#!/bin/sh\necho \"$*\" >> calls\nPATH=${PATH#*:}\nexec queenset \"$@\"\n";

fn cluster(puzzle: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("my set/a.txt", puzzle),
        ("bin/sbatch", SBATCH),
        ("bin/queenset", QUEENSET),
        ("bin/squeue", "#!/bin/sh\ncat end || echo NONE\n"),
        ("bin/scontrol", "#!/bin/sh\necho \"$*\" > asked\n"),
    ]);
    sandbox.shell("chmod +x bin/*").exits(0);
    sandbox
}

fn submit(shards: u32, flags: &str) -> String {
    let recipe = project("recipes/slurm.sh");
    format!("PATH=$PWD/bin:$PATH sh '{}' {shards} 'saved work' 'my set' {flags}", recipe.display())
}

#[cfg(target_os = "linux")]
#[test]
fn slurm_jobs_need_no_exported_variable_and_use_the_processors_that_they_get() {
    for (flags, threads) in [("--export=NONE", "--jobs 3"), ("--cpus-per-task=2", "--jobs 2")] {
        let sandbox = cluster("13");
        sandbox.shell(&submit(2, flags)).exits(0);
        assert_eq!(column(&sandbox.read("results/my set.csv"), "count"), ["73712"]);
        assert_eq!(sandbox.read("calls").matches(threads).count(), 2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_slurm_job_near_its_time_limit_stops_and_requeues_itself() {
    let sandbox = cluster("24");
    sandbox.shell(&format!("date +%s > end; {}", submit(1, ""))).exits(0);
    assert_eq!(sandbox.read("asked"), "requeue 7_1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_slurm_recipe_takes_several_paths_and_gives_each_command_its_flags() {
    let sandbox = cluster("13");
    sandbox.write("b.txt", "6");
    sandbox
        .shell(&submit(2, "b.txt --time=1:00 -- --max-memory 99MB -o 'a b.csv' --timeout 1h --no-timings"))
        .exits(0);
    assert_eq!(column(&sandbox.read("a b.csv"), "count"), ["4", "73712"]);
    let calls = sandbox.read("calls");
    assert!(calls.contains("--shard 2/2 --jobs 3 my set b.txt --max-memory 99MB --timeout 1h\n"), "{calls}");
    assert!(calls.ends_with("my set b.txt --max-memory 99MB -o a b.csv --no-timings\n"), "{calls}");
}

#[test]
fn the_slurm_recipe_submits_nothing_that_would_fail() {
    for (puzzle, shards, flags, why) in [
        ("13", 0, "", "usage"),
        ("13", 2, "missing.txt", "missing.txt"),
        ("13", 2, "-- --max-memory little", "--max-memory"),
        ("13", 2, "-- --timeout soon", "--timeout"),
        ("13", 2, "-- --timings odd", "--timings"),
        ("13", 2, "-- --verify", "--verify"),
        ("4\n....", 2, "", "a.txt"),
        ("31", 2, "", "--force"),
    ] {
        let sandbox = cluster(puzzle);
        sandbox.shell(&submit(shards, flags)).exits(2).says(why);
        assert!(!sandbox.has("job.sh"), "{flags}");
    }
}

#[test]
fn github_workflows_work_for_forks_pass_on_signals_and_always_upload() {
    for recipe in ["recipes/github-check.yml", "recipes/github-shards.yml"] {
        let workflow = std::fs::read_to_string(project(recipe)).unwrap();
        assert!(!workflow.contains("vars.") && !workflow.contains("@v4"), "{recipe}");
        for step in workflow.split("\n      - ") {
            let counts =
                ["run", "check", "merge"].iter().any(|verb| step.contains(&format!("queenset {verb} ")));
            assert!(!counts || step.contains("exec queenset "), "{step}");
            assert!(!step.contains("upload-artifact") || step.starts_with("if: always()"), "{step}");
        }
    }
}

#[test]
fn github_workflows_build_queenset_once_and_keep_it_when_the_puzzles_fail() {
    for recipe in ["recipes/github-check.yml", "recipes/github-shards.yml"] {
        let workflow = std::fs::read_to_string(project(recipe)).unwrap();
        let [before, after] = workflow.split("run: cargo install").collect::<Vec<_>>()[..] else {
            panic!("{recipe} must build in one place");
        };
        assert!(before.trim_end().ends_with("if: steps.cache.outputs.cache-hit != 'true'"), "{recipe}");
        // The cache is saved by a step of its own, or by the end of the job.
        let until_it_counts = after.split("exec queenset").next().unwrap();
        assert!(until_it_counts.contains("cache/save@") || until_it_counts.contains("runs-on:"), "{recipe}");
    }
}
