//! The import settings in an image's `.meta` file.

use std::path::{Path, PathBuf};

use super::{
    DiskProject,
    yaml::{self, Node},
};
use crate::{
    compile::Options,
    interface::{AlphaSource, Filter, SamplerSettings, TextureImport, Wrap},
    session::Session,
    source::{Error, Result},
};

/// How Unity imports an image: as the `.meta` file beside it says, or by default if there is none.
pub fn texture_import(image: &Path) -> Result<TextureImport, Error> {
    let project = DiskProject::new(None, &[]);
    let options = Options::default();
    let mut session = Session::new(&project, &options);
    let import = read(&mut session, image);
    Ok(session.finish(image, import)?.value)
}

pub(super) fn read(session: &mut Session, image: &Path) -> Result<TextureImport> {
    let mut meta = PathBuf::from(image).into_os_string();
    meta.push(".meta");
    if !Path::new(&meta).exists() {
        return Ok(TextureImport::default());
    }
    let file = session.open(meta.as_ref())?;
    match yaml::object(&session.sources.file(file).text, file, "TextureImporter")? {
        Some(importer) => settings(&importer),
        None => Ok(TextureImport::default()),
    }
}

fn settings(importer: &Node) -> Result<TextureImport> {
    // A negative number stands for the default.
    let setting = |keys: &[&str]| -> Result<Option<u32>> {
        Ok(importer.number_at::<i64>(keys)?.and_then(|value| u32::try_from(value).ok()))
    };
    let is_on =
        |keys: &[&str]| -> Result<bool> { Ok(setting(keys)?.is_some_and(|value| value > 0)) };

    let kind = setting(&["textureType"])?;
    let from_height = is_on(&["bumpmap", "convertToNormalMap"])?;
    // Before Unity 5.5, type 5 was "Advanced", with a switch for normal maps.
    let normal_map =
        kind == Some(1) || (kind == Some(5) && is_on(&["bumpmap", "externalNormalMap"])?);
    let srgb = match setting(&["mipmaps", "sRGBTexture"])? {
        Some(srgb) => srgb != 0,
        None => !is_on(&["mipmaps", "linearTexture"])?,
    };
    let height =
        importer.number_at::<f32>(&["bumpmap", "heightScale"])?.filter(|height| height.is_finite());
    let wrap = |axis| -> Result<Wrap> {
        Ok(
            match setting(&["textureSettings", axis])?
                .or(setting(&["textureSettings", "wrapMode"])?)
            {
                Some(1) => Wrap::Clamp,
                // "Mirror once" agrees with mirroring from -1 to 1.
                Some(2 | 3) => Wrap::Mirror,
                _ => Wrap::Repeat,
            },
        )
    };
    let default_platform = (importer.get("platformSettings").into_iter().flat_map(Node::items))
        .find(|platform| {
            platform
                .get("buildTarget")
                .is_some_and(|target| target.text == "DefaultTexturePlatform")
        });
    let max_size = default_platform.unwrap_or(importer).number_at::<i64>(&["maxTextureSize"])?;

    Ok(TextureImport {
        srgb: srgb && !normal_map,
        mipmaps: setting(&["mipmaps", "enableMipMap"])? != Some(0),
        normal_map,
        height_scale: (normal_map && from_height).then(|| height.unwrap_or(0.25)),
        flip_green: normal_map && is_on(&["bumpmap", "flipGreenChannel"])?,
        cube: match setting(&["textureShape"])? {
            Some(shape) => shape == 2,
            None => is_on(&["generateCubemap"])?,
        },
        alpha: match setting(&["alphaUsage"])? {
            Some(0) => AlphaSource::Opaque,
            Some(2) => AlphaSource::Gray,
            None if is_on(&["grayScaleToAlpha"])? => AlphaSource::Gray,
            _ => AlphaSource::Image,
        },
        max_size: max_size.and_then(|size| u32::try_from(size).ok()).filter(|size| *size > 0),
        sampler: SamplerSettings {
            filter: match setting(&["textureSettings", "filterMode"])? {
                Some(0) => Filter::Point,
                Some(2) => Filter::Trilinear,
                _ => Filter::Bilinear,
            },
            wrap: [wrap("wrapU")?, wrap("wrapV")?, wrap("wrapW")?],
            anisotropy: match setting(&["textureSettings", "aniso"])? {
                Some(level @ 2..) => level.min(16) as u8,
                _ => 0,
            },
        },
    })
}
