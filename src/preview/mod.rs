//! A window on a [`Stage`](crate::render::Stage), whose pictures are read back and handed to egui.

mod controls;
mod document;
mod watch;

use std::path::PathBuf;

use eframe::egui::{self, Color32, RichText, Sense, Ui};

use crate::{
    Converter,
    render::{Gpu, MAX_SIZE, Motion, Orbit, SceneKind, Setup},
    source::shown,
};
use document::Document;
use watch::Watcher;

const PANEL_WIDTH: f32 = 320.0;
const DEGREES_PER_POINT: f32 = 0.4;

/// What a window starts with.
pub(crate) struct Preview {
    pub gpu: Gpu,
    pub converter: Converter,
    pub file: PathBuf,
    pub setup: Setup,
    pub time: f32,
    pub motions: Vec<Motion>,
    /// How many seconds the motions take.
    pub duration: f32,
}

impl Preview {
    /// Shows the window until it is closed.
    pub fn run(self) -> eframe::Result {
        let [width, height] = self.setup.size.map(|side| side as f32);
        let options = eframe::NativeOptions {
            viewport: egui::ViewportBuilder::default()
                .with_title(format!("{} - shaderlab2wgsl", shown(&self.file)))
                .with_inner_size([width.max(256.0) + PANEL_WIDTH, height.max(256.0)]),
            ..Default::default()
        };
        let open = |creation: &eframe::CreationContext| {
            let context = creation.egui_ctx.clone();
            let window = Window {
                watcher: Watcher::new(move || context.request_repaint())?,
                document: Document::new(self.gpu, self.converter, self.file, self.setup),
                time: self.time,
                playing: true,
                motions: self.motions,
                duration: self.duration,
                needs_reload: true,
                shown: None,
            };
            Ok(Box::new(window) as Box<dyn eframe::App>)
        };
        eframe::run_native("shaderlab2wgsl", options, Box::new(open))
    }
}

struct Window {
    document: Document,
    watcher: Watcher,
    time: f32,
    playing: bool,
    motions: Vec<Motion>,
    duration: f32,
    needs_reload: bool,
    /// The last picture, which stays while the shader is broken.
    shown: Option<(View, egui::TextureHandle)>,
}

/// All that a picture depends on, so that one is drawn only when it would differ.
#[derive(PartialEq)]
struct View {
    revision: u64,
    size: [u32; 2],
    time: f32,
    orbit: Orbit,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        // What mends a broken shader may be a file that it could not find.
        if self.watcher.take_change(self.document.error.is_some()) || self.needs_reload {
            self.document.reload();
            self.watcher.watch(self.document.files());
            self.needs_reload = false;
        }
        if self.playing && (self.document.is_animated() || !self.motions.is_empty()) {
            self.time += ui.input(|input| input.stable_dt);
            ui.request_repaint();
        }

        egui::Panel::right("controls").default_size(PANEL_WIDTH).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.side_panel(ui));
        });
        egui::CentralPanel::no_frame().show(ui, |ui| self.picture(ui));
        if self.needs_reload {
            ui.request_repaint();
        }
    }
}

impl Window {
    fn side_panel(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if ui.button(if self.playing { "Pause" } else { "Play" }).clicked() {
                self.playing = !self.playing;
            }
            ui.add(egui::DragValue::new(&mut self.time).speed(0.02).fixed_decimals(2).suffix(" s"));
            self.needs_reload |= controls::mesh(ui, &mut self.document.setup.mesh);
            if ui.button("Reset").on_hover_text("Undo the changes made in this window").clicked() {
                self.document.reset();
                self.needs_reload = true;
            }
        });
        ui.separator();
        self.needs_reload |= controls::material(ui, &mut self.document);
    }

    fn picture(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let size = (response.rect.size() * ui.pixels_per_point()).round();
        let size = [size.x, size.y].map(|side| (side as u32).clamp(1, MAX_SIZE));
        if self.document.setup.scene == SceneKind::Studio {
            self.steer(ui, &response);
        }
        self.redraw(ui, size);

        painter.rect_filled(response.rect, 0.0, Color32::from_gray(48));
        if let Some((_, texture)) = &self.shown {
            let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            painter.image(texture.id(), response.rect, whole, Color32::WHITE);
        }
        if let Some(error) = &self.document.error {
            painter.rect_filled(response.rect, 0.0, Color32::from_black_alpha(215));
            let text = RichText::new(error).monospace().color(Color32::from_rgb(255, 170, 160));
            ui.scope_builder(egui::UiBuilder::new().max_rect(response.rect.shrink(8.0)), |ui| {
                egui::ScrollArea::both()
                    .auto_shrink(false)
                    .show(ui, |ui| ui.add(egui::Label::new(text).extend()));
            });
        }
    }

    fn steer(&mut self, ui: &Ui, response: &egui::Response) {
        let Some(loaded) = &mut self.document.loaded else { return };
        let orbit = &mut loaded.stage.orbit;
        let turn = response.drag_delta() * DEGREES_PER_POINT;
        orbit.yaw += turn.x;
        orbit.pitch = (orbit.pitch + turn.y).clamp(-89.0, 89.0);
        if response.hovered() {
            let zoom =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            orbit.distance = (orbit.distance / zoom).clamp(0.3, 12.0);
        }
        if response.double_clicked() {
            *orbit = loaded.first_orbit;
        }
    }

    fn redraw(&mut self, ui: &Ui, size: [u32; 2]) {
        let Some(loaded) = &self.document.loaded else { return };
        let view = View {
            revision: self.document.revision,
            size,
            time: self.time,
            orbit: loaded.stage.orbit,
        };
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == view) {
            return;
        }
        let progress = f64::from(self.time / self.duration).rem_euclid(1.0);
        let Some(picture) = self.document.draw(size, self.time, &self.motions, progress) else {
            return;
        };
        let size = size.map(|side| side as usize);
        let image = egui::ColorImage::from_rgba_premultiplied(size, &picture.image());
        self.shown = Some((view, ui.load_texture("picture", image, egui::TextureOptions::NEAREST)));
    }
}
