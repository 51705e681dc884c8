//! Keywords as typed fields: a `bool` for a switch, and an enum for a choice among several.

use rustc_hash::FxHashSet;

use super::{
    model::{BOOL, Enum, Field, Kind, Names},
    names::{Namer, code, comment},
    text,
};
use crate::interface::{Interface, Preset, UniformLayout, is_engine_set};

const TOGGLES: [&str; 5] =
    ["Toggle", "ToggleOff", "ToggleUI", "MaterialToggle", "MaterialToggleOff"];

/// Types the properties that switch keywords, and adds fields for the remaining keywords.
pub(super) fn add_fields<'a>(
    interface: &'a Interface,
    fields: &mut Vec<Field<'a>>,
    names: &mut Names,
) {
    let all = interface.keywords();
    let used: FxHashSet<_> = all.iter().copied().collect();
    for field in fields.iter_mut() {
        type_property(interface, &used, field, names);
    }

    let sets = interface.passes.iter().flat_map(|pass| &pass.keyword_sets);
    let mut sets: Vec<_> = sets.filter(|set| !is_engine_set(set)).collect();
    // A set's first keyword applies while no other does, so it needs no switch of its own.
    let optional: FxHashSet<_> =
        sets.iter().flat_map(|set| set.iter().skip(1)).map(String::as_str).collect();
    let mut taken: FxHashSet<_> = fields.iter().flat_map(|field| field.keywords.clone()).collect();
    let by_default: FxHashSet<_> = (interface.properties.iter().zip(fields.iter()))
        .filter_map(|(property, field)| property.keyword_for(*field.default.first()? as f32))
        .collect();

    sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
    for set in sets {
        let keywords: Vec<_> = set.iter().map(String::as_str).collect();
        let named: Vec<_> =
            keywords.iter().copied().filter(|keyword| !keyword.is_empty()).collect();
        let starts_plainly =
            keywords.first().is_some_and(|first| first.is_empty() || !optional.contains(first));
        if named.len() < 2 || !starts_plainly || named.iter().any(|keyword| taken.contains(keyword))
        {
            continue;
        }
        taken.extend(&named);
        let prefix = common_prefix(&named);
        let title = if prefix.trim_matches('_').is_empty() {
            format!("{} mode", named[0])
        } else {
            prefix.into()
        };
        let labels = keywords.iter().map(|keyword| keyword.strip_prefix(prefix).unwrap_or("None"));
        let labels = labels.map(|label| if label.is_empty() { "None" } else { label });
        let kind = Kind::Enum(new_enum(names, &title, labels));
        let list = named.iter().map(|keyword| code(keyword)).collect::<Vec<_>>().join(", ");
        let docs = format!("Chooses among the keywords {list}.");
        let default = keywords.iter().position(|keyword| by_default.contains(keyword)).unwrap_or(0);
        let field = Field::new(names.fields.value(&title), kind, docs);
        fields.push(Field { keywords, default: vec![default as f64], ..field });
    }
    for keyword in
        all.into_iter().filter(|keyword| optional.contains(keyword) && !taken.contains(keyword))
    {
        let docs = format!("Turns on the keyword {}.", code(keyword));
        let field = Field::new(names.fields.value(keyword), Kind::Numbers(BOOL), docs);
        let default = vec![f64::from(by_default.contains(keyword))];
        fields.push(Field { keywords: vec!["", keyword], default, ..field });
    }
}

/// Makes a toggle a `bool` and a `[KeywordEnum]` an enum, unless some value would be lost that way.
fn type_property<'a>(
    interface: &'a Interface,
    used: &FxHashSet<&str>,
    field: &mut Field<'a>,
    names: &mut Names,
) {
    let (Some(property), Kind::Numbers(UniformLayout { components: 1, count: None, .. })) =
        (field.property, &field.kind)
    else {
        return;
    };
    let choices = property.attribute("KeywordEnum").map(|attribute| &attribute.arguments);
    let is_toggle = TOGGLES.iter().any(|name| property.attribute(name).is_some())
        || property.keywords.len() == 2;
    let count = choices.map_or(if is_toggle { 2 } else { 0 }, Vec::len);
    let keywords: Vec<_> = (property.keywords.iter())
        .map(|keyword| if used.contains(keyword.as_str()) { keyword.as_str() } else { "" })
        .collect();

    let is_index = |value: f64| value.fract() == 0.0 && (0.0..count as f64).contains(&value);
    // A material saves its keywords apart from its numbers, and the two can disagree.
    let fits = |preset: &Preset| {
        let saved = preset.values.get(&property.name).and_then(|value| value.first());
        let value = saved.map_or(field.default[0], |&value| value.into());
        match chosen(&keywords, preset) {
            Some(chosen) => {
                chosen as f64 == value
                    || interface.uniforms.iter().all(|uniform| uniform.name != property.name)
            }
            None => is_index(value) && keywords.iter().all(|keyword| keyword.is_empty()),
        }
    };
    if !is_index(field.default[0]) || !interface.presets.iter().all(fits) {
        return;
    }
    field.kind = match choices {
        Some(choices) => {
            Kind::Enum(new_enum(names, &property.name, choices.iter().map(String::as_str)))
        }
        None => Kind::Numbers(BOOL),
    };
    match (choices, &keywords[..]) {
        (None, ["", on]) if !on.is_empty() => {
            field.docs[0] += &format!(" Turns on the keyword {}.", code(on))
        }
        (None, [off, ""]) if !off.is_empty() => {
            field.docs[0] += &format!(" Turns off the keyword {}.", code(off))
        }
        _ => {}
    }
    field.is_decoded = false;
    field.keywords = keywords;
}

/// The value of a field with these keywords that gives a material's keywords, if they tell.
pub(super) fn chosen(keywords: &[&str], preset: &Preset) -> Option<usize> {
    if keywords.iter().all(|keyword| keyword.is_empty()) {
        return None;
    }
    let enabled =
        keywords.iter().position(|keyword| preset.keywords.iter().any(|it| it == keyword));
    Some(enabled.or_else(|| keywords.iter().position(|keyword| keyword.is_empty())).unwrap_or(0))
}

fn new_enum<'a>(names: &mut Names, title: &str, labels: impl Iterator<Item = &'a str>) -> Enum {
    let mut variants = Namer::default();
    Enum {
        name: names.types.type_name(title),
        variants: labels.map(|label| variants.type_name(label)).collect(),
    }
}

/// The words, up to an underscore, that all the keywords start with.
fn common_prefix<'a>(keywords: &[&'a str]) -> &'a str {
    let first = keywords.first().copied().unwrap_or_default();
    let mut prefixes = first.rmatch_indices('_').map(|(index, _)| &first[..=index]);
    prefixes.find(|prefix| keywords.iter().all(|keyword| keyword.starts_with(prefix))).unwrap_or("")
}

/// The definition of a field's enum, if it has one.
pub(super) fn definition(field: &Field, derives: &str) -> Option<String> {
    let Kind::Enum(Enum { name, variants }) = &field.kind else { return None };
    let variants = variants.iter().enumerate().map(|(index, variant)| {
        let docs = match field.keywords.get(index).filter(|keyword| !keyword.is_empty()) {
            Some(keyword) => format!("The keyword {}.", code(keyword)),
            None => "No keyword.".to_owned(),
        };
        let marker = if field.default == [index as f64] { "#[default]\n" } else { "" };
        format!("{}{marker}{variant},\n", comment("///", &[docs]))
    });
    Some(format!(
        "/// The choices for `{}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash{derives})]
#[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
{}",
        field.name,
        text::block(&format!("pub enum {name}"), &variants.collect::<String>())
    ))
}
