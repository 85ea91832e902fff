//! `kata doctor`: the toolchains, and each protection, tried on a real entry.

mod trials;

use kata_judge::cache::Cache;
use kata_judge::language;
use kata_judge::process::{self, Confinement, Guards};
use kata_judge::render::{Line, Text, Tone};
use kata_judge::root::setting;

use self::trials::Probe;
use crate::status::Status;
use crate::{Global, output};

#[derive(clap::Args)]
pub struct Doctor {
    /// Start the probe from this cache and wait to be killed; the doctor does this to itself
    #[arg(long, hide = true)]
    linger: Option<std::path::PathBuf>,
}

impl Doctor {
    pub fn run(self, global: &Global) -> anyhow::Result<Status> {
        if let Some(cache) = self.linger {
            Probe::build(&Cache::at(cache))?.linger()?;
            return Ok(Status::Fine);
        }
        // A cache of its own, so that nothing is taken on the word of an earlier run.
        let folder = tempfile::tempdir()?;
        let cache = Cache::at(folder.path().join("cache"));
        let root = global.root().ok();

        let mut text = Text { lines: vec![Line::new(Tone::Strong, "Toolchains")] };
        let mut reads = Vec::new();
        for language in language::ALL {
            let name = Line::plain(format!("  {}", language.id())).padded(10);
            text.push(match language.toolchain(&cache) {
                Ok(toolchain) => {
                    reads.extend(toolchain.reads.iter().cloned());
                    name.with(Tone::Good, &toolchain.version)
                        .with(Tone::Faint, format!("  {}", toolchain.program.display()))
                }
                Err(fault) => name.with(Tone::Warning, "missing").with(Tone::Plain, format!(": {fault}")),
            });
        }
        text.blank();
        output::text(&text)?;

        let mut text = Text { lines: vec![Line::new(Tone::Strong, "An entry cannot")] };
        let trials = Probe::build(&cache)?.try_all(folder.path())?;
        for (what, holds) in &trials {
            let (tone, word) = if *holds { (Tone::Good, "holds") } else { (Tone::Bad, "DOES NOT HOLD") };
            text.push(Line::plain(format!("  {what}")).padded(42).with(tone, word));
        }
        let exposed = root
            .iter()
            .flat_map(|root| [root.path().to_owned(), root.cache_dir()])
            .find(|folder| process::exposes(&reads, folder));
        let (claimed, all_hold) = (Guards::active().confinement(), trials.iter().all(|(_, holds)| *holds));
        let level = claimed.min(if all_hold && exposed.is_none() { Confinement::Full } else { Confinement::Partial });
        text.blank();
        text.push(
            Line::new(Tone::Strong, "confinement: ")
                .with(if level == Confinement::Full { Tone::Good } else { Tone::Warning }, level.id()),
        );
        let exposure = exposed
            .map(|folder| format!("{} lies inside a folder that toolchains may read: move it", folder.display()));
        text.lines.extend(reasons().into_iter().chain(exposure).map(|reason| Line::plain(format!("  {reason}"))));
        output::text(&text)?;
        Ok(if claimed == Confinement::Full && !all_hold { Status::Failed } else { Status::Fine })
    }
}

fn reasons() -> Vec<String> {
    if let Some(off) = setting("KATA_UNCONFINED") {
        return vec![format!("KATA_UNCONFINED turns off: {}", off.to_string_lossy())];
    }
    let guards = Guards::active();
    let lacks = [
        (
            guards.files,
            "this kernel offers no Landlock: it takes Linux 5.13 or later, with `landlock` among its security modules",
        ),
        (guards.calls, "this kernel offers no seccomp filters"),
        (guards.usage, "/proc is not mounted, so memory cannot be watched"),
    ];
    if guards == Guards::default() {
        return vec!["confinement takes Linux on x86-64 or AArch64".to_owned()];
    }
    lacks.into_iter().filter(|(offered, _)| !offered).map(|(_, reason)| reason.to_owned()).collect()
}
