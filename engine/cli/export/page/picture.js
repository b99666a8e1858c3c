// Shows the game's frames, as large as suits the room that there is.

import { element } from "./panels.js";
import { game, runtime } from "./engine.js";

/** Below this share of the room's width or height, whole pixels waste too much of a phone. */
const LEAST_SHARE = 0.9;

export const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
/** The frame at the next whole scale up. Shrunk smoothly from there, its pixels are even and still sharp. */
const enlarged = /** @type {HTMLCanvasElement} */ (element("#enlarged"));

function enlarge() {
  const context = enlarged.hidden ? null : enlarged.getContext("2d", { alpha: false });
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, 0, 0, enlarged.width, enlarged.height);
}

export function showFrame() {
  const address = runtime.paint();
  const pixels = new Uint8ClampedArray(runtime.memory.buffer, address, 4 * canvas.width * canvas.height);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
  enlarge();
}

/** Sizes are worked out in the screen's own pixels. */
export function fitPicture() {
  const stage = element("#stage").getBoundingClientRect();
  const room = Math.min(stage.width / canvas.width, stage.height / canvas.height) * devicePixelRatio;
  const whole = Math.floor(room + 1e-6);
  const isPhone = element("main").classList.contains("touch") || matchMedia("(pointer: coarse)").matches;
  const scale = game.fills || whole < 1 || (isPhone && whole < LEAST_SHARE * room) ? room : whole;
  const isWhole = Math.abs(scale - whole) < 1e-6;

  /** @param {number} pixels */
  const css = (pixels) => `${Math.floor(pixels + 1e-6) / devicePixelRatio}px`;
  const scanlines = element("#scanlines");
  for (const { style } of [canvas, enlarged, scanlines]) {
    style.width = css(canvas.width * scale);
    style.height = css(canvas.height * scale);
    style.left = css((stage.width * devicePixelRatio - canvas.width * scale) / 2);
    style.top = css((stage.height * devicePixelRatio - canvas.height * scale) / 2);
  }
  canvas.style.imageRendering = isWhole ? "pixelated" : "auto";
  enlarged.hidden = isWhole || scale < 1;
  canvas.style.opacity = enlarged.hidden ? "" : "0";
  // Beyond four times, the blur of the rest is too narrow to see.
  const times = enlarged.hidden ? 0 : Math.min(whole + 1, 4);
  enlarged.width = canvas.width * times;
  enlarged.height = canvas.height * times;
  enlarge();
  scanlines.hidden = !game.scanlines || scale < 2;
  scanlines.style.backgroundSize = `100% ${100 / canvas.height}%`;
}

[canvas.width, canvas.height] = game.size;
element("#stage").style.cursor = game.pointer ? "" : "none";
new ResizeObserver(fitPicture).observe(element("#stage"));
// Zooming, or another screen, changes the size of a pixel.
addEventListener("resize", fitPicture);
