//! What Linux offers so that no program is left running.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process, set_parent_process_death_signal};

pub(crate) fn children_of(process: Pid) -> Vec<Pid> {
    let threads =
        fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero())).into_iter().flatten().flatten();
    let lists =
        String::from_iter(threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()));
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

pub(super) fn kill_with_descendants(process: Pid) {
    let children = children_of(process);
    let _ = kill_process(process, Signal::KILL);
    children.into_iter().for_each(kill_with_descendants);
}

/// Has the program killed once the thread that starts it ends, as it does when this process is killed.
#[expect(unsafe_code)]
pub(super) fn end_with_its_thread(command: &mut Command) {
    // SAFETY: The closure makes one system call and allocates nothing, as the time between fork and exec demands.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}
