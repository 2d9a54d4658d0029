//! One player's commands as bytes: for each step a byte of flags, then only what changed. These numbers are permanent.

use std::num::NonZeroU32;

use glam::{I16Vec2, IVec2, ivec2};

use super::reader::Reader;
use crate::content::{KindId, Strategy};
use crate::sim::{ActorId, Commands, Order};

/// A day of play. A recording stops there.
pub const MAX_STEPS: u32 = 24 * 60 * 60 * 60;

/// Steps between the places from which a tape can be read without reading all before. It is a minute, and is permanent.
pub const PIECE_STEPS: u32 = 60 * 60;

const FIRE: u8 = 1;
const DASH: u8 = 1 << 1;
const WALK: u8 = 1 << 2;
/// Stored as the turn since the last step, which packs far better than the angle.
const AIM: u8 = 1 << 3;
const ORDER: u8 = 1 << 4;
const AWAY: u8 = 1 << 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    bytes: Vec<u8>,
    steps: u32,
    last: Commands,
    /// Where each piece begins.
    pieces: Vec<Cursor>,
}

/// A place on a tape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cursor {
    offset: usize,
    step: u32,
    last: Commands,
}

impl Tape {
    /// `None` unless the bytes are whole steps, all of which can be read. It stops one step past the limit.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Tape> {
        let (mut tape, mut cursor) = (Tape { bytes, ..Tape::default() }, Cursor::default());
        while cursor.offset < tape.bytes.len() && cursor.step <= MAX_STEPS {
            tape.mark(cursor);
            tape.read(&mut cursor)?;
        }
        Some(Tape { steps: cursor.step, last: cursor.last, ..tape })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    fn mark(&mut self, cursor: Cursor) {
        if cursor.step.is_multiple_of(PIECE_STEPS) {
            self.pieces.push(cursor);
        }
    }

    pub fn push(&mut self, commands: &Commands) {
        self.mark(Cursor { offset: self.bytes.len(), step: self.steps, last: self.last });
        let (walks, turn) = (commands.walk != self.last.walk, commands.aim.wrapping_sub(self.last.aim));
        let flag = |flag: u8, is_set: bool| flag * u8::from(is_set);
        let buttons = flag(FIRE, commands.fire) | flag(DASH, commands.dash) | flag(AWAY, commands.away);
        self.bytes.push(buttons | flag(WALK, walks) | flag(AIM, turn != 0) | flag(ORDER, commands.order.is_some()));
        if walks {
            self.bytes.extend(commands.walk.map(i8::cast_unsigned));
        }
        if turn != 0 {
            self.bytes.extend(turn.to_le_bytes());
        }
        if let Some(order) = commands.order {
            write_order(&mut self.bytes, order);
        }
        self.last = *commands;
        self.steps += 1;
    }

    pub fn commands(&self) -> impl Iterator<Item = Commands> {
        self.commands_from(0)
    }

    /// From the start of this piece to the end of the tape.
    pub fn commands_from(&self, piece: u32) -> impl Iterator<Item = Commands> {
        let mut cursor = self.pieces.get(piece as usize).copied();
        std::iter::from_fn(move || self.read(cursor.as_mut()?))
    }

    /// The place before this step, or the end if the tape is shorter.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn cursor_at(&self, step: u32) -> Cursor {
        let mut cursor =
            self.pieces.get((step / PIECE_STEPS) as usize).or(self.pieces.last()).copied().unwrap_or_default();
        while cursor.step < step && self.read(&mut cursor).is_some() {}
        cursor
    }

    pub fn read(&self, cursor: &mut Cursor) -> Option<Commands> {
        let mut rest = Reader(&self.bytes[cursor.offset..]);
        let flags = rest.byte().filter(|&flags| flags < AWAY << 1)?;
        let has = |flag: u8| flags & flag != 0;
        let walk = if has(WALK) { rest.take()?.map(u8::cast_signed) } else { cursor.last.walk };
        let turn = if has(AIM) { u16::from_le_bytes(rest.take()?) } else { 0 };
        let order = if has(ORDER) { Some(read_order(&mut rest)?) } else { None };
        let aim = cursor.last.aim.wrapping_add(turn);
        let last = Commands { walk, aim, fire: has(FIRE), dash: has(DASH), order, away: has(AWAY) };
        *cursor = Cursor { offset: self.bytes.len() - rest.0.len(), step: cursor.step + 1, last };
        Some(last)
    }
}

impl Extend<Commands> for Tape {
    fn extend<I: IntoIterator<Item = Commands>>(&mut self, steps: I) {
        steps.into_iter().for_each(|commands| self.push(&commands));
    }
}

