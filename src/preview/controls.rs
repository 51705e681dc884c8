//! Widgets for a shader's properties and keywords, much as Unity's inspector has them.

use eframe::egui::{self, DragValue, Ui};

use super::Document;
use crate::{
    interface::{
        BlendFactor, BlendOp, Compare, Cull, Interface, Property, PropertyKind, StateValue,
        StencilOp, global_default,
    },
    render::{Input, Shape},
    runtime::Effect,
};

/// Returns whether the mesh changed.
pub(super) fn mesh(ui: &mut Ui, mesh: &mut Option<Shape>) -> bool {
    let before = mesh.clone();
    let primitive = Shape::PRIMITIVES.into_iter().find(|(_, shape)| Some(shape) == mesh.as_ref());
    let name =
        primitive.map_or(if mesh.is_some() { "file" } else { "automatic" }, |(name, _)| name);
    egui::ComboBox::from_id_salt("mesh").selected_text(name).show_ui(ui, |ui| {
        ui.selectable_value(mesh, None, "automatic");
        for (name, shape) in Shape::PRIMITIVES {
            ui.selectable_value(mesh, Some(shape), name);
        }
    });
    *mesh != before
}

/// Returns whether a change needs a reload.
pub(super) fn material(ui: &mut Ui, document: &mut Document) -> bool {
    let Some(loaded) = &document.loaded else { return false };
    let interface = &loaded.conversion.compiled.interface;
    ui.strong(&interface.name);

    let mut changes = Vec::new();
    let declared = interface
        .properties
        .iter()
        .filter(|property| property.attribute("HideInInspector").is_none());
    let (tilings, globals): (Vec<_>, Vec<_>) =
        implied(interface).partition(|property| property.name.ends_with("_ST"));
    let mut row = |ui: &mut Ui, property: &Property| {
        let edited =
            ui.push_id(&property.name, |ui| edit(ui, property, document.value(property))).inner;
        changes.extend(edited.map(|value| (property.clone(), value)));
    };
    for property in declared {
        if let Some(header) = property.attribute("Header") {
            ui.add_space(6.0);
            ui.strong(header.arguments.join(", "));
        }
        row(ui, property);
        let tiling =
            tilings.iter().find(|tiling| tiling.name.strip_suffix("_ST") == Some(&property.name));
        tiling.into_iter().for_each(|tiling| row(ui, tiling));
    }
    if !globals.is_empty() {
        ui.separator();
        ui.strong("Set by scripts");
        globals.iter().for_each(|property| row(ui, property));
    }
    let switched = keywords(ui, interface, loaded.stage.material());
    for warning in &loaded.conversion.warnings {
        ui.separator();
        ui.colored_label(ui.visuals().warn_fg_color, warning.one_line());
    }

    let mut needs_reload = switched.is_some();
    document.switches.extend(switched);
    for (property, value) in changes {
        match value {
            Input::Numbers(_) if property.keywords.is_empty() => {
                document.adjust(&property.name, value);
                continue;
            }
            Input::Image(path) if path.as_os_str().is_empty() => {
                document.edits.remove(&property.name)
            }
            _ => document.edits.insert(property.name, value),
        };
        needs_reload = true;
    }
    needs_reload
}

/// The scalars and vectors that have no property, as if they had: tilings, and what scripts set.
pub(super) fn implied(interface: &Interface) -> impl Iterator<Item = Property> {
    let uniforms = interface.uniforms.iter().enumerate().filter(|&(index, uniform)| {
        let is_first = interface.uniforms[..index].iter().all(|other| other.name != uniform.name);
        let is_vector = uniform.layout.count.is_none() && uniform.layout.components <= 4;
        is_first
            && is_vector
            && interface.property(&uniform.name).is_none()
            && !interface.is_automatic(&uniform.name)
    });
    uniforms.map(|(_, uniform)| {
        let default = global_default(&uniform.name).unwrap_or_default();
        Property {
            name: uniform.name.clone(),
            label: if uniform.name.ends_with("_ST") { "Tiling, offset" } else { &uniform.name }
                .to_owned(),
            kind: match uniform.layout.components {
                1 => PropertyKind::Float { default: default[0], range: None },
                _ => PropertyKind::Vector { default },
            },
            attributes: Vec::new(),
            keywords: Vec::new(),
        }
    })
}

/// Switches for the keywords that no property controls. Returns the one that was flipped.
fn keywords(ui: &mut Ui, interface: &Interface, material: &dyn Effect) -> Option<(String, bool)> {
    let has_property = |keyword: &str| {
        interface
            .properties
            .iter()
            .any(|property| property.keywords.iter().any(|own| own == keyword))
    };
    let free: Vec<_> = interface
        .keywords()
        .into_iter()
        .enumerate()
        .filter(|(_, keyword)| !has_property(keyword))
        .collect();
    if !free.is_empty() {
        ui.separator();
        ui.strong("Keywords");
    }
    let mut switched = None;
    for (index, keyword) in free {
        let mut enabled = material.keyword(index);
        if ui.checkbox(&mut enabled, keyword).changed() {
            switched = Some((keyword.to_owned(), enabled));
        }
    }
    switched
}

