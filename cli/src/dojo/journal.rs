//! The evening with its log and its clock.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::evening::Evening;
use super::event::{Event, Record};
use super::log::Log;

/// Every change to the evening is written to the log.
pub struct Journal {
    pub evening: Evening,
    pub log: Log,
    opened: Instant,
    uptime_before: Duration,
}

impl Journal {
    pub fn new(log: Log, evening: Evening) -> Self {
        Self {
            log,
            opened: Instant::now(),
            uptime_before: evening.uptime,
            evening,
        }
    }

    pub fn uptime(&self) -> Duration {
        self.uptime_before + self.opened.elapsed()
    }

    pub fn record(&mut self, event: Event) -> anyhow::Result<()> {
        let record = Record {
            at: Timestamp::now(),
            ms: self.uptime().as_millis() as u64,
            event,
        };
        self.log.append(&record)?;
        self.evening.apply(&record);
        Ok(())
    }
}
