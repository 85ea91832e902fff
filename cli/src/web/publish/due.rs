//! Which katas may be published now.

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::kata::Kata;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

use crate::contest::entered::has_no_entries;
use crate::contest::offer::window::{self, Phase};
use crate::contest::offer::{offered, privacy};
use crate::site::{Locale, Localize};

const PREVIEW: &str = "wait until then, or pass --preview to look at them in private";

#[derive(Default)]
pub struct DueKatas {
    pub katas: Vec<Kata>,
    /// A sentence for each kata that is left out as a rule.
    pub left_out: Vec<String>,
    /// The same for each that does not load, and that nobody has entered.
    pub unfinished: Vec<String>,
    /// Whether any is left out for being private.
    pub has_private: bool,
}

impl DueKatas {
    /// The `named` katas, else all that are due. Fails if there is a contest to wait for and nothing else.
    pub fn find(
        root: &Root,
        named: &[String],
        preview: bool,
        now: Timestamp,
    ) -> Result<Self, Diagnostic> {
        let mut due = Self::default();
        let katas = due.load(root, named)?;

        let mut awaited = Vec::new();
        for kata in katas {
            let id = &kata.id;
            if privacy::is_private(&kata) {
                let why = format!("`{id}` is private, so nothing of it is published");
                let way = if privacy::holds_private_work(&kata) {
                    format!("`kata feedback {id} DIR` writes each person's own result")
                } else {
                    format!("`kata open {id} --public` changes that")
                };
                if !named.is_empty() {
                    return Err(Diagnostic::new(why).help(way));
                }
                // An import can bring hundreds of katas that would have no page anyway.
                if kata.contest.is_some() || !has_no_entries(root, id) {
                    due.left_out.push(format!("{why}; {way}"));
                }
                due.has_private = true;
                continue;
            }
            let may_be_left_out = named.is_empty() && has_no_entries(root, id);
            match window::results_due(&kata)? {
                Some(results)
                    if !preview
                        && (window::phase(&kata, now) != Phase::Published
                            || now < results.timestamp()) =>
                {
                    let date = Locale::English.moment(&results);
                    awaited.push(format!("the results of `{id}` are not due until {date}"));
                }
                None if may_be_left_out => {}
                _ => match Kata::load(root, id) {
                    Ok(kata) => due.katas.push(kata),
                    Err(error) if may_be_left_out => due.leave_unfinished(id, &error),
                    Err(error) => return Err(error),
                },
            }
        }
        if !awaited.is_empty() && !due.has_private && (due.katas.is_empty() || !named.is_empty()) {
            due.left_out.extend(awaited);
            return Err(Diagnostic::new(due.left_out.join("\n")).help(PREVIEW));
        }
        due.left_out.extend(awaited);
        Ok(due)
    }

    /// The katas that are offered. Their cases may still lack answers.
    fn load(&mut self, root: &Root, named: &[String]) -> Result<Vec<Kata>, Diagnostic> {
        let known = root.kata_ids()?;
        // Some disks would open `week2` as `Week2`, a name under which it is not withheld.
        if let Some(id) = named.iter().find(|id| !known.contains(id)) {
            return Err(
                Diagnostic::new(format!("there is no kata `{id}`")).help(name::suggest(id, &known))
            );
        }
        let mut ids = if named.is_empty() {
            known
        } else {
            named.to_vec()
        };
        let mut seen = std::collections::HashSet::new();
        ids.retain(|id| seen.insert(id.clone()));
        let offered = offered::katas(root)?;
        if named.is_empty() {
            self.left_out.extend(offered::sentences(&offered.withheld));
        }
        let mut katas = Vec::new();
        for id in &ids {
            match offered.why_withheld(id) {
                Some(_) if named.is_empty() => {}
                Some(withheld) => return Err(withheld.refusal()),
                None => match Kata::load_unfilled(root, id) {
                    Ok(kata) => katas.push(kata),
                    // With entries it may be due, and the standings would be wrong without it.
                    Err(error) if named.is_empty() && has_no_entries(root, id) => {
                        self.leave_unfinished(id, &error)
                    }
                    Err(error) => return Err(error),
                },
            }
        }
        Ok(katas)
    }

    fn leave_unfinished(&mut self, id: &str, error: &Diagnostic) {
        self.unfinished.push(format!(
            "`{id}` is left out, since it does not load and has no entries: {error}"
        ));
    }
}
