//! Getting a new thread onto another core than its maker's.
//!
//! Linux often starts it on the same one, and may take 20 ms to move either. That is as long as two
//! million boards take.

/// The core that a thread was on.
#[derive(Clone, Copy)]
pub struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Self {
        Self(rustix::thread::sched_getcpu())
    }

    /// Moves this thread to another, if it may use one. It is free to come back.
    pub fn leave(self) {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
        let is_here = Self::current().0 == self.0 && self.0 < CpuSet::MAX_CPU;
        let Some(Ok(all)) = is_here.then(|| sched_getaffinity(None)) else { return };
        let mut others = all;
        others.unset(self.0);
        if sched_setaffinity(None, &others).is_ok() {
            let _ = sched_setaffinity(None, &all);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Self {
        Self()
    }

    pub fn leave(self) {}
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_thread_that_has_left_a_core_may_still_use_all() {
    let allowed = || rustix::thread::sched_getaffinity(None).unwrap();
    let before = allowed();
    Core::current().leave();
    assert!(allowed() == before);
}
