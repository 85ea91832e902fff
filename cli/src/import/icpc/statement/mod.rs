//! The statement as Markdown, with its pictures, samples, attachments and credit.

mod attachments;
mod credit;
mod latex;
mod markdown;
mod pictures;
mod samples;

use std::collections::BTreeSet;

use kata_judge::internals::layout;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::text::printable;

use self::pictures::Pictures;
use super::draft::Draft;
use super::files::{base_name, split_name};
use super::package::Package;
use super::yaml;

/// The better first.
const FORMATS: [&str; 3] = ["md", "tex", "pdf"];

/// A file such as `statement/problem.pt-BR.tex`.
#[derive(Clone, Copy)]
struct Source<'a> {
    path: &'a str,
    language: &'a str,
    format: &'a str,
}

impl Source<'_> {
    /// `tag` may have a region, which does not count: `pt-BR` is in `pt`, and the other way round.
    fn is_in(&self, tag: &str) -> bool {
        let [own, asked] =
            [self.language, tag].map(|tag| tag.split(['-', '_']).next().unwrap_or(tag));
        own.eq_ignore_ascii_case(asked)
    }

    /// The language of what the import adds to it.
    fn locale(self) -> Locale {
        Locale::from_tag(self.language).unwrap_or_default()
    }
}

fn sources(package: &Package) -> Vec<Source<'_>> {
    let files = &package.files;
    let mut paths = [
        files.children("statement"),
        files.children("problem_statement"),
    ]
    .concat();
    paths.extend(files.has("problem.pdf").then_some("problem.pdf"));
    let source = |path| {
        let (stem, format) = split_name(base_name(path));
        let language = if stem == "problem" {
            "en"
        } else {
            stem.strip_prefix("problem.")?
        };
        FORMATS.contains(&format).then_some(Source {
            path,
            language,
            format,
        })
    };
    let mut sources: Vec<Source> = paths.into_iter().filter_map(source).collect();
    sources.sort_by_key(|source| {
        let format = FORMATS.iter().position(|format| *format == source.format);
        (
            source.format == "pdf",
            !source.is_in("en"),
            !source.is_in("pt"),
            source.language != "pt-BR",
            format,
        )
    });
    sources
}

/// The best statement in the language that is `wanted`, or else the best of all.
fn choose<'a>(
    sources: &[Source<'a>],
    wanted: Option<&str>,
    draft: &mut Draft,
) -> Option<Source<'a>> {
    let best = *sources.first()?;
    let Some(wanted) = wanted else {
        return Some(best);
    };
    let exact = sources.iter().find(|source| {
        source
            .language
            .eq_ignore_ascii_case(&wanted.replace('_', "-"))
    });
    if let Some(found) = exact.or_else(|| sources.iter().find(|source| source.is_in(wanted))) {
        return Some(*found);
    }
    let languages = Vec::from_iter(BTreeSet::from_iter(
        sources.iter().map(|source| source.language),
    ))
    .join(", ");
    draft.note(format!(
        "it has no statement in `{wanted}`, only in {languages}, so README.md is {}",
        best.path
    ));
    Some(best)
}

/// Writes README.md, and README.pt-BR.md if Portuguese is a second language. Gives the kata's title.
/// `wanted` is the language that was asked for.
pub fn write(
    package: &Package,
    id: &str,
    wanted: Option<&str>,
    draft: &mut Draft,
) -> anyhow::Result<String> {
    let sources = sources(package);
    let main = choose(&sources, wanted, draft);
    let portuguese = sources.iter().copied().find(|source| source.is_in("pt"));
    let portuguese = portuguese.filter(|_| main.is_some_and(|main| !main.is_in("pt")));
    for source in &sources {
        if [main, portuguese]
            .iter()
            .flatten()
            .all(|taken| taken.language != source.language)
        {
            draft.pass_over(
                source.path,
                "as statements in other languages, which --locale chooses",
            );
        }
    }
    if main.is_none() {
        draft
            .note("the package has no statement in LaTeX, Markdown or PDF: write one in README.md");
    }
    let pdfs = [main, portuguese]
        .into_iter()
        .flatten()
        .filter(|source| source.format == "pdf");
    let reserved: Vec<String> = pdfs.map(|source| pdf_path(source.locale())).collect();
    let attachments = attachments::copy(package, &reserved, draft)?;
    let mut writer = Writer {
        package,
        id,
        pictures: Pictures::default(),
        attachments,
    };
    let title = writer.write(main, layout::STATEMENT, draft)?;
    if portuguese.is_some() {
        writer.write(
            portuguese,
            &layout::translation(Locale::Portuguese.tag()),
            draft,
        )?;
    }
    writer.pictures.copy(package, draft)?;
    credit::warn(package, draft);
    Ok(title)
}

