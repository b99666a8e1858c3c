// What covers the game: the licences, and an error. Each stays until it is closed.

/** @param {string} selector */
export const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

export const openPanel = () => /** @type {HTMLElement | null} */ (document.querySelector("section:not([hidden])"));

/** Set by a fault of the page's or the engine's own, after which only a fresh page will run. */
export let isBroken = false;

/** @param {HTMLElement} panel */
function showPanel(panel) {
  closePanel();
  panel.hidden = false;
  element("main").inert = true;
}

function closePanel() {
  openPanel()?.toggleAttribute("hidden");
  element("main").inert = false;
}

/** @param {string} text */
export function showError(text) {
  console.error(text);
  element("#notice").textContent = text;
  element("#loading").hidden = true;
  showPanel(element("#error"));
}

/** The panel is scrolled by hand, since a browser would go on to scroll the page round this one. @param {number} pixels */
export function scrollPanel(pixels) {
  openPanel()?.querySelector("pre")?.scrollBy(0, pixels);
}

/** @param {KeyboardEvent} event */
export function onPanelKey(event) {
  const buttons = [...(openPanel()?.querySelectorAll("button") ?? [])];
  const focused = buttons.findIndex((button) => button === document.activeElement);
  const page = 0.8 * innerHeight;
  /** @type {Record<string, number>} */
  const distances = { ArrowUp: -40, ArrowDown: 40, PageUp: -page, PageDown: page, Home: -1e7, End: 1e7 };
  const isIdle = ["ArrowLeft", "ArrowRight"].includes(event.key) || (event.key === " " && focused < 0);
  if (event.key === "Escape") closePanel();
  else if (event.key === "Tab") buttons[(focused + 1) % buttons.length].focus({ preventScroll: true });
  else if (event.key in distances) scrollPanel(distances[event.key]);
  else if (!isIdle) return;
  event.preventDefault();
}

/** @param {unknown} reason */
function onBreak(reason) {
  if (!isBroken) showError(String(reason));
  isBroken = true;
}

addEventListener("error", (event) => onBreak(event.message));
element("#show-licences").addEventListener("click", () => showPanel(element("#licences")));
for (const button of document.querySelectorAll(".close")) button.addEventListener("click", closePanel);
element("#copy").addEventListener("click", () => {
  // A frame is denied the newer call unless its host allows it.
  getSelection()?.selectAllChildren(element("#notice"));
  document.execCommand("copy");
});
