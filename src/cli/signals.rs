//! Ctrl-C waits for the files being written, so that it leaves no draft and no half of a set.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

pub(super) struct Signals {
    writers: Mutex<usize>,
    /// While it is set, a signal ends the process at once.
    is_idle: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

impl Signals {
    pub fn catch() -> std::io::Result<Self> {
        let signals = Self {
            writers: Mutex::new(0),
            is_idle: Arc::new(true.into()),
            pending: Arc::default(),
        };
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, signals.pending.clone(), signal as usize)?;
            flag::register_conditional_default(signal, signals.is_idle.clone())?;
        }
        // Once this is caught, a file past the process's size limit is an error like a full disk.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(signals)
    }

    /// Runs `write` to its end. If a signal came meanwhile, the last writer to finish obeys it.
    pub fn held_during<R>(&self, write: impl FnOnce() -> R) -> R {
        self.count_writers(1);
        let result = write();
        self.count_writers(-1);
        result
    }

    fn count_writers(&self, change: isize) {
        let mut writers = self.writers.lock().unwrap_or_else(PoisonError::into_inner);
        *writers = writers.saturating_add_signed(change);
        self.is_idle.store(*writers == 0, SeqCst);
        match self.pending.load(SeqCst) {
            0 => {}
            signal if *writers == 0 => _ = low_level::emulate_default_handler(signal as i32),
            // This thread must not start on another shader, or the writers might never all be done.
            _ if change < 0 => {
                drop(writers);
                loop {
                    std::thread::park();
                }
            }
            _ => {}
        }
    }
}
