// Plays the game: when it runs and when it waits, and which of the player's keys and touches are its own.

import { element, isBroken, onPanelKey, openPanel, scrollPanel } from "./panels.js";
import { ask, pageEvents } from "./engine.js";
import { canvas, fitPicture, showFrame } from "./picture.js";
import { feedSpeaker, holdSpeaker, hushSpeaker, wakeSpeaker } from "./speaker.js";
import { readSaves, writeSaves } from "./storage.js";
import { layout, liftFingers, onControl, showControls } from "./touch.js";
import { pollPads } from "./pads.js";

const isInFrame = window !== top;

let state = { step: 0, waiting: false, over: false };
let lastFrame = performance.now();
/** By the page's own button. */
let isPaused = false;
let wasHeld = false;
/** A browser's own word for focus cannot be trusted after a touch, and knows nothing of gamepads. */
let hasPlayer = !isInFrame || document.hasFocus();

const isHeld = () => isPaused || openPanel() !== null;

/** @param {string} [input] The text of an input file to play. */
function start(input) {
  if (isBroken) return location.reload();
  const reply = ask({ start: { seed: Math.floor(Math.random() * 1e9), saved: readSaves(), input } });
  // What was pressed after the last game ended is not meant for this one.
  const kept = pageEvents.splice(0).filter(([kind]) => kind === "listening" || kind === "unplug");
  pageEvents.push(...kept);
  if (input === undefined && !hasPlayer) pageEvents.push(["blur"]);
  if (input === undefined && document.fullscreenElement) reportFullscreen();
  state = { step: 0, waiting: false, over: Boolean(reply.error) };
  isPaused = false;
  if (!state.over) showFrame();
}

/** @param {object} request */
function advance(request) {
  const reply = ask({ ...request, happenings: pageEvents.splice(0) });
  if (reply.has_saved) writeSaves();
  if (typeof reply.fullscreen === "boolean") setFullscreen(reply.fullscreen);
  const over = Boolean(reply.quit || reply.error);
  if (over) hushSpeaker();
  else feedSpeaker(reply.has_sounded);
  if ((reply.step !== state.step || reply.quit) && !reply.error) showFrame();
  state = { step: reply.step, waiting: reply.waiting, over };
}

function letGoOfEverything() {
  liftFingers();
  pointers.clear();
  pageEvents.push(["blur"], ["buttons", 0]);
}

/** @param {boolean} isThere */
function setPlayer(isThere) {
  hasPlayer = isThere;
  if (isThere) pageEvents.push(["focus"]);
  else letGoOfEverything();
}

/** Answers the prompt. */
function playOn() {
  setPlayer(true);
  isPaused = false;
  if (state.over || isBroken) start();
}

function showPrompt() {
  const isTouch = element("main").classList.contains("touch");
  const verb = isTouch ? "Tap" : "Click";
  let text = "";
  if (state.over || isBroken) text = `${isTouch || !hasPlayer ? verb : "Click or press a key"} to play again`;
  else if (isPaused) text = "Paused. Tap to play on";
  else if (!hasPlayer && (isInFrame || state.waiting)) text = `${verb} to play`;
  if (element("#prompt").textContent !== text) element("#prompt").textContent = text;
  element("#prompt").hidden = !text;
}

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = Math.max(now - lastFrame, 0) / 1000;
  lastFrame = now;
  if (isHeld() !== wasHeld) {
    wasHeld = isHeld();
    if (wasHeld) letGoOfEverything();
    else setPlayer(hasPlayer);
  }
  holdSpeaker(wasHeld);
  const isPlaying = !state.over && !wasHeld && !isBroken;
  if (pollPads(isPlaying) && !openPanel()) {
    showControls(false);
    wakeSpeaker();
    playOn();
  }
  if (isPlaying) advance({ seconds });
  showPrompt();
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

/** Keys that went down for the page, and are still held. @type {Set<string>} */
const pageKeys = new Set();

