//! The routes of the researcher's page. They only read, on connections of their own.

use std::io::{self, Write};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use subtle::ConstantTimeEq;
use tokio::sync::mpsc;

use super::extract::{Path, Query, bearer};
use super::{App, in_turn};
use crate::api::Overview;
use crate::export::{File, Selection};
use crate::status::{Dossier, Pool};
use crate::{Database, Refusal, Result};

/// Pieces of an export that may wait for a slow reader.
const BACKLOG: usize = 8;

pub fn routes(app: &App) -> Router<App> {
    Router::new()
        .route("/overview", get(overview))
        .route("/participants/{id}", get(dossier))
        .route("/participants/{id}/steps/{step}", get(recording))
        .route("/export/{file}", get(export))
        .layer(middleware::from_fn_with_state(Arc::clone(app), require_secret))
}

async fn require_secret(State(app): State<App>, request: Request, next: Next) -> Result<Response> {
    let given = bearer(request.headers()).unwrap_or_default().as_bytes();
    let message = "This needs the researcher's secret. Open the link that `study serve` prints.";
    Refusal::Stranger.unless(given.ct_eq(app.secret.as_bytes()).into(), message)?;
    Ok(next.run(request).await)
}

async fn query<T: Send + 'static>(
    app: &App,
    work: impl FnOnce(Database) -> Result<T> + Send + 'static,
) -> Result<T> {
    let path = app.path.clone();
    in_turn(&app.queries, move || work(Database::open(&path)?)).await
}

#[derive(Deserialize)]
struct Whose {
    pool: Option<Pool>,
}

async fn overview(State(app): State<App>, Query(whose): Query<Whose>) -> Result<Json<Overview>> {
    let served = app.current.number;
    query(&app, move |db| {
        let status = db.status(whose.pool, Some(served))?;
        Ok(Json(Overview { plots: status.plots(), pilot_link: db.pilot_link()?.code, status }))
    })
    .await
}

async fn dossier(State(app): State<App>, Path(id): Path<i64>) -> Result<Json<Dossier>> {
    query(&app, move |db| db.dossier(id)).await.map(Json)
}

async fn recording(State(app): State<App>, Path((id, step)): Path<(i64, u32)>) -> Result<String> {
    query(&app, move |db| db.recording(id, step)).await
}

async fn export(
    State(app): State<App>,
    Path(name): Path<String>,
    Query(selection): Query<Selection>,
) -> Result<Response> {
    let (file, path) = (File::named(&name)?, app.path.clone());
    let media_type = [(header::CONTENT_TYPE, file.media_type())];
    let (sender, mut receiver) = mpsc::channel(BACKLOG);
    tokio::spawn(async move {
        let pipe = Pipe(sender.clone());
        let work = move || file.stream(&Database::open(&path)?, selection, pipe);
        if let Err(error) = in_turn(&app.exports, work).await {
            // This breaks the connection, so that half a file is not taken for a whole one.
            let _ = sender.send(Err(io::Error::other(error))).await;
        }
    });
    let stream = futures_util::stream::poll_fn(move |context| receiver.poll_recv(context));
    Ok((media_type, Body::from_stream(stream)).into_response())
}

/// The way from a thread that writes to the body of a reply.
struct Pipe(mpsc::Sender<io::Result<Vec<u8>>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.blocking_send(Ok(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
