//! What can only be found by scanning a project. Each part is built on first use.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use rustc_hash::FxHashMap;

use super::{paths, text};
use crate::shaderlab;

/// Where the line `guid: ...` ends at the latest, even in UTF-16.
const META_HEAD: u64 = 512;

type Table = OnceLock<FxHashMap<String, PathBuf>>;

#[derive(Default)]
pub(super) struct Index {
    files: OnceLock<Vec<PathBuf>>,
    guids: Table,
    shaders: Table,
    packages: Table,
}

impl Index {
    /// The asset whose `.meta` file has this GUID.
    pub fn asset(&self, root: &Path, guid: &str) -> Option<PathBuf> {
        self.look_up(&self.guids, root, &guid.to_ascii_lowercase(), |path| {
            let head =
                paths::has_extension(path, "meta").then(|| text::start(path, META_HEAD))?.ok()?;
            let head = text::decode(&head);
            let guid = head.lines().find_map(|line| line.strip_prefix("guid:"))?;
            Some((
                guid.trim().trim_matches(['"', '\'']).to_ascii_lowercase(),
                path.with_extension(""),
            ))
        })
    }

    /// The `.shader` file that declares this name.
    pub fn shader(&self, root: &Path, name: &str) -> Option<PathBuf> {
        self.look_up(&self.shaders, root, &name.to_lowercase(), |path| {
            let text = paths::has_extension(path, "shader").then(|| text::read(path))?.ok()?;
            Some((shaderlab::declared_name(&text)?.to_lowercase(), path.to_owned()))
        })
    }

    /// The folder of the package with this name.
    pub fn package(&self, root: &Path, name: &str) -> Option<PathBuf> {
        self.look_up(&self.packages, root, &name.to_lowercase(), |path| {
            let folder = path.parent().filter(|_| path.ends_with("package.json"))?;
            Some((package_name(folder)?, folder.to_owned()))
        })
    }

    fn look_up(
        &self,
        table: &Table,
        root: &Path,
        key: &str,
        entry: impl Fn(&Path) -> Option<(String, PathBuf)>,
    ) -> Option<PathBuf> {
        // Reversed, so that the first of two files with one key wins.
        let build = || self.files(root).iter().rev().filter_map(|path| entry(path)).collect();
        table.get_or_init(build).get(key).cloned()
    }

    fn files(&self, root: &Path) -> &[PathBuf] {
        self.files.get_or_init(|| {
            let folders = [root.to_owned()].into_iter().chain(downloaded_packages(root));
            let is_indexed = |path: &PathBuf| {
                paths::has_extension(path, "meta")
                    || paths::has_extension(path, "shader")
                    || path.ends_with("package.json")
            };
            folders.flat_map(|folder| paths::walk(&folder)).flatten().filter(is_indexed).collect()
        })
    }
}

/// The name in a folder's `package.json`, in lower case.
pub(super) fn package_name(folder: &Path) -> Option<String> {
    let manifest = text::read(&folder.join("package.json")).ok()?;
    let manifest: serde_json::Value = serde_json::from_str(&manifest).ok()?;
    Some(manifest.get("name")?.as_str()?.to_lowercase())
}

/// The third parties' packages that Unity has fetched. We stand in for Unity's own.
fn downloaded_packages(root: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(root.join("Library/PackageCache")).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with("com.unity."))
        .map(|entry| entry.path())
        .collect();
    folders.sort();
    folders
}
