//! Reads a file's bytes, within the limit on their size, as text.

use super::decode::{Decoded, decode};
use super::fault::Fault;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Enough for ten million columns, even in UTF-16.
const MAX_FILE_BYTES: u64 = 192 << 20;
/// For puzzles of every other form, which take far more memory for each byte.
pub const USUAL_MAX_BYTES: usize = 64 << 20;
pub const TOO_LARGE: &str =
    "the file is too large: the limit is 64 MiB, or 192 MiB for the `columns` form and for a placement";

/// The kinds that test data is downloaded as, each with where its signature stands and what that is.
const ARCHIVES: [(&str, usize, &[u8]); 9] = [
    ("zip", 0, b"PK\x03\x04"),
    ("zip", 0, b"PK\x05\x06"),
    ("gzip", 0, b"\x1f\x8b"),
    ("bzip2", 4, b"1AY&SY"),
    ("xz", 0, b"\xfd7zXZ\0"),
    ("zstd", 0, b"\x28\xb5\x2f\xfd"),
    ("7z", 0, b"7z\xbc\xaf\x27\x1c"),
    ("rar", 0, b"Rar!\x1a\x07"),
    ("tar", 257, b"ustar"),
];

pub struct FileText {
    pub decoded: Decoded,
    /// Of the bytes.
    pub hash: u64,
}

pub fn unreadable(error: io::Error) -> Fault {
    Fault::new(format!("the file cannot be read: {error}"))
}

/// Only a regular file is read: anything else might never end.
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

/// Reads to the end, or just past the limit.
pub fn read_stream(reader: impl Read, likely_bytes: usize) -> Result<FileText, Fault> {
    let mut bytes = Vec::with_capacity(likely_bytes + 1);
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Fault::new(TOO_LARGE));
    }
    let is_archive = |&(_, at, signature): &(&str, usize, &[u8])| {
        bytes.get(at..).is_some_and(|rest| rest.starts_with(signature))
    };
    // A title could spell a signature, but every archive has bytes that text has not.
    if let Some((kind, ..)) = ARCHIVES.into_iter().find(is_archive)
        && bytes.iter().any(|&byte| byte < b'\t')
    {
        return Err(Fault::new(format!("this is a {kind} archive, not a puzzle")).hint("unpack it first"));
    }
    let hash = xxhash_rust::xxh3::xxh3_64(&bytes);
    Ok(FileText { decoded: decode(bytes).map_err(Fault::new)?, hash })
}
