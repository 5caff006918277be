use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// A short command is run again until this many seconds have passed.
const PATIENCE: f64 = 1.5;
const MOST_RUNS: usize = 41;

/// The cost of one whole process, and what it printed.
#[derive(Clone, Debug)]
pub struct Timing {
    /// Seconds on the clock.
    pub wall: f64,
    /// Seconds of processor time, over all threads.
    pub cpu: f64,
    pub peak_mib: f64,
    pub stdout: String,
}

impl Timing {
    /// The median run by the clock.
    pub fn median(command: &mut Command) -> Result<Timing> {
        let start = Instant::now();
        let mut runs = vec![Timing::once(command)?];
        while runs.len() < MOST_RUNS && start.elapsed().as_secs_f64() < PATIENCE {
            runs.push(Timing::once(command)?);
        }
        runs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
        Ok(runs.swap_remove(runs.len() / 2))
    }

    /// One run, which must end with an answer or at a limit.
    pub fn once(command: &mut Command) -> Result<Timing> {
        // On Linux a child's peak memory starts from its parent's, so forget that.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
        let start = Instant::now();
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
        let mut stdout = String::new();
        child.stdout.take().context("no pipe")?.read_to_string(&mut stdout)?;
        let end = child.wait4()?;
        let wall = start.elapsed().as_secs_f64();
        ensure!(matches!(end.status.code(), Some(0 | 3)), "{command:?} failed: {}", end.status);
        let cpu = (end.rusage.utime + end.rusage.stime).as_secs_f64();
        Ok(Timing { wall, cpu, peak_mib: end.rusage.maxrss as f64 / f64::from(1 << 20), stdout })
    }

    pub fn json(&self) -> Result<serde_json::Value> {
        serde_json::from_str(&self.stdout).context("the report is not JSON")
    }
}
