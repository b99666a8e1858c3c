// Keeps the game's saves in local storage, which other tabs write too, and which a browser may refuse.

import { element } from "./panels.js";
import { ask, game } from "./engine.js";

const RETRY_MILLISECONDS = 1000;

/** @type {number | undefined} */
let retry;
let lastTrouble = "";

/** A damaged one is set aside. @param {string} name */
function storedUnder(name) {
  const text = localStorage.getItem(name);
  if (text === null || !ask({ inspect: text }).is_damaged) return text;
  localStorage.setItem(`${name}.damaged-${Date.now()}`, text);
  localStorage.removeItem(name);
  console.warn("The save is damaged, and has been set aside.");
  return null;
}

/** From under the game's own name, or else the one that it had before. */
export function readSaves() {
  try {
    return game.save_names.reduce((text, name) => text ?? storedUnder(name), /** @type {string | null} */ (null));
  } catch (error) {
    console.warn(`The save cannot be read: ${error}`);
    return null;
  }
}

/** Puts this run's changes into what is stored now, and goes on trying until it has. */
export function writeSaves() {
  if (retry !== undefined) return;
  let trouble = "";
  try {
    const { text, is_newer } = ask({ merge: storedUnder(game.save_names[0]) });
    if (is_newer) trouble = "Not saved: the save is from a newer version of this game.";
    else localStorage.setItem(game.save_names[0], text);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    trouble = `Not saved yet: ${isFull ? "the browser's storage is full" : "the browser refuses to store it"}.`;
  }
  if (trouble) retry = setTimeout(retryNow, RETRY_MILLISECONDS);
  else ask({ stored: true });
  if (trouble === lastTrouble) return;
  lastTrouble = trouble;
  if (trouble) console.warn(trouble);
  element("#unsaved span").textContent = trouble;
  element("#unsaved").hidden = !trouble;
}

function retryNow() {
  if (retry === undefined) return;
  clearTimeout(retry);
  retry = undefined;
  writeSaves();
}

addEventListener("pagehide", retryNow);
element("#unsaved button").addEventListener("click", () => (element("#unsaved").hidden = true));
