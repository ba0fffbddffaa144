//! Replaces files atomically: a reader sees the old bytes or the new, never a part.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Component, Path, PathBuf, Prefix, is_separator};
use tempfile::TempPath;

/// How the name of a temporary file starts. Only a process that is killed leaves one behind.
pub const TEMPORARY_PREFIX: &str = ".queenset-tmp-";
/// As on Linux. A longer chain is taken for a circle.
const MOST_LINKS: usize = 40;

/// A file's new contents, written in full beside it. Dropping this removes them, so several files
/// change together if all are staged before any is committed.
#[must_use]
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    /// Makes the folder if need be. The target is the file that a link leads to, and keeps its owner
    /// and permissions.
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        let (staged, file) = Self::empty(path)?;
        write_buffered(&file, fill)?;
        flush(&file)?;
        Ok(staged)
    }

    fn empty(path: &Path) -> io::Result<(Self, File)> {
        let target = std::path::absolute(link_chain(path).last().as_deref().unwrap_or(path))?;
        if target.is_symlink() {
            return Err(io::Error::other("its links lead in a circle"));
        }
        let existing = target.metadata().ok();
        let names_folder = path.to_string_lossy().ends_with(is_separator);
        let Some(folder) = target.parent().filter(|_| !target.is_dir() && !names_folder) else {
            return Err(ErrorKind::IsADirectory.into());
        };
        if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        fs::create_dir_all(folder)?;
        // tempfile passes paths to Windows as they are, and only a canonical one may exceed 260 characters.
        let target = if cfg!(windows) { in_real_folder(&target) } else { target.clone() };
        let folder = target.parent().unwrap_or(folder);
        // Made as any new file is, since the library's own would be private to this user.
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?.into_parts();
        if let Some(metadata) = existing {
            copy_access(&metadata, &file)?;
        }
        Ok((Self { temporary, target }, file))
    }

    /// A file that may be written but not renamed over, such as a bind mount, is overwritten in place.
    pub fn commit(mut self) -> io::Result<()> {
        // Unlike tempfile's `persist`, on Windows this takes long paths, and replaces a file that is being read.
        let renamed = fs::rename(&self.temporary, &self.target);
        self.temporary.disable_cleanup(renamed.is_ok());
        let kind = renamed.as_ref().map_err(io::Error::kind);
        if !matches!(kind, Err(ErrorKind::ResourceBusy | ErrorKind::PermissionDenied)) {
            return renamed;
        }
        let mut target = File::options().write(true).open(&self.target)?;
        let length = io::copy(&mut File::open(&self.temporary)?, &mut target)?;
        target.set_len(length)?;
        flush(&target)
    }

    /// Fails with `AlreadyExists` rather than replace a file.
    pub fn commit_as_new(self) -> io::Result<()> {
        self.temporary.persist_noclobber(&self.target).map_err(|refused| refused.error)
    }
}

/// A stream cannot be replaced, and is added to.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    match descriptor(path) {
        // Opening these again would give them a second position, and later output would overwrite ours.
        Some(STANDARD_OUTPUT) => write_buffered(io::stdout().lock(), fill),
        Some(STANDARD_ERROR) => write_buffered(io::stderr().lock(), fill),
        _ if is_stream(path) => write_buffered(File::options().append(true).open(path)?, fill),
        _ => Staged::new(path, fill)?.commit(),
    }
}

/// Fails now where `replace` would fail later. It makes the folder, and leaves the file's contents alone.
pub fn try_writing(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return if is_windows_device(path) { Ok(()) } else { path.metadata().map(drop) };
    }
    let (_removed_afterwards, mut file) = Staged::empty(path)?;
    file.write_all(b"\n")?;
    if File::options().write(true).open(path).is_ok() {
        return Ok(());
    }
    // Another user's file may still be renamed over, and one that Excel holds may not. Only trying tells.
    fs::read(path).map_or(Ok(()), |same| replace(path, |out| out.write_all(&same)))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

const STANDARD_OUTPUT: u32 = 1;
const STANDARD_ERROR: u32 = 2;

/// Whether it is `-`, or a name such as `/dev/stdout`.
pub fn is_standard_output(path: &Path) -> bool {
    path == "-" || descriptor(path) == Some(STANDARD_OUTPUT)
}

/// A device, a pipe, or whatever the shell has opened for this process.
pub fn is_stream(path: &Path) -> bool {
    descriptor(path).is_some()
        || is_windows_device(path)
        || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// A reserved name such as `NUL` or `CON`, whose full path is `\\.\NUL`. It has no metadata.
fn is_windows_device(path: &Path) -> bool {
    cfg!(windows)
        && std::path::absolute(path).is_ok_and(|full| match full.components().next() {
            Some(Component::Prefix(start)) => {
                matches!(start.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
            }
            _ => false,
        })
}

/// 3 for `/dev/fd/3`, and 1 for `/dev/stdout`, which is a link to such a path.
fn descriptor(path: &Path) -> Option<u32> {
    link_chain(path).find_map(|step| {
        let number = step.file_name()?.to_str()?.parse().ok()?;
        (step.parent()?.canonicalize().ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(number)
    })
}

/// With no link in it but, perhaps, its last part. It need not exist.
pub fn in_real_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    real().or_else(|| path.canonicalize().ok()).unwrap_or(path)
}

pub fn is_same_file(first: &Path, second: &Path) -> bool {
    real_path(first) == real_path(second)
}

/// The path with every link followed. The file need not exist.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| in_real_folder(path))
}

/// The path, what it links to, what that links to, and so on. The last need not exist.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1)
}

fn write_buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, out);
    fill(&mut writer)?;
    writer.flush()
}

/// On macOS, `sync_all` also empties the drive's own cache, which takes milliseconds for each file of a set.
fn flush(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    return Ok(nix::unistd::fsync(file)?);
    #[cfg(not(unix))]
    file.sync_all()
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of the group may keep that.
        let _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}
