//! Where each panel goes. egui cuts them from the window in the order that they are shown.

use super::context::PanelContext;
use super::file_sync::FileSync;
use super::kept_work::KeptWork;
use super::keys::gamepad_advice;
use super::panels::map::MapPanel;
use super::panels::report::ReportPanel;
use super::panels::text::TextPanel;
use super::panels::{graph, inspector, text, timeline, toolbar};
use crate::app::input::Device;
use crate::app::tools::egui_host::are_stacked;
use crate::app::tools::egui_host::theme::{FINGER, LANTERN, SLATE_DEEP};
use crate::view::Camera;
use egui::{CentralPanel, Context, Frame, SidePanel, TopBottomPanel, Ui};

const INSPECTOR_WIDTH: f32 = 380.0;

/// The points at the right of the window that the inspector takes.
pub fn side_width(context: &Context) -> f32 {
    if are_stacked(context) { 0.0 } else { INSPECTOR_WIDTH }
}

/// Those across the top.
pub fn show_bars(
    context: &Context,
    editor: &mut PanelContext,
    file_sync: &FileSync,
    kept: &[KeptWork],
    text: &mut TextPanel,
    device: Device,
) {
    TopBottomPanel::top("toolbar").frame(side(6)).show(context, |ui| {
        if device == Device::Touch {
            ui.spacing_mut().interact_size.y = FINGER;
        }
        toolbar::show(ui, editor, file_sync, kept, &mut text.is_open);
        if device == Device::Gamepad {
            ui.colored_label(LANTERN, gamepad_advice());
        }
    });
}

pub fn show_panels(
    context: &Context,
    editor: &mut PanelContext,
    map: &mut MapPanel,
    camera: &mut Camera,
    text: &mut TextPanel,
    report: &mut ReportPanel,
) {
    if are_stacked(context) {
        show_forms_stacked(context, editor, report);
    } else {
        show_forms(context, editor, report);
    }
    if !editor.draft.problems.is_empty() {
        let problems = TopBottomPanel::bottom("problems").frame(side(6));
        problems.show(context, |ui| text::list_problems(ui, editor, text.is_open));
    }
    // With no values to show, the text is all that there is to edit.
    text.is_open |= editor.json().is_null();
    if text.is_open {
        CentralPanel::default().frame(side(6)).show(context, |ui| text.show(ui, editor));
    } else {
        let trial = report.trial().filter(|_| editor.selection.shows_report);
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| map.show(ui, editor, camera, trial));
    }
}

fn side(margin: i8) -> Frame {
    Frame::new().fill(SLATE_DEEP).inner_margin(margin)
}

fn show_inspector(ui: &mut Ui, editor: &mut PanelContext, report: &mut ReportPanel) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 5.0;
        inspector::show_tabs(ui, editor);
        report.show_tab(ui, editor);
    });
    ui.separator();
    if editor.selection.shows_report { report.show(ui, editor) } else { inspector::show(ui, editor) }
}

/// The inspector on the right, and the graph and the timeline along the bottom.
fn show_forms(context: &Context, editor: &mut PanelContext, report: &mut ReportPanel) {
    let inspector = SidePanel::right("inspector").frame(side(10)).resizable(false).exact_width(INSPECTOR_WIDTH);
    inspector.show(context, |ui| show_inspector(ui, editor, report));
    let waves = TopBottomPanel::bottom("waves").frame(side(8)).resizable(true).height_range(130.0..=420.0);
    waves.default_height(context.screen_rect().height().min(720.0) * 0.28).show(context, |ui| {
        if editor.json().is_null() {
            ui.allocate_space(ui.available_size());
            return;
        }
        let gap = Frame::new().inner_margin(egui::Margin { right: 14, ..Default::default() });
        let graph = SidePanel::left("graph").frame(gap).show_separator_line(false).resizable(false);
        graph.exact_width((ui.available_width() * 0.34).max(250.0)).show_inside(ui, |ui| graph::show(ui, editor));
        timeline::show(ui, editor);
    });
}

fn show_forms_stacked(context: &Context, editor: &mut PanelContext, report: &mut ReportPanel) {
    let height = context.available_rect().bottom();
    let panel = |name: &'static str, share| TopBottomPanel::bottom(name).frame(side(8)).exact_height(height * share);
    panel("inspector under", 0.28).show(context, |ui| show_inspector(ui, editor, report));
    if !editor.json().is_null() {
        panel("timeline", 0.16).show(context, |ui| timeline::show(ui, editor));
        panel("graph over", 0.12).show(context, |ui| graph::show(ui, editor));
    }
}
