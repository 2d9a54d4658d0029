// Mixes the game's clips with Web Audio. Browsers allow sound only after a key, click or touch.

import { hasFailed } from "./cover.js";

/** @type {AudioBuffer[]} */
const clips = [];
/** @type {Map<number, { source: AudioBufferSourceNode, node: GainNode, gain: number }>} */
const loops = new Map();
/** @type {number[]} */
let waitingLoops = [];
/** @type {{ context: AudioContext, limiter: AudioNode } | undefined} */
let output;
let hasSound = "AudioContext" in globalThis;

function open() {
  const context = new AudioContext();
  const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 3, ratio: 20, attack: 0.001 });
  // A compressor makes everything louder by what it expects to take away.
  limiter.connect(new GainNode(context, { gain: 0.75 })).connect(context.destination);
  return { context, limiter };
}

function wake() {
  try {
    if (hasSound) output ??= open();
  } catch (error) {
    hasSound = false;
    console.info(`no sound device (${error.message}): playing in silence`);
  }
  if (!output) return;
  const change = document.hidden || hasFailed() ? output.context.suspend() : output.context.resume();
  change.catch(() => {});
  startWaitingLoops();
}

function startWaitingLoops() {
  if (!output) return;
  const { context, limiter } = output;
  const together = context.currentTime + 0.1;
  for (const clip of waitingLoops.splice(0)) {
    const source = new AudioBufferSourceNode(context, { buffer: clips[clip], loop: true });
    const node = new GainNode(context, { gain: 0 });
    loops.set(clip, { source, node, gain: 0 });
    source.connect(node).connect(limiter);
    source.start(together);
  }
}

for (const gesture of ["keydown", "pointerup", "mousedown", "touchend", "gamepadconnected"]) {
  addEventListener(gesture, wake, true);
}
document.addEventListener("visibilitychange", () => output && wake());
addEventListener("error", () => setTimeout(() => output && wake()));

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const speakerImports = {
  speaker_load(samples, length, sampleRate) {
    const buffer = hasSound ? new AudioBuffer({ length, sampleRate }) : null;
    buffer?.copyToChannel(new Float32Array(wasm_memory.buffer, samples >>> 0, length), 0);
    return clips.push(buffer) - 1;
  },
  speaker_unload(clip) {
    loops.get(clip)?.source.stop();
    loops.delete(clip);
    waitingLoops = waitingLoops.filter((waiting) => waiting !== clip);
    clips[clip] = null;
  },
  speaker_play(clip, gain, playbackRate, pan) {
    // Sounds started on a sleeping context would all burst out together when it wakes.
    if (output?.context.state !== "running") return;
    const { context, limiter } = output;
    const source = new AudioBufferSourceNode(context, { buffer: clips[clip], playbackRate });
    source.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan })).connect(limiter);
    source.start();
  },
  speaker_start_loops(numbers, length) {
    waitingLoops = [...new Uint32Array(wasm_memory.buffer, numbers >>> 0, length)];
    startWaitingLoops();
  },
  speaker_set_loop_gain(clip, gain) {
    // The game says this every frame, and each saying would stay in the node's timeline.
    const loop = loops.get(clip);
    if (!loop || loop.gain === gain) return;
    loop.gain = gain;
    loop.node.gain.setTargetAtTime(gain, output.context.currentTime, 0.02);
  },
};
