// Starts the engine, and carries requests to it and its replies back.

import { element, showError } from "./panels.js";

/**
 * @typedef {object} Runtime
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} mailbox
 * @property {() => number} open_game
 * @property {() => number} answer
 * @property {() => number} paint
 * @property {(played: number, frames: number) => number} mix
 */

/** What the player has done since the last frame. @type {Array<Array<string | number | boolean | number[]>>} */
export const pageEvents = [];

/** Undoes `base85` in mod.rs. @param {string} selector */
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
export const runtime = /** @type {Runtime} */ (Object.fromEntries(exported));

/** @param {Uint8Array} bytes @param {() => number} call */
function post(bytes, call) {
  const to = runtime.mailbox(bytes.length);
  new Uint8Array(runtime.memory.buffer, to, bytes.length).set(bytes);
  const length = call();
  const from = runtime.mailbox(length);
  const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(runtime.memory.buffer, from, length)));
  for (const line of reply.printed ?? []) console.log(line);
  for (const line of reply.warnings ?? []) console.warn(line);
  if (reply.error) showError(reply.error);
  return reply;
}

/** @param {object} request */
export const ask = (request) => post(new TextEncoder().encode(JSON.stringify(request)), runtime.answer);

/** @type {{ error?: string, size: number[], pointer: boolean, fills: boolean, scanlines: boolean, save_names: string[] }} */
export const game = post(embedded("#game"), runtime.open_game);
if (game.error) throw new Error(game.error);
