//! The routes of the researcher's page. They only read, on connections of their own.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use subtle::ConstantTimeEq;

use super::download::download;
use super::extract::{Path, Query, bearer};
use super::{App, in_turn};
use crate::api::Overview;
use crate::export::{File, Selection};
use crate::status::{Dossier, Pool, Which};
use crate::{Database, Refusal, Result};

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
    version: Option<String>,
}

async fn overview(State(app): State<App>, Query(whose): Query<Whose>) -> Result<Json<Overview>> {
    let which = whose.version.as_deref().map(str::parse::<Which>).transpose()?;
    query(&app, move |db| {
        let status = db.status(whose.pool, which)?;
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
    download(&app, File::named(&name)?, selection).await
}
