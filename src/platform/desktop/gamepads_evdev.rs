//! Gamepads on Linux, read from the kernel's event devices.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, AttributeSetRef, Device, KeyCode};
use glam::vec2;

use crate::platform::pad_state::{PadButton, PadId, PadState};

const SCAN_INTERVAL: Duration = Duration::from_secs(1);
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

type Pads = Vec<(PadId, Device)>;

pub struct Devices {
    pads: Pads,
    scans: Receiver<Pads>,
}

impl Devices {
    pub fn open() -> Self {
        let (sender, scans) = channel();
        // Opening and closing every input device takes several frames.
        std::thread::spawn(move || scan_on_every_change(&sender));
        Self { pads: Vec::new(), scans }
    }

    pub fn read(&mut self) -> Vec<(PadId, PadState)> {
        if let Some(pads) = self.scans.try_iter().last() {
            self.pads = pads;
        }
        self.pads.iter().filter_map(|(id, pad)| Some((*id, state_of(pad)?))).collect()
    }
}

fn scan_on_every_change(scans: &Sender<Pads>) {
    let mut scanned = None;
    loop {
        let changed = Path::new("/dev/input").metadata().and_then(|folder| folder.modified()).ok();
        // A new device is listed a moment before the player is allowed to open it.
        std::thread::sleep(SCAN_INTERVAL);
        if changed != scanned {
            scanned = changed;
            if scans.send(evdev::enumerate().filter_map(|(path, device)| as_pad(&path, device)).collect()).is_err() {
                return;
            }
        }
    }
}

/// Its number is the one in `/dev/input/event7`, which every scan finds the same.
fn as_pad(path: &Path, device: Device) -> Option<(PadId, Device)> {
    let id = path.file_name()?.to_str()?.strip_prefix("event")?.parse().ok()?;
    device.supported_keys()?.contains(KeyCode::BTN_SOUTH).then_some((id, device))
}

/// `None` once it is unplugged.
fn state_of(pad: &Device) -> Option<PadState> {
    let (keys, axes) = (pad.get_key_state().ok()?, pad.get_abs_state().ok()?);
    let axis = |axis: Axis| {
        let reading = axes[usize::from(axis.0)];
        let (value, least, most) = (reading.value as f32, reading.minimum as f32, reading.maximum as f32);
        (most > least).then(|| 2.0 * (value - least) / (most - least) - 1.0)
    };
    Some(standard_layout(&keys, axis, pad.input_id().vendor()))
}

/// `axis` runs from -1 to 1, and is `None` for one that the pad lacks.
fn standard_layout(keys: &AttributeSetRef<KeyCode>, axis: impl Fn(Axis) -> Option<f32>, vendor: u16) -> PadState {
    // Over Bluetooth many pads have their right stick on the axes that are otherwise the triggers.
    let [right_x, right_y, left_trigger, right_trigger] = match axis(Axis::ABS_RX) {
        Some(_) => [Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_Z, Axis::ABS_RZ],
        None => [Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE, Axis::ABS_GAS],
    };
    // Xbox pads and their copies report X, on the left, with the code that the kernel calls north.
    let (west, north) = match vendor {
        SONY | NINTENDO => (KeyCode::BTN_WEST, KeyCode::BTN_NORTH),
        _ => (KeyCode::BTN_NORTH, KeyCode::BTN_WEST),
    };
    let value = |code| axis(code).unwrap_or(0.0);
    let pulled = |code| axis(code).is_some_and(|value| value > -0.5);
    let left = vec2(value(Axis::ABS_X), value(Axis::ABS_Y));
    PadState::new(left, vec2(value(right_x), value(right_y)), |button| match button {
        PadButton::South => keys.contains(KeyCode::BTN_SOUTH),
        PadButton::East => keys.contains(KeyCode::BTN_EAST),
        PadButton::West => keys.contains(west),
        PadButton::North => keys.contains(north),
        PadButton::LeftBumper => keys.contains(KeyCode::BTN_TL),
        PadButton::RightBumper => keys.contains(KeyCode::BTN_TR),
        PadButton::LeftTrigger => keys.contains(KeyCode::BTN_TL2) || pulled(left_trigger),
        PadButton::RightTrigger => keys.contains(KeyCode::BTN_TR2) || pulled(right_trigger),
        PadButton::Select => keys.contains(KeyCode::BTN_SELECT),
        PadButton::Start => keys.contains(KeyCode::BTN_START),
        PadButton::LeftStick => keys.contains(KeyCode::BTN_THUMBL),
        PadButton::RightStick => keys.contains(KeyCode::BTN_THUMBR),
        PadButton::Up => keys.contains(KeyCode::BTN_DPAD_UP) || value(Axis::ABS_HAT0Y) < -0.5,
        PadButton::Down => keys.contains(KeyCode::BTN_DPAD_DOWN) || value(Axis::ABS_HAT0Y) > 0.5,
        PadButton::Left => keys.contains(KeyCode::BTN_DPAD_LEFT) || value(Axis::ABS_HAT0X) < -0.5,
        PadButton::Right => keys.contains(KeyCode::BTN_DPAD_RIGHT) || value(Axis::ABS_HAT0X) > 0.5,
    })
}

#[cfg(test)]
mod tests {
    use super::{SONY, standard_layout};
    use crate::platform::pad_state::{PadButton, PadState};
    use evdev::{AbsoluteAxisCode as Axis, AttributeSet, KeyCode};
    use glam::{Vec2, vec2};

    fn read(keys: &[KeyCode], axes: &[(Axis, f32)], vendor: u16) -> PadState {
        let keys: AttributeSet<KeyCode> = keys.iter().collect();
        standard_layout(&keys, |axis| axes.iter().find(|has| has.0 == axis).map(|has| has.1), vendor)
    }

    #[test]
    fn the_same_grip_reads_alike_on_wired_bluetooth_and_sony_pads() {
        let held = [PadButton::West, PadButton::RightTrigger];
        let expected = PadState::new(Vec2::ZERO, vec2(1.0, 0.0), |button| held.contains(&button));
        let wired = [(Axis::ABS_RX, 1.0), (Axis::ABS_Z, -1.0), (Axis::ABS_RZ, 1.0)];
        let bluetooth = [(Axis::ABS_Z, 1.0), (Axis::ABS_BRAKE, -1.0), (Axis::ABS_GAS, 1.0)];
        assert_eq!(read(&[KeyCode::BTN_NORTH], &wired, 0x045e), expected);
        assert_eq!(read(&[KeyCode::BTN_NORTH], &bluetooth, 0x045e), expected);
        assert_eq!(read(&[KeyCode::BTN_WEST], &wired, SONY), expected);
    }
}
