//! Reads a file as text: UTF-8, or UTF-16 with its byte-order mark.

use super::fault::{Fault, SAVE_AS_UTF_8};
use encoding_rs::{Encoding, UTF_8};
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Enough for ten million columns, even in UTF-16.
const MAX_FILE_BYTES: u64 = 192 << 20;
/// The limit for puzzles of every other form, which take far more memory for each byte.
pub const USUAL_MAX_BYTES: usize = 64 << 20;
pub const TOO_LARGE: &str =
    "the file is too large: the limit is 64 MiB, or 192 MiB for the `columns` form and for a placement";

#[derive(Default)]
pub struct FileText {
    /// The text, without its byte-order mark.
    pub text: String,
    /// A hash of the file's bytes, which shows whether the file has changed since.
    pub hash: u64,
    /// Some bytes are in another encoding. The text has U+FFFD in their place.
    pub has_bad_bytes: bool,
    /// The encoding that the byte-order mark names, if the file has one.
    pub mark: Option<&'static Encoding>,
}

pub fn unreadable(error: io::Error) -> Fault {
    Fault::new(format!("it cannot be read: {error}"))
}

/// Only a regular file is read, because anything else might never end.
pub fn read_text(path: &Path) -> Result<FileText, Fault> {
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Fault::new("this is not a regular file, but a named pipe, a device or a folder"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(Fault::new(TOO_LARGE));
    }
    read_stream(File::open(path).map_err(unreadable)?, metadata.len() as usize)
}

/// Reads to the end, or until just past the limit.
pub fn read_stream(reader: impl Read, likely_bytes: usize) -> Result<FileText, Fault> {
    let (mut bytes, has_pool) = (vec![0; likely_bytes + 1], rayon::current_thread_index().is_some());
    // The first write to each page takes longer than reading it does, so the caller's pool shares that work.
    if has_pool {
        bytes.par_chunks_mut(4096).with_min_len(256).for_each(|page| page[0] = 1);
    }
    bytes.clear();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Fault::new(TOO_LARGE));
    }
    let (decode, hash) = (|| UTF_8.decode(&bytes), || xxhash_rust::xxh3::xxh3_64(&bytes));
    let ((text, _, has_bad_bytes), hash) =
        if has_pool { rayon::join(decode, hash) } else { (decode(), hash()) };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(Fault::new("the file is not plain text").hint(SAVE_AS_UTF_8));
    }
    let mark = Encoding::for_bom(&bytes).map(|mark| mark.0);
    // Most files are their own text, and a large one is not worth copying.
    let decoded = (has_bad_bytes || mark.is_some()).then(|| text.into_owned());
    let text = decoded.unwrap_or_else(|| String::from_utf8(bytes).unwrap_or_default());
    Ok(FileText { text, hash, has_bad_bytes, mark })
}
