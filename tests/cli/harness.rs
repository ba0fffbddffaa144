//! A scratch folder to run the binary in. What needs a shell exists only on Unix, so that a test which
//! uses it and is not marked `#[cfg(unix)]` fails the check for Windows.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_queenset");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub struct Sandbox(tempfile::TempDir);

pub type Row = HashMap<String, String>;

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Messages name files as the system does.
pub fn with_slashes(text: &str) -> String {
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let ran = Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: with_slashes(&text(&output.stderr)),
        };
        assert!(!ran.stderr.contains("panicked"), "{}", ran.stderr);
        ran
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(&with_slashes(text)), "no `{text}` in:\n{}", self.stderr);
        self
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        column(&self.stdout, name)
    }
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv).into_iter().map(|row| row[name].clone()).collect()
}

/// The bound only keeps a broken build from hanging the tests.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A process that is killed if the test fails first.
pub struct Running(Option<Child>);

impl Running {
    #[cfg(unix)]
    pub fn stop(mut self, signal: &str) -> Ran {
        let child = self.0.take().unwrap();
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", child.id())).status().unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
    }
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    /// With a copy of one of the project's folders as `puzzles`.
    pub fn with_puzzles_of(folder: &str) -> Self {
        let sandbox = Self::with(&[]);
        sandbox.copy_in(&project(folder), "puzzles");
        sandbox
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    /// Whole or not at all, as a watcher may be looking.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let (path, draft) = (self.path(path), self.path(".draft"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(draft, path)).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    pub fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> =
            self.path(folder).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
        files.sort();
        files
    }

    pub fn copy_in(&self, from: &Path, to: &str) {
        for entry in walkdir::WalkDir::new(from)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            self.write(
                Path::new(to).join(entry.path().strip_prefix(from).unwrap()),
                std::fs::read(entry.path()).unwrap(),
            );
        }
    }

    fn command(&self, program: &str) -> Command {
        let paths = std::env::var_os("PATH").unwrap_or_default();
        let paths =
            Path::new(BINARY).parent().map(Path::to_owned).into_iter().chain(std::env::split_paths(&paths));
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("PATH", std::env::join_paths(paths).unwrap())
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    /// In a folder of the sandbox, with arguments that may hold spaces.
    pub fn run_in(&self, folder: &str, arguments: &[&str]) -> Ran {
        self.command(BINARY).current_dir(self.path(folder)).args(arguments).output().unwrap().into()
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Ran {
        let mut child = self.command(BINARY).args(arguments.split_whitespace()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    pub fn start(&self, arguments: &str) -> Running {
        Running(Some(self.command(BINARY).args(arguments.split_whitespace()).spawn().unwrap()))
    }

    #[cfg(unix)]
    pub fn start_script(&self, script: &str) -> Running {
        Running(Some(self.command("sh").arg("-c").arg(script).spawn().unwrap()))
    }

    /// Opens one of the sandbox's files in Chromium, which does not start as root with its own sandbox on.
    #[cfg(unix)]
    pub fn browse(&self, flags: &str, page: &str) -> Ran {
        let browser = format!(
            r#"[ "$(id -u)" = 0 ] && as_root=--no-sandbox
            timeout 120 chromium --headless $as_root --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                --disable-component-update --disable-sync --user-data-dir=profile {flags} "file://$PWD/{page}""#
        );
        self.shell(&browser).exits(0)
    }

    /// With `queenset` on the PATH.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        self.command("sh").arg("-c").arg(script).output().unwrap().into()
    }
}
