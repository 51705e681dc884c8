//! A Unity project on disk: its includes, GUIDs, settings, materials and texture imports.

mod binary;
mod index;
pub(crate) mod material;
pub(crate) mod paths;
pub(crate) mod preset;
mod stock;
pub(crate) mod text;
mod texture;
mod yaml;

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use rustc_hash::FxHashMap;
pub use texture::texture_import;

use crate::{interface::ColorSpace, session::Project};

/// The projects that a converter has met, so that each is scanned at most once.
#[derive(Default)]
pub(crate) struct Projects(Mutex<FxHashMap<PathBuf, Arc<DiskProject>>>);

impl Projects {
    /// The project with this root.
    pub fn at(&self, root: &Path, include_dirs: &[PathBuf]) -> Arc<DiskProject> {
        let mut projects = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || Arc::new(DiskProject::new(Some(root.to_owned()), include_dirs));
        projects.entry(root.to_owned()).or_insert_with(new).clone()
    }
}

/// The nearest of `folder` and those above it that holds `Assets` or `ProjectSettings`.
///
/// People also keep art in an `Assets` folder within the project's. That starts no new project,
/// or the real one's colour space and GUIDs would be lost.
pub(crate) fn find_root(folder: &Path) -> Option<&Path> {
    let nearest = folder.ancestors().find(|ancestor| paths::is_project_root(ancestor))?;
    let around =
        nearest.ancestors().filter(|above| above.ends_with("Assets")).filter_map(Path::parent);
    let has_settings = |root: &&Path| root.join("ProjectSettings").is_dir();
    [nearest].into_iter().chain(around).find(has_settings).or(Some(nearest))
}

/// The user's files. Every path that it gives out is absolute and has one spelling.
pub(crate) struct DiskProject {
    /// `None` for text that belongs to no project.
    root: Option<PathBuf>,
    include_dirs: Vec<PathBuf>,
    finder: paths::Finder,
    index: index::Index,
    settings: OnceLock<Settings>,
}

/// What `ProjectSettings.asset` says.
#[derive(Default)]
pub(crate) struct Settings {
    /// The file, if there is one.
    pub path: Option<PathBuf>,
    pub color_space: Option<ColorSpace>,
}

impl DiskProject {
    pub fn new(root: Option<PathBuf>, include_dirs: &[PathBuf]) -> Self {
        Self {
            root,
            include_dirs: include_dirs.iter().filter_map(|dir| paths::absolute(dir).ok()).collect(),
            finder: paths::Finder::default(),
            index: index::Index::default(),
            settings: OnceLock::new(),
        }
    }

    pub fn root(&self) -> &Path {
        self.root.as_deref().unwrap_or(Path::new(""))
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get_or_init(|| {
            let Some(root) = &self.root else { return Settings::default() };
            let path = root.join("ProjectSettings").join("ProjectSettings.asset");
            match text::bytes(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Settings::default(),
                bytes => Settings {
                    path: Some(path),
                    color_space: bytes.ok().as_deref().and_then(color_space),
                },
            }
        })
    }

    fn find_in_package(&self, root: &Path, from: &Path, path: &str) -> Option<PathBuf> {
        let (package, rest) = path.split_once('/')?;
        let is_it = |folder: &&Path| {
            index::package_name(folder).is_some_and(|name| name.eq_ignore_ascii_case(package))
        };
        // A package mostly includes its own files, which needs no scan.
        let folder = match from.ancestors().skip(1).find(is_it) {
            Some(own) => own.to_owned(),
            None => self.index.package(root, package)?,
        };
        self.finder.find(&folder, rest)
    }
}

/// One line is looked for, since parsing the whole file would take longer than many shaders do.
fn color_space(settings: &[u8]) -> Option<ColorSpace> {
    const KEY: &str = "m_ActiveColorSpace";
    let saved = binary::integer(settings, KEY).or_else(|| {
        let text = text::decode(settings);
        text.split_once(KEY)?.1.strip_prefix(':')?.split_whitespace().next()?.parse().ok()
    });
    match saved? {
        0 => Some(ColorSpace::Gamma),
        1 => Some(ColorSpace::Linear),
        _ => None,
    }
}

impl Project for DiskProject {
    fn read(&self, path: &Path) -> io::Result<String> {
        text::read(path)
    }

    fn find_include(&self, name: &str, from: &Path) -> Option<PathBuf> {
        // Our own files have relative paths, and must not pick up the user's.
        let root = self.root.as_deref().filter(|_| from.is_absolute())?;
        let name = name.replace('\\', "/");
        if name.to_ascii_lowercase().starts_with("packages/com.unity.render-pipelines.") {
            return None;
        }
        self.finder.find(from.parent()?, &name).or_else(|| {
            let (first, rest) = name.trim_start_matches("./").split_once('/')?;
            self.finder.find(root, &name).or_else(|| match first.to_ascii_lowercase().as_str() {
                // Some repositories hold only the inside of an Assets folder, and some packs bring
                // their own.
                "assets" => self.finder.find(root, rest).or_else(|| {
                    from.ancestors().skip(1).find_map(|above| self.finder.find(above, &name))
                }),
                "packages" => self.find_in_package(root, from, rest),
                _ => None,
            })
        })
    }

    fn find_override(&self, name: &str) -> Option<PathBuf> {
        self.include_dirs.iter().find_map(|folder| self.finder.find(folder, name))
    }

    fn find_shader(&self, name: &str) -> Option<PathBuf> {
        self.index.shader(self.root.as_deref()?, name)
    }

    fn find_guid(&self, guid: &str) -> Option<PathBuf> {
        self.index.asset(self.root.as_deref()?, guid)
    }
}
