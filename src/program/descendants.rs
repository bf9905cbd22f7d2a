//! The processes that a process has started. Only Linux tells which they are.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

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
