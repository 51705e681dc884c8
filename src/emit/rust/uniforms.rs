//! The material's uniform buffer as a `repr(C)` struct, and the code that fills it from the fields.

use super::{
    model::{Kind, Model},
    names::Namer,
    text,
};
use crate::interface::{Interface, Uniform, UniformLayout, UniformScalar};

const TILING: UniformLayout =
    UniformLayout { scalar: UniformScalar::Float, components: 4, count: None };

pub(super) struct Uniforms {
    /// The struct, and the assertions of its layout.
    pub definition: String,
    /// The struct, filled from `self`.
    pub value: String,
}

/// A field, as an expression to read numbers from.
struct Source {
    expression: String,
    layout: UniformLayout,
    is_decoded: bool,
}

pub(super) fn uniforms(interface: &Interface, model: &Model) -> Uniforms {
    let mut names = Namer::default();
    let (mut members, mut assertions, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let mut end = 0;
    let pad = |members: &mut Vec<String>, from: u32, to: u32| {
        members.extend(
            (from < to).then(|| format!("_padding_at_{from}: [u32; {}],", (to - from) / 4)),
        );
    };
    for uniform in &interface.uniforms {
        pad(&mut members, end, uniform.offset);
        end = uniform.offset + uniform.layout.size();
        let name = names.value(&uniform.field);
        let stored = stored(uniform.layout);
        let scalar = if stored.scalar == UniformScalar::Bool {
            "u32"
        } else {
            text::scalar_type(stored.scalar)
        };
        members.push(format!("{name}: {},", text::repeated(scalar, stored)));
        assertions.push(format!("assert!(offset_of!(Uniforms, {name}) == {});", uniform.offset));
        let source = source(model, uniform).filter(|_| !interface.is_automatic(&uniform.name));
        values.extend(source.map(|source| format!("{name}: {}", convert(&source, uniform.layout))));
    }
    pad(&mut members, end, interface.uniform_size);
    assertions.push(format!("assert!(size_of::<Uniforms>() == {});", interface.uniform_size));

    let definition = format!(
        "/// The uniform buffer, laid out as the WGSL's `Material`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[bytemuck(crate = \"shaderlab2wgsl::runtime::bytemuck\")]
{}

{};",
        text::block("struct Uniforms", &members.join("\n")),
        text::block("const _: () =", &assertions.join("\n")),
    );
    let rest = (values.len() < members.len()).then_some(match values.is_empty() {
        true => "<Uniforms as bytemuck::Zeroable>::zeroed()",
        false => "bytemuck::Zeroable::zeroed()",
    });
    Uniforms { definition, value: text::record("Uniforms", &values, rest) }
}

/// The layout with each array element's padding counted among its components.
fn stored(layout: UniformLayout) -> UniformLayout {
    let components = if layout.count.is_some() { layout.stride() / 4 } else { layout.components };
    UniformLayout { components, ..layout }
}

fn source(model: &Model, uniform: &Uniform) -> Option<Source> {
    if let Some(texture) = model.tiled_texture(&uniform.name) {
        return Some(Source {
            expression: format!("self.{}.st()", texture.name),
            layout: TILING,
            is_decoded: false,
        });
    }
    let field = model.field(&uniform.name)?;
    let (expression, layout) = match field.kind {
        Kind::Numbers(layout) => (format!("self.{}", field.name), layout),
        Kind::Enum(_) => {
            let layout = UniformLayout { scalar: UniformScalar::Int, components: 1, count: None };
            (format!("self.{} as i32", field.name), layout)
        }
        Kind::Texture | Kind::Buffer => return None,
    };
    Some(Source { expression, layout, is_decoded: field.is_decoded })
}

fn convert(source: &Source, target: UniformLayout) -> String {
    let Source { expression, layout, is_decoded } = source;
    if *layout == stored(target) && target.scalar != UniformScalar::Bool {
        match (is_decoded, *layout == TILING) {
            (false, _) => return expression.clone(),
            (true, true) => return format!("interface::decode_color({expression})"),
            (true, false) => {}
        }
    }
    match (layout.count, target.count) {
        (None, None) => element(source, expression, target),
        (Some(_), None) => element(source, &format!("{expression}[0]"), target),
        (from, to) if from == to => {
            format!("{expression}.map(|it| {})", element(source, "it", target))
        }
        (Some(_), Some(_)) => {
            format!(
                "std::array::from_fn(|i| {})",
                element(source, &format!("{expression}[i]"), target)
            )
        }
        // Only a texture's tiling stays narrower than its uniform.
        (None, Some(count)) => format!("[{}; {count}]", element(source, expression, target)),
    }
}

/// One scalar, vector or matrix of the target, from the one that `value` reads.
fn element(source: &Source, value: &str, target: UniformLayout) -> String {
    let from = source.layout;
    let component = |index| {
        if index >= from.components.min(target.components) {
            return if target.scalar == UniformScalar::Float { "0.0" } else { "0" }.to_owned();
        }
        let read =
            if from.components == 1 { value.to_owned() } else { format!("{value}[{index}]") };
        if source.is_decoded && index < 3 {
            let float = cast(read, from.scalar, UniformScalar::Float);
            return cast(
                format!("interface::srgb_to_linear({float})"),
                UniformScalar::Float,
                target.scalar,
            );
        }
        cast(read, from.scalar, target.scalar)
    };
    text::vector((0..stored(target).components).map(component).collect())
}

fn cast(value: String, from: UniformScalar, to: UniformScalar) -> String {
    match (from, to) {
        (UniformScalar::Bool, UniformScalar::Bool) => format!("u32::from({value})"),
        (UniformScalar::Bool, _) => format!("{}::from({value})", text::scalar_type(to)),
        (_, UniformScalar::Bool) => {
            format!("u32::from({value} != {})", text::scalar_literal(from, 0.0))
        }
        _ if from == to => value,
        _ => format!("{value} as {}", text::scalar_type(to)),
    }
}
