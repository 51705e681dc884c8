//! What a material, or a graph itself, gives to a shader's properties.

use std::path::Path;

use super::{material::Material, paths, stock, texture};
use crate::{
    interface::{Preset, Property, PropertyKind, TextureAsset},
    session::Session,
    shader::Shader,
    source::{Diagnostic, Result, shown},
};

const IMAGE_EXTENSIONS: [&str; 11] =
    ["png", "jpg", "jpeg", "tga", "tif", "tiff", "psd", "exr", "hdr", "gif", "bmp"];

/// The material's values that `shader` has properties for. Texture paths start at `root`.
pub(crate) fn of_material(
    session: &mut Session,
    material: &Material,
    shader: &Shader,
    root: &Path,
) -> Result<Preset> {
    let mut preset = Preset {
        keywords: material.keywords.clone(),
        queue: material.queue.filter(|queue| *queue != shader.queue),
        disabled_passes: material.disabled_passes.clone(),
        ..named_after(&material.path)
    };
    for property in &shader.properties {
        let name = &property.name;
        let value = match property.kind {
            PropertyKind::Float { .. } => material.floats.get(name).map(|value| vec![*value]),
            PropertyKind::Integer { .. } => material.integers.get(name).map(|value| vec![*value]),
            PropertyKind::Color { .. } | PropertyKind::Vector { .. } => {
                material.vectors.get(name).map(|value| value.to_vec())
            }
            PropertyKind::Texture { .. } => {
                let slot = material.textures.get(name);
                preset.values.extend(
                    slot.map(|slot| (format!("{name}_ST"), slot.tiling_and_offset.to_vec())),
                );
                let saved = slot.and_then(|slot| slot.guid.as_deref());
                let guid = match slot {
                    // A hidden texture is part of the graph, whatever the material last saw there.
                    _ if property.attribute("HideInInspector").is_some() => {
                        graph_asset(property).or(saved)
                    }
                    Some(_) => saved,
                    None => graph_asset(property),
                };
                if let Some(guid) = guid {
                    preset.textures.extend(find_texture(
                        session,
                        &material.path,
                        name,
                        guid,
                        root,
                    )?);
                }
                continue;
            }
        };
        preset.values.extend(value.map(|value| (name.clone(), value)));
    }
    Ok(preset)
}

/// The images that the graph at `path` assigns by itself, if it assigns any.
pub(crate) fn of_graph(
    session: &mut Session,
    path: &Path,
    shader: &Shader,
    root: &Path,
) -> Result<Option<Preset>> {
    let mut preset = named_after(path);
    for property in &shader.properties {
        if let Some(guid) = graph_asset(property) {
            preset.textures.extend(find_texture(session, path, &property.name, guid, root)?);
        }
        preset.keywords.extend(property.default_keyword().map(String::from));
    }
    Ok(Some(preset).filter(|preset| !preset.textures.is_empty()))
}

/// Unity names an asset after its file, whatever name is saved inside.
fn named_after(path: &Path) -> Preset {
    Preset {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        ..Preset::default()
    }
}

/// The GUID of the image that a graph gives to one of its textures.
fn graph_asset(property: &Property) -> Option<&str> {
    property.attribute("Asset")?.arguments.first().map(String::as_str)
}

/// The image that the file `owner` assigns to the property `name`, or a warning.
fn find_texture(
    session: &mut Session,
    owner: &Path,
    name: &str,
    guid: &str,
    root: &Path,
) -> Result<Option<(String, TextureAsset)>> {
    let found = if stock::is_built_in(guid) { None } else { session.project.find_guid(guid) };
    let fault = match found {
        None if stock::is_built_in(guid) => "is one of Unity's built-in images".to_owned(),
        None => format!("has the GUID {guid}, which no `.meta` file of the project has"),
        Some(path) if !IMAGE_EXTENSIONS.iter().any(|kind| paths::has_extension(&path, kind)) => {
            format!("is {}, which is not an image file", shown(&path))
        }
        Some(path) if !path.is_file() => format!("is {}, which is missing", shown(&path)),
        Some(path) if is_lfs_pointer(&path) => {
            format!("is {}, which Git LFS has not downloaded", shown(&path))
        }
        Some(path) => {
            let import = texture::read(session, &path)?;
            let parts = path.strip_prefix(root).unwrap_or(&path).iter();
            let path = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            return Ok(Some((name.to_owned(), TextureAsset { path, import })));
        }
    };
    session.report(
        Diagnostic::warning(format!("the texture `{name}` of {} {fault}", shown(owner)))
            .help("the shader's default texture is used until you set one"),
    );
    Ok(None)
}

/// A clone made without Git LFS has a few lines of text in place of each large file.
fn is_lfs_pointer(path: &Path) -> bool {
    const START: &[u8] = b"version https://git-lfs";
    let mut start = [0; START.len()];
    let read = std::fs::File::open(path)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start));
    read.is_ok() && start == START
}
