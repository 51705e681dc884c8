//! One shader's way through the compiler, with the materials that use it.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Conversion, Converter};
use crate::{
    compile::{self, Compiled, Options},
    graph,
    interface::Interface,
    limits,
    output::{self, Location},
    project::{
        self, DiskProject,
        material::{self, Material, ShaderSource},
        paths, preset, text,
    },
    session::Session,
    shader::Shader,
    shaderlab,
    source::{Diagnostic, Error, Origin, Result, shown},
};

/// What to convert, and where its output goes.
pub(crate) struct Job {
    /// The file that the user knows it by.
    pub input: PathBuf,
    pub project: Arc<DiskProject>,
    pub shader: ShaderSource,
    /// The shader's text, if it is not to be read from disk.
    pub text: Option<String>,
    pub materials: Vec<Material>,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Shader,
    Graph,
    Material,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        [("shader", Self::Shader), ("shadergraph", Self::Graph), ("mat", Self::Material)]
            .into_iter()
            .find_map(|(extension, kind)| paths::has_extension(path, extension).then_some(kind))
    }
}

impl Converter {
    pub(super) fn file_job(&self, path: &Path) -> Result<Job, Error> {
        let path = absolute(path)?;
        let project = self.project_of(&path, None)?;
        Job::new(path, project, None)
    }

    pub(super) fn text_job(&self, name: &Path, text: &str) -> Result<Job, Error> {
        let project = match self.settings.project {
            Some(_) => self.project_of(name, None)?,
            None => Arc::new(DiskProject::new(None, &self.settings.include_dirs)),
        };
        Job::new(project.root().join(name), project, Some(text::tidy(text)))
    }

    /// The project of a file. Outside any, it is the folder that the file was found through.
    pub(super) fn project_of(
        &self,
        file: &Path,
        found_in: Option<&Path>,
    ) -> Result<Arc<DiskProject>, Error> {
        let folder = file.parent().unwrap_or(file);
        let root = match &self.settings.project {
            Some(root) => &absolute(root)?,
            None => project::find_root(folder).or(found_in).unwrap_or(folder),
        };
        Ok(self.projects.at(root, &self.settings.include_dirs))
    }

    pub(crate) fn run(&self, job: &Job) -> Result<Conversion, Error> {
        let settings = self.settings.color_space.is_none().then(|| job.project.settings());
        let color_space =
            self.settings.color_space.or(settings.and_then(|settings| settings.color_space));
        let options = Options {
            target: self.settings.target,
            color_space: color_space.unwrap_or_default(),
            keywords: self.settings.keywords.clone(),
        };
        let settings_file = settings.and_then(|settings| settings.path.as_ref());
        let finished = limits::with_stack(|| {
            let mut session = Session::new(&*job.project, &options);
            if let (Some(path), None) = (settings_file, color_space) {
                session.report(
                    Diagnostic::warning(format!(
                        "cannot read the colour space in {}, and assumed linear",
                        shown(path)
                    ))
                    .help("pass `--color-space gamma` or `--color-space linear`"),
                );
            }
            let compiled = job.compile(&mut session);
            let materials = job.materials.iter().flat_map(|material| &material.files);
            session.finish_with(&job.input, compiled, materials.chain(settings_file).cloned())
        })?;
        let presets = finished.value.interface.presets.len();
        Ok(Conversion {
            compiled: finished.value,
            warnings: finished.warnings,
            files_read: finished.files_read,
            project_root: job.project.root().to_owned(),
            input: job.input.clone(),
            target: options.target,
            location: job.location.clone(),
            has_own_preset: job.is_material() || presets > job.materials.len(),
        })
    }
}

impl Job {
    /// The job for one file on its own.
    pub(super) fn new(
        input: PathBuf,
        project: Arc<DiskProject>,
        text: Option<String>,
    ) -> Result<Self, Error> {
        let location = Location::of(&input);
        let shader = ShaderSource::File(input.clone());
        let job = Self { input, project, shader, text, materials: Vec::new(), location };
        match Kind::of(&job.input) {
            Some(Kind::Material) => job.follow_material(),
            Some(_) => Ok(job),
            None => Err(Error::about(&job.input, unknown_kind(&job.input))),
        }
    }

