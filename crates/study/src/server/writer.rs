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
    // A crash may have come between an erasure and its scrub.
    let (mut needs_scrub, mut complained) = (true, None::<Instant>);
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
        if let Err(failure) = &commit
            && complained.is_none_or(|then| then.elapsed() > COMPLAINT_PERIOD)
        {
            complain(&format!(
                "cannot write to the database, so browsers keep their data: {failure}"
            ));
            complained = Some(Instant::now());
        }
        if needs_scrub || group.iter().any(|job| job.has_erased()) {
            needs_scrub = !db.scrub(false).unwrap_or(false);
        }
        group.into_iter().for_each(|job| job.reply(&commit));
    }
}
