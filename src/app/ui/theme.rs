//! The interface's colours and text styles: cold iron and bone, lit by a lantern.

pub use macroquad::color::Color;

pub const NIGHT: Color = Color::from_hex(0x070a12);
pub const SLATE: Color = Color::from_hex(0x1a2233);
pub const SLATE_DEEP: Color = Color::from_hex(0x0e131f);
pub const IRON: Color = Color::from_hex(0x46526b);
pub const BRASS: Color = Color::from_hex(0x9a7b45);
pub const EMBER: Color = Color::from_hex(0x5a3a16);
pub const LANTERN: Color = Color::from_hex(0xffc766);
pub const BONE: Color = Color::from_hex(0xefe7d3);
pub const MIST: Color = Color::from_hex(0xa3b1c6);
pub const BLOOD: Color = Color::from_hex(0xd8434b);
pub const WHITE: Color = Color::from_hex(0xffffff);

pub fn rgb([red, green, blue]: [u8; 3]) -> Color {
    Color::from_rgba(red, green, blue, 255)
}

pub fn faded(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity.clamp(0.0, 1.0), ..color }
}

pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share.clamp(0.0, 1.0)))
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The em, in points.
    pub size: f32,
    pub color: Color,
    /// Spaced small capitals, as on a headstone.
    pub engraved: bool,
    /// 0 sets the text left in its box and 1 right.
    pub align: f32,
}

pub const TITLE: Style = Style { size: 36.0, color: LANTERN, engraved: true, align: 0.5 };
pub const HEADING: Style = Style { size: 22.0, color: BONE, engraved: true, align: 0.0 };
pub const BODY: Style = Style { size: 20.0, color: BONE, engraved: false, align: 0.0 };
pub const NOTE: Style = Style { size: 17.0, color: MIST, engraved: false, align: 0.0 };

impl Style {
    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    pub fn line_height(self) -> f32 {
        self.size * 1.25
    }
}
