//! The one thread that writes. Requests that wait together share a transaction, and so one flush
//! of the disk; none is answered before that flush.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::{Database, Error, Refusal, Result};

/// Requests that may wait. Past this the server says that it is busy.
const QUEUE: usize = 2048;
const LARGEST_GROUP: usize = 256;
const SCRUB_RETRY: Duration = Duration::from_secs(1);
/// A scrub holds up every request, so the next waits this many times as long as it took.
const SCRUB_REST: u32 = 20;
const COMPLAINT_PERIOD: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Writer {
    jobs: Option<SyncSender<Box<dyn Job>>>,
    thread: Option<JoinHandle<()>>,
}

trait Job: Send {
    /// Fails only if the database does.
    fn run(&mut self, db: &Database) -> Result<()>;
    fn has_erased(&self) -> bool;
    fn reply(self: Box<Self>, commit: &Result<()>);
}

struct Call<T, Work> {
    work: Option<Work>,
    erases: bool,
    done: Option<Result<T>>,
    caller: oneshot::Sender<Result<T>>,
}

impl<T: Send, Work: FnOnce(&Database) -> Result<T> + Send> Job for Call<T, Work> {
    fn run(&mut self, db: &Database) -> Result<()> {
        match self.work.take().map(|work| db.attempt(|| work(db))) {
            Some(Err(failure @ Error::Storage(_))) => return Err(failure),
            done => self.done = done,
        }
        Ok(())
    }

    fn has_erased(&self) -> bool {
        self.erases && matches!(self.done, Some(Ok(_)))
    }

    fn reply(self: Box<Self>, commit: &Result<()>) {
        let Call { done, caller, .. } = *self;
        let reply = match commit {
            Ok(()) => done,
            Err(failure) => Some(Err(Error::Storage(failure.to_string()))),
        };
        // A caller who has gone will ask again.
        let _ = reply.map(|reply| caller.send(reply));
    }
}

impl Writer {
    pub fn start(db: Database, complain: fn(&str)) -> Writer {
        let (jobs, queue) = sync_channel(QUEUE);
        let thread = std::thread::spawn(move || serve(&db, &queue, complain));
        Writer { jobs: Some(jobs), thread: Some(thread) }
    }

    /// Does `work`, and returns once its changes are on disk.
    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.send(work, false).await
    }

    /// The same for work that deletes data, of which no copy may stay in the log.
    pub async fn erase<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.send(work, true).await
    }

    async fn send<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
        erases: bool,
    ) -> Result<T> {
        let busy = || Refusal::Busy.because("The server is busy. Try again in a moment.");
        let (caller, reply) = oneshot::channel();
        let call = Box::new(Call { work: Some(work), erases, done: None, caller });
        self.jobs.as_ref().and_then(|jobs| jobs.try_send(call).ok()).ok_or_else(busy)?;
        reply.await.map_err(|_| busy())?
    }
}

/// Waits for the database to close, which folds its log into the one file.
impl Drop for Writer {
    fn drop(&mut self) {
        self.jobs = None;
        // A job holds the server's state, so the writer itself can be the last to let go of it.
        let thread =
            self.thread.take().filter(|it| it.thread().id() != std::thread::current().id());
        let _ = thread.map(JoinHandle::join);
    }
}

fn serve(db: &Database, queue: &Receiver<Box<dyn Job>>, complain: fn(&str)) {
    let (mut next_scrub, mut complained) = (Instant::now(), None::<Instant>);
    let mut complain = |what: &str, failure: &Error| {
        if complained.is_none_or(|then| then.elapsed() > COMPLAINT_PERIOD) {
            complain(&format!("{what}: {failure}"));
            complained = Some(Instant::now());
        }
    };
    loop {
        let mut group = match queue.recv_timeout(SCRUB_RETRY) {
            Ok(first) => [first].into_iter().chain(queue.try_iter()).take(LARGEST_GROUP).collect(),
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let commit = match group.is_empty() {
            true => Ok(()),
            false => db.write(|| group.iter_mut().try_for_each(|job| job.run(db))),
        };
        if let Err(failure) = &commit {
            complain("cannot write to the database, so browsers keep their data", failure);
        }
        // Another process may have erased a run, so this is asked even when no job has.
        let start = Instant::now();
        if start >= next_scrub {
            if let Err(failure) = db.scrub() {
                complain("cannot yet overwrite what was erased", &failure);
            }
            next_scrub = start + start.elapsed() * SCRUB_REST;
        } else if group.iter().any(|job| job.has_erased()) {
            // If this fails, the scrub makes up for it.
            let _ = db.empty_log();
        }
        group.into_iter().for_each(|job| job.reply(&commit));
    }
}
