//! `kata dojo report`: the evening's post.

mod findings;
mod links;
mod prose;

use askama::Template;
use kata_judge::diagnostic::Diagnostic;
use kata_judge::kata::Kata;
use kata_judge::name;
use kata_judge::root::Root;

use self::findings::Findings;
use self::prose::Prose;
use super::evening::Evening;
use super::folder::{self, Folder};
use super::schedule::Rule;
use super::turns;
use crate::output;
use crate::site::{Locale, LocaleArgs, Page, markdown};
use crate::status::Status;

#[derive(clap::Args)]
pub struct Report {
    /// A folder under dojos/, a date or a kata [default: the latest dojo]
    dojo: Option<String>,
    #[command(flatten)]
    locale: LocaleArgs,
}

pub struct Post {
    /// The name of the dojo's folder.
    pub slug: String,
    pub title: String,
    pub markdown: String,
    /// A fragment, which begins with the title.
    pub html: String,
}

impl Report {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        let (folder, evening) = self.choose(root)?;
        let locale = self.locale.locale;
        let post = Post::write(&folder, &evening, kata_of(root, &evening)?, locale)?;
        let page = Page { locale, title: &post.title, stylesheet: None, links: &[], body: &post.html }.render()?;
        for (extension, content) in [("md", &post.markdown), ("html", &page)] {
            let file = format!("{}.{extension}", locale.pick("report", "report.pt-BR"));
            folder.write(&file, content)?;
            output::line(format!("wrote {}", folder.shown(&file).display()))?;
        }
        if !evening.ended {
            output::note("this dojo has not ended: on its screen, `e` leads to the retrospective");
        }
        Ok(Status::Fine)
    }

    fn choose(&self, root: &Root) -> Result<(Folder, Evening), Diagnostic> {
        let mut folders = Folder::all(root)?;
        if let Some(wanted) = self.dojo.as_deref().filter(|_| !folders.is_empty()) {
            let names: Vec<String> = folders.iter().map(|folder| folder.name.clone()).collect();
            let last_part = std::path::Path::new(wanted).file_name().unwrap_or_default().to_string_lossy();
            let id = name::to_id(&last_part).unwrap_or_default();
            folders.retain(|folder| {
                let (date, kata) = folder.date_and_kata();
                folder.name == last_part || date == id || turns::is_same(kata, &id)
            });
            if folders.is_empty() {
                return Err(Diagnostic::new(format!("there is no dojo `{wanted}`")).help(name::suggest(wanted, &names)));
            }
        }
        Folder::latest(folders)?.ok_or_else(|| {
            Diagnostic::new("there has been no dojo yet").help("host one with `kata dojo start KATA --people A,B,C`")
        })
    }
}

/// The evening's kata, unless it had none or the kata has since been removed.
pub fn kata_of(root: &Root, evening: &Evening) -> Result<Option<Kata>, Diagnostic> {
    let id = &evening.setup.kata;
    (!evening.setup.own_tests_only && root.kata_dir(id).is_dir()).then(|| Kata::load(root, id)).transpose()
}

impl Post {
    pub(super) fn write(
        folder: &Folder,
        evening: &Evening,
        kata: Option<Kata>,
        locale: Locale,
    ) -> anyhow::Result<Self> {
        let language = folder.language(evening)?;
        let links = links::read(folder)?;
        let next = Rule::of(&folder.root)?.after(evening.setup.date).next();
        let findings = kata.map(|kata| Findings::grade(folder, evening, language, kata)).transpose()?;
        let file = format!("dojos/{}/{}", folder.name, folder::solution(language));
        let prose = Prose { locale, evening, file: &file, language, findings: findings.as_ref(), links: &links, next };
        let markdown = prose.markdown();
        Ok(Self { slug: folder.name.clone(), title: prose.title(), html: markdown::to_html(&markdown), markdown })
    }
}
