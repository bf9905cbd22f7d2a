//! The machine and the build that a benchmark ran on.

use std::hint::black_box;
use std::num::NonZero;
use std::process::Command;
use std::time::{Instant, SystemTime};
use std::{env, fs, thread};

use crate::bench::plan::Bench;
use crate::bench::stored::Context;

pub(crate) fn of_this_run(plan: &Bench) -> Context {
    Context {
        label: plan.label.clone(),
        date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        version: env!("CARGO_PKG_VERSION").into(),
        compiler: env!("NINEFOLD_COMPILER").into(),
        optimised: !cfg!(debug_assertions),
        system: format!("{}-{}", env::consts::ARCH, env::consts::OS),
        cpu: cpu().unwrap_or_else(|| "unknown".into()),
        cores: cores(),
        backend: plan.backend.name().into(),
        threads: plan.threads,
        seed: plan.seed,
        pace: Vec::new(),
    }
}

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The seconds that a fixed loop takes now. Like the solver, the loop is bound by vector logic on some tens of
/// kilobytes.
pub(crate) fn pace() -> f64 {
    let mut left = vec![1_u64; 3072];
    let right = vec![2_u64; 3072];
    let start = Instant::now();
    for _ in 0..if cfg!(debug_assertions) { 100 } else { 10_000 } {
        left.iter_mut().zip(black_box(&right)).for_each(|(left, right)| *left = (*left ^ right) | right >> 1);
        black_box(&mut left);
    }
    start.elapsed().as_secs_f64()
}

fn cpu() -> Option<String> {
    match env::consts::OS {
        "macos" => {
            let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
            Some(String::from_utf8_lossy(&output.stdout).trim().into())
        }
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => {
            let text = fs::read_to_string("/proc/cpuinfo").ok()?;
            let fields = text.lines().filter_map(|line| line.split_once(':'));
            let field =
                |name| fields.clone().find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim());
            // Virtual machines give one name to several generations, and ARM gives none.
            Some(match (field("model name"), field("cpu family").zip(field("model"))) {
                (Some(name), Some((family, model))) => format!("{name} (family {family}, model {model})"),
                (Some(name), None) => name.into(),
                (None, _) => {
                    format!("implementer {}, part {}", field("CPU implementer")?, field("CPU part")?)
                }
            })
        }
    }
}
