//! The parts of a request, with refusals that say what is wrong.

use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use minolab_input::from_json;
use serde::de::DeserializeOwned;

use super::{App, LARGEST_BODY};
use crate::{Error, Refusal, Result};

const SLOWEST_BODY: Duration = Duration::from_secs(30);

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")
}

/// The random number that a browser chose for its run, within its rate. It is all that names a
/// participant, so no request can speak of another's data.
pub struct Token(pub String);

impl FromRequestParts<App> for Token {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Token> {
        let is_sound =
            |token: &&str| token.len() == 32 && token.bytes().all(|b| b.is_ascii_hexdigit());
        let missing = || Refusal::Stranger.because("This needs a bearer token of 32 hex digits.");
        let token = bearer(&parts.headers).filter(is_sound).ok_or_else(missing)?;
        app.requests.admit(token)?;
        Ok(Token(token.to_owned()))
    }
}

/// The numbers and names in a route.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Path<T>> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Path(path.0)).map_err(|why| Refusal::Invalid.because(why.body_text()))
    }
}

/// What follows the `?`.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Query<T>> {
        let query = axum::extract::Query::from_request_parts(parts, app).await;
        query.map(|query| Query(query.0)).map_err(|why| Refusal::Invalid.because(why.body_text()))
    }
}

/// A body of JSON.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Body<T>> {
        let text = tokio::time::timeout(SLOWEST_BODY, String::from_request(request, app)).await;
        let text =
            text.map_err(|_| Refusal::Busy.because("The request took too long to arrive."))?;
        let text = text.map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Refusal::TooLarge.because(format!("A request may have {} KiB.", LARGEST_BODY >> 10))
            }
            _ => Refusal::Invalid.because(rejection.body_text()),
        })?;
        from_json(&text).map(Body).map_err(|error| Refusal::Invalid.because(error.message()))
    }
}
