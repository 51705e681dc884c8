//! The commands that set render state.

use super::syntax::{Node, Rule};
use crate::{
    interface::{
        BlendFactor, BlendOp, Compare, Cull, RenderState, Setting, StateValue, Stencil,
        StencilFace, TargetState,
    },
    source::Result,
};

const SWITCH: &[(&str, bool)] = &[("On", true), ("Off", false), ("True", true), ("False", false)];

/// Operations that Unity has only on some OpenGL, Vulkan and Direct3D 11.1 devices.
const ADVANCED_OPERATIONS: &[&str] = &[
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "colordodge",
    "colorburn",
    "hardlight",
    "softlight",
    "difference",
    "exclusion",
    "hsl",
    "logical",
];

/// Applies a command, given its keyword in lower case. Others than those of render state do nothing.
pub(super) fn apply(state: &mut RenderState, keyword: &str, command: &Node) -> Result<()> {
    let values: Vec<_> =
        command.children().skip(1).filter(|value| value.rule() != Rule::target).collect();
    let target = command.find(Rule::target).and_then(|target| target.text().parse().ok());
    match (keyword, values.as_slice()) {
        ("cull", [value]) if value.is("False") => state.cull = Cull::Off.into(),
        ("cull", [value]) => state.cull = named(value, "`Cull` mode")?,
        ("zwrite", [value]) => state.depth_write = switch(value)?,
        ("zclip", [value]) => state.depth_clip = switch(value)?,
        ("alphatomask", [value]) => state.alpha_to_mask = switch(value)?,
        ("ztest", [value]) => state.depth_test = comparison(value, Compare::LEqual)?,
        ("offset", [factor, units]) => state.offset = [number(factor)?, number(units)?],
        ("colormask", [value]) => {
            let mask = value.setting(|| color_mask(value))?;
            targets(state, target).for_each(|target| target.mask = mask.clone());
        }
        ("blend", values) => {
            let factors = match values {
                [_off] => vec![BlendFactor::One.into(), BlendFactor::Zero.into()],
                _ => values
                    .iter()
                    .map(|value| named(value, "blend factor"))
                    .collect::<Result<_>>()?,
            };
            for target in targets(state, target) {
                let Some((color, alpha)) = factors.first_chunk().zip(factors.last_chunk()) else {
                    continue;
                };
                [target.color.source, target.color.destination] = color.clone();
                [target.alpha.source, target.alpha.destination] = alpha.clone();
            }
        }
        ("blendop", [color, rest @ ..]) => {
            let alpha = named(rest.first().unwrap_or(color), "blend operation")?;
            let color = named(color, "blend operation")?;
            for target in targets(state, target) {
                target.color.operation = color.clone();
                target.alpha.operation = alpha.clone();
            }
        }
        _ => {}
    }
    Ok(())
}

/// What to call a command that Unity accepts and WebGPU cannot do.
pub(super) fn beyond_webgpu(keyword: &str, command: &Node) -> Option<String> {
    let mut words = command.all(Rule::word);
    match keyword {
        "conservative" => words
            .any(|word| word.is("On") || word.is("True"))
            .then(|| "conservative rasterization".to_owned()),
        "blendop" => words
            .find(|word| {
                let name = word.text().to_ascii_lowercase();
                ADVANCED_OPERATIONS.iter().any(|start| name.starts_with(start))
            })
            .map(|word| format!("blend operation `{}`", word.text())),
        _ => None,
    }
}

/// A `BlendOp` counts only where there is blending.
pub(super) fn finish(mut state: RenderState) -> RenderState {
    for target in &mut state.targets {
        let replaces = [&target.color, &target.alpha].iter().all(|blend| {
            blend.source == BlendFactor::One.into() && blend.destination == BlendFactor::Zero.into()
        });
        if replaces {
            target.color.operation = BlendOp::Add.into();
            target.alpha.operation = BlendOp::Add.into();
        }
    }
    state
}

/// Applies one line of a `Stencil` block.
pub(super) fn apply_stencil(stencil: &mut Stencil, name: &Node, value: &Node) -> Result<()> {
    let lower = name.text().to_ascii_lowercase();
    let Stencil { reference, read_mask, write_mask, front, back } = stencil;
    let (field, faces): (_, Vec<&mut StencilFace>) =
        match (lower.strip_suffix("front"), lower.strip_suffix("back")) {
            (Some(field), _) => (field, vec![front]),
            (_, Some(field)) => (field, vec![back]),
            _ => (lower.as_str(), vec![front, back]),
        };
    let byte = || value.setting(|| Ok(value.number()? as i32 as u8));
    for face in faces {
        match field {
            "ref" => *reference = byte()?,
            "readmask" => *read_mask = byte()?,
            "writemask" => *write_mask = byte()?,
            "comp" => face.compare = comparison(value, Compare::Always)?,
            "pass" => face.pass = named(value, "stencil operation")?,
            "fail" => face.fail = named(value, "stencil operation")?,
            "zfail" => face.depth_fail = named(value, "stencil operation")?,
            _ => {
                let known = ["Ref", "ReadMask", "WriteMask", "Comp", "Pass", "Fail", "ZFail"];
                return Err(name.unknown("stencil setting", &known));
            }
        }
    }
    Ok(())
}

/// The targets that a command sets: the numbered one, or all.
fn targets(state: &mut RenderState, index: Option<usize>) -> std::slice::IterMut<'_, TargetState> {
    let Some(index) = index else { return state.targets.iter_mut() };
    // The last entry stands for all further targets, so it has to stay behind this one.
    let further = state.targets.last().cloned().unwrap_or_default();
    state.targets.resize(state.targets.len().max(index + 2), further);
    state.targets[index..=index].iter_mut()
}

pub(super) fn number(value: &Node) -> Result<Setting<f32>> {
    value.setting(|| value.number())
}

pub(super) fn is_on(value: &Node) -> Result<bool> {
    value.number().map(|number| number != 0.0).or_else(|_| value.choose("switch", SWITCH))
}

fn switch(value: &Node) -> Result<Setting<bool>> {
    value.setting(|| is_on(value))
}

/// A test by name, where `Off` passes always and `On` means the usual one.
pub(super) fn comparison(value: &Node, usual: Compare) -> Result<Setting<Compare>> {
    match SWITCH.iter().find(|(name, _)| value.is(name)) {
        Some((_, true)) => Ok(usual.into()),
        Some((_, false)) => Ok(Compare::Always.into()),
        None => named(value, "comparison"),
    }
}

fn named<T: StateValue>(value: &Node, what: &str) -> Result<Setting<T>> {
    value.setting(|| {
        let index = T::NAMES.iter().position(|name| value.is(name));
        let number = index.map(|index| index as f32).or_else(|| value.number().ok());
        number.and_then(T::from_number).ok_or_else(|| value.unknown(what, T::NAMES))
    })
}

fn color_mask(value: &Node) -> Result<u8> {
    if value.rule() == Rule::number {
        return Ok(value.number()? as i32 as u8 & 15);
    }
    if value.is("Off") {
        return Ok(0);
    }
    let bit = |channel: char| Some(1 << "ABGR".find(channel.to_ascii_uppercase())?);
    value.text().chars().try_fold(0, |mask, channel| Some(mask | bit(channel)?)).ok_or_else(|| {
        value.error("cannot read this colour mask").help("use 0, or any of the letters R, G, B, A")
    })
}
