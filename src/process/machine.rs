//! Lets a precise measurement have the machine to itself, by making the judge's other processes wait.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

static LOCK: RwLock<()> = RwLock::new(());

/// Whether the judge may run other processes at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    Shared,
    /// For timing, and for the second run of a case that was just over its limit.
    Exclusive,
}

/// The right to run processes, until it is dropped.
///
/// Processes that talk to each other must share one turn. With a turn each, an exclusive one would wait forever
/// for its partner.
pub(super) enum Turn {
    Shared {
        _lock: RwLockReadGuard<'static, ()>,
    },
    Exclusive {
        _lock: RwLockWriteGuard<'static, ()>,
    },
}

impl Machine {
    /// Waits for a turn. If there is none at once, `before_waiting` is called first.
    pub(super) fn take_turn(self, before_waiting: impl FnOnce()) -> Turn {
        match self {
            Self::Shared => Turn::Shared {
                _lock: LOCK.try_read().unwrap_or_else(|_| {
                    before_waiting();
                    LOCK.read().unwrap_or_else(PoisonError::into_inner)
                }),
            },
            Self::Exclusive => Turn::Exclusive {
                _lock: LOCK.try_write().unwrap_or_else(|_| {
                    before_waiting();
                    LOCK.write().unwrap_or_else(PoisonError::into_inner)
                }),
            },
        }
    }
}
