//! The file being previewed, the changes made to its values, and what is wrong with it.

use std::{collections::BTreeMap, path::PathBuf};

use miette::GraphicalTheme;

use crate::{
    Conversion, Converter,
    interface::{Interface, Property},
    render::{Error, Gpu, Input, Motion, Orbit, Picture, Result, Setup, Shape, Stage},
    source::{report, shown},
};

pub(super) struct Document {
    /// The command line's set-up, but for the mesh, which the window may change.
    pub setup: Setup,
    /// The values changed in the window. They outlive reloads.
    pub edits: BTreeMap<String, Input>,
    /// The keywords switched in the window, in order.
    pub switches: Vec<(String, bool)>,
    /// The last version that worked.
    pub loaded: Option<Loaded>,
    pub error: Option<String>,
    /// Counts the changes that call for a new picture.
    pub revision: u64,
    gpu: Gpu,
    converter: Converter,
    file: PathBuf,
    files_read: Vec<PathBuf>,
}

pub(super) struct Loaded {
    pub conversion: Conversion,
    pub stage: Stage,
    pub first_orbit: Orbit,
}

impl Document {
    pub fn new(gpu: Gpu, converter: Converter, file: PathBuf, setup: Setup) -> Self {
        Self {
            setup,
            edits: BTreeMap::new(),
            switches: Vec::new(),
            loaded: None,
            error: None,
            revision: 0,
            gpu,
            converter,
            file,
            files_read: Vec::new(),
        }
    }

    /// Reads everything from the disk again.
    pub fn reload(&mut self) {
        self.revision += 1;
        self.error = None;
        match self.load() {
            Ok(mut loaded) => {
                // The camera stays where the user put it, unless the scene is a different one.
                if let Some(old) =
                    self.loaded.take().filter(|old| old.first_orbit == loaded.first_orbit)
                {
                    loaded.stage.orbit = old.stage.orbit;
                }
                self.loaded = Some(loaded);
            }
            Err(error) => self.fail(&error),
        }
    }

    fn load(&mut self) -> Result<Loaded> {
        let converter = self.converter.clone();
        let conversion = converter.convert(&self.file)?;
        self.files_read.clone_from(&conversion.files_read);
        let interface = &conversion.compiled.interface;
        self.edits.retain(|name, value| still_fits(interface, name, value));

        let mut setup = self.setup.clone();
        setup.values.extend(self.edits.clone());
        // A toggle changed in the window overrides the command line's keyword.
        let toggles = self.edits.keys().filter_map(|name| interface.property(name));
        let toggled: Vec<_> = toggles.flat_map(|property| &property.keywords).collect();
        setup.keywords.retain(|(keyword, _)| !toggled.contains(&keyword));
        setup.keywords.extend(self.switches.clone());

        let conversion = setup.complete(conversion, &converter, &self.file)?;
        let textures =
            conversion.material().into_iter().flat_map(|preset| preset.textures.values());
        self.files_read.extend(textures.map(|asset| conversion.project_root.join(&asset.path)));
        let stage = Stage::new(&self.gpu, &conversion, &setup)?;
        Ok(Loaded { first_orbit: stage.orbit, conversion, stage })
    }

    fn fail(&mut self, error: &Error) {
        self.error = Some(match error {
            Error::Conversion(error) => {
                self.files_read = error.files_read().to_vec();
                error.render()
            }
            other => report::render(other, GraphicalTheme::unicode_nocolor()),
        });
    }

    /// The files whose change calls for a reload.
    pub fn files(&self) -> Vec<PathBuf> {
        let values = self.setup.values.iter().map(|(_, value)| value).chain(self.edits.values());
        let images = values.filter_map(|value| match value {
            Input::Image(path) => Some(path),
            Input::Numbers(_) => None,
        });
        let mesh = self.setup.mesh.iter().filter_map(|shape| match shape {
            Shape::File(path) => Some(path),
            _ => None,
        });
        images.chain(mesh).chain(&self.files_read).chain([&self.file]).cloned().collect()
    }

    /// Whether the picture changes with time.
    pub fn is_animated(&self) -> bool {
        let mut modules = self.loaded.iter().flat_map(|loaded| &loaded.conversion.compiled.modules);
        modules.any(|wgsl| {
            [".time", ".sin_time", ".cos_time"].iter().any(|field| wgsl.contains(field))
        })
    }

    /// A property's value: the window's, the command line's, the material's or the shader's.
    pub fn value(&self, property: &Property) -> Input {
        let name = &property.name;
        let given = self.setup.values.iter().rev().filter(|(given, _)| given == name);
        let given = self.edits.get(name).into_iter().chain(given.map(|(_, value)| value)).next();
        let preset =
            self.loaded.as_ref().and_then(|loaded| loaded.conversion.material()?.values.get(name));
        let mut numbers = property.default_numbers();
        numbers
            .iter_mut()
            .zip(preset.into_iter().flatten())
            .for_each(|(number, &saved)| *number = saved.into());
        match given {
            Some(Input::Image(path)) => return Input::Image(path.clone()),
            Some(Input::Numbers(given)) => {
                numbers.iter_mut().zip(given).for_each(|(number, &given)| *number = given)
            }
            None => {}
        }
        self.saved_image(name)
            .filter(|_| numbers.is_empty())
            .map_or(Input::Numbers(numbers), Input::Image)
    }

    /// The file that the material assigns to a texture.
    fn saved_image(&self, name: &str) -> Option<PathBuf> {
        let conversion = &self.loaded.as_ref()?.conversion;
        let path = conversion.project_root.join(&conversion.material()?.textures.get(name)?.path);
        Some(shown(&path).into())
    }

    /// Changes a value that selects no variant, and so needs no reload.
    pub fn adjust(&mut self, name: &str, value: Input) {
        self.revision += 1;
        if let Some(Err(error)) = self.loaded.as_mut().map(|loaded| loaded.stage.set(name, &value))
        {
            self.fail(&error);
        }
        self.edits.insert(name.to_owned(), value);
    }

    pub fn reset(&mut self) {
        self.edits.clear();
        self.switches.clear();
    }

    pub fn draw(
        &mut self,
        size: [u32; 2],
        time: f32,
        motions: &[Motion],
        progress: f64,
    ) -> Option<Picture> {
        let stage = &mut self.loaded.as_mut().filter(|_| self.error.is_none())?.stage;
        let picture =
            (motions.iter().try_for_each(|motion| stage.set(&motion.name, &motion.at(progress))))
                .and_then(|()| stage.resize(size))
                .and_then(|()| stage.draw(time));
        picture.inspect_err(|error| self.fail(error)).ok()
    }
}

/// Whether a value made for an earlier version of the shader suits this one.
fn still_fits(interface: &Interface, name: &str, value: &Input) -> bool {
    let length = match value {
        Input::Numbers(numbers) => numbers.len(),
        Input::Image(_) => 0,
    };
    let property = interface.property(name).cloned();
    let property = property
        .or_else(|| super::controls::implied(interface).find(|implied| implied.name == name));
    property.is_some_and(|property| property.default_numbers().len() == length)
}
