// Keeps the speaker well ahead of a busy machine, without making it late. It is always given a long stretch of how
// things will sound if the game does nothing new, and each stretch takes over from the last a moment from now.

import { pageEvents, runtime } from "./engine.js";

const SAMPLE_RATE = 48000;
// These are in frames.
const STRETCH = 0.6 * SAMPLE_RATE;
const RENEWAL = 0.1 * SAMPLE_RATE;
const CROSSFADE = 96;

/** @type {AudioContext | undefined} */
let speaker;
let isListening = false;
let isSpeakerHeld = false;
/** @type {{ start: number, source: AudioBufferSourceNode, level: GainNode } | undefined} */
let playing;

/** A browser allows sound only from a gesture on. */
export function wakeSpeaker() {
  speaker ??= new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
  if (speaker.state !== "running" && !isSpeakerHeld) void speaker.resume();
}

/** While it is held, its clock stands still. @param {boolean} isHeld */
export function holdSpeaker(isHeld) {
  if (isHeld !== isSpeakerHeld) void (isHeld ? speaker?.suspend() : speaker?.resume());
  isSpeakerHeld = isHeld;
}

export function hushSpeaker() {
  playing?.source.stop();
  playing = undefined;
}

/** The first frame that there is still time to change. @param {AudioContext} context */
const soonest = (context) => Math.ceil((context.currentTime + Math.max(0.02, 2 * context.baseLatency)) * SAMPLE_RATE);

/** @param {boolean} hasChanged Whether the game has started, stopped or changed a sound. */
export function feedSpeaker(hasChanged) {
  if (speaker?.state !== "running") {
    if (hasChanged) runtime.mix(0, 0);
    return;
  }
  if (!isListening) pageEvents.push(["listening"]);
  isListening = true;

  const start = Math.max(soonest(speaker), playing?.start ?? 0);
  const played = playing ? Math.min(start - playing.start, STRETCH) : 0;
  if (playing && !hasChanged && played < RENEWAL) return;
  const address = runtime.mix(played, STRETCH);
  const samples = new Float32Array(runtime.memory.buffer, address, 2 * STRETCH);
  const buffer = speaker.createBuffer(2, STRETCH, SAMPLE_RATE);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let at = 0; at < STRETCH; at++) channel[at] = samples[2 * at + side];
  }
  const source = new AudioBufferSourceNode(speaker, { buffer });
  const level = new GainNode(speaker, { gain: 0 });
  source.connect(level).connect(speaker.destination);
  source.addEventListener("ended", () => level.disconnect());

  // If that took too long, the last stretch plays on for as much longer.
  const from = Math.max(start, soonest(speaker) - SAMPLE_RATE / 100) / SAMPLE_RATE;
  const until = from + CROSSFADE / SAMPLE_RATE;
  source.start(from, from - start / SAMPLE_RATE);
  level.gain.setValueAtTime(0, from).linearRampToValueAtTime(1, until);
  playing?.level.gain.cancelScheduledValues(from).setValueAtTime(1, from).linearRampToValueAtTime(0, until);
  playing?.source.stop(until);
  playing = { start, source, level };
}
