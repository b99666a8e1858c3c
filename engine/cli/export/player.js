// The page's half of the web platform: it carries events, pixels, sound and saves to and from the engine.

/** @typedef {Array<string | number | boolean | number[]>} PageEvent */
/**
 * @typedef {object} Runtime
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} mailbox
 * @property {() => number} open_game
 * @property {() => number} answer
 * @property {() => number} paint
 * @property {(frames: number) => number} mix
 */

const SAMPLE_RATE = 48000;
const SOUND_AHEAD = 0.06; // seconds: enough to outlast a late frame

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));

/** @param {string} text */
function notify(text) {
  element("#notice").textContent = text;
  element("#notice").hidden = !text;
}
addEventListener("error", (event) => notify(`The game has stopped: ${event.message}`));

/** Undoes `base85` in page.rs. @param {string} selector */
function embedded(selector) {
  const text = (element(selector).textContent ?? "").replaceAll("~", "<");
  const groups = Math.ceil(text.length / 5);
  const bytes = new DataView(new ArrayBuffer(4 * groups));
  // The highest digit makes up for what a short last group has dropped.
  const whole = text.padEnd(5 * groups, "|");
  for (let group = 0; group < groups; group++) {
    let number = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) number = 85 * number + whole.charCodeAt(at) - 40;
    bytes.setUint32(4 * group, number);
  }
  return new Uint8Array(bytes.buffer, 0, text.length - groups);
}

const unpacked = new Blob([embedded("#runtime")]).stream().pipeThrough(new DecompressionStream("gzip"));
// Only numbers cross to the engine, so what wasm-bindgen imports is never called.
const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), imports);
// wasm-bindgen ends each name with a hash of the crate.
const exported = Object.entries(instance.exports).map(([name, item]) => [name.replace(/_[0-9a-f]{16}$/, ""), item]);
const runtime = /** @type {Runtime} */ (Object.fromEntries(exported));

/** @param {Uint8Array} bytes @param {() => number} call */
function post(bytes, call) {
  const to = runtime.mailbox(bytes.length);
  new Uint8Array(runtime.memory.buffer, to, bytes.length).set(bytes);
  const length = call();
  const from = runtime.mailbox(length);
  const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(runtime.memory.buffer, from, length)));
  for (const line of reply.printed ?? []) console.log(line);
  if (reply.error) notify(reply.error);
  return reply;
}

/** @param {object} request */
const ask = (request) => post(new TextEncoder().encode(JSON.stringify(request)), runtime.answer);

const game = post(embedded("#game"), runtime.open_game);
if (game.error) throw new Error(game.error);
[canvas.width, canvas.height] = game.size;
canvas.style.cursor = game.pointer ? "" : "none";

/** @type {PageEvent[]} */
let pageEvents = [];
/** @type {AudioContext | undefined} */
let speaker;
let soundUntil = 0;
let state = { step: 0, waiting: false, over: false };
let lastFrame = performance.now();
let maySave = true;

/** A browser may refuse storage, and the game then goes on without. @param {() => string | null | void} use */
function withStorage(use) {
  try {
    return use();
  } catch (error) {
    if (maySave) console.warn(`The game cannot be saved: ${error}`);
    maySave = false;
  }
}

/** @param {string} [input] The text of an input file to play. */
function start(input) {
  const saved = withStorage(() => localStorage.getItem(game.save_name));
  notify("");
  const reply = ask({ start: { seed: Math.floor(Math.random() * 1e9), saved, input } });
  if (reply.save === "newer") console.warn("The save is from a newer Rhaster, and is left alone.");
  if (reply.save === "damaged") {
    console.warn("The save is damaged, and has been set aside.");
    withStorage(() => {
      localStorage.setItem(`${game.save_name}.damaged-${Date.now()}`, `${saved}`);
      localStorage.removeItem(game.save_name);
    });
  }
  // Keys that were pressed after the last game ended are not meant for this one.
  pageEvents = pageEvents.filter(([kind]) => kind === "listening" || kind === "unplug");
  state = { step: 0, waiting: false, over: Boolean(reply.error) };
}

function show() {
  const address = runtime.paint();
  const pixels = new Uint8ClampedArray(runtime.memory.buffer, address, 4 * canvas.width * canvas.height);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
}

function feedSpeaker() {
  if (speaker?.state !== "running" || state.waiting || state.over) return;
  const now = Math.ceil(speaker.currentTime * SAMPLE_RATE);
  soundUntil = Math.max(soundUntil, now + 256);
  const frames = now + SOUND_AHEAD * SAMPLE_RATE - soundUntil;
  if (frames < 128) return;
  const address = runtime.mix(frames);
  const samples = new Float32Array(runtime.memory.buffer, address, 2 * frames);
  const buffer = speaker.createBuffer(2, frames, SAMPLE_RATE);
  for (const side of [0, 1]) buffer.getChannelData(side).forEach((_, at, all) => (all[at] = samples[2 * at + side]));
  const source = new AudioBufferSourceNode(speaker, { buffer });
  source.connect(speaker.destination);
  source.start(soundUntil / SAMPLE_RATE);
  soundUntil += frames;
}

function pollGamepads() {
  try {
    for (const pad of navigator.getGamepads()) {
      if (pad) pageEvents.push(["pad", pad.index, pad.buttons.map((button) => button.value), [...pad.axes]]);
    }
  } catch {
    // A frame may be denied gamepads.
  }
}

