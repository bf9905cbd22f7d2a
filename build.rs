//! Tells the program which compiler built it, for the context of a benchmark.

use std::env;
use std::process::Command;

fn main() {
    let output = env::var_os("RUSTC").and_then(|rustc| Command::new(rustc).arg("--version").output().ok());
    let version = output.and_then(|output| String::from_utf8(output.stdout).ok()).unwrap_or_default();
    println!("cargo::rustc-env=NINEFOLD_COMPILER={}", version.lines().next().unwrap_or("unknown"));
    println!("cargo::rerun-if-changed=build.rs");
}