/** Returns whether the page itself took the key. @param {KeyboardEvent} event @param {boolean} isShortcut */
function takesKey(event, isShortcut) {
  const focused = document.activeElement instanceof HTMLButtonElement ? document.activeElement : null;
  if (openPanel()) {
    onPanelKey(event);
  } else if (isInFrame && event.key === "Tab" && !event.shiftKey && focused && !focused.matches(":has(~ :not([hidden]))")) {
    // Going on to the host would scroll it. Shift+Tab still leads there.
    focused.blur();
    event.preventDefault();
  } else if (focused && ["Tab", "Enter", " ", "Shift"].includes(event.key)) {
    return true;
  } else if (event.key === "Tab" && (event.shiftKey || !layout.takes_tab || state.over)) {
    element("#show-licences").focus({ preventScroll: true });
    event.preventDefault();
  } else if (!isShortcut && (state.over || isPaused || (focused && event.key === "Escape"))) {
    focused?.blur();
    if (!event.repeat) playOn();
    event.preventDefault();
  } else {
    focused?.blur();
    return false;
  }
  return true;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const isCtrlTheGames = event.key === "Control" || (layout.takes_ctrl && !state.over);
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey && !isCtrlTheGames) || /^F\d/.test(event.code);
  wakeSpeaker();
  if (!event.repeat) pageKeys.delete(event.code);
  if (takesKey(event, isShortcut)) return void pageKeys.add(event.code);
  // Even as part of a shortcut, these would scroll the page round this one.
  if (!isShortcut || /^(Arrow|Page|Home|End|Space)/.test(event.code)) event.preventDefault();
  if (pageKeys.has(event.code)) return;
  // A phone's own buttons, such as those for volume, are no sign of a keyboard.
  if (/^(Key|Arrow|Space|Enter)/.test(event.code)) showControls(false);
  hasPlayer = true;
  pageEvents.push(["down", event.code]);
  if (!isShortcut && [...(event.key ?? "")].length === 1) pageEvents.push(["type", event.key]);
}

/** Every finger on the picture is the left button, and the newest is the pointer. @type {Map<number, PointerEvent>} */
const pointers = new Map();

/** @param {PointerEvent} event */
function onPointer(event) {
  const isDown = event.type === "pointerdown";
  const isOver = event.type === "pointerup" || event.type === "pointercancel";
  if (isDown || isOver) wakeSpeaker();
  // A browser makes no click of a finger while another is down.
  const isTouch = event.pointerType === "touch";
  if (isTouch && event.type === "pointerup" && event.target instanceof HTMLButtonElement && !openPanel()) event.target.click();
  if (isDown) {
    if (event.target instanceof HTMLButtonElement || openPanel()) return;
    if (isTouch) showControls(true);
    if (!document.hasFocus()) focus();
    if (event.target === element("#prompt")) return playOn();
  }
  if (onControl(event)) return;
  const isKnown = pointers.has(event.pointerId);
  if (!isDown && !isKnown && (isTouch || isHeld() || state.over)) return;
  // Each new finger is a new press.
  if (isDown && pointers.size > 0) pageEvents.push(["buttons", 0]);
  if (isOver) pointers.delete(event.pointerId);
  else if (isDown || isKnown) pointers.set(event.pointerId, event);
  const { clientX, clientY } = [...pointers.values()].pop() ?? event;
  const { left, top, width, height } = canvas.getBoundingClientRect();
  pageEvents.push(["mouse", ((clientX - left) * canvas.width) / width, ((clientY - top) * canvas.height) / height]);
  pageEvents.push(["buttons", [...pointers.values()].reduce((all, pointer) => all | pointer.buttons, 0)]);
}

/** @param {WheelEvent} event */
function onWheel(event) {
  // With Ctrl it zooms.
  if (event.ctrlKey) return;
  event.preventDefault();
  // A notch is 100 or 120 pixels, three lines or a page. A touchpad sends many small parts of one.
  const notch = [event.deltaY % 120 === 0 ? 120 : 100, 3, 1][event.deltaMode];
  if (openPanel()) scrollPanel((100 * event.deltaY) / notch);
  else if (!isPaused) pageEvents.push(["wheel", -event.deltaY / notch]);
}

addEventListener("keydown", onKeyDown);
addEventListener("keyup", (event) => pageEvents.push(["up", event.code]));
addEventListener("pointerdown", onPointer);
addEventListener("pointermove", onPointer);
addEventListener("pointerup", onPointer);
addEventListener("pointercancel", onPointer);
addEventListener("wheel", onWheel, { passive: false });
addEventListener("blur", () => setPlayer(false));
addEventListener("focus", () => setPlayer(true));
document.addEventListener("fullscreenchange", reportFullscreen);
// A hidden page gets no frames, and what the speaker has in hand would play on.
document.addEventListener("visibilitychange", () => holdSpeaker(document.hidden || isHeld()));
element("main").addEventListener("contextmenu", (event) => event.preventDefault());
// The middle button would scroll the page round this one, and a touch would end in a second click, or a zoom.
element("main").addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
element("main").addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
// Space and Enter go back to the game once a button has done its work.
addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && target.id !== "copy" && target.blur());
element("#pause").addEventListener("click", () => (isPaused = !isPaused));
element("#fullscreen").addEventListener("click", () => setFullscreen(!document.fullscreenElement));
element("#fullscreen").hidden = !document.fullscreenEnabled;

Object.assign(window, {
  rhaster: {
    dump: () => ask({ dump: true }),
    /** Plays an input file to its end at full speed, and stays there. @param {string} input */
    replay(input) {
      start(input);
      if (!state.over) advance({ finish: true });
      hushSpeaker();
      state.over = true;
      return ask({ dump: true });
    },
  },
});

fitPicture();
start();
element("#loading").hidden = true;
requestAnimationFrame(frame);
