// Uses the built extension as a person would, in code-server under Chromium. `tools/shipping/vscode.sh` runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

import { CHECKOUT, RHASTER, folderWith, gameOfTheManual, write } from "./games.mjs";

const { CODE_SERVER, PICTURES } = process.env;
const { game, launch } = gameOfTheManual();
const settings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.fontFamily": "DejaVu Sans Mono",
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "debug.toolBarLocation": "docked",
  "debug.openDebug": "openOnDebugBreak",
};
// conda-forge's launcher splits its arguments at spaces.
const home = folderWith({ "data/User/settings.json": JSON.stringify(settings) }, "home");
// Where `cargo install` puts it.
mkdirSync(`${home}/.cargo/bin`, { recursive: true });
symlinkSync(RHASTER, `${home}/.cargo/bin/rhaster`);
const env = {
  ...process.env,
  HOME: home,
  PATH: [path.dirname(CODE_SERVER), process.env.PATH].join(path.delimiter),
  // With no gallery, it asks nothing of the network.
  EXTENSIONS_GALLERY: "{}",
};
const flags = ["--user-data-dir", `${home}/data`, "--extensions-dir", `${home}/extensions`];
execFileSync(CODE_SERVER, [...flags, "--install-extension", path.join(CHECKOUT, "target/rhaster.vsix")], { env });
const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
// Its launcher passes no signal on, so it gets a process group, and all of that is ended.
const server = spawn(CODE_SERVER, [...flags, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"], { env, detached: true });
process.prependListener("exit", () => process.kill(-server.pid, "SIGKILL"));
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
page.setDefaultTimeout(60000);

const TOP_FRAME = '.debug-call-stack .monaco-list-row[data-index="0"]';
const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const picture = (name) => page.screenshot({ path: path.join(PICTURES, `${name}.png`) });
const click = (label) => page.locator(`.action-label[aria-label^="${label}"]:visible`).first().click();
const stoppedAt = (file, line) => sees(TOP_FRAME, new RegExp(`${file}\\s*${line}:`));

async function quickInput(text, choice) {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(text);
  await sees(".quick-input-list .monaco-list-row.focused", choice);
  await page.keyboard.press("Enter");
}

const command = (name) => quickInput(`>${name}`, name);

async function goTo(file, place) {
  await quickInput(`${file}:${place}`, file);
  await sees(".tab.active", file);
  await sees(".statusbar-item", `Ln ${place.split(":")[0]},`);
}

async function stopDebugging() {
  await click("Stop");
  await page.locator('.action-label[aria-label^="Stop"]:visible').first().waitFor({ state: "detached" });
}

async function editing() {
  await goTo("shot.rhai", "3:1");
  await sees(".statusbar-item", "Rhai");
  await page.keyboard.type("game.scroe += 1; ");
  await command("View: Focus Problems");
  await sees(".markers-panel .monaco-list-row", "did you mean `score`?");
  const colours = await page.locator(".view-line span span").evaluateAll((spans) => spans.map((span) => getComputedStyle(span).color));
  assert.ok(new Set(colours).size >= 5, "the script is not coloured");
  await picture("diagnostic");
  await command("File: Revert File");

  await goTo("shot.rhai", "4:18");
  await command("Trigger Parameter Hints");
  await sees(".parameter-hints-widget .parameter.active", /^x$/);
  await page.keyboard.press("Escape");
  await goTo("meteor.rhai", "2:6");
  await page.keyboard.press("F2");
  await page.locator(".rename-box input").fill("tumble");
  await page.keyboard.press("Enter");
  await sees(".view-line", /this.angle.\+=.this.tumble/);
  await command("File: Revert File");
}

async function testing() {
  await command("Testing: Focus on Test Explorer View");
  await sees(".test-explorer .monaco-list-row", "mygame");
  await command("Test: Run All Tests");
  await sees(".test-explorer", "0/1");
  await goTo("rules.rhai", "1:1");
  await sees(".monaco-editor", /found.5,.expected.10/);
  await picture("tests");
}

/** With no launch.json, and in a window. */
async function stepping() {
  await goTo("ship.rhai", "5:1");
  await page.keyboard.press("F9");
  await page.keyboard.press("F5");
  await stoppedAt("ship.rhai", 5);
  await sees(".debug-call-stack", "in step 0");
  await click("Continue");
  await sees(".debug-call-stack", "in step 1");
  await picture("breakpoint");
  await click("Step Back");
  await page.locator(TOP_FRAME, { hasText: /ship.rhai\s*5:/ }).waitFor({ state: "detached" });
  await click("Reverse");
  await sees(".debug-call-stack", "in step 0");
  await click("Step Over");
  await stoppedAt("stay_on_screen.rhai", 5);
  await click("Step Back");
  await stoppedAt("ship.rhai", 5);
  await picture("stepped-back");
  await stopDebugging();
  await command("Remove All Breakpoints");
}

async function theManualsBug() {
  write(game, ".vscode/launch.json", launch);
  await command("View: Close All Editors");
  await goTo("score.rhai", "3:1");
  await command("Debug: Add Conditional Breakpoint");
  await page.locator(".breakpoint-widget .monaco-editor.focused").waitFor();
  await page.keyboard.insertText("game.score == 5");
  await page.keyboard.press("Enter");
  await sees(".debug-breakpoints", "score.rhai");
  await page.keyboard.press("F5");
  await stoppedAt("score.rhai", 3);
  const variable = (name) => page.locator(".debug-variables .monaco-list-row", { hasText: name });
  await variable(/^Game$/).click();
  await variable(/^score/).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Break on Value Change" }).click({ delay: 200 });
  await sees(".debug-breakpoints", "game.score");
  await click("Reverse");
  await stoppedAt("meteor.rhai", 15);
  await command("Debug Console: Focus on Debug Console View");
  await sees(".repl", "game.score: 10 -> 5");
  await page.mouse.move(900, 300);
  await page.waitForTimeout(1000);
  await picture("debugger");

  // What the engine changed has no line to show, and must still have its variables.
  await command("Remove All Breakpoints");
  await variable(/^this/).click();
  await variable(/^y\b/).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Break on Value Change" }).click({ delay: 200 });
  await sees(".debug-breakpoints", /meteor#\d+.y/);
  await click("Reverse");
  await sees(".repl", "by the engine's `move` phase");
  await sees(".debug-call-stack .monaco-list-row", "engine: move");
  await variable(/^Entities$/).waitFor();
  await picture("engine-phase");
  await stopDebugging();
}

try {
  for await (const line of createInterface(server.stdout)) {
    const [address] = /http:\/\/127\S+/.exec(line) ?? [];
    if (address === undefined) continue;
    await page.goto(`${address}?folder=${encodeURIComponent(game)}`);
    break;
  }
  server.stdout.resume();
  await sees(".explorer-folders-view", "game.toml");
  for (const part of [editing, testing, stepping, theManualsBug]) {
    await part();
    console.log(`ok ${part.name}`);
  }
} catch (error) {
  await picture("failure");
  throw error;
} finally {
  await browser.close();
}
process.exit();
