// Reads the gamepads, which a page must poll.

import { pageEvents } from "./engine.js";

/** On a pad with no standard mapping these are still most often the face buttons, the shoulders and Start. */
const USUAL_BUTTONS = [0, 1, 2, 3, 4, 5, 9];

/** Controls that count for nothing until they have been at rest, as "PAD CONTROL". @type {Set<string>} */
const ignored = new Set();
/** The buttons that were down at the last poll. @type {Set<string>} */
let heldButtons = new Set();
/** @type {Set<number>} */
const knownPads = new Set();

function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame may be denied gamepads.
    return [];
  }
}

/** Returns whether a button has gone down. @param {boolean} isForTheGame */
export function pollPads(isForTheGame) {
  const before = heldButtons;
  heldButtons = new Set();
  for (const pad of connectedPads()) {
    // Such a pad's other axes are often triggers or a hat, which rest far from the middle. Any control may be a switch.
    const isUnmapped = pad.mapping === "";
    const isNew = !knownPads.has(pad.index);
    knownPads.add(pad.index);
    /** @param {string} control @param {number} value */
    const reading = (control, value) => {
      const name = `${pad.index} ${control}`;
      if (Math.abs(value) < 0.25) ignored.delete(name);
      else if (isNew && isUnmapped) ignored.add(name);
      return ignored.has(name) ? 0 : value;
    };
    const buttons = pad.buttons.map(({ value }, at) => (isUnmapped && !USUAL_BUTTONS.includes(at) ? 0 : reading(`${at}`, value)));
    const axes = pad.axes.slice(0, isUnmapped ? 2 : 4).map((value, at) => reading(`axis ${at}`, value));
    for (const [at, value] of buttons.entries()) if (value >= 0.5) heldButtons.add(`${pad.index} ${at}`);
    if (isForTheGame) pageEvents.push(["pad", pad.index, buttons, axes]);
  }
  // What wakes or restarts the game is not for the game itself.
  if (!isForTheGame) for (const name of heldButtons) ignored.add(name);
  return [...heldButtons].some((name) => !before.has(name));
}

addEventListener("gamepaddisconnected", ({ gamepad }) => {
  knownPads.delete(gamepad.index);
  pageEvents.push(["unplug", gamepad.index]);
});