/** @param {object} request */
function advance(request) {
  const reply = ask({ ...request, happenings: pageEvents });
  pageEvents = [];
  if (reply.saves && maySave) withStorage(() => localStorage.setItem(game.save_name, reply.saves));
  if (typeof reply.fullscreen === "boolean") setFullscreen(reply.fullscreen);
  if (reply.quit) notify("Click or tap to play again.");
  if ((reply.step !== state.step || reply.quit) && !reply.error) show();
  state = { step: reply.step, waiting: reply.waiting, over: Boolean(reply.quit || reply.error) };
}

/** @param {number} now */
function frame(now) {
  if (!state.over) {
    pollGamepads();
    advance({ seconds: Math.max(now - lastFrame, 0) / 1000 });
    feedSpeaker();
  }
  lastFrame = now;
  requestAnimationFrame(frame);
}

// Whole device pixels to each game pixel, unless the game fills the screen or is larger than it.
function fit() {
  const room = Math.min(innerWidth / canvas.width, innerHeight / canvas.height) * devicePixelRatio;
  const scale = game.fills ? room : Math.floor(room) || room;
  /** @param {number} pixels */
  const css = (pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
  const scanlines = element("#scanlines");
  for (const { style } of [canvas, scanlines]) {
    style.width = css(canvas.width * scale);
    style.height = css(canvas.height * scale);
    style.left = css((innerWidth * devicePixelRatio - canvas.width * scale) / 2);
    style.top = css((innerHeight * devicePixelRatio - canvas.height * scale) / 2);
  }
  scanlines.hidden = !game.scanlines || scale < 2;
  scanlines.style.backgroundSize = `100% ${100 / canvas.height}%`;
}

// A browser allows sound only from a gesture on.
function wakeSpeaker() {
  speaker ??= new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
  if (speaker.state !== "running") speaker.resume().then(() => pageEvents.push(["listening"]));
  else if (soundUntil === 0) pageEvents.push(["listening"]);
}

function reportFullscreen() {
  pageEvents.push(["fullscreen", Boolean(document.fullscreenElement)]);
}

/** A browser refuses unless a gesture has just come, and then the game must hear that. @param {boolean} isOn */
function setFullscreen(isOn) {
  if (isOn === Boolean(document.fullscreenElement)) return;
  // A touch counts as a gesture only once the finger has lifted.
  if (isOn && pointers.size > 0) return addEventListener("pointerup", () => setFullscreen(true), { once: true });
  const change = isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  if (change) change.catch(reportFullscreen);
  else reportFullscreen();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isDown = event.type === "keydown";
  if (isDown) wakeSpeaker();
  pageEvents.push([isDown ? "down" : "up", event.code]);
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey) || /^F\d/.test(event.code);
  if (isDown && !isShortcut && [...event.key].length === 1) pageEvents.push(["type", event.key]);
  if (!isShortcut) event.preventDefault();
}

/** Every finger is the left button, and the newest is the pointer. @type {Map<number, PointerEvent>} */
const pointers = new Map();

/** @param {PointerEvent} event */
function onPointer(event) {
  const isOver = event.type === "pointerup" || event.type === "pointercancel";
  if (event.type === "pointerdown") {
    if (event.target instanceof HTMLButtonElement || !element("#licences").hidden) return;
    focus();
    if (state.over && event.target !== element("#notice")) start();
  }
  if (event.type === "pointerdown" || isOver) wakeSpeaker();
  if (isOver) pointers.delete(event.pointerId);
  else if (event.type === "pointerdown" || pointers.has(event.pointerId)) pointers.set(event.pointerId, event);
  const { clientX, clientY } = [...pointers.values()].pop() ?? event;
  const { left, top, width, height } = canvas.getBoundingClientRect();
  pageEvents.push(["mouse", ((clientX - left) * canvas.width) / width, ((clientY - top) * canvas.height) / height]);
  pageEvents.push(["buttons", [...pointers.values()].reduce((all, pointer) => all | pointer.buttons, 0)]);
}

addEventListener("resize", fit);
addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("pointerdown", onPointer);
addEventListener("pointermove", onPointer);
addEventListener("pointerup", onPointer);
addEventListener("pointercancel", onPointer);
addEventListener("wheel", (event) => pageEvents.push(["wheel", -Math.sign(event.deltaY)]));
addEventListener("blur", () => pageEvents.push(["blur"]));
addEventListener("focus", () => pageEvents.push(["focus"]));
addEventListener("gamepaddisconnected", (event) => pageEvents.push(["unplug", event.gamepad.index]));
addEventListener("contextmenu", (event) => event.preventDefault());
element("#notice").addEventListener("click", () => getSelection()?.isCollapsed && start());
element("#fullscreen").addEventListener("click", () => setFullscreen(!document.fullscreenElement));
document.addEventListener("fullscreenchange", reportFullscreen);
element("#show-licences").addEventListener("click", () => element("#licences").toggleAttribute("hidden"));

Object.assign(window, {
  rhaster: {
    dump: () => ask({ dump: true }),
    /** Plays an input file to its end at full speed, and stays there. @param {string} input */
    replay(input) {
      start(input);
      if (!state.over) advance({ finish: true });
      state.over = true;
      return ask({ dump: true });
    },
  },
});

fit();
start();
requestAnimationFrame(frame);
