//! A package's program, which is a file or a folder, and its language.

use kata_judge::internals::language::{self, Language};

use super::files::{Files, base_name, split_name};
use super::package::{Package, Version};
use super::python2;

/// The endings by which the format knows a source in a language that the judge lacks.
const OTHER_LANGUAGES: &str = "adb ads a68 apl sh cob cr d dart ex erl fth 4th forth frt f90 fs ss hs jl lisp cl lua \
                               mod def nim m ml odin pas pm php pl py2 rkt rb scala sim st sno swift vb zig ctd viva";

pub struct Program<'a> {
    pub path: &'a str,
    /// The folder's name, or the file's without its extension.
    pub name: &'a str,
    /// Each one's path in the package, and within the program.
    pub files: Vec<(&'a str, &'a str)>,
}

/// The extension that the judge knows a source by, which is not always the format's.
pub fn extension(path: &str) -> &str {
    match split_name(path).1 {
        "py3" => "py",
        "C" | "c++" => "cpp",
        other => other,
    }
}

impl<'a> Program<'a> {
    pub fn at(files: &'a Files, path: &'a str) -> Self {
        if files.has(path) {
            return Self {
                path,
                name: split_name(base_name(path)).0,
                files: vec![(path, base_name(path))],
            };
        }
        let inside = files
            .under(path)
            .into_iter()
            .map(|file| (file, &file[path.len() + 1..]));
        Self {
            path,
            name: base_name(path),
            files: inside.collect(),
        }
    }

    /// The sources at its top, in any of the judge's languages.
    pub fn sources(&self) -> Vec<(&'a str, &'static dyn Language)> {
        let at_top = self
            .files
            .iter()
            .filter(|(_, within)| !within.contains('/'));
        at_top
            .filter_map(|&(path, _)| Some((path, language::by_extension(extension(path))?)))
            .collect()
    }

    /// Whether it is a program at all, and not a note, a header or a source that is put aside as `.disabled`.
    pub fn is_code(&self) -> bool {
        let is_source = |within: &str| {
            let ending = extension(within);
            language::by_extension(ending).is_some()
                || OTHER_LANGUAGES.split(' ').any(|other| other == ending)
        };
        self.script().is_some() || self.files.iter().any(|(_, within)| is_source(within))
    }

    /// The path of its `build` or `run` script.
    pub fn script(&self) -> Option<&'a str> {
        self.files
            .iter()
            .find(|(_, within)| ["build", "run"].contains(within))
            .map(|(path, _)| *path)
    }

    /// Its language, or why the judge cannot run it.
    pub fn language(&self, package: &Package) -> Result<&'static dyn Language, &'static str> {
        let sources = self.sources();
        let &(_, language) = sources.first().ok_or("in none of the judge's languages")?;
        if sources.iter().any(|(_, other)| other.id() != language.id()) {
            return Err("in several languages at once");
        }
        if language.id() == "python" && sources.iter().any(|(path, _)| is_python_2(package, path)) {
            return Err("in Python 2");
        }
        Ok(language)
    }
}

/// The legacy format goes by the first line, but packages from the days of Python 2 seldom have one.
fn is_python_2(package: &Package, path: &str) -> bool {
    let Ok(source) = package.files.text(path) else {
        return false;
    };
    let first = source
        .lines()
        .next()
        .filter(|line| line.starts_with("#!"))
        .unwrap_or("");
    let is_said_to_be_3 =
        first.contains("python3") || path.ends_with(".py3") || package.version == Version::Current;
    first.contains("python2") || (!is_said_to_be_3 && python2::shows_in(&source))
}
