//! From the paths that the user named to jobs whose outputs do not collide.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Converter,
    job::{self, Job, Kind},
};
use crate::{
    output::{self, Location},
    project::{material::ShaderSource, paths},
    source::{Diagnostic, Error, identity, shown},
};

/// Everything that some paths stand for.
#[derive(Default)]
pub(crate) struct Plan {
    pub jobs: Vec<Job>,
    /// The inputs that failed before they became jobs.
    pub refused: Vec<(PathBuf, Error)>,
    pub has_folder: bool,
}

struct Input {
    path: PathBuf,
    /// The folder that the user named, unless they named the file itself.
    found_in: Option<PathBuf>,
    /// The modules that its output goes into.
    modules: Vec<String>,
}

impl Converter {
    pub(crate) fn plan(&self, paths: &[PathBuf]) -> Plan {
        let mut plan = Plan::default();
        let mut inputs = Vec::new();
        for path in paths {
            match job::absolute(path) {
                Ok(path) if path.is_dir() => plan.list(&path, paths.len() > 1, &mut inputs),
                Ok(path) => inputs.push(Input { path, found_in: None, modules: Vec::new() }),
                Err(error) => plan.refused.push((path.clone(), error)),
            }
        }
        // Sorted, so that the order of the arguments does not decide who gets a contested name.
        inputs.sort_by(|a, b| a.path.cmp(&b.path));
        inputs.dedup_by(|a, b| a.path == b.path);

        let jobs = in_parallel(&inputs, |input| {
            let project = self.project_of(&input.path, input.found_in.as_deref())?;
            let mut job = Job::new(input.path.clone(), project, None)?;
            job.location.modules = input.modules.clone();
            Ok(job)
        });
        let mut materials = Vec::new();
        for (input, job) in inputs.into_iter().zip(jobs) {
            match job {
                Ok(job) if job.materials.is_empty() => plan.jobs.push(job),
                Ok(job) => materials.push((job, input.found_in.is_some())),
                Err(error) => plan.refused.push((input.path, error)),
            }
        }
        plan.add_materials(materials);
        let mut locations: Vec<_> = plan.jobs.iter_mut().map(|job| &mut job.location).collect();
        output::separate(&mut locations, self.settings.target);
        plan
    }
}

impl Plan {
    fn list(&mut self, folder: &Path, is_own_module: bool, inputs: &mut Vec<Input>) {
        self.has_folder = true;
        let top = folder.parent().filter(|_| is_own_module).unwrap_or(folder);
        let before = inputs.len();
        for found in paths::walk(folder) {
            match found {
                Ok(path) if Kind::of(&path).is_some() => {
                    let within = path.parent().and_then(|parent| parent.strip_prefix(top).ok());
                    let modules = (within.into_iter().flatten())
                        .map(|name| output::module_name(&name.to_string_lossy()))
                        .collect();
                    inputs.push(Input { path, found_in: Some(folder.to_owned()), modules });
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let cause =
                        error.io_error().map_or(&error as &dyn std::error::Error, |cause| cause);
                    self.refused.push((path.to_owned(), job::unreadable(path, cause)));
                }
            }
        }
        if inputs.len() == before {
            let message =
                format!("{} holds no `.shader`, `.shadergraph` or `.mat` file", shown(folder));
            self.refused
                .push((folder.to_owned(), Error::about(folder, Diagnostic::error(message))));
        }
    }

    /// Gives each material to its shader's job. One named on its own, without its shader, stays a job.
    fn add_materials(&mut self, materials: Vec<(Job, bool)>) {
        // Projects may differ in colour space, so they do not share a stand-in.
        let key = |job: &Job| match &job.shader {
            ShaderSource::File(path) => {
                (identity(job.project.root()), ShaderSource::File(identity(path)))
            }
            stand_in => (identity(job.project.root()), stand_in.clone()),
        };
        let mut owners: FxHashMap<_, _> = self.jobs.iter().map(key).zip(0..).collect();
        for (mut job, is_from_folder) in materials {
            if let Some(&owner) = owners.get(&key(&job)) {
                self.jobs[owner].materials.append(&mut job.materials);
                continue;
            }
            if is_from_folder {
                owners.insert(key(&job), self.jobs.len());
                (job.input, job.location) = match &job.shader {
                    ShaderSource::File(path) => (path.clone(), Location::of(path)),
                    ShaderSource::StandIn(name) => (PathBuf::from(name), Location::named(name)),
                };
            }
            self.jobs.push(job);
        }
    }
}

/// Maps items in order, starting threads only if there are several.
pub(crate) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    match items {
        [] | [_] => items.iter().map(work).collect(),
        // One at a time, since a shader can take a thousand times as long as its neighbour.
        _ => items.par_iter().with_max_len(1).map(&work).collect(),
    }
}
