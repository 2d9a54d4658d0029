// The Gamepad API.

/** A trigger counts from a quarter of its travel. */
const PULLED = 0.25;

/** @type {Gamepad[]} */
let pads = [];

/** @returns {Gamepad[]} */
export function connectedPads() {
  try {
    // Wheels, pedals and some mice are listed too, with axes that rest far from the centre.
    return [...navigator.getGamepads()].filter((pad) => pad?.connected && pad.mapping === "standard");
  } catch {
    // An iframe may forbid gamepads.
    return [];
  }
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const gamepadsImports = {
  gamepads_poll() {
    pads = connectedPads();
    return pads.length;
  },
  gamepads_id: (pad) => pads[pad].index,
  gamepads_axis: (pad, axis) => pads[pad].axes[axis] ?? 0,
  gamepads_button: (pad, button) => pads[pad].buttons[button]?.value > PULLED || pads[pad].buttons[button]?.pressed,
};
