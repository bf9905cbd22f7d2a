//! Stops a program together with its process group.

#[cfg(unix)]
pub(super) fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        // It fails if the whole group has ended already.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
pub(super) fn kill_group(leader: u32) {
    let _ = std::process::Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
