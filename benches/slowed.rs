//! The ninefold command, made 10% slower, for `scripts/check-gate.sh`.
//!
//! A copy named `unslowed` runs at full speed, so that the two differ in nothing else. If `SLOWED_WORD` is set, only
//! runs with that argument are slowed.

use std::env;
use std::process::ExitCode;
use std::time::Instant;

fn main() -> ExitCode {
    let start = Instant::now();
    let status = ninefold::cli::main();
    let is_chosen = env::var_os("SLOWED_WORD").is_none_or(|word| env::args_os().any(|it| it == word));
    if is_chosen && !env::current_exe().is_ok_and(|path| path.ends_with("unslowed")) {
        let end = start + start.elapsed().mul_f64(1.1);
        while Instant::now() < end {}
    }
    status
}
