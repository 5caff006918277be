//! The HTTP server. It never asks who is connecting, so no address can be stored.

mod download;
mod extract;
mod limiter;
mod participant;
mod researcher;
mod writer;

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, middleware};
pub use minolab_pages::{NOT_BUILT, is_built as has_pages};
use tokio::sync::Semaphore;

use self::limiter::Limiter;
use self::writer::Writer;
use crate::api::Problem;
use crate::store::Versions;
use crate::{Database, Error, Link, Refusal, Result, Study, Version};

/// Bytes in the body of a request.
const LARGEST_BODY: usize = 256 << 10;
/// Each participant's requests: so many at once, and then so many a second.
const PARTICIPANT_RATE: (u32, u32) = (100, 20);
/// The same for new runs, over everybody.
const ARRIVAL_RATE: (u32, u32) = (1000, 10);
/// The same for the consent text, which takes no token.
const WELCOME_RATE: (u32, u32) = (2000, 20);
/// Replays at once. The rest wait, which bounds memory and leaves a core to the uploads.
const REPLAYS: usize = 1;
/// Researchers' queries at once, and the same again for exports.
const QUERIES: usize = 2;
/// How long open requests get to finish when the server stops.
const GRACE: Duration = Duration::from_secs(2);

/// A study that is ready to be served.
#[derive(Debug)]
pub struct Server {
    pub version: u32,
    pub secret: String,
    pub pilot: Link,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    /// What new participants take. Others keep the version that they began.
    current: Version,
    versions: Versions,
    secret: String,
    writer: Writer,
    requests: Limiter,
    arrivals: Limiter,
    welcomes: Limiter,
    replays: Arc<Semaphore>,
    queries: Arc<Semaphore>,
    exports: Arc<Semaphore>,
}

type App = Arc<Shared>;

impl Server {
    /// Opens or makes the database. `complain` hears of each failure to write to it.
    pub fn new(path: &Path, study: Study, new_secret: bool, complain: fn(&str)) -> Result<Server> {
        let db = Database::create(path)?;
        let (current, secret, pilot) = (db.adopt(study)?, db.secret(new_secret)?, db.pilot_link()?);
        db.note_served(&current)?;
        let shared = Shared {
            path: path.to_owned(),
            current,
            versions: db.versions()?,
            secret: secret.clone(),
            writer: Writer::start(db, complain),
            requests: Limiter::new(PARTICIPANT_RATE),
            arrivals: Limiter::new(ARRIVAL_RATE),
            welcomes: Limiter::new(WELCOME_RATE),
            replays: Arc::new(Semaphore::new(REPLAYS)),
            queries: Arc::new(Semaphore::new(QUERIES)),
            exports: Arc::new(Semaphore::new(QUERIES)),
        };
        Ok(Server { version: shared.current.number, secret, pilot, shared: Arc::new(shared) })
    }

    /// Serves until `should_stop` says so.
    pub fn run(self, listener: TcpListener, should_stop: impl Fn() -> bool) -> Result<()> {
        let api = participant::routes()
            .nest("/researcher", researcher::routes(&self.shared))
            .fallback(async || Refusal::Missing.because("There is no such route."))
            .layer(DefaultBodyLimit::max(LARGEST_BODY))
            .layer(middleware::map_response(guard));
        let page = |name| get(async move |request: HeaderMap| minolab_pages::file(name, &request));
        let router = minolab_pages::assets()
            .route("/", page("participant.html"))
            .route("/researcher", page("researcher.html"))
            .nest("/api", api)
            .with_state(self.shared);
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
            let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
            let serving =
                axum::serve(listener, router).with_graceful_shutdown(async { _ = stopped.await });
            let serving = tokio::spawn(serving.into_future());
            while !should_stop() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            drop(stop);
            let _ = tokio::time::timeout(GRACE, serving).await;
            Ok(())
        })
    }
}

async fn guard(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Runs slow work off the thread that answers requests, once `turns` lets it.
async fn in_turn<T: Send + 'static>(
    turns: &Arc<Semaphore>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let turn = Arc::clone(turns).acquire_owned().await;
    let done = tokio::task::spawn_blocking(move || (work(), turn).0).await;
    done.map_err(|error| Error::Storage(error.to_string()))?
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (mut end, words) = (None, self.to_string());
        let (status, error) = match self {
            Error::Erased(ending) => {
                end = Some(ending);
                (status_of(Refusal::Stranger), words)
            }
            Error::Refused(refusal, _) => (status_of(refusal), words),
            Error::Stopped(_) => (status_of(Refusal::Busy), words),
            Error::Storage(cause) => {
                let message = format!("The server could not store or read the data: {cause}");
                (StatusCode::INSUFFICIENT_STORAGE, message)
            }
        };
        let may_pass = status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error();
        let retry = may_pass.then_some([(header::RETRY_AFTER, "1")]);
        (status, retry, Json(Problem { error, end })).into_response()
    }
}

fn status_of(refusal: Refusal) -> StatusCode {
    match refusal {
        Refusal::Invalid => StatusCode::BAD_REQUEST,
        Refusal::Stranger => StatusCode::UNAUTHORIZED,
        Refusal::Closed => StatusCode::FORBIDDEN,
        Refusal::Missing => StatusCode::NOT_FOUND,
        Refusal::Conflict => StatusCode::CONFLICT,
        Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Refusal::TooFrequent => StatusCode::TOO_MANY_REQUESTS,
        Refusal::Busy => StatusCode::SERVICE_UNAVAILABLE,
    }
}
