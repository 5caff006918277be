//! The built pages, embedded if `cargo xtask web` has made them, and their server.
//!
//! Internal to minolab: depend on the `minolab` crate instead.

use std::io::{self, Read};
use std::net::TcpListener;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::read::GzDecoder;

/// What to tell a user whose binary has no pages.
pub const NOT_BUILT: &str = "this minolab was built without its pages; in a checkout of its \
                             source, `cargo xtask web` builds target/release/minolab with them";

/// Each file's path, and its bytes under gzip and under Brotli.
type Site = &'static [(&'static str, &'static [u8], &'static [u8])];

static SITE: Site = include!(concat!(env!("OUT_DIR"), "/site.rs"));

const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self' data: blob:; connect-src 'self'; worker-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const GUARDS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    // These two give pages shared memory, by which Cancel keeps the best so far, and a finer clock.
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-embedder-policy", "require-corp"),
    ("vary", "accept-encoding"),
];

/// Whether this build holds the pages.
pub fn is_built() -> bool {
    !SITE.is_empty()
}

/// Answers with one file of the site, such as `index.html`, or with 404. A page finds what it
/// needs under `assets/`, beside the address at which it is served.
pub fn file(path: &str, request: &HeaderMap) -> Response {
    file_of(SITE, path, request)
}

/// Serves `/assets/…` alone, for a server that chooses its own pages with [`file()`].
pub fn assets<State: Clone + Send + Sync + 'static>() -> Router<State> {
    Router::new().route("/assets/{*name}", get(by_address))
}

/// Serves the workbench until the process ends.
pub fn serve(listener: TcpListener) -> io::Result<()> {
    let index = get(async |request: HeaderMap| file("index.html", &request));
    let router = assets().route("/", index.clone()).route("/index.html", index);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

async fn by_address(address: Uri, request: HeaderMap) -> Response {
    file(address.path().trim_start_matches('/'), &request)
}

fn file_of(site: Site, path: &str, request: &HeaderMap) -> Response {
    let Some(&(_, gzipped, brotli)) = site.iter().find(|(name, ..)| *name == path) else {
        let cause = if site.is_empty() { NOT_BUILT } else { "there is no such page" };
        return (StatusCode::NOT_FOUND, GUARDS, cause).into_response();
    };
    // An asset's name holds a hash of its contents.
    let cache =
        if path.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-cache" };
    let about = [(header::CONTENT_TYPE, media_type(path)), (header::CACHE_CONTROL, cache)];
    for (coding, bytes) in [("br", brotli), ("gzip", gzipped)] {
        if accepts(request, coding) {
            return (GUARDS, about, [(header::CONTENT_ENCODING, coding)], bytes).into_response();
        }
    }
    let mut plain = Vec::new();
    match GzDecoder::new(gzipped).read_to_end(&mut plain) {
        Ok(_) => (GUARDS, about, plain).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

fn accepts(request: &HeaderMap, wanted: &str) -> bool {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|codings| codings.split(',').any(|coding| coding.trim() == wanted))
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::GzEncoder;

    use super::*;

    fn site() -> Site {
        let mut gzipped = Vec::new();
        GzEncoder::new(&b"\0asm"[..], Compression::fast()).read_to_end(&mut gzipped).unwrap();
        vec![("assets/a.wasm", &*gzipped.leak(), &b"brotli"[..])].leak()
    }

    fn body(response: Response) -> Vec<u8> {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(axum::body::to_bytes(response.into_body(), 1 << 10)).unwrap().into()
    }

    #[test]
    fn a_file_is_compressed_only_for_those_who_ask() {
        let plain = file_of(site(), "assets/a.wasm", &HeaderMap::new());
        assert_eq!(plain.headers()["content-type"], "application/wasm");
        assert_eq!(plain.headers()["content-security-policy"], POLICY);
        assert_eq!(body(plain), b"\0asm");

        let (_, gzipped, brotli) = site()[0];
        for (accepted, coding, bytes) in
            [("gzip, br", "br", brotli), ("deflate, gzip", "gzip", gzipped)]
        {
            let request =
                HeaderMap::from_iter([(header::ACCEPT_ENCODING, accepted.parse().unwrap())]);
            let compressed = file_of(site(), "assets/a.wasm", &request);
            assert_eq!(compressed.headers()["content-encoding"], coding);
            assert_eq!(body(compressed), bytes);
        }
    }

    #[test]
    fn a_build_without_pages_names_the_command_that_adds_them() {
        assert_eq!(file_of(site(), "../Cargo.toml", &HeaderMap::new()).status(), 404);
        let missing = body(file_of(&[], "index.html", &HeaderMap::new()));
        assert!(String::from_utf8(missing).unwrap().contains("`cargo xtask web`"));
    }
}
