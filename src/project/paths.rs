//! Finding files as Unity does on Windows and macOS: in any letter case, with either slash.

use std::{
    ffi::OsString,
    fs, io,
    path::{self, Component, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use rustc_hash::{FxHashMap, FxHashSet};
use walkdir::WalkDir;

/// A folder's entries by their names in lower case.
type Listing = FxHashMap<String, Vec<OsString>>;

/// Looks up relative paths, listing a folder only after the exact spelling has failed, and once.
#[derive(Default)]
pub(super) struct Finder(Mutex<FxHashMap<PathBuf, Arc<Listing>>>);

impl Finder {
    /// The file that `name` means in `folder`.
    pub fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = normalize(&folder.join(name.replace('\\', "/")));
        if exact.is_file() {
            return Some(exact);
        }
        let known = folder.ancestors().find(|ancestor| exact.starts_with(ancestor))?;
        self.search(known, exact.strip_prefix(known).ok()?)
    }

    fn search(&self, folder: &Path, rest: &Path) -> Option<PathBuf> {
        let mut parts = rest.iter();
        let Some(part) = parts.next() else { return folder.is_file().then(|| folder.to_owned()) };
        let listing = self.listing(folder);
        let spellings = listing.get(&part.to_string_lossy().to_lowercase())?;
        spellings.iter().find_map(|name| self.search(&folder.join(name), parts.as_path()))
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        let mut listings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = Listing::default();
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let name = entry.file_name();
                listing.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
            }
            listing.values_mut().for_each(|spellings| spellings.sort());
            Arc::new(listing)
        });
        listing.clone()
    }
}

/// The one spelling of a path that the user gave, by which a file is known from then on.
pub(crate) fn absolute(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    // `link/..` is not the folder that holds the link, so the disk has to resolve it.
    let through_parent = path.ancestors().find(|ancestor| ancestor.ends_with(".."));
    match through_parent.and_then(|start| Some((start, path.strip_prefix(start).ok()?))) {
        Some((start, rest)) => Ok(normalize(&start.canonicalize()?.join(rest))),
        None => Ok(normalize(&path)),
    }
}

/// Resolves `.` and `..` by spelling alone, as Unity does in an `#include`.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}

/// Whether a file's name ends in this extension, in any letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether a folder is the top of a Unity project.
pub(super) fn is_project_root(folder: &Path) -> bool {
    // Windows and macOS would take a Bevy game's `assets` for it, unless the spelling is checked.
    let is_spelled_so = || {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| entry.file_name() == "Assets")
    };
    folder.join("ProjectSettings").is_dir() || (folder.join("Assets").is_dir() && is_spelled_so())
}

/// The files below a folder in a fixed order, without hidden ones and Unity's and Cargo's caches.
///
/// Links are followed, but no folder is entered twice. What cannot be listed comes as an error.
pub(crate) fn walk(root: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> + use<> {
    let real_root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let mut linked = FxHashSet::default();
    let mut is_new = move |link: &Path| {
        link.canonicalize().is_ok_and(|target| {
            !target.starts_with(&real_root)
                && !real_root.starts_with(&target)
                && linked.insert(target)
        })
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    entries
        .filter_entry(move |entry| {
            let name = entry.file_name().to_string_lossy();
            if entry.depth() == 0 || name.starts_with('.') {
                return entry.depth() == 0;
            }
            if !entry.file_type().is_dir() {
                return true;
            }
            let is_cache = match &*name {
                "Library" | "Temp" | "Logs" | "obj" => {
                    entry.path().parent().is_some_and(is_project_root)
                }
                "target" => entry.path().join("CACHEDIR.TAG").exists(),
                _ => false,
            };
            !is_cache && (!entry.path_is_symlink() || is_new(entry.path()))
        })
        .filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
            // A loop or a dangling link hides no file.
            Err(error)
                if error
                    .io_error()
                    .is_none_or(|error| error.kind() != io::ErrorKind::PermissionDenied)
                    && error.path().is_some_and(Path::is_symlink) =>
            {
                None
            }
            Err(error) => Some(Err(error)),
        })
}
