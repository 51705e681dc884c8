//! Pieces of Rust, broken into lines as rustfmt's default settings would.
//!
//! Parsing and formatting the finished module would take longer than the rest of a conversion.

use crate::interface::{UniformLayout, UniformScalar};

const LINE_WIDTH: usize = 100;
const ARM_INDENT: usize = 12;
/// How wide rustfmt lets the inside of an array or call be on one line.
const LIST_WIDTH: usize = 60;
/// The same for a struct literal.
const RECORD_WIDTH: usize = 18;

pub(crate) fn indent(text: &str) -> String {
    let mut indented = String::with_capacity(text.len() * 5 / 4 + 8);
    for line in text.lines() {
        indented.extend([if line.is_empty() { "" } else { "    " }, line, "\n"]);
    }
    indented
}

/// `head { body }` over several lines.
pub(crate) fn block(head: &str, body: &str) -> String {
    if body.is_empty() { format!("{head} {{}}") } else { format!("{head} {{\n{}}}", indent(body)) }
}

/// The items of an array or call, between `open` and `close`.
pub(crate) fn list(open: &str, items: &[String], close: &str) -> String {
    let line = items.join(", ");
    if (line.len() <= LIST_WIDTH || items.len() == 1) && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    format!("{open}\n{}{close}", indent(&(items.join(",\n") + ",")))
}

/// A struct literal, whose other fields come from `rest`.
pub(crate) fn record(name: &str, fields: &[String], rest: Option<&str>) -> String {
    let line = fields.join(", ");
    match rest {
        Some(rest) if fields.is_empty() => rest.to_owned(),
        None if !fields.is_empty() && line.len() <= RECORD_WIDTH => format!("{name} {{ {line} }}"),
        _ => {
            let fields = fields.iter().map(|field| format!("{field},\n"));
            block(name, &fields.chain(rest.map(|rest| format!("..{rest}"))).collect::<String>())
        }
    }
}

/// A `match` that is the body of a method.
pub(crate) fn choice(subject: &str, arms: &[(String, String)], otherwise: &str) -> String {
    let arm = |(pattern, value): &(String, String)| {
        let line = format!("{pattern} => {value},\n");
        let fits = ARM_INDENT + line.trim_end().len() <= LINE_WIDTH && !value.contains('\n');
        if fits { line } else { block(&format!("{pattern} =>"), value) + "\n" }
    };
    let arms: String = arms.iter().map(arm).collect();
    block(&format!("match {subject}"), &format!("{arms}_ => {otherwise},"))
}

pub(crate) fn scalar_type(scalar: UniformScalar) -> &'static str {
    match scalar {
        UniformScalar::Float => "f32",
        UniformScalar::Int => "i32",
        UniformScalar::Uint => "u32",
        UniformScalar::Bool => "bool",
    }
}

/// A scalar's type or value, repeated to fill a layout: `[[f32; 4]; 8]` or `[[0.0; 4]; 8]`.
pub(crate) fn repeated(scalar: &str, layout: UniformLayout) -> String {
    let lengths = [Some(layout.components).filter(|&components| components > 1), layout.count];
    lengths
        .into_iter()
        .flatten()
        .fold(scalar.to_owned(), |inner, length| format!("[{inner}; {length}]"))
}

pub(crate) fn scalar_literal(scalar: UniformScalar, value: f64) -> String {
    match (scalar, value as f32) {
        (UniformScalar::Float, f32::INFINITY) => "f32::INFINITY".to_owned(),
        (UniformScalar::Float, f32::NEG_INFINITY) => "f32::NEG_INFINITY".to_owned(),
        (UniformScalar::Float, float) if float.is_nan() => "f32::NAN".to_owned(),
        (UniformScalar::Float, float) => format!("{float:?}"),
        (UniformScalar::Int, _) => (value as i32).to_string(),
        (UniformScalar::Uint, _) => (value as u32).to_string(),
        (UniformScalar::Bool, _) => (value != 0.0).to_string(),
    }
}

/// A value of this layout that starts with `numbers` and goes on with zeros.
pub(crate) fn literal(layout: UniformLayout, numbers: &[f64]) -> String {
    if numbers.iter().all(|&number| number == 0.0) {
        return repeated(&scalar_literal(layout.scalar, 0.0), layout);
    }
    let components = layout.components as usize;
    let element = |index: usize| {
        let number = |offset| numbers.get(index * components + offset).copied().unwrap_or(0.0);
        vector(
            (0..components).map(|offset| scalar_literal(layout.scalar, number(offset))).collect(),
        )
    };
    match layout.count {
        Some(count) => list("[", &(0..count as usize).map(element).collect::<Vec<_>>(), "]"),
        None => element(0),
    }
}

/// An array of the components, or the only one.
pub(crate) fn vector(components: Vec<String>) -> String {
    match <[String; 1]>::try_from(components) {
        Ok([only]) => only,
        Err(components) => list("[", &components, "]"),
    }
}
