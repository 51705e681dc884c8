//! The output folder: whole sets of files go in at once, and nobody's edits are lost.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{
    Location, OutputFile, files, module_name,
    names::SUPPORT_MODULE,
    stamp::{self, Author, stamped},
};
use crate::{
    compile::Target,
    source::{Diagnostic, Error, shown},
};

const INDEX: &str = "mod.rs";

/// What happened to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Written,
    Unchanged,
    Removed,
}

type Changes = Result<Vec<(Change, PathBuf)>, Error>;

pub(crate) struct Tree {
    root: PathBuf,
    force: bool,
    /// By module path.
    folders: Mutex<BTreeMap<Vec<String>, Folder>>,
}

#[derive(Default)]
struct Folder {
    /// What it held before this run.
    old_names: BTreeSet<String>,
    /// The modules that this run has put in it.
    modules: BTreeSet<String>,
}

impl Tree {
    /// `force` replaces files that were edited or that we did not write.
    pub fn new(root: &Path, force: bool) -> Self {
        Self { root: root.to_owned(), force, folders: Mutex::default() }
    }

    /// Writes a shader's files, all or none, and removes its WGSL that is no longer among them.
    pub fn add(&self, location: &Location, files: &[OutputFile]) -> Changes {
        let folder = self.open(&location.modules)?;
        let mut changes = self.write(&folder, files)?;

        let prefix = format!("{}.", location.stem);
        let mut folders = self.folders();
        let record = folders.entry(location.modules.clone()).or_default();
        record.modules.insert(location.stem.clone());
        let stale: Vec<_> = (record.old_names.range(prefix.clone()..))
            .take_while(|name| name.starts_with(&prefix))
            .filter(|name| name.ends_with(".wgsl") || name.ends_with(".wesl"))
            .filter(|name| files.iter().all(|file| file.name != **name))
            .cloned()
            .collect();
        drop(folders);
        for name in stale {
            let path = folder.join(&name);
            if author(&folder, &name) == Some(Author::Us) {
                fs::remove_file(&path).map_err(|error| failure("remove", &path, &error))?;
                changes.push((Change::Removed, path));
            }
        }
        Ok(changes)
    }

    /// Writes what the shaders share: the target's support module, and each folder's `mod.rs`.
    ///
    /// Unless `needs_index`, the user may be declaring the modules, so a `mod.rs` of theirs is left
    /// in peace and none is started for bindings that stand alone.
    pub fn finish(&self, target: Target, needs_index: bool) -> Vec<Changes> {
        let mut results = Vec::new();
        if self.folders().values().all(|folder| folder.modules.is_empty()) {
            return results;
        }
        let support: Vec<_> =
            files::support(target).into_iter().map(|file| stamped(file.name, &file.text)).collect();
        if !support.is_empty() {
            results.push(self.add(&Location::named(SUPPORT_MODULE), &support));
        }
        let folders = std::mem::take(&mut *self.folders());
        // Children before parents, which list the folders that have a `mod.rs`.
        for (modules, record) in folders.iter().rev() {
            let folder = self.path(modules);
            let is_wanted = needs_index
                || match record.old_names.contains(INDEX) {
                    true => author(&folder, INDEX) == Some(Author::Us),
                    false => !support.is_empty(),
                };
            if is_wanted {
                let index = index(&folder, modules.last(), &record.modules);
                results.push(self.write(&folder, &[stamped(INDEX.to_owned(), &index)]));
            }
        }
        results
    }

