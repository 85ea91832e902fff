//! `submissions/<kata>/_growth.json`: the curves of the results page. Like the timings, it belongs in git.

use std::collections::BTreeMap;

use indicatif::ProgressBar;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::Entry;
use kata_judge::internals::judge::Judge;
use kata_judge::internals::kata::Kata;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::curve::{Dot, Estimate};
use super::measure::{Meter, USUAL_SECONDS};
use crate::contest::kept_file::KeptFile;
use crate::contest::ranking::graded::RankOptions;
use crate::contest::ranking::kept::{conditions, program};
use crate::output;

#[derive(Clone, Serialize, Deserialize)]
pub struct KeptCurve {
    /// `None` where the judge could not tell.
    pub estimate: Option<Estimate>,
    #[serde(deserialize_with = "above_zero")]
    pub points: Vec<Dot>,
}

#[derive(Serialize, Deserialize)]
struct Store {
    format: u64,
    /// By the hashes that find a timing: that of its conditions, and then that of its program.
    curves: BTreeMap<String, BTreeMap<String, KeptCurve>>,
}

impl Default for Store {
    fn default() -> Self {
        Self { format: Self::FORMAT, curves: BTreeMap::new() }
    }
}

impl KeptFile for Store {
    const NAME: &str = "_growth.json";
    const CONTENTS: &str = "curves";
    const FORMAT: u64 = 1;

    fn remedy(_: &Kata) -> String {
        "delete it to measure anew".to_owned()
    }
}

/// A logarithmic scale has no place for any other.
fn above_zero<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Dot>, D::Error> {
    let dots = Vec::<Dot>::deserialize(json)?;
    let is_sound = dots.iter().all(|dot| dot.n > 0 && dot.cpu_ms > 0.0);
    if is_sound { Ok(dots) } else { Err(de::Error::custom("a size or a time is not above 0")) }
}

/// A curve for each entry, in order: the kept one, else a new one. There are none if the kata's inputs have no n.
/// If they cannot be measured or stored, that is added to `warnings`.
pub fn curves(
    judge: &Judge,
    entries: &[&Entry],
    settings: RankOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<KeptCurve>, Diagnostic> {
    let kata = &judge.kata;
    if entries.is_empty() || kata.tools.generator.is_none() {
        return Ok(Vec::new());
    }
    let mut store = Store::read(kata, settings.fresh)?;
    let kept = store.curves.entry(conditions(kata, judge.options.seed)?).or_default();
    let mut due: BTreeMap<String, &Entry> = entries.iter().map(|entry| (program(entry), *entry)).collect();
    due.retain(|id, _| settings.fresh || !kept.contains_key(id));
    let is_changed = !due.is_empty();
    match measure(judge, due, settings) {
        Ok(Some(measured)) => kept.extend(measured),
        Ok(None) => return Ok(Vec::new()),
        Err(fault) => {
            warnings.push(format!("the results of `{}` have no chart of growth: {fault}", kata.id));
            return Ok(Vec::new());
        }
    }
    let curves = entries.iter().map(|entry| kept[&program(entry)].clone()).collect();
    if is_changed && let Err(error) = store.write(kata) {
        warnings.push(format!("the curves will be measured again: {error}"));
    }
    Ok(curves)
}

fn measure(
    judge: &Judge,
    due: BTreeMap<String, &Entry>,
    settings: RankOptions,
) -> anyhow::Result<Option<BTreeMap<String, KeptCurve>>> {
    let mut measured = BTreeMap::new();
    if due.is_empty() {
        return Ok(Some(measured));
    }
    let bar = if settings.progress { output::progress("growth", due.len()) } else { ProgressBar::hidden() };
    let mut meter = Meter::new(judge)?;
    if meter.obstacle().is_some() {
        return Ok(None);
    }
    for (id, entry) in due {
        let growth = meter.measure(entry, USUAL_SECONDS, &bar)?;
        measured.insert(id, KeptCurve { estimate: growth.finding.ok(), points: growth.dots });
        bar.inc(1);
    }
    Ok(Some(measured))
}
