//! `kata doctor`: the toolchains, and each protection, tried on a real entry.

mod libraries;
mod toolchains;
mod trials;

use kata_judge::internals::cache::Cache;
use kata_judge::internals::language;
use kata_judge::internals::process::{self, Confinement, Guards};
use kata_judge::internals::render::{Line, Text, Tone};
use kata_judge::internals::root::{Root, setting};

use self::toolchains::complain;
use self::trials::{Probe, Protection};
use crate::exit::Status;
use crate::output;

#[derive(clap::Args)]
pub struct Doctor {
    /// Start the probe from this cache and wait to be killed; the doctor does this to itself
    #[arg(long, hide = true)]
    linger: Option<std::path::PathBuf>,
}

impl Doctor {
    pub fn run(self, root: Option<Root>) -> anyhow::Result<Status> {
        if let Some(cache) = self.linger {
            Probe::build(&Cache::at(cache))?.linger()?;
            return Ok(Status::Fine);
        }
        // A cache of its own, so that nothing is taken on the word of an earlier run.
        let folder = tempfile::tempdir()?;
        let cache = Cache::at(folder.path().join("cache"));

        // Toolchains are tried where the contest builds, since the disk there can be what stops them.
        let contest_cache = root
            .as_ref()
            .map_or_else(|| cache.clone(), |root| Cache::at(root.cache_dir()));
        output::text(&Text {
            lines: vec![Line::new(Tone::Strong, "Toolchains")],
        })?;
        let (mut reads, mut all_work) = (Vec::new(), true);
        for trial in toolchains::try_all(&cache, &contest_cache)? {
            reads.extend(trial.reads);
            all_work &= !trial.is_broken;
        }

        let probe = Probe::build(&cache)?;
        let mut text = Text::default();
        if let Some(root) = &root {
            let offered = crate::libraries::by_language(language::all());
            let faults = libraries::faults(root, &contest_cache);
            if !offered.is_empty() || !faults.is_empty() {
                text.blank();
                text.push(Line::new(Tone::Strong, "Libraries"));
            }
            for line in offered {
                text.push(Line::plain(format!("  {line}")));
            }
            for fault in faults {
                all_work = false;
                complain(&mut text, &fault);
            }
        }
        if let Err(error) = probe.try_deep_recursion() {
            all_work = false;
            text.blank();
            text.push(Line::new(Tone::Strong, "A deep recursion"));
            complain(&mut text, &error.to_string());
        }
        text.blank();
        text.push(Line::new(Tone::Strong, "An entry cannot"));
        let trials = probe.try_all(folder.path())?;
        for (what, protection) in &trials {
            let (tone, word) = match protection {
                Protection::Holds => (Tone::Good, "holds"),
                Protection::Fails => (Tone::Bad, "DOES NOT HOLD"),
                Protection::Unknown => (Tone::Bad, "UNKNOWN: the trial crashed"),
            };
            text.push(Line::plain(format!("  {what}")).padded(42).with(tone, word));
        }
        let exposed = root
            .iter()
            .flat_map(|root| [root.path().to_owned(), root.cache_dir()])
            .find(|folder| process::exposes(&reads, folder));
        let claimed = Guards::active().confinement();
        let all_hold = trials
            .iter()
            .all(|(_, protection)| *protection == Protection::Holds);
        let level = claimed.min(if all_hold && exposed.is_none() {
            Confinement::Full
        } else {
            Confinement::Partial
        });
        text.blank();
        text.push(Line::new(Tone::Strong, "confinement: ").with(
            if level == Confinement::Full {
                Tone::Good
            } else {
                Tone::Warning
            },
            level.id(),
        ));
        let exposure = exposed.map(|folder| {
            format!(
                "{} lies inside a folder that toolchains may read: move it",
                folder.display()
            )
        });
        text.lines.extend(
            reasons()
                .into_iter()
                .chain(exposure)
                .map(|reason| Line::plain(format!("  {reason}"))),
        );
        output::text(&text)?;
        Ok(
            if !all_work || (claimed == Confinement::Full && !all_hold) {
                Status::Failed
            } else {
                Status::Fine
            },
        )
    }
}

/// Why confinement is less than full.
fn reasons() -> Vec<String> {
    if let Some(off) = setting("KATA_UNCONFINED") {
        return vec![format!(
            "KATA_UNCONFINED turns off: {}",
            off.to_string_lossy()
        )];
    }
    let guards = Guards::active();
    let lacks = [
        (
            guards.files,
            "this kernel offers no Landlock: it takes Linux 5.13 or later, with `landlock` among its security modules",
        ),
        (guards.calls, "this kernel offers no seccomp filters"),
        (
            guards.usage,
            "/proc is not mounted, so memory cannot be watched",
        ),
    ];
    if !cfg!(target_os = "linux") || guards == Guards::default() {
        return vec!["confinement takes Linux on x86-64 or AArch64".to_owned()];
    }
    lacks
        .into_iter()
        .filter(|(offered, _)| !offered)
        .map(|(_, reason)| reason.to_owned())
        .collect()
}
