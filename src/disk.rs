//! Replaces files atomically: a reader sees the old bytes or the new, never a part.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes to the file that a link leads to, and keeps its permissions. A device or a pipe cannot be
/// replaced, and is written as it is.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write = |file: &File| {
        let mut writer = BufWriter::with_capacity(1 << 16, file);
        fill(&mut writer)?;
        writer.flush()
    };
    if is_special(path) {
        return write(&File::options().write(true).open(path)?);
    }
    let (temporary, target) = temporary_beside(path)?;
    write(temporary.as_file())?;
    temporary.as_file().sync_all()?;
    temporary.persist(target).map(drop).map_err(|error| error.error)
}

/// Fails now where `replace` would fail later. It makes the folder, and leaves the file alone.
pub fn try_writing(path: &Path) -> io::Result<()> {
    if is_special(path) { Ok(()) } else { temporary_beside(path)?.0.as_file().write_all(b"\n") }
}

fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn temporary_beside(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = target.metadata().ok();
    let names_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
    let Some(folder) = target.parent().filter(|_| !target.is_dir() && !names_folder) else {
        return Err(io::ErrorKind::IsADirectory.into());
    };
    if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::create_dir_all(folder)?;
    // Made as any new file is, since the library's own would be private to this user.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new().prefix(".queenset-").make_in(folder, create)?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    Ok((temporary, target))
}
