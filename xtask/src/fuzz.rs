//! Fuzzing with libFuzzer, on the stable compiler.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What cargo-fuzz passes, less the sanitizers: no parser has `unsafe` code.
const INSTRUMENTED: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  cargo xtask fuzz fumen pattern --seconds 60")]
pub struct Args {
    /// The targets of fuzz/src/targets.rs [default: all]
    targets: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

pub fn run(args: Args) -> Result<()> {
    let folder = crate::root().join("target/fuzz");
    // With a target named, build scripts are not instrumented.
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output()?.stdout;
    let host = String::from_utf8(host)?.trim().to_owned();
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--package", "minolab-fuzz", "--features", "engine", "--target", &host]);
    build.arg("--target-dir").arg(&folder).env("RUSTFLAGS", INSTRUMENTED);
    ensure!(build.current_dir(crate::root()).status()?.success(), "the build failed");

    let program = folder.join(host).join("debug/minolab-fuzz");
    let all = String::from_utf8(Command::new(&program).output()?.stdout)?;
    let all = all.lines().map(str::to_owned).collect();
    let mut failed = Vec::new();
    for target in if args.targets.is_empty() { all } else { args.targets } {
        let corpus = folder.join("corpus").join(&target);
        std::fs::create_dir_all(&corpus).context("cannot make the corpus")?;
        let mut fuzz = Command::new(&program);
        fuzz.env("FUZZ_TARGET", &target).env("FUZZ_CORPUS", &corpus).arg(&corpus);
        fuzz.args(["-timeout=10", "-rss_limit_mb=1024", "-max_len=8192"]);
        fuzz.arg(format!("-max_total_time={}", args.seconds));
        fuzz.arg(format!("-artifact_prefix={}-", folder.join(&target).display()));
        failed.extend((!fuzz.status()?.success()).then_some(target));
    }
    ensure!(failed.is_empty(), "findings in {failed:?}; their inputs are in {}", folder.display());
    Ok(())
}