    fn follow_material(mut self) -> Result<Self, Error> {
        let options = Options::default();
        let mut session = Session::new(&*self.project, &options);
        let file = match self.text.take() {
            Some(text) => Ok(session.sources.add(&self.input, text, Origin::User)),
            None => material::open(&mut session, &self.input),
        };
        let material = file.and_then(|file| Material::read(&mut session, file));
        let material = session.finish(&self.input, material)?.value;
        Ok(Self { shader: material.shader.clone(), materials: vec![material], ..self })
    }

    fn is_material(&self) -> bool {
        Kind::of(&self.input) == Some(Kind::Material)
    }

    fn compile(&self, session: &mut Session) -> Result<Compiled> {
        let shader = self.load(session)?;
        let root = self.project.root();
        let mut presets = Vec::new();
        if let (ShaderSource::File(path), false) = (&self.shader, self.is_material()) {
            presets.extend(preset::of_graph(session, path, &shader, root)?);
        }
        for material in &self.materials {
            presets.push(preset::of_material(session, material, &shader, root)?);
        }
        let mut compiled = compile::compile_shader(session, shader, presets)?;
        warn_of_misspelled_keywords(session, &compiled.interface);
        drop_stale_keywords(&mut compiled.interface);
        output::settle_labels(&mut compiled.interface.programs);
        Ok(compiled)
    }

    fn load(&self, session: &mut Session) -> Result<Shader> {
        let path = match &self.shader {
            ShaderSource::File(path) => path,
            ShaderSource::StandIn(name) => {
                let missing = || Diagnostic::error(format!("there is no stand-in for `{name}`"));
                let file = shaderlab::open_stand_in(session, name).ok_or_else(missing)?;
                return shaderlab::load(session, file);
            }
        };
        let file = match &self.text {
            Some(text) => session.sources.add(path, text.clone(), Origin::User),
            None => session.open(path)?,
        };
        match Kind::of(path) {
            Some(Kind::Graph) => graph::load(session, file),
            _ => shaderlab::load(session, file),
        }
    }
}

/// A keyword that is nothing like this shader's may be meant for another of the inputs.
fn warn_of_misspelled_keywords(session: &mut Session, interface: &Interface) {
    let known = interface.keywords();
    let asked: BTreeSet<&str> =
        session.options.keywords.iter().flatten().map(String::as_str).collect();
    for keyword in asked.iter().filter(|keyword| !known.contains(keyword)) {
        let warning = Diagnostic::warning(format!("the keyword `{keyword}` selects no variant"))
            .suggest(keyword, known.iter().copied().filter(|own| !asked.contains(own)));
        if warning.help.is_some() {
            session.report(warning);
        }
    }
}

/// Materials keep the keywords of every shader that they ever had.
fn drop_stale_keywords(interface: &mut Interface) {
    let Interface { presets, passes, .. } = interface;
    let sets = || passes.iter().flat_map(|pass| &pass.keyword_sets);
    for preset in presets {
        preset.keywords.retain(|keyword| sets().any(|set| set.contains(keyword)));
    }
}

pub(super) fn absolute(path: &Path) -> Result<PathBuf, Error> {
    paths::absolute(path).map_err(|error| unreadable(path, &error))
}

pub(super) fn unreadable(path: &Path, error: &dyn std::error::Error) -> Error {
    Error::about(path, Diagnostic::error(format!("cannot read {}: {error}", shown(path))))
}

fn unknown_kind(path: &Path) -> Diagnostic {
    let name = shown(path);
    if let Err(error) = path.metadata()
        && path.is_absolute()
    {
        return Diagnostic::error(format!("cannot read {name}: {error}"));
    }
    let error =
        Diagnostic::error(format!("{name} is not a `.shader`, `.shadergraph` or `.mat` file"));
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("cginc" | "hlsl" | "cg") => error.help("convert a shader that includes it"),
        Some("shadersubgraph") => error.help("convert a graph that uses it"),
        Some("compute") => error.help("compute shaders are not supported"),
        Some("unitypackage" | "zip") => {
            error.help("import it into a project, and convert that folder")
        }
        _ => error,
    }
}
