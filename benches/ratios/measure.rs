//! Times whole commands.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Timed {
    pub seconds: f64,
    pub output: String,
}

/// One command's time in each round.
#[derive(Default)]
pub struct Series {
    pub times: Vec<f64>,
    pub output: String,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0
}

impl Series {
    pub fn seconds(&self) -> f64 {
        median(self.times.clone())
    }

    /// The median of the rounds' ratios, since a busy spell of the machine slows a whole round.
    pub fn over(&self, other: &Self) -> f64 {
        median(self.times.iter().zip(&other.times).map(|(own, other)| own / other).collect())
    }
}

/// A scratch folder, in which shell commands have `queenset` and `baseline` at hand.
pub struct Bench {
    folder: tempfile::TempDir,
    prelude: String,
}

pub fn setting(name: &str) -> Option<String> {
    std::env::var(format!("QUEENSET_{name}")).ok()
}

impl Bench {
    pub fn new() -> Self {
        let own = std::env::current_exe().expect("the benchmark's path");
        let baseline = setting("BASELINE").unwrap_or_else(|| format!("'{}' baseline", own.display()));
        let prelude = format!(
            "queenset() {{ '{}' \"$@\"; }}; baseline() {{ {baseline} \"$@\"; }};",
            env!("CARGO_BIN_EXE_queenset")
        );
        Self { folder: tempfile::tempdir().expect("a scratch folder"), prelude }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Wall time. `None` if the command ran into its `--timeout`.
    pub fn try_run(&self, script: &str) -> Option<Timed> {
        let start = Instant::now();
        let output = Command::new("sh")
            .args(["-c", &format!("{} {script}", self.prelude)])
            .current_dir(self.folder())
            .output();
        let (seconds, output) = (start.elapsed().as_secs_f64(), output.expect("a shell"));
        let code = output.status.code();
        assert!(
            matches!(code, Some(0 | 3)),
            "`{script}` failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        (code == Some(0))
            .then(|| Timed { seconds, output: String::from_utf8_lossy(&output.stdout).trim().into() })
    }

    pub fn run(&self, script: &str) -> Timed {
        self.try_run(script).unwrap_or_else(|| panic!("`{script}` did not finish"))
    }

    /// Runs the commands in turns, for `rounds` rounds or until two minutes have gone.
    pub fn in_turns(&self, rounds: usize, scripts: &[&str]) -> Vec<Series> {
        self.take_turns(rounds, scripts, Self::run)
    }

    /// The same by processor time, to the millisecond. The commands cannot use `queenset` as a name.
    pub fn in_turns_by_processor(&self, rounds: usize, scripts: &[&str]) -> Vec<Series> {
        self.take_turns(rounds, scripts, |bench, script| {
            let output =
                bench.run(&format!(r#"TIMEFORMAT='%3U %3S' bash -c "time {script}" 2> time"#)).output;
            let times = std::fs::read_to_string(bench.folder().join("time")).expect("the times");
            let seconds =
                times.split_whitespace().rev().take(2).map(|time| time.parse::<f64>().expect("a time"));
            Timed { seconds: seconds.sum(), output }
        })
    }

    fn take_turns(&self, rounds: usize, scripts: &[&str], run: fn(&Self, &str) -> Timed) -> Vec<Series> {
        let (start, mut all): (Instant, Vec<Series>) =
            (Instant::now(), scripts.iter().map(|_| Series::default()).collect());
        for _ in (0..rounds).take_while(|_| start.elapsed() < Duration::from_secs(120)) {
            for (series, script) in all.iter_mut().zip(scripts) {
                let Timed { seconds, output } = run(self, script);
                series.times.push(seconds);
                series.output = output;
            }
        }
        all
    }

    /// The most resident memory that `queenset` was seen to have held, on Linux.
    pub fn peak_megabytes(&self, arguments: &str) -> f64 {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queenset"));
        let mut child = command
            .args(arguments.split(' '))
            .current_dir(self.folder())
            .stdout(Stdio::null())
            .spawn()
            .expect("queenset");
        let mut kibibytes = f64::NAN;
        while child.try_wait().expect("its status").is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let peak = status
                .lines()
                .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
            kibibytes = peak.unwrap_or(kibibytes);
            std::thread::sleep(Duration::from_millis(2));
        }
        kibibytes * 1024.0 / 1e6
    }
}
