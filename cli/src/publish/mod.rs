//! The results post: `kata publish`.

mod chart;
mod choice;
mod folder;
mod index;
mod post;

use std::path::PathBuf;

use askama::Template;
use jiff::Timestamp;
use kata_judge::diagnostic::Diagnostic;
use kata_judge::kata::Kata;
use kata_judge::root::Root;
use kata_judge::text::count;

use self::choice::Choice;
use self::folder::{Files, Folder};
use self::index::Index;
use self::post::Post;
use crate::ranking::field::{self, Settings};
use crate::ranking::{self, Ranking};
use crate::site::{self, Link, Locale, LocaleArgs, Page};
use crate::status::Status;
use crate::{Global, dojo, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the results as a static site, and as Markdown for a blog
    Publish(Arguments),
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A new or empty folder, or one published to before
    dir: PathBuf,
    /// Only these katas [default: all whose results are due]
    #[arg(value_name = "KATA")]
    katas: Vec<String>,
    /// Include results that are not due yet
    #[arg(long)]
    preview: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    locale: LocaleArgs,
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<Status> {
        let (Self::Publish(arguments), root, now) = (self, global.root()?, Timestamp::now());
        let Arguments { dir, katas: named, preview, settings, locale: LocaleArgs { locale } } = arguments;
        let Choice { katas, left_out } = Choice::make(&root, &named, preview, now)?;
        let folder = Folder::claim(&root, &dir)?;
        let dojos = if named.is_empty() { dojo::posts(&root, locale)? } else { Vec::new() };
        if katas.is_empty() && dojos.is_empty() {
            let help = "add entries under submissions/<kata>/, or name a kata";
            return Err(Diagnostic::new("there is nothing to publish: no kata has entries").help(help).into());
        }
        if named.is_empty() {
            field::refuse_misplaced(&root)?;
        }
        let rankings = katas.into_iter().map(|kata| Ranking::of(kata, settings)).collect::<Result<Vec<_>, _>>()?;
        let posts = rankings.iter().map(|ranking| Post::new(ranking, locale, now)).collect::<Result<Vec<_>, _>>()?;
        folder.replace(&files(&posts, &dojos, locale)?)?;

        ranking::warn(rankings.iter().flat_map(|ranking| &ranking.warnings));
        left_out.iter().for_each(output::note);
        if posts.iter().any(|post| post.preview) {
            output::warning("this is a preview, with results and code that are not due: keep the folder private");
        }
        let (page, markdown) = (dir.join("index.html"), dir.join("index.md"));
        let counts = [(posts.len(), "kata"), (dojos.len(), "dojo")].into_iter().filter(|(number, _)| *number > 0);
        let published = counts.map(|(number, noun)| count(number, noun)).collect::<Vec<_>>().join(" and ");
        output::line(format!("published {published}: {}, and for a blog {}", page.display(), markdown.display()))?;
        Ok(Status::Fine)
    }
}

/// Ranks a kata and gives its results as HTML, printing nothing. Whether they are due is the caller's to ask.
pub fn results(root: &Root, kata: &str, locale: Locale) -> anyhow::Result<String> {
    let ranking = Ranking::of(Kata::load(root, kata)?, Settings::default())?;
    Ok(Post::new(&ranking, locale, Timestamp::now())?.render()?)
}

fn files(posts: &[Post], dojos: &[dojo::Post], locale: Locale) -> anyhow::Result<Files> {
    let index = Index { locale, posts, dojos };
    let mut files = Files::from([("style.css".to_owned(), site::STYLESHEET.to_owned())]);
    let mut add = |name: &str, title: &str, body: &str, markdown: String| {
        let up = "../".repeat(name.matches('/').count());
        let (stylesheet, home) = (format!("{up}style.css"), Link::new(index.title(), format!("{up}index.html")));
        let page = Page { locale, title, stylesheet: Some(&stylesheet), links: &[home], body }.render()?;
        files.extend([(format!("{name}.html"), page + "\n"), (format!("{name}.md"), markdown)]);
        anyhow::Ok(())
    };
    add("index", index.title(), &index.render()?, index.markdown())?;
    for post in posts {
        let id = &post.ranking.kata.id;
        add(&format!("katas/{id}"), &post.title(), &post.render()?, post.markdown(&format!("{id}.svg")))?;
    }
    for dojo in dojos {
        add(&format!("dojo/{}", dojo.slug), &dojo.title, &dojo.html, dojo.markdown.clone())?;
    }
    for post in posts {
        if let Some(chart) = post.chart() {
            files.insert(format!("katas/{}.svg", post.ranking.kata.id), chart.standalone().render()? + "\n");
        }
    }
    Ok(files)
}