fn write_order(bytes: &mut Vec<u8>, order: Order) {
    let about =
        |tag: u8, id: ActorId| [tag].into_iter().chain(id.slot.to_le_bytes()).chain(id.generation.get().to_le_bytes());
    match order {
        Order::SelectGun(gun) => bytes.extend([0, gun]),
        Order::Build { kind, tile } => {
            // A tile too far out for two bytes is still off the map, and still refused.
            let tile = tile.clamp(IVec2::from(I16Vec2::MIN), IVec2::from(I16Vec2::MAX));
            bytes.push(1);
            bytes.extend([kind.0, tile.x as u16, tile.y as u16].map(u16::to_le_bytes).as_flattened());
        }
        Order::Upgrade(id, 0) => bytes.extend(about(2, id)),
        Order::Upgrade(id, branch) => bytes.extend(about(10, id).chain([branch])),
        Order::Sell(id) => bytes.extend(about(3, id)),
        Order::SetStrategy(id, strategy) => bytes.extend(about(4, id).chain([strategy.code()])),
        Order::CallWave => bytes.push(5),
        Order::RestartWave => bytes.push(6),
        Order::ChooseBoon(None) => bytes.push(7),
        Order::ChooseBoon(Some(boon)) => bytes.extend([8, boon]),
        Order::Stress(count) => bytes.extend([9].into_iter().chain(count.to_le_bytes())),
        Order::Object => bytes.push(11),
    }
}

fn read_order(rest: &mut Reader) -> Option<Order> {
    Some(match rest.byte()? {
        0 => Order::SelectGun(rest.byte()?),
        1 => Order::Build {
            kind: KindId(u16::from_le_bytes(rest.take()?)),
            tile: ivec2(i16::from_le_bytes(rest.take()?).into(), i16::from_le_bytes(rest.take()?).into()),
        },
        2 => Order::Upgrade(read_actor(rest)?, 0),
        3 => Order::Sell(read_actor(rest)?),
        4 => Order::SetStrategy(read_actor(rest)?, Strategy::from_code(rest.byte()?)?),
        5 => Order::CallWave,
        6 => Order::RestartWave,
        7 => Order::ChooseBoon(None),
        8 => Order::ChooseBoon(Some(rest.byte()?)),
        9 => Order::Stress(u16::from_le_bytes(rest.take()?)),
        10 => Order::Upgrade(read_actor(rest)?, rest.byte()?),
        11 => Order::Object,
        _ => return None,
    })
}

fn read_actor(rest: &mut Reader) -> Option<ActorId> {
    Some(ActorId { slot: rest.u32()?, generation: NonZeroU32::new(rest.u32()?)? })
}

#[cfg(test)]
mod tests {
    use super::{AIM, ActorId, Commands, KindId, NonZeroU32, ORDER, Order, Strategy, Tape, ivec2};

    #[test]
    fn every_command_reads_back_as_it_was_written() {
        let id = ActorId { slot: 70_000, generation: NonZeroU32::MAX };
        let build = Order::Build { kind: KindId(300), tile: ivec2(-4, 2047) };
        let plain = [
            Order::SelectGun(3),
            build,
            Order::Upgrade(id, 0),
            Order::Upgrade(id, 2),
            Order::Sell(id),
            Order::CallWave,
            Order::RestartWave,
            Order::Object,
        ];
        let choices = [None, Some(2)].map(Order::ChooseBoon);
        let orders = plain
            .into_iter()
            .chain(choices)
            .chain([Order::Stress(5000)])
            .chain(Strategy::ALL.map(|s| Order::SetStrategy(id, s)));
        let mut rng = fastrand::Rng::with_seed(1);
        let step = |order| {
            let (walk, aim) = ([rng.i8(-1..1), -127], rng.u16(0..3) * 30_000);
            Commands { walk, aim, fire: rng.bool(), dash: rng.bool(), order, away: rng.bool() }
        };
        let written: Vec<Commands> = orders.flat_map(|order| [Some(order), None, None]).map(step).collect();
        let mut tape = Tape::default();
        written.iter().for_each(|commands| tape.push(commands));

        assert_eq!(Tape::from_bytes(tape.bytes.clone()).as_ref(), Some(&tape));
        assert_eq!(tape.commands().collect::<Vec<_>>(), written);
    }

    #[test]
    fn a_half_written_or_unknown_command_is_refused() {
        for bytes in [&[AIM, 1][..], &[ORDER, 200], &[0x80], &[ORDER, 2, 1, 0, 0, 0, 0, 0, 0, 0]] {
            assert_eq!(Tape::from_bytes(bytes.to_vec()), None, "{bytes:?}");
        }
    }
}
