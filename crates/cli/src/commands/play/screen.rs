//! The terminal, taken over for a game and always given back.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers, KeyboardEnhancementFlags as Flags};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use minolab::play::Frame;
use signal_hook::consts;

use crate::door::Failure;

/// The longest wait for a key before the next frame is drawn.
const FRAME: Duration = Duration::from_millis(8);
const ENDING_SIGNALS: &[i32] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// It draws on standard error, which leaves standard output to the report.
#[derive(Debug)]
pub struct Screen {
    pub reports_releases: bool,
    size: (u16, u16),
    shown: Vec<String>,
}

impl Screen {
    pub fn take() -> Result<Screen, Failure> {
        if !io::stderr().is_terminal() {
            return Err(Failure::new(
                "this needs a terminal; `bot record` plays a game without one",
            ));
        }
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            // A panic's message would be lost with the alternate screen.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
            for &signal in ENDING_SIGNALS {
                // If this fails, the signal ends the program as usual.
                let _ = signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED));
            }
        });
        let mut screen =
            Screen { reports_releases: false, size: terminal::size()?, shown: Vec::new() };
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Relaxed);
        let mut out = io::stderr();
        execute!(out, terminal::EnterAlternateScreen, cursor::Hide, event::EnableFocusChange)?;
        // The question is put on standard output, where a report must stand alone.
        if io::stdout().is_terminal() && terminal::supports_keyboard_enhancement().unwrap_or(false)
        {
            let flags = Flags::REPORT_EVENT_TYPES
                | Flags::DISAMBIGUATE_ESCAPE_CODES
                | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            execute!(out, event::PushKeyboardEnhancementFlags(flags))?;
            screen.reports_releases = true;
        }
        screen.reports_releases |= cfg!(windows);
        Ok(screen)
    }

    /// Whether Ctrl-C or a signal has asked the program to end.
    pub fn is_interrupted(&self) -> bool {
        IS_INTERRUPTED.load(Relaxed)
    }

    /// Waits for an event, but no longer than a frame.
    pub fn next_event(&mut self) -> io::Result<Option<Event>> {
        let event = event::poll(FRAME)?.then(event::read).transpose()?;
        match event {
            Some(Event::Resize(columns, rows)) => {
                (self.size, self.shown) = ((columns, rows), Vec::new())
            }
            Some(Event::Key(key))
                if key.code == KeyCode::Char('c')
                    && key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
                IS_INTERRUPTED.store(true, Relaxed);
                return Ok(None);
            }
            _ => {}
        }
        Ok(event)
    }

    /// Draws the lines that have changed. Returns false if the terminal is too small for the frame.
    pub fn draw(&mut self, frame: &Frame, status: &str, legend: &str) -> io::Result<bool> {
        // A terminal that gives no size is taken to have the usual one.
        let (columns, rows) = if self.size.0 == 0 { (80, 24) } else { self.size };
        let (columns, rows) = (usize::from(columns), usize::from(rows));
        let centred = |text: &str| format!("{text:^columns$.columns$}").trim_end().to_owned();
        let (board, width) = (frame.terminal_rows(), frame.terminal_width());
        let fits = width <= columns && board.len() < rows;
        let mut lines = vec![String::new(); rows.saturating_sub(board.len() + 2) / 2];
        if fits {
            let margin = " ".repeat((columns - width) / 2);
            lines.extend(board.iter().map(|row| format!("{margin}{row}")));
            lines.extend([centred(status), centred(legend)]);
        } else {
            lines.push(centred(&format!("Enlarge to {width}x{}", board.len() + 1)));
        }
        lines.resize(rows, String::new());

        let mut bytes = Vec::new();
        let has_color = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        for (y, line) in
            lines.iter().enumerate().filter(|&(y, line)| self.shown.get(y) != Some(line))
        {
            queue!(bytes, cursor::MoveTo(0, y as u16), Clear(ClearType::CurrentLine))?;
            match has_color {
                true => write!(bytes, "{line}")?,
                false => write!(bytes, "{}", anstream::adapter::strip_str(line))?,
            }
        }
        if !bytes.is_empty() {
            let mut whole = Vec::new();
            queue!(whole, terminal::BeginSynchronizedUpdate)?;
            whole.append(&mut bytes);
            queue!(whole, terminal::EndSynchronizedUpdate)?;
            io::stderr().write_all(&whole)?;
        }
        self.shown = lines;
        Ok(fits)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

/// Each step is tried even if another fails, and a failure has nowhere to be reported.
fn give_back() {
    if IS_TAKEN.swap(false, Relaxed) {
        let mut out = io::stderr();
        let _ = execute!(out, event::PopKeyboardEnhancementFlags);
        let _ =
            execute!(out, event::DisableFocusChange, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
