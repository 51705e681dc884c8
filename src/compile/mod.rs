//! From a [`Shader`] to WGSL modules and their [`Interface`].

mod bindings;
mod entries;
mod keywords;
mod plan;
mod program;
mod variants;

use heck::ToSnakeCase;

use self::{plan::Plan, variants::Variants};
use crate::{
    emit::{bevy, wgsl},
    interface::{ColorSpace, FORMAT, Interface, Pass, Preset, Program, Property, Role, Variant},
    lower::Context,
    session::Session,
    shader::{self, LeftOut, Shader},
    source::{Result, Severity},
};

/// What to convert for.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The engine that will draw the result.
    pub target: Target,
    /// The Unity project's colour space.
    pub color_space: ColorSpace,
    /// Keyword combinations to convert even where a pass has too many to convert them all.
    pub keywords: Vec<Vec<String>>,
}

/// An engine to convert for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// wgpu, through this crate's runtime.
    #[default]
    Wgpu,
    /// Bevy.
    Bevy,
}

/// A converted shader.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Everything but the WGSL.
    pub interface: Interface,
    /// The WGSL of each of [`Interface::programs`].
    pub modules: Vec<String>,
    /// The passes that were not converted.
    pub left_out: Vec<LeftOut>,
}

/// Converts every pass, with the variants that `presets` use. Further errors may be left in the session.
pub(crate) fn compile_shader(
    session: &mut Session,
    mut shader: Shader,
    presets: Vec<Preset>,
) -> Result<Compiled> {
    let is_bevy = session.options.target == Target::Bevy;
    let host: &dyn wgsl::Host = if is_bevy { &bevy::Bevy } else { &wgsl::Wgpu };
    if is_bevy {
        bevy::passes::choose(&mut shader, &presets)?;
    }
    let wanted = wanted_keywords(&shader, &session.options.keywords, &presets);
    let mut lowered = Vec::new();
    for pass in &shader.passes {
        lowered.push(lower_pass(session, &shader, pass, &wanted).unwrap_or_else(|error| {
            session.report(error);
            Variants::default()
        }));
    }
    if let Some(last) =
        session.diagnostics.iter().rposition(|diagnostic| diagnostic.severity == Severity::Error)
    {
        return Err(session.diagnostics.remove(last));
    }

    // The steps that follow use its memory, and spare the kernel finding more.
    session.hlsl = Default::default();

    let Shader { name, pipeline, queue, tags, properties, passes, left_out } = shader;
    let color_space = session.options.color_space;
    let mut interface = Interface {
        format: FORMAT,
        name,
        color_space,
        pipeline,
        queue,
        tags,
        properties,
        presets,
        ..Interface::default()
    };
    let modules = lowered.iter().flat_map(|variants| &variants.modules).map(|(module, _)| module);
    let read_by_state = passes.iter().flat_map(|pass| pass.state.properties());
    bindings::lay_out(&mut interface, modules.clone(), read_by_state)?;
    wgsl::name_bindings(&mut interface);
    let mut texts = wgsl::print(host, modules, &interface).into_iter();
    let mut printed: Vec<wgsl::Printed> = Vec::new();
    for (pass, Variants { keyword_sets, modules }) in passes.into_iter().zip(lowered) {
        let mut variants = Vec::new();
        for ((module, combinations), new) in modules.into_iter().zip(&mut texts) {
            // Equal WGSL is kept once.
            let program = printed.iter().position(|known| known.text == new.text);
            let program = program.unwrap_or_else(|| {
                interface.programs.push(Program {
                    label: label(&pass, &combinations[0]),
                    has_point_filtering: new.has_point_filtering,
                    ..bindings::describe(&module, &interface)
                });
                printed.push(new);
                printed.len() - 1
            });
            variants.extend(combinations.into_iter().map(|keywords| Variant { keywords, program }));
        }
        let shader::Pass { index, name, role, state, .. } = pass;
        interface.passes.push(Pass { index, name, role, state, keyword_sets, variants });
    }
    wgsl::validate(host, &printed)?;
    if let [only] = &mut interface.programs[..] {
        only.label.clear();
    }
    if is_bevy {
        bevy::passes::check_grabs(&interface)?;
    }
    Ok(Compiled { interface, modules: printed.into_iter().map(|it| it.text).collect(), left_out })
}

/// The enabled keywords of each material that must work, starting with a new one's.
fn wanted_keywords(shader: &Shader, asked: &[Vec<String>], presets: &[Preset]) -> Vec<Vec<String>> {
    let toggled = shader.properties.iter().filter_map(Property::default_keyword);
    let defaults: Vec<String> = toggled.map(String::from).collect();
    // A keyword that is asked for replaces the default of its own property, and leaves the others.
    let beside_defaults = |asked: &Vec<String>| {
        let replaced = shader.properties.iter().map(|property| &property.keywords);
        let replaced: Vec<&String> = replaced
            .filter(|own| own.iter().any(|keyword| asked.contains(keyword)))
            .flatten()
            .collect();
        asked
            .iter()
            .chain(defaults.iter().filter(|keyword| !replaced.contains(keyword)))
            .cloned()
            .collect()
    };
    let mut wanted = vec![defaults.clone()];
    wanted.extend(asked.iter().flat_map(|asked| [asked.clone(), beside_defaults(asked)]));
    wanted.extend(presets.iter().map(|preset| preset.keywords.clone()));
    wanted
}

fn lower_pass(
    session: &mut Session,
    shader: &Shader,
    pass: &shader::Pass,
    wanted: &[Vec<String>],
) -> Result<Variants> {
    let Some(program) = &pass.program else { return Ok(Variants::default()) };
    let mut plan = Plan::read(session, program, &pass.role)?;
    let grabs = shader.passes.iter().filter_map(|pass| match &pass.role {
        Role::Grab(texture) => Some(texture.as_str()),
        _ => None,
    });
    let grab_textures = &grabs.collect::<Vec<_>>();
    let compile = |session: &mut Session, plan: &Plan| {
        let context = Context {
            properties: &shader.properties,
            grab_textures,
            pipeline: shader.pipeline,
            role: &pass.role,
            keyword_sets: &plan.keywords.sets,
        };
        variants::compile(session, plan, context, wanted)
    };
    let earlier = session.diagnostics.len();
    let variants = compile(session, &plan);
    if !variants.modules.is_empty() || !plan.keywords.remove_fog() {
        return Ok(variants);
    }
    // Unity compiles fog only for a scene that has some, so real shaders have broken fog code.
    let with_fog = session.diagnostics.split_off(earlier);
    let variants = compile(session, &plan);
    if !variants.modules.is_empty() {
        for error in with_fog {
            session.report(variants::leave_out(error, &["fog".to_owned()]));
        }
    }
    Ok(variants)
}

/// Such as `forward_add` or `outline.pixelsnap_on`.
fn label(pass: &shader::Pass, keywords: &[String]) -> String {
    let pass = match (&pass.role, &pass.name) {
        (Role::ForwardAdd, _) => "forward_add".into(),
        (Role::ShadowCaster, _) => "shadow_caster".into(),
        (_, Some(name)) | (Role::Custom(name), _) => name.to_snake_case(),
        (Role::ForwardBase, _) => "forward".into(),
        (Role::DepthOnly, _) => "depth_only".into(),
        _ => format!("pass{}", pass.index),
    };
    keywords.iter().fold(pass, |label, keyword| format!("{label}.{}", keyword.trim_matches('_')))
}