/// Where a statement in PDF goes.
fn pdf_path(locale: Locale) -> String {
    format!("{}/statement.{}.pdf", attachments::FOLDER, locale.tag())
}

struct Writer<'a> {
    package: &'a Package,
    id: &'a str,
    pictures: Pictures,
    attachments: Vec<String>,
}

impl Writer<'_> {
    /// Gives the title.
    fn write(
        &mut self,
        source: Option<Source>,
        file: &str,
        draft: &mut Draft,
    ) -> anyhow::Result<String> {
        let package = self.package;
        let locale = source.map_or(Locale::English, Source::locale);
        let (own_title, body) = match source {
            Some(source) => self.convert(source, locale, draft)?,
            None => (None, String::new()),
        };
        let language = source.map_or("en", |source| source.language);
        let name = package.settings.get("name");
        let translated = name.and_then(|name| yaml::scalar(name.get(language)?));
        let common = name.and_then(yaml::scalar);
        // A package's one name is in English, if it has a statement in English.
        let [first, second] = if language == "en" {
            [common, own_title]
        } else {
            [own_title, common]
        };
        let titles = [
            translated,
            first,
            second,
            package.domjudge("name").map(|(name, _)| name.to_owned()),
        ];
        let title = titles
            .into_iter()
            .flatten()
            .find(|title| !title.trim().is_empty())
            .unwrap_or_else(|| self.id.to_owned());
        let title = printable(&title.split_whitespace().collect::<Vec<_>>().join(" "));

        let mut parts = vec![
            format!("# {title}"),
            samples::insert(package, &body, locale),
        ];
        if !self.attachments.is_empty() {
            parts.push(format!(
                "## {}\n\n{}",
                locale.say("statement.attachments"),
                self.attachments.join("\n")
            ));
        }
        parts.push(credit::section(package, locale));
        parts.retain(|part| !part.is_empty());
        draft.write(file, printable(&(parts.join("\n\n") + "\n")))?;
        Ok(title)
    }

    /// The title that the statement itself has, and its text.
    fn convert(
        &mut self,
        source: Source,
        locale: Locale,
        draft: &mut Draft,
    ) -> anyhow::Result<(Option<String>, String)> {
        let (package, path) = (self.package, source.path);
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut picture = |name: &str| self.pictures.place(package, folder, name);
        match source.format {
            "md" => {
                let text = package.filled(path)?;
                if let Err(excess) = crate::site::markdown::check(&text) {
                    draft.note(format!(
                        "simplify {path}: pages show it as plain text, since {}",
                        excess.reason
                    ));
                    return Ok((None, text));
                }
                Ok((None, markdown::convert(&text, &mut picture)))
            }
            "tex" => {
                let include = |name: &str| {
                    let paths = [format!("{folder}/{name}"), format!("{folder}/{name}.tex")];
                    paths.iter().find_map(|path| package.files.text(path).ok())
                };
                let surroundings = latex::Surroundings {
                    locale,
                    constants: &package.constants,
                    include: &include,
                };
                let converted =
                    latex::convert(&package.files.text(path)?, &surroundings, &mut picture)
                        .map_err(|why| {
                            package
                                .files
                                .error(path, format!("cannot read this LaTeX: {why}"))
                                .help("simplify it in a copy of the package")
                        })?;
                if !converted.unknown.is_empty() {
                    let unknown = Vec::from_iter(converted.unknown).join(", ");
                    draft.note(format!("read the statement, since this LaTeX of {path} was not converted: {unknown}"));
                }
                Ok((converted.title, converted.markdown))
            }
            _ => {
                let file = pdf_path(locale);
                draft.write(&file, package.files.bytes(path, attachments::MAX_BYTES)?)?;
                draft.note(format!(
                    "the statement {path} is a PDF, so the README only links to it"
                ));
                Ok((
                    None,
                    format!("[{}]({file})", locale.say("statement.as-pdf")),
                ))
            }
        }
    }
}
