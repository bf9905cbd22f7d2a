//! Ctrl-C, and the other signals that would end the process.

/// Has `react` run in their place, on another thread. If that cannot be arranged, they end the process as usual.
pub(super) fn on_interrupt(react: impl FnMut() + Send + 'static) {
    #[cfg(unix)]
    let ignored = super::system::ignored_signals();
    let _ = ctrlc::set_handler(react);
    #[cfg(unix)]
    super::system::ignore(&ignored);
}
