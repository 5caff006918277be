//! An export as a reply. It is written whole before its first byte is sent, so that the reply can
//! state its length, and a download that is cut short fails behind any proxy.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::sync::{Arc, Weak};

use axum::body::Body;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};

use super::{App, in_turn};
use crate::export::{self, Selection};
use crate::store::folder_of;
use crate::{Database, Result};

/// The length again, because a proxy that compresses drops `Content-Length`.
const FILE_SIZE: HeaderName = HeaderName::from_static("minolab-file-size");
const CHUNK: u64 = 256 << 10;

pub async fn download(app: &App, file: export::File, selection: Selection) -> Result<Response> {
    let (path, media_type) = (app.path.clone(), file.media_type());
    let waiting = Arc::new(());
    let caller = Arc::downgrade(&waiting);
    let write = move || {
        // It has no name, so not even a crash leaves it behind. The usual folder for such files
        // may be in memory.
        let mut spool = Spool { file: tempfile::tempfile_in(folder_of(&path)?)?, caller };
        file.write(&Database::open(&path)?, selection, &mut spool)?;
        spool.file.rewind()?;
        Ok(spool.file)
    };
    let spooled = in_turn(&app.exports, write).await?;
    let size = spooled.metadata()?.len().to_string();
    let headers =
        [(header::CONTENT_TYPE, media_type), (header::CONTENT_LENGTH, &size), (FILE_SIZE, &size)];
    let chunks = futures_util::stream::try_unfold(spooled, async |file| {
        tokio::task::spawn_blocking(|| next_chunk(file)).await?
    });
    Ok((headers, Body::from_stream(chunks)).into_response())
}

fn next_chunk(file: File) -> io::Result<Option<(Vec<u8>, File)>> {
    let mut chunk = Vec::new();
    let length = (&file).take(CHUNK).read_to_end(&mut chunk)?;
    Ok((length > 0).then_some((chunk, file)))
}

/// A file that takes no more once the request has been dropped.
struct Spool {
    file: File,
    caller: Weak<()>,
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.caller.upgrade().ok_or(io::ErrorKind::BrokenPipe)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
