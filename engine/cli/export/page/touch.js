// The controls for fingers. Each finger stays with the d-pad or stick that it came down on, or slides between buttons.

import { element } from "./panels.js";
import { pageEvents } from "./engine.js";

/** @typedef {{ key: string, label: string }} LabelledKey */
/** @typedef {string[] | null} Ways Left, right, up and down. */
/**
 * @type {{
 *   dpad: Ways, stick: Ways, aim: Ways, buttons: LabelledKey[], menu: LabelledKey[], takes_tab: boolean, takes_ctrl: boolean
 * }}
 */
export const layout = JSON.parse(element("#touch").textContent ?? "");

/** Each with how far it presses each key. @type {Map<number, { control: HTMLElement, amounts: Map<string, number> }>} */
const fingers = new Map();
/** As the engine last heard. @type {Map<string, number>} */
let pressedAmounts = new Map();

/** @param {Element} parent @param {string} tag @param {string} classes */
const addPart = (parent, tag, classes) => parent.appendChild(Object.assign(document.createElement(tag), { className: classes }));

/** @param {Element} parent @param {Ways} ways @param {string} kind */
function addWays(parent, ways, kind) {
  if (!ways) return;
  const control = addPart(parent, "div", `ways ${kind} ${ways[2] || ways[3] ? "" : "level"}`);
  for (const [way, key] of ways.entries()) {
    const arrow = Object.assign(addPart(control, "i", ""), { hidden: !key });
    arrow.dataset.key = key;
    arrow.style.setProperty("--turn", `${[180, 0, 270, 90][way]}deg`);
  }
  if (kind === "stick") addPart(control, "b", "");
}

/** @param {Element} parent @param {LabelledKey[]} buttons */
function addButtons(parent, buttons) {
  for (const { key, label } of buttons) Object.assign(addPart(parent, "div", "key"), { textContent: label }).dataset.key = key;
}

/** @param {HTMLElement} control @param {PointerEvent} event @returns {Map<string, number>} */
function steer(control, { clientX, clientY }) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const x = (2 * (clientX - left)) / width - 1;
  const y = control.classList.contains("level") ? 0 : (2 * (clientY - top)) / height - 1;
  const length = Math.max(Math.hypot(x, y), 1e-9);
  const knob = control.querySelector("b");
  // A stick is at its end well inside its rim. A d-pad's diagonals are narrow, so that they are not met by chance.
  const reach = Math.min(Math.max((length - 0.12) / 0.5, 0), 1);
  /** @param {number} along */
  const amount = (along) => (knob ? reach * Math.max(along / length, 0) : Number(length > 0.15 && along > 0.5 * length));
  if (knob) knob.style.translate = `${(70 * reach * x) / length}% ${(70 * reach * y) / length}%`;
  const arrows = [...control.querySelectorAll("i")];
  return new Map([-x, x, -y, y].map((along, way) => [arrows[way].dataset.key ?? "", amount(along)]));
}

/** A finger between two buttons keeps the one that it had. @param {PointerEvent} event */
function buttonUnder({ clientX, clientY }) {
  const button = document.elementFromPoint(clientX, clientY)?.closest(".cluster .key");
  return button instanceof HTMLElement ? button : undefined;
}

function reportFingers() {
  const amounts = new Map();
  for (const finger of fingers.values()) {
    for (const [key, amount] of finger.amounts) if (key) amounts.set(key, Math.max(amounts.get(key) ?? 0, amount));
  }
  for (const key of new Set([...pressedAmounts.keys(), ...amounts.keys()])) {
    const amount = amounts.get(key) ?? 0;
    if (amount !== (pressedAmounts.get(key) ?? 0)) pageEvents.push(["touch", key, amount]);
  }
  pressedAmounts = amounts;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-key]"))) {
    part.classList.toggle("held", amounts.get(part.dataset.key) >= 0.5);
  }
}

/** @param {number} id */
function liftFinger(id) {
  fingers.get(id)?.control.querySelector("b")?.style.removeProperty("translate");
  fingers.delete(id);
  reportFingers();
}

export const liftFingers = () => [...fingers.keys()].forEach(liftFinger);

/** Returns whether the event was for a control. @param {PointerEvent} event */
export function onControl(event) {
  const { target } = event;
  const isNew = event.type === "pointerdown" && target instanceof Element;
  const control = isNew ? target.closest(".ways, .key") : fingers.get(event.pointerId)?.control;
  if (!(control instanceof HTMLElement)) return false;
  if (event.type === "pointerup" || event.type === "pointercancel") {
    liftFinger(event.pointerId);
    return true;
  }
  const held = (control.matches(".cluster .key") && buttonUnder(event)) || control;
  const amounts = held.dataset.key ? new Map([[held.dataset.key, 1]]) : steer(held, event);
  fingers.set(event.pointerId, { control: held, amounts });
  reportFingers();
  return true;
}

/** They show for a finger, and go at a key or a gamepad. @param {boolean} areShown */
export function showControls(areShown) {
  element("main").classList.toggle("touch", areShown);
}

addWays(element("#thumbs"), layout.dpad, "dpad");
addWays(element("#thumbs"), layout.stick, "stick");
if (layout.aim || layout.buttons.length > 0) {
  const isCrowded = layout.aim || layout.buttons.length > 4;
  addButtons(addPart(element("#thumbs"), "div", isCrowded ? "cluster crowded" : "cluster"), layout.buttons);
}
addWays(element("#thumbs"), layout.aim, "stick");
addButtons(element("#menu"), layout.menu);
element("#pause").hidden = [...layout.buttons, ...layout.menu].some(({ label }) => label.toLowerCase() === "pause");
showControls(matchMedia("(pointer: coarse)").matches);
