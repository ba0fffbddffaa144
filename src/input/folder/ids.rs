//! A file's id in the report, and the order of ids.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// With `/` and without `./`, so `C:\set\.\a.txt` is `C:/set/a.txt` on Windows. Bytes that are not UTF-8 are
/// written as `\xFF`, so that ids stay apart.
pub fn id_of(path: &Path) -> String {
    let plain: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    let mut id = String::new();
    for chunk in plain.as_os_str().as_encoded_bytes().utf8_chunks() {
        id.push_str(&chunk.valid().replace(MAIN_SEPARATOR, "/"));
        id.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    id
}

/// Sorts 2 before 10, and a folder's files together.
pub fn natural_key(id: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(2 * id.len() + 8);
    for run in id.as_bytes().chunk_by(|first, second| first.is_ascii_digit() == second.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len().min(255) as u8]);
            key.extend(digits);
        } else {
            key.extend(run.iter().map(|&byte| if byte == b'/' { 1 } else { byte }));
        }
    }
    key.push(0);
    key.extend(id.bytes());
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_has_one_slash_after_a_drive_or_a_root() {
        let everywhere =
            [("./set//a.txt", "set/a.txt"), ("/set/./a.txt", "/set/a.txt"), ("../a.txt", "../a.txt")];
        let own: &[(&str, &str)] = if cfg!(windows) {
            &[
                (r"C:\set\.\a.txt", "C:/set/a.txt"),
                (r"C:a.txt", "C:a.txt"),
                (r"\set\a.txt", "/set/a.txt"),
                (r"\\server\share\a.txt", "//server/share/a.txt"),
            ]
        } else {
            &[(r"set\a.txt", r"set\a.txt")]
        };
        for &(path, id) in everywhere.iter().chain(own) {
            assert_eq!(id_of(Path::new(path)), id);
        }
    }
}
