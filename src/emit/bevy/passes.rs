//! Which of a shader's passes Bevy draws, and which shaders it cannot draw as Unity does.

use super::description::is_screen;
use crate::{
    interface::{Compare, Interface, Preset, Role, Stencil, StencilFace, StencilOp, state_default},
    shader::{LeftOut, Shader},
    source::{Diagnostic, Result},
};

/// Leaves out the passes that Bevy has no use for, and refuses a stencil block that does something.
pub(crate) fn choose(shader: &mut Shader, presets: &[Preset]) -> Result<()> {
    let unused = shader.passes.extract_if(.., |pass| pass.role == Role::DepthOnly);
    shader.left_out.extend(unused.map(|pass| LeftOut {
        pass: pass.name.unwrap_or_else(|| "DepthOnly".to_owned()),
        reason: "Bevy's prepass draws the visible passes".to_owned(),
    }));

    let default = [Preset::default()];
    for preset in if presets.is_empty() { &default[..] } else { presets } {
        let number = |name: &str| {
            let saved = preset.values.get(name).and_then(|value| value.first().copied());
            saved.unwrap_or_else(|| state_default(&shader.properties, name))
        };
        let mut drawn = shader.passes.iter().filter(|pass| pass.role != Role::ShadowCaster);
        let Some(pass) = drawn.find(|pass| {
            pass.state.stencil.as_ref().is_some_and(|stencil| is_active(stencil, number))
        }) else {
            continue;
        };
        let with = match preset.name.as_str() {
            "" => String::new(),
            name => format!(" with the values of the material `{name}`"),
        };
        let message = format!("this pass uses the stencil buffer{with}, and Bevy has none");
        let error = Diagnostic::error(message).help(
            "remove the `Stencil` block and mask with a texture or a second camera, \
             or convert with `--target wgpu`",
        );
        return Err(pass.program.iter().fold(error, |error, program| error.at(program.span)));
    }
    Ok(())
}

/// Whether it can hide a pixel or change the buffer.
fn is_active(stencil: &Stencil, number: impl Fn(&str) -> f32 + Copy) -> bool {
    let can_write = stencil.write_mask.resolve(number) != Some(0);
    [&stencil.front, &stencil.back].into_iter().any(|face| {
        let StencilFace { compare, pass, depth_fail, .. } = face;
        let always = matches!(compare.resolve(number), Some(Compare::Always | Compare::Disabled));
        let keeps = [pass, depth_fail].map(|op| op.resolve(number)) == [Some(StencilOp::Keep); 2];
        !always || can_write && !keeps
    })
}

/// There is one copy of the screen at a time, so a pass can only read the latest grab.
pub(crate) fn check_grabs(interface: &Interface) -> Result<()> {
    let mut latest = None;
    for pass in &interface.passes {
        if let Role::Grab(texture) = &pass.role {
            latest = Some(texture);
        }
        let programs = pass.variants.iter().map(|variant| &interface.programs[variant.program]);
        let mut read = programs
            .flat_map(|program| program.vertex_resources.iter().chain(&program.fragment_resources))
            .map(|&index| &interface.resources[index]);
        if let Some(latest) = latest
            && let Some(older) = read.find(|it| is_screen(it) && it.name != *latest)
        {
            let message = format!(
                "a pass reads `{}` after the grab into `{latest}`, and Bevy keeps only the latest",
                older.name
            );
            return Err(Diagnostic::error(message).help(format!("read `{latest}` instead")));
        }
    }
    Ok(())
}
