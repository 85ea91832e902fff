//! From a round's files to its snapshot, which is made again only when something has changed.

use std::sync::Arc;

use anyhow::anyhow;
use kata_judge::internals::kata::Kata;

use super::judging::Judging;
use super::snapshot::Snapshot;
use crate::contest::people::{names, roster};
use crate::contest::round::schedule::Schedule;
use crate::contest::round::sheet::{self, Version};
use crate::contest::round::{self, Round};
use crate::tree::fingerprint;
use crate::web::serve::catalog::{Catalog, ServedKata};
use crate::web::serve::log;
use crate::web::serve::queue::Queue;

#[derive(Default)]
pub struct Follower {
    /// In the round's order.
    katas: Vec<Judging>,
    /// Of all that the snapshot was made from.
    basis: String,
    snapshot: Option<Arc<Snapshot>>,
    complaint: String,
}

impl Follower {
    pub fn follow(
        &mut self,
        round: &Round,
        catalog: &Catalog,
        queue: &Queue,
    ) -> Option<Arc<Snapshot>> {
        let followed = match scheduled(round, catalog) {
            // A damaged name or history leaves the board as it was.
            Ok((katas, schedule)) => self.update(round, katas, schedule, queue),
            Err(error) => {
                self.snapshot = None;
                Err(error)
            }
        };
        match followed {
            Ok(()) => self.complaint.clear(),
            Err(error) => log::once(&mut self.complaint, &error),
        }
        self.snapshot.clone()
    }

    fn update(
        &mut self,
        round: &Round,
        katas: Vec<Arc<ServedKata>>,
        schedule: Schedule,
        queue: &Queue,
    ) -> anyhow::Result<()> {
        let root = katas[0].kata.root.clone();
        let mut basis = format!("{round:?} {schedule:?}");
        self.katas.resize_with(katas.len(), Judging::default);
        for (judging, served) in self.katas.iter_mut().zip(&katas) {
            basis += &format!(" {}", judging.follow(round, served, queue)?);
        }
        let announcements = round::announcements_path(&root, &round.id);
        for path in [names::dir(&root), roster::path(&root), announcements] {
            basis += &fingerprint(&path, 0);
        }
        if basis == self.basis && self.snapshot.is_some() {
            return Ok(());
        }
        let sheets: Vec<&[Version]> = self.katas.iter().map(Judging::versions).collect();
        let teams = sheet::teams(&root, &schedule, &sheets, sheet::Listed::Senders)?;
        let announcements = round::announcements(&root, &round.id).unwrap_or_else(|error| {
            log::error(&error.into());
            String::new()
        });
        let is_judged = self.katas.iter().all(Judging::is_done);
        let snapshot = Snapshot::new(
            round.clone(),
            katas,
            schedule,
            &teams,
            is_judged,
            announcements,
        );
        (self.snapshot, self.basis) = (Some(Arc::new(snapshot)), basis);
        Ok(())
    }
}

fn scheduled(round: &Round, catalog: &Catalog) -> anyhow::Result<(Vec<Arc<ServedKata>>, Schedule)> {
    let mut served = Vec::new();
    for (id, kata) in round.katas.iter().zip(catalog.these(&round.katas)?) {
        served.push(kata.ok_or_else(|| {
            anyhow!(
                "the round `{}` has no board, since `{id}` is not served",
                round.id
            )
        })?);
    }
    let katas: Vec<&Kata> = served.iter().map(|served| &*served.kata).collect();
    let schedule = Schedule::of(round, &katas)?;
    Ok((served, schedule))
}
