//! Finds or installs a Rust that builds for WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge's compiler and target library must be of one version.
const CONDA_RUST: &str = "1.96.0";

/// The first of these that works: this toolchain, one that an earlier run installed, this one once
/// rustup has added the target, or a new one from conda-forge.
pub fn cargo() -> Result<Command> {
    let own = || Ok(Command::new(env!("CARGO")));
    if has_target("rustc".as_ref()) {
        return own();
    }
    let prefix = dirs::cache_dir().context("there is no cache folder")?.join("minolab/wasm-rust");
    let bin = prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" });
    if !has_target(&bin.join("rustc")) {
        eprintln!("Adding the target {TARGET}");
        let mut rustup = Command::new("rustup");
        rustup.args(["target", "add", TARGET]).stderr(Stdio::null());
        if super::finish(&mut rustup).is_ok() && has_target("rustc".as_ref()) {
            return own();
        }
        install(&prefix)?;
    }
    let mut path = vec![bin.clone()];
    path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.env("PATH", env::join_paths(path)?).env("RUSTC", bin.join("rustc"));
    Ok(cargo)
}

fn has_target(rustc: &Path) -> bool {
    let output =
        Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    output
        .is_ok_and(|output| PathBuf::from(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

fn install(prefix: &Path) -> Result<()> {
    eprintln!("rustup could not; installing Rust {CONDA_RUST} in {}", prefix.display());
    let mut micromamba = Command::new("micromamba");
    micromamba.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
    micromamba.arg(prefix).arg(format!("rust={CONDA_RUST}"));
    super::finish(micromamba.arg(format!("rust-std-{TARGET}={CONDA_RUST}"))).with_context(|| {
        format!("no Rust for {TARGET}: `rustup target add {TARGET}` or micromamba must work")
    })
}
