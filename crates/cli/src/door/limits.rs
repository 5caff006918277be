use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use itertools::Itertools;
use minolab::job::UsualLimits;
use minolab::{Cancel, Control, Progress, VectorPath};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::files::check_outputs;
use super::{Failure, fitted_control};

const QUIET_START: Duration = Duration::from_millis(400);
/// The status that shells give a program killed by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Raised by the first Ctrl-C, so that the best so far is printed. A second one quits at once.
/// SIGHUP is left alone, so that a job under `nohup` outlives its terminal.
static CTRL_C: LazyLock<Cancel> = LazyLock::new(|| {
    let flag = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        // If this fails, the signal ends the program as usual.
        let _ = flag::register_conditional_shutdown(signal, INTERRUPTED, Arc::clone(&flag));
        let _ = flag::register(signal, Arc::clone(&flag));
    }
    Cancel::from(flag)
});

/// Whether Ctrl-C or a request to terminate has come, for a command that runs until then.
pub fn is_interrupted() -> bool {
    CTRL_C.is_raised()
}

// The flags of every search.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop after this many seconds, with the best so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Memory for the search's tables, such as 512M [default: 4G, or less if that would not fit]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<u64>,
    /// Stop after about this many nodes; on one thread that repeats exactly
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The command's own default for `memory_limit`.
    #[arg(skip)]
    usual_memory: Option<u64>,
    /// The machine is measured once, however many searches there are.
    #[arg(skip)]
    fitted: OnceLock<Control>,
}

impl Limits {
    /// These limits, with a job's usual ones for those that were not given.
    pub fn or(self, usual: UsualLimits) -> Limits {
        let time_limit = self.time_limit.or(usual.time_limit(self.node_limit));
        Limits { time_limit, usual_memory: usual.memory_limit(), ..self }
    }

    /// Puts a job's usual limits into the help of its flags.
    pub fn describe_usual(mut command: clap::Command, usual: UsualLimits) -> clap::Command {
        if let Some(seconds) = usual.time_limit(None).map(|limit| limit.as_secs()) {
            let help =
                format!("Stop after this many seconds, with the best so far [default: {seconds}]");
            command = command.mut_arg("time_limit", |arg| arg.help(help));
        }
        if let Some(size) = usual.memory_limit().map(|bytes| bytes as f64 / f64::from(1 << 30)) {
            let help = format!(
                "Memory for the search's tables [default: {size}G, or less if that would not fit]"
            );
            command = command.mut_arg("memory_limit", |arg| arg.help(help));
        }
        command
    }

    /// Runs a job under these limits, with Ctrl-C and a progress line.
    pub fn run<T>(
        &self,
        job: impl FnOnce(&Control) -> Result<T, minolab::Error>,
    ) -> Result<T, Failure> {
        Ok(job(&self.start()?.control)?)
    }

    /// The same for a job that runs as long as the result is held.
    pub fn start(&self) -> Result<Running, Failure> {
        check_outputs()?;
        let bar = Arc::new(OnceLock::new());
        let shown = Arc::clone(&bar);
        let fit = || fitted_control(self.threads.map(usize::from), self.usual_memory);
        let mut control = self
            .fitted
            .get_or_init(fit)
            .clone()
            .vector_path(vector_path()?)
            .cancelled_by(&CTRL_C)
            .on_progress(move |progress| show(&shown, progress));
        if let Some(limit) = self.time_limit {
            control = control.time_limit(limit);
        }
        if let Some(limit) = self.memory_limit {
            control = control.memory_limit(limit);
        }
        if let Some(limit) = self.node_limit {
            control = control.node_limit(limit);
        }
        if self.threads == Some(1) {
            // A thread and its heap cost a small search a tenth of its time, so work on this one.
            let _ =
                rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
        }
        Ok(Running { control, bar })
    }
}

/// A search's control, and its progress line.
pub struct Running {
    pub control: Control,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}

fn show(bar: &OnceLock<ProgressBar>, progress: &Progress) {
    if progress.elapsed < QUIET_START {
        return;
    }
    let bar = bar.get_or_init(|| ProgressBar::no_length().with_elapsed(progress.elapsed));
    let template = match progress.total {
        0 => "{spinner} {elapsed} {wide_msg}",
        _ => "{spinner} {elapsed} {bar:24} {percent:>3}% {wide_msg}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.update(|state| {
        state.set_len(progress.total);
        state.set_pos(progress.done);
    });
    bar.set_message(match progress.nodes {
        0 => progress.note.clone(),
        nodes => format!("{} nodes  {}", HumanCount(nodes), progress.note),
    });
}

/// The path that `MINOLAB_SIMD` names, or else the fastest.
pub fn vector_path() -> Result<VectorPath, Failure> {
    let Some(name) = std::env::var("MINOLAB_SIMD").ok().filter(|name| !name.is_empty()) else {
        return Ok(VectorPath::default());
    };
    VectorPath::named(&name).ok_or_else(|| {
        let paths = VectorPath::available().iter().join(", ");
        Failure::new(format!("MINOLAB_SIMD is `{name}`, but this processor has: {paths}"))
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("give a number of seconds, such as 2.5")
}

/// Reads a size in bytes, such as `512M`.
pub fn size(text: &str) -> Result<u64, &'static str> {
    parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .or(Err("give a size, such as 512M or 4G"))
}
