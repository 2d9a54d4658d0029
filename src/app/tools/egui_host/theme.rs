//! Dresses egui in the game's typeface and colours.

use crate::app::ui::{TYPEFACE, theme as game};
use crate::view::unpack;
use egui::{Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Stroke, TextStyle};

pub const NIGHT: Color32 = solid(game::NIGHT);
pub const SLATE: Color32 = solid(game::SLATE);
pub const SLATE_DEEP: Color32 = solid(game::SLATE_DEEP);
pub const IRON: Color32 = solid(game::IRON);
pub const BRASS: Color32 = solid(game::BRASS);
pub const EMBER: Color32 = solid(game::EMBER);
pub const LANTERN: Color32 = solid(game::LANTERN);
pub const BONE: Color32 = solid(game::BONE);
pub const MIST: Color32 = solid(game::MIST);
/// Lighter than the game's, since it is used for small text.
pub const BLOOD: Color32 = Color32::from_rgb(0xff, 0x73, 0x78);
/// For things told apart by colour, which also holds without red against green.
pub const SERIES: [Color32; 6] = [
    Color32::from_rgb(0x6c, 0xc3, 0xf5),
    Color32::from_rgb(0xf2, 0xa6, 0x4a),
    Color32::from_rgb(0x5f, 0xd3, 0xa8),
    Color32::from_rgb(0xd9, 0x93, 0xd0),
    Color32::from_rgb(0xe9, 0xe0, 0x6b),
    Color32::from_rgb(0x9d, 0x9b, 0xf7),
];

/// The height of a button that a finger must hit.
pub const FINGER: f32 = 44.0;

const fn solid(color: game::Color) -> Color32 {
    Color32::from_rgb((color.r * 255.0) as u8, (color.g * 255.0) as u8, (color.b * 255.0) as u8)
}

/// The frame of something that floats over the world.
pub fn plate() -> Frame {
    Frame::new().fill(SLATE_DEEP.gamma_multiply(0.95)).stroke((1.0, IRON)).corner_radius(3).inner_margin(8)
}

/// The frame of something that takes an edge of the window from the game's own interface.
pub fn docked() -> Frame {
    Frame::new().fill(SLATE_DEEP.gamma_multiply(0.95)).inner_margin(8)
}

pub(super) fn apply(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    // The web build blanks egui's own fonts: see scripts/blank_unused_fonts.py.
    let monospace = unpack(include_bytes!(concat!(env!("OUT_DIR"), "/monospace.lzma")));
    fonts.font_data.insert("Hack".into(), FontData::from_owned(monospace).into());
    fonts.font_data.insert("game".into(), FontData::from_static(&TYPEFACE).into());
    fonts.families.insert(FontFamily::Proportional, vec!["game".into(), "Hack".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["Hack".into(), "game".into()]);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(14.0)),
            (TextStyle::Body, FontId::proportional(16.0)),
            (TextStyle::Button, FontId::proportional(16.0)),
            (TextStyle::Heading, FontId::proportional(21.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.button_padding = egui::vec2(8.0, 2.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.combo_height = 360.0;
        style.spacing.tooltip_width = 340.0;
        style.spacing.scroll = egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::solid() };
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (SLATE_DEEP, SLATE_DEEP, NIGHT);
        (visuals.error_fg_color, visuals.warn_fg_color, visuals.hyperlink_color) = (BLOOD, LANTERN, LANTERN);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (EMBER, Stroke::new(1.0, LANTERN));
        visuals.window_stroke = Stroke::new(1.0, BRASS);
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(3), CornerRadius::same(3));
        let widgets = &mut visuals.widgets;
        for (widget, fill, edge, text) in [
            (&mut widgets.noninteractive, SLATE_DEEP, IRON.gamma_multiply(0.6), BONE),
            (&mut widgets.inactive, SLATE, IRON, BONE),
            (&mut widgets.hovered, SLATE, BRASS, LANTERN),
            (&mut widgets.active, EMBER, LANTERN, LANTERN),
            (&mut widgets.open, SLATE, BRASS, LANTERN),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.expansion) = (fill, fill, 0.0);
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.2, text));
            widget.corner_radius = CornerRadius::same(2);
        }
    });
}