/// One labelled row. Returns the new value, if the user changed it.
fn edit(ui: &mut Ui, property: &Property, value: Input) -> Option<Input> {
    let label = if property.label.is_empty() { &property.name } else { &property.label };
    let row = ui.horizontal(|ui| {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(egui::vec2(100.0, 18.0), layout, |ui| {
            ui.set_min_width(100.0);
            ui.add(egui::Label::new(label).truncate()).on_hover_text(&property.name);
        });
        match value {
            Input::Numbers(mut numbers) if !numbers.is_empty() => {
                edit_numbers(ui, property, &mut numbers).then_some(Input::Numbers(numbers))
            }
            Input::Numbers(_) => edit_path(ui, ""),
            Input::Image(path) => edit_path(ui, &path.to_string_lossy()),
        }
    });
    row.inner
}

fn edit_path(ui: &mut Ui, current: &str) -> Option<Input> {
    let id = ui.scope_id().with("draft");
    let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| current.to_owned());
    let response = ui.add(egui::TextEdit::singleline(&mut draft).hint_text("image file"));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    (response.lost_focus() && draft != current).then(|| Input::Image(draft.trim().into()))
}

fn edit_numbers(ui: &mut Ui, property: &Property, numbers: &mut [f64]) -> bool {
    let before = numbers.to_vec();
    let is_toggle = property
        .attributes
        .iter()
        .any(|attribute| attribute.name.to_ascii_lowercase().contains("toggle"));
    let choices = choices(property);
    match (&property.kind, &mut *numbers) {
        (_, [number]) if is_toggle => {
            let mut on = *number != 0.0;
            if ui.checkbox(&mut on, "").changed() {
                *number = f64::from(u8::from(on));
            }
        }
        (_, [number]) if !choices.is_empty() => {
            let current = choices.iter().find(|(_, value)| value == number);
            let name = current.map_or(number.to_string(), |(name, _)| (*name).to_owned());
            egui::ComboBox::from_id_salt("choice").selected_text(name).show_ui(ui, |ui| {
                for &(name, value) in &choices {
                    ui.selectable_value(number, value, name);
                }
            });
        }
        (&PropertyKind::Float { range: Some([from, to]), .. }, [number]) => {
            let slider = egui::Slider::new(number, from.into()..=to.into())
                .clamping(egui::SliderClamping::Never);
            ui.add(if property.attribute("IntRange").is_some() {
                slider.integer()
            } else {
                slider
            });
        }
        (PropertyKind::Integer { .. }, [number]) => {
            ui.add(DragValue::new(number).speed(0.1).fixed_decimals(0));
        }
        (kind, numbers) => {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().interact_size.x = 36.0;
            if let PropertyKind::Color { .. } = kind {
                pick_color(ui, numbers);
            }
            for number in numbers {
                let speed = 0.01 * number.abs().max(1.0);
                ui.add(DragValue::new(number).speed(speed).max_decimals(3));
            }
        }
    }
    *numbers != before
}

/// The picker sets the hue; a high-range colour keeps its intensity.
fn pick_color(ui: &mut Ui, color: &mut [f64]) {
    let intensity = color.iter().take(3).copied().fold(1.0, f64::max);
    let mut bytes = [0, 1, 2].map(|channel| (color[channel] / intensity * 255.0).round() as u8);
    if ui.color_edit_button_srgb(&mut bytes).changed() {
        color
            .iter_mut()
            .zip(bytes)
            .for_each(|(channel, byte)| *channel = f64::from(byte) / 255.0 * intensity);
    }
}

/// The named values of `[KeywordEnum]` or `[Enum]`.
fn choices(property: &Property) -> Vec<(&str, f64)> {
    fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, f64)> {
        names.zip((0..).map(f64::from)).collect()
    }
    if let Some(keywords) = property.attribute("KeywordEnum") {
        return numbered(keywords.arguments.iter().map(String::as_str));
    }
    match property.attribute("Enum").map_or(&[][..], |attribute| &attribute.arguments) {
        [unity_type] => {
            let names = match unity_type.rsplit('.').next() {
                Some("BlendMode") => BlendFactor::NAMES,
                Some("BlendOp") => BlendOp::NAMES,
                Some("CompareFunction") => Compare::NAMES,
                Some("CullMode") => Cull::NAMES,
                Some("StencilOp") => StencilOp::NAMES,
                _ => &[],
            };
            numbered(names.iter().copied())
        }
        pairs => {
            let pairs = pairs.as_chunks().0.iter();
            pairs.filter_map(|[name, value]| Some((name.as_str(), value.parse().ok()?))).collect()
        }
    }
}
