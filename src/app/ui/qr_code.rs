//! A link as a QR code, for a phone's camera.

use super::theme::{NIGHT, WHITE};
use super::{Canvas, Rect};
use qrcodegen::QrCodeEcc;

/// The light modules on each side that a reader needs.
const QUIET_ZONE: i32 = 4;

pub struct QrCode(qrcodegen::QrCode);

impl QrCode {
    /// `None` for a text that is too long for one.
    pub fn of(text: &str) -> Option<Self> {
        qrcodegen::QrCode::encode_binary(text.as_bytes(), QrCodeEcc::Low).ok().map(Self)
    }

    /// Each module is a whole number of pixels, or some would be wider than others.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) {
        let (size, density) = (self.0.size(), canvas.density);
        let across = (size + 2 * QUIET_ZONE) as f32;
        let module = (room.w.min(room.h) * density / across).floor().max(1.0) / density;
        let card = room.middle(module * across, module * across);
        let corner = (card.corner() * density).round() / density + module * QUIET_ZONE as f32;
        canvas.block(card, WHITE);
        for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))).filter(|&(x, y)| self.0.get_module(x, y)) {
            canvas.block(Rect::new(corner.x + x as f32 * module, corner.y + y as f32 * module, module, module), NIGHT);
        }
    }
}