    fn folders(&self) -> MutexGuard<'_, BTreeMap<Vec<String>, Folder>> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn path(&self, modules: &[String]) -> PathBuf {
        modules.iter().fold(self.root.clone(), |path, module| path.join(module))
    }

    /// Makes a folder and those above it, or lists them if they exist, once.
    fn open(&self, modules: &[String]) -> Result<PathBuf, Error> {
        let mut folders = self.folders();
        for depth in 0..=modules.len() {
            if folders.contains_key(&modules[..depth]) {
                continue;
            }
            let path = self.path(&modules[..depth]);
            if depth > 0 && path.is_symlink() {
                let message =
                    format!("{} is a link, which may lead out of the output folder", shown(&path));
                return Err(Error::about(&path, Diagnostic::error(message)));
            }
            let old_names = match names(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    fs::create_dir_all(&path).map(|()| BTreeSet::new())
                }
                listed => listed,
            };
            let old_names = old_names.map_err(|error| failure("write to", &path, &error))?;
            folders.insert(modules[..depth].to_vec(), Folder { old_names, ..Folder::default() });
        }
        Ok(self.path(modules))
    }

    /// The files of a set describe each other, so if one must be kept, they all are.
    fn write(&self, folder: &Path, files: &[OutputFile]) -> Changes {
        let mut changes = Vec::new();
        let mut kept = Vec::new();
        for file in files {
            let path = folder.join(&file.name);
            let old = existing(&path);
            let change = match old.as_deref() {
                Some(old) if old == file.text => Change::Unchanged,
                _ => Change::Written,
            };
            match old
                .filter(|_| change == Change::Written)
                .map(|old| stamp::author(&file.name, &old))
            {
                Some(Author::Stranger) if path.is_dir() => {
                    kept.push(failure("write", &path, &ErrorKind::IsADirectory.into()))
                }
                Some(author) if author != Author::Us && !self.force => {
                    kept.push(refusal(&path, author))
                }
                _ => changes.push((change, path)),
            }
        }
        if let Some(error) = Error::merge(kept) {
            return Err(error);
        }

        // Nothing is replaced until everything is on the disk, which may fill up on the way.
        let mut drafts = Vec::new();
        for (file, (_, path)) in
            files.iter().zip(&changes).filter(|(_, (change, _))| *change == Change::Written)
        {
            drafts.push((
                draft(folder, &file.text).map_err(|error| failure("write", path, &error))?,
                path,
            ));
        }
        for (draft, path) in drafts {
            draft.persist(path).map_err(|error| failure("write", path, &error.error))?;
        }
        Ok(changes)
    }
}

/// A hidden file with these contents, which disappears unless it is renamed.
pub(crate) fn draft(folder: &Path, contents: impl AsRef<[u8]>) -> io::Result<tempfile::TempPath> {
    // Made by `File`, since tempfile's own files are readable by their owner only.
    let mut draft = tempfile::Builder::new()
        .prefix(".shaderlab2wgsl")
        .make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents.as_ref())?;
    Ok(draft.into_temp_path())
}

/// A `mod.rs` for our bindings in a folder, from this run and earlier ones.
///
/// It has no inner attributes or comments, so that `include!` accepts it.
fn index(folder: &Path, own_name: Option<&String>, new_modules: &BTreeSet<String>) -> String {
    let is_ours =
        |folder: &Path, name| author(folder, name).is_some_and(|author| author != Author::Stranger);
    let mut modules = BTreeMap::new();
    for name in &names(folder).unwrap_or_default() {
        match name.strip_suffix(".rs") {
            Some(stem) if new_modules.contains(stem) => modules.insert(stem.to_owned(), false),
            Some(stem) if module_name(stem) == stem && is_ours(folder, name) => {
                modules.insert(stem.to_owned(), false)
            }
            None if !name.contains('.')
                && module_name(name).trim_end_matches('_') == name.trim_end_matches('_')
                && is_ours(&folder.join(name), INDEX) =>
            {
                modules.insert(name.clone(), true)
            }
            _ => None,
        };
    }
    let mut text = String::from("\n");
    for (module, is_folder) in modules {
        if is_folder {
            text += "/// A folder of converted shaders.\n";
        }
        if own_name == Some(&module) {
            text += "#[allow(clippy::module_inception)]\n";
        }
        text += &format!("pub mod {module};\n");
    }
    text
}

fn names(folder: &Path) -> io::Result<BTreeSet<String>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect()
}

/// The text at a path, if anything is there. It is empty for a link, a folder or what is not text.
fn existing(path: &Path) -> Option<String> {
    let is_file = fs::symlink_metadata(path).ok()?.is_file();
    Some(is_file.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default())
}

fn author(folder: &Path, name: &str) -> Option<Author> {
    Some(stamp::author(name, &existing(&folder.join(name))?))
}

fn refusal(path: &Path, author: Author) -> Error {
    let why = if author == Author::Editor {
        "has been edited"
    } else {
        "was not written by shaderlab2wgsl"
    };
    let error = Diagnostic::error(format!("kept {}, which {why}", shown(path)))
        .help("the files that go with it were kept too; pass `--force` to replace them, or `-o` to write elsewhere");
    Error::about(path, error)
}

fn failure(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::about(path, Diagnostic::error(format!("cannot {action} {}: {error}", shown(path))))
}
