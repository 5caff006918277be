use std::io::{self, BufWriter, Write};

use super::Failure;

/// Writes to standard output through one buffer. A closed pipe is no error.
pub fn print(body: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    finish(io::stdout().lock(), |out| body(out))
}

pub(super) fn finish<W: Write>(
    stream: W,
    body: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, stream);
    match body(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn warn(message: &str) {
    let style = anstyle::AnsiColor::Yellow.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}warning{style:#}: {message}");
}
