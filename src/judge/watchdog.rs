//! Kills a program's process group if the judge dies first, even by SIGKILL.
//!
//! Each thread that runs programs starts one small shell, and tells it through a pipe which group is
//! running. The pipe closes when the judge dies, and the shell then kills that group. Linux's
//! `PR_SET_PDEATHSIG` would kill only the program itself, and not the processes that it has started.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};

const SCRIPT: &str = r#"while read -r line; do group=$line; done; [ "$group" ] && kill -s KILL -- "-$group""#;

thread_local! {
    static PIPE: Option<ChildStdin> = {
        let mut shell = Command::new("/bin/sh");
        // In a group of its own, the shell survives a signal that is sent to the judge's group.
        shell.args(["-c", SCRIPT]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        shell.spawn().ok().and_then(|shell: std::process::Child| shell.stdin)
    };
}

/// Names the group that this thread is running, or says that there is none.
pub fn guard(group: Option<u32>) {
    let line = group.map_or("\n".into(), |id: u32| format!("{id}\n"));
    // Judging goes on without a watchdog, since it only matters if the judge is killed.
    let _ = PIPE.with(|pipe: &Option<ChildStdin>| {
        pipe.as_ref().map(|mut pipe: &ChildStdin| pipe.write_all(line.as_bytes()))
    });
}
