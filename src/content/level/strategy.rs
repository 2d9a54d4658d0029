//! How a gun picks among its targets.

/// Replays store a strategy as its place in this list, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    Nearest,
    Farthest,
    First,
    Last,
    Strongest,
    Weakest,
}

impl Strategy {
    pub const ALL: [Self; 6] = [Self::Nearest, Self::Farthest, Self::First, Self::Last, Self::Strongest, Self::Weakest];

    /// A gun picks the candidate with the lowest rank.
    #[inline]
    pub fn rank(self, distance_squared: f32, way_left: impl Fn() -> Option<f32>, health: impl Fn() -> f32) -> f32 {
        // Whoever runs no route comes after every runner, nearest first.
        let off_the_road = || 1e9 * (1.0 + distance_squared);
        match self {
            Self::Nearest => distance_squared,
            Self::Farthest => -distance_squared,
            Self::First => way_left().unwrap_or_else(off_the_road),
            Self::Last => way_left().map_or_else(off_the_road, |way| -way),
            Self::Strongest => -health(),
            Self::Weakest => health(),
        }
    }

    pub fn code(self) -> u8 {
        self as u8
    }

    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
