//! The routes of the participant's page.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use minolab_search::{Budget, Dice};
use serde::Deserialize;

use super::extract::{Body, Path, Query, Token};
use super::{App, in_turn};
use crate::Result;
use crate::api::{Answers, Batch, Consent, End, Exit, Run, Welcome};
use crate::run::{self, Upload, Visit};
use crate::store::now;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/study", get(welcome))
        .route("/admission", post(admission))
        .route("/decline", post(decline))
        .route("/run", put(join).get(state).delete(withdraw))
        .route("/run/resume", post(resume))
        .route("/run/steps/{step}/answers", put(answer))
        .route("/run/steps/{step}/batches/{number}", put(upload))
}

#[derive(Deserialize)]
struct Arrival {
    link: Option<String>,
}

async fn welcome(State(app): State<App>, Query(arrival): Query<Arrival>) -> Result<Json<Welcome>> {
    app.welcomes.admit("")?;
    let shared = Arc::clone(&app);
    let work = move |db: &_| run::welcome(db, &shared.current, arrival.link.as_deref(), now());
    app.writer.call(work).await.map(Json)
}

/// Refuses as a consent would be refused, so that nobody reads the consent text in vain.
async fn admission(State(app): State<App>, Body(consent): Body<Consent>) -> Result<StatusCode> {
    app.welcomes.admit("admission")?;
    let shared = Arc::clone(&app);
    app.writer.call(move |db| run::admit(db, &shared.current, consent, now())).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn decline(State(app): State<App>) -> Json<End> {
    Json(run::end(&app.current.study, Exit::Declined, None))
}

async fn join(
    State(app): State<App>,
    Token(token): Token,
    Body(consent): Body<Consent>,
) -> Result<Json<Run>> {
    let shared = Arc::clone(&app);
    let work = move |db: &crate::Database| {
        // A consent that is repeated late must not bring back a run that was erased.
        if db.holder_of(&token)?.is_some() || db.erasure(&token)?.is_some() {
            return Visit::of(db, &shared.versions, &token, now())?.state();
        }
        let entrant = run::admit(db, &shared.current, consent, now())?;
        shared.arrivals.admit("")?;
        run::enrol(db, &shared.current, token, entrant, &mut Dice::new(getrandom::u64()?), now())?
            .state()
    };
    app.writer.call(work).await.map(Json)
}

/// Does `work` on the run that `token` opens.
async fn visit<T: Send + 'static>(
    app: &App,
    token: &Token,
    work: impl FnOnce(&mut Visit) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (shared, token) = (Arc::clone(app), token.0.clone());
    app.writer.call(move |db| work(&mut Visit::of(db, &shared.versions, &token, now())?)).await
}

async fn state(State(app): State<App>, token: Token) -> Result<Json<Run>> {
    visit(&app, &token, |visit| visit.state()).await.map(Json)
}

async fn resume(State(app): State<App>, token: Token) -> Result<Json<Run>> {
    visit(&app, &token, |visit| visit.resume().and_then(|()| visit.state())).await.map(Json)
}

async fn answer(
    State(app): State<App>,
    token: Token,
    Path(step): Path<u32>,
    Body(answers): Body<Answers>,
) -> Result<StatusCode> {
    visit(&app, &token, move |visit| visit.answer(step, &answers)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn upload(
    State(app): State<App>,
    token: Token,
    Path(place): Path<(u32, u32)>,
    Body(batch): Body<Batch>,
) -> Result<StatusCode> {
    let batch = Arc::new(batch);
    let send = |outcome| {
        let batch = Arc::clone(&batch);
        visit(&app, &token, move |visit| visit.upload(place, &batch, outcome))
    };
    if let Upload::NeedsReplay(log) = send(None).await? {
        send(Some(in_turn(&app.replays, move || run::outcome(&log, &Budget::unlimited())).await?))
            .await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

async fn withdraw(State(app): State<App>, Token(token): Token) -> Result<Json<End>> {
    let shared = Arc::clone(&app);
    app.writer.erase(move |db| run::withdraw(db, &shared.versions, &token)).await.map(Json)
}
