// Writes the games that the tests debug.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { fileURLToPath } from "node:url";

export const RHASTER = process.env.RHASTER ?? "rhaster";
export const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));

export function write(folder, name, text) {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  writeFileSync(path.join(folder, name), text);
}

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "rhaster-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** It is removed when the program ends. */
export function folderWith(files, name = "my games ") {
  const folder = mkdtempSync(path.join(scratch, name));
  for (const [name, text] of Object.entries(files)) write(folder, name, text);
  return folder;
}

/** The game of docs/debugging.md, with its bug. Gives its folder, the text of its launch.json, and the line that mends it. */
export function gameOfTheManual() {
  const page = readFileSync(path.join(CHECKOUT, "docs/debugging.md"), "utf8");
  const block = (mark) => page.split(`\`\`\`${mark}\n`)[1].split("```")[0];
  const game = path.join(folderWith({}), "mygame");
  execFileSync(RHASTER, ["new", game]);
  appendFileSync(path.join(game, "scripts/meteor.rhai"), `\n${block("rhai +mygame/scripts/meteor.rhai")}`);
  write(game, "hit.input", block("text mygame/hit.input"));
  const [wrong, right] = block("diff mygame/scripts/meteor.rhai").split("\n").map((line) => line.slice(1));
  return { game, launch: block("json mygame/.vscode/launch.json"), wrong, right };
}
