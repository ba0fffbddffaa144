//! The languages that are known by their files' endings, and how each is built and run.

use super::class::is_clutter;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// In a command, `SOURCES` stands for all source files, `MAIN` for the one that the program starts in,
/// `CLASS` for Java's main class, and `OUT` for the folder that the build writes to.
pub struct Language {
    endings: &'static [&'static str],
    pub build: &'static str,
    pub run: &'static str,
}

/// An interpreted language is "built" by checking its syntax. Only Windows needs the ending `.exe`.
const LANGUAGES: [Language; 6] = [
    Language { endings: &["c"], build: "gcc -O2 -o OUT/a.exe SOURCES -lm", run: "OUT/a.exe" },
    Language {
        endings: &["cpp", "cc", "cxx"],
        build: "g++ -O2 -std=gnu++20 -o OUT/a.exe SOURCES",
        run: "OUT/a.exe",
    },
    Language { endings: &["java"], build: JAVAC, run: "java -cp OUT CLASS" },
    #[cfg(not(windows))]
    Language { endings: &["py"], build: "python3 -I -m py_compile MAIN", run: "python3 MAIN" },
    #[cfg(windows)]
    Language { endings: &["py"], build: "python -I -m py_compile MAIN", run: "python MAIN" },
    Language { endings: &["rs"], build: RUSTC, run: "OUT/a.exe" },
    Language { endings: &["js", "mjs", "cjs"], build: "node --check MAIN", run: "node MAIN" },
];
/// Its messages are in English, so that `rename_as_javac_asks` can read them.
const JAVAC: &str = "javac -J-Duser.language=en -encoding UTF-8 -cp OUT -d OUT SOURCES";
const RUSTC: &str = "rustc -O --edition 2021 --crate-name main -o OUT/a.exe MAIN";

/// The source files of one submission.
pub struct Sources {
    pub language: &'static Language,
    files: Vec<PathBuf>,
    out: PathBuf,
}

impl Sources {
    /// Takes the language that has the most files in `submission`, which is a file or a folder.
    pub fn find(submission: &Path, out: PathBuf) -> Result<Self, String> {
        let with_files = |language: &'static Language| (language, files_in(submission, language.endings));
        let most = LANGUAGES.iter().map(with_files).max_by_key(|(_, files): &(_, Vec<PathBuf>)| files.len());
        match most {
            Some((language, files)) if !files.is_empty() => Ok(Self { language, files, out }),
            _ => {
                Err("it has no C, C++, Java, Python, Rust or JavaScript file; --build is for other languages"
                    .into())
            }
        }
    }

    /// Fills in one of the language's commands.
    pub fn command(&self, template: &str) -> Result<Vec<OsString>, String> {
        let mut words: Vec<OsString> = Vec::new();
        for word in template.split(' ') {
            match word {
                "SOURCES" => words.extend(self.files.iter().map(OsString::from)),
                "MAIN" => words.push(main_of(&self.files)?.into()),
                "CLASS" => words.push(self.main_class()?),
                "OUT" => words.push(self.out.clone().into()),
                _ => words.push(
                    word.strip_prefix("OUT/").map_or(word.into(), |name: &str| self.out.join(name).into()),
                ),
            }
        }
        Ok(words)
    }

    /// Students hand in `ada.java` with a public class `Main`, which javac accepts only as `Main.java`.
    /// Returns whether that was the complaint, and the file has been renamed.
    pub fn rename_as_javac_asks(&mut self, complaint: &str) -> bool {
        let rest = complaint.split("is public, should be declared in a file named ").nth(1);
        let name = rest.and_then(|rest: &str| Path::new(rest.lines().next()?).file_name());
        let (Some(name), [file]) = (name, &mut self.files[..]) else { return false };
        std::fs::rename(&file, file.with_file_name(name)).map(|()| file.set_file_name(name)).is_ok()
    }

    /// A class file that declares `main(String[])` holds the method's name and its type as text.
    fn main_class(&self) -> Result<OsString, String> {
        let mut classes = files_in(&self.out, &["class"]);
        classes.retain(|class: &PathBuf| {
            let text = String::from_utf8_lossy(&std::fs::read(class).unwrap_or_default()).into_owned();
            text.contains("\0\x04main") && text.contains("([Ljava/lang/String;)V")
        });
        let class = main_of(&classes)?.with_extension("");
        Ok(class.iter().skip(self.out.iter().count()).collect::<Vec<&OsStr>>().join(OsStr::new(".")))
    }
}

fn files_in(path: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy());
    let has_ending =
        |file: &PathBuf| endings.iter().any(|&ending: &&str| file.extension() == Some(ending.as_ref()));
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten();
    entries.map(DirEntry::into_path).filter(has_ending).filter(|file: &PathBuf| file.is_file()).collect()
}

/// The only file, or else the one named `main` that is nearest to the top.
fn main_of(files: &[PathBuf]) -> Result<&PathBuf, String> {
    let is_main = |file: &&PathBuf| {
        files.len() == 1 || file.file_stem().is_some_and(|stem: &OsStr| stem.eq_ignore_ascii_case("main"))
    };
    files.iter().filter(is_main).min_by_key(|file: &&PathBuf| file.iter().count()).ok_or_else(
        || match files {
            [] => "no class has a method `main(String[])`".into(),
            _ => "the program could start in several files or classes; name the right one `main` or `Main`"
                .into(),
        },
    )
}
