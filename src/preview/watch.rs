//! Notices that a file was saved.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc,
    time::Duration,
};

use notify_debouncer_full::{
    DebounceEventResult, Debouncer, RecommendedCache, new_debouncer,
    notify::{self, RecommendedWatcher, RecursiveMode},
};

/// How long the steps of one save may lie apart.
const SETTLING: Duration = Duration::from_millis(60);

/// Watches the files' folders, since many editors save by putting a new file in the old one's place.
pub(super) struct Watcher {
    debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
    changed: mpsc::Receiver<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Watcher {
    /// `wake` is called from another thread when something changes.
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (sender, changed) = mpsc::channel();
        let debouncer = new_debouncer(SETTLING, None, move |events: DebounceEventResult| {
            // Reading a file is an event too, and a reload reads them all.
            for event in events.iter().flatten().filter(|event| !event.kind.is_access()) {
                event.paths.iter().for_each(|path| _ = sender.send(path.clone()));
                wake();
            }
        })?;
        Ok(Self { debouncer, changed, files: BTreeSet::new() })
    }

    /// Adds files to those being watched.
    pub fn watch(&mut self, files: Vec<PathBuf>) {
        for file in files.iter().filter_map(|file| file.canonicalize().ok()) {
            let Some(folder) = file.parent() else { continue };
            let is_watched = self.files.iter().any(|known| known.parent() == Some(folder));
            if is_watched || self.debouncer.watch(folder, RecursiveMode::NonRecursive).is_ok() {
                self.files.insert(file);
            }
        }
    }

    /// Whether a file or its `.meta` has changed since the last call; or with `neighbours_too`,
    /// anything in their folders.
    pub fn take_change(&self, neighbours_too: bool) -> bool {
        let matters = |path: &Path| {
            neighbours_too
                || self.files.contains(path)
                || self.files.contains(&path.with_extension(""))
        };
        self.changed.try_iter().filter(|path| matters(path)).count() > 0
    }
}
