//! `kata key`.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::text::count;
use serde_json::json;

use super::roster::no_roster;
use crate::contest::listings::Listings;
use crate::contest::people::keys::{self, Binding, Key};
use crate::contest::people::roster::{self, Roster};
use crate::contest::ranking::export;
use crate::output;

/// Where `kata serve` listens by default.
const LOCAL_SITE: &str = "http://127.0.0.1:8080";

#[derive(clap::Args)]
pub struct IssueKey {
    /// A name, an id or an e-mail address
    #[arg(required_unless_present = "all")]
    author: Option<String>,
    /// Print CSV with a link for each person on the class list who has no key
    #[arg(long, conflicts_with = "author")]
    all: bool,
    /// The address at which people reach `kata serve`, for the links [default: http://127.0.0.1:8080]
    #[arg(long, value_name = "ADDRESS", value_parser = site_address)]
    url: Option<String>,
    /// Start the CSV with a byte-order mark, without which Excel garbles accents
    #[arg(long, visible_alias = "excel", conflicts_with = "author")]
    bom: bool,
}

fn site_address(typed: &str) -> Result<String, Diagnostic> {
    let address = typed.trim().trim_end_matches('/');
    let host = address
        .strip_prefix("https://")
        .or(address.strip_prefix("http://"));
    if host.is_none_or(|host| host.contains(|c: char| c.is_whitespace() || "?#".contains(c))) {
        return Err(Diagnostic::new("this is not a site's address")
            .help("write it as in https://katas.example.org"));
    }
    Ok(address.to_owned())
}

impl IssueKey {
    pub fn run(self, root: &Root) -> anyhow::Result<()> {
        match &self.author {
            Some(typed) => self.issue_one(root, typed),
            None => self.issue_all(root),
        }
    }

    fn link(&self, key: &Key) -> String {
        format!(
            "{}/key/link/{}",
            self.url.as_deref().unwrap_or(LOCAL_SITE),
            key.secret()
        )
    }

    fn issue_one(&self, root: &Root, typed: &str) -> anyhow::Result<()> {
        let (author, key) = (keys::identify(root, typed)?, Key::random()?);
        keys::check_enrolled(root, &author)
            .map_err(|error| Diagnostic::new(format!("`{typed}`: {error}")))?;
        let replaces = keys::issue(&Listings::new(root), &author, &key)?;
        output::line(key.secret())?;
        let old = if replaces {
            " The old key no longer works."
        } else {
            ""
        };
        let name = author.typed();
        output::note(format!(
            "give this key to {name} in private: it is not stored, and cannot be shown again.{old}"
        ));
        if self.url.is_some() || roster::exists(root) {
            output::note(format!("this link signs them in: {}", self.link(&key)));
        }
        Ok(())
    }

    fn issue_all(&self, root: &Root) -> anyhow::Result<()> {
        let roster = Roster::read(root)?.ok_or_else(no_roster)?;
        let mut issued = Vec::new();
        for student in roster.enrolled() {
            if Binding::of(root, &student.author())?.is_none() {
                issued.push((student, Key::random()?));
            }
        }
        let rows = issued.iter().map(|(student, key)| {
            vec![
                json!(roster.name_to_write_to(student)),
                json!(student.details.email),
                json!(self.link(key)),
                json!(student.id),
                json!(student.details.student_id),
                json!(student.details.login),
            ]
        });
        let csv = export::csv(
            &["name", "email", "link", "id", "student_id", "login"],
            rows,
        )?;
        // Printed first, so that a failure leaves nobody with a key that was never seen.
        let mark = if self.bom { "\u{feff}" } else { "" };
        output::raw(&[mark.as_bytes(), &csv].concat())?;
        let listings = Listings::new(root);
        for (student, key) in &issued {
            keys::issue(&listings, &student.author(), key)?;
        }
        if issued.is_empty() {
            output::note("everyone has a key already; `kata key AUTHOR` replaces one");
            return Ok(());
        }
        output::note(format!(
            "made {}, which cannot be shown again: send each person their own, and keep them out of git",
            count(issued.len(), "link")
        ));
        let without_address = issued
            .iter()
            .filter(|(student, _)| student.details.email.is_none());
        let without_address = without_address.count();
        if without_address > 0 {
            output::note(format!(
                "the class list has no e-mail address for {without_address} of them: \
                 find each by `student_id` or `login`, since two people may have one name"
            ));
        }
        if self.url.is_none() {
            output::note(format!(
                "they lead to {LOCAL_SITE}: put your site's address in its place, as --url does"
            ));
        }
        Ok(())
    }
}
