// Drives `rhaster dap`, with no window.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import testSupport from "@vscode/debugadapter-testsupport";

import { Editor } from "./editor.mjs";
import { CHECKOUT, RHASTER, folderWith, gameOfTheManual, write } from "./games.mjs";

const MANIFEST = `start = "play"
game.hero = { name = "Ann", bag = [{ item = "rope" }, 7] }
prototype.friend = { behaviours = ["friend"], vx = 60 }
scene.play.entities = [{ behaviours = ["main"] }, { prototype = "friend" }]
scene.other.entities = [{ behaviours = ["blink"] }]
`;
const MAIN = `const BONUS = 5;
let hp = 3;
fn update(dt) {
    let friend = find("friend");
    let reply = friend.send("greet", step_number());
    let doubled = [1, 2].map(|n| {
        let twice = n * 2;
        twice
    });
    print(\`🙂 \${reply}\`); this.hp += 1;
}
`;
const FRIEND = `fn greet(step) {
    step + rand_int(0, 1000)
}
fn init() {
    let naps = 0;
    loop {
        wait(0.5);
        naps += 1;
    }
}
`;

function game(files = {}) {
  return folderWith({ "game.toml": MANIFEST, "scripts/main.rhai": MAIN, "scripts/friend.rhai": FRIEND, ...files });
}

test("the client's own scenario hits a breakpoint", async (t) => {
  const folder = game();
  const client = new testSupport.DebugClient(RHASTER, "dap", "rhaster");
  client.defaultTimeout = 60000;
  await client.start();
  t.after(() => client.stop());
  await client.hitBreakpoint({ game: folder, headless: true }, { path: path.join(folder, "scripts/main.rhai"), line: 5 });
});

test("the manual's bug is found and mended as the manual says", async (t) => {
  const { game, launch, wrong, right } = gameOfTheManual();
  const [configuration] = JSON.parse(launch).configurations;
  const breakpoints = { score: [{ line: 3, condition: "game.score == 5" }] };
  const editor = await Editor.launch(t, game, breakpoints, { ...configuration, input: path.join(game, configuration.input) });
  assert.equal(editor.place, "score.rhai:3");
  await editor.watch("Game", "score");
  assert.equal(await editor.go("reverseContinue"), "meteor.rhai:15");
  assert.equal(editor.stop.reason, "data breakpoint");
  assert.match(editor.stop.text, /^game.score: 10 -> 5, in step \d+, by meteor.rhai:15$/);
  assert.equal(await editor.evaluate("this.y < screen_height()"), "true");
  assert.equal(await editor.go("reverseContinue"), "shot.rhai:3");

  await editor.ask("setDataBreakpoints", { breakpoints: [] });
  await editor.setBreakpoints("score", [{ line: 3, condition: "step_number() == 129" }]);
  await editor.until(() => write(game, "scripts/meteor.rhai", readFileSync(editor.script("meteor"), "utf8").replace(wrong, right)));
  assert.equal(await editor.go("continue"), "score.rhai:3");
  assert.equal(await editor.evaluate("game.score"), "10");
  assert.deepEqual([await editor.go("continue"), editor.exitCode], ["ended", 0]);
});

test("conditions, hit counts and log messages", async (t) => {
  const main = [{ line: 4, logMessage: "hp {this.hp}", hitCondition: "% 2" }, { line: 5, condition: "this.hp > 4", hitCondition: "2" }];
  const editor = await Editor.launch(t, game(), { main });
  assert.deepEqual([editor.place, editor.stop.reason, editor.stop.hitBreakpointIds], ["main.rhai:5", "breakpoint", [editor.verdicts[1].id]]);
  assert.match(editor.output, /^🙂 \d+\nhp 4\n🙂 \d+\n🙂 \d+\nhp 6\n$/);
});

test("a breakpoint that cannot work says why", async (t) => {
  const folder = game({ "scripts/spare.rhai": "fn init() { 1 }", "scripts/broken.rhai": "fn init() {" });
  const editor = await Editor.launch(t, folder, { spare: [{ line: 1 }], main: [{ line: 2 }, { line: 3 }, { line: 4, condition: "1 +" }] });
  assert.deepEqual(editor.verdicts.map(({ verified, line }) => [verified, line]), [[false, undefined], [true, 4], [false, undefined]]);
  assert.match(editor.verdicts[0].message, /top level/);
  assert.match(editor.changed[0].message, /the game does not use this script/);
  assert.match((await editor.setBreakpoints("broken", [{ line: 1 }]))[0].message, /broken.rhai:1/);
  assert.match((await editor.setBreakpoints("missing", [{ line: 1 }]))[0].message, /cannot be read/);
});

test("stepping goes into a message and a closure, out again, and over a wait", async (t) => {
  const editor = await Editor.launch(t, game(), { main: [{ line: 5, hitCondition: "1" }] });
  assert.equal(await editor.go("stepIn"), "friend.rhai:2");
  assert.deepEqual(editor.frames.map(({ name }) => name), ["greet (friend#2)", "update (main#1)", "engine: update, in step 0"]);
  assert.deepEqual([await editor.evaluate("this"), await editor.evaluate("this", 1)], ["friend#2", "main#1"]);
  assert.deepEqual([await editor.go("stepOut"), await editor.go("stepIn"), await editor.go("next")], ["main.rhai:6", "main.rhai:7", "main.rhai:8"]);
  assert.equal((await editor.values("Locals")).twice, "2");

  await editor.setBreakpoints("friend", [{ line: 7 }]);
  await editor.go("continue");
  assert.deepEqual([await editor.go("next"), await editor.evaluate("[naps, step_number()]")], ["friend.rhai:8", "[1, 60]"]);
  assert.deepEqual([await editor.go("stepBack"), await editor.evaluate("[naps, step_number()]")], ["friend.rhai:7", "[1, 30]"]);
  assert.deepEqual([await editor.go("stepBack"), await editor.go("stepBack")], ["friend.rhai:8", "friend.rhai:7"]);
  assert.equal(editor.frames.at(-1).name, "engine: start, in the start");
});

test("locals, this, game and other entities open as trees, and long arrays by the page", async (t) => {
  const editor = await Editor.launch(t, game(), { main: [{ line: 10, hitCondition: "3" }] });
  assert.deepEqual(Object.keys(await editor.values("Locals")), ["this", "dt", "friend", "reply", "doubled"]);
  assert.equal((await editor.values("Locals", "this")).hp, "5");
  assert.equal((await editor.values("Locals", "friend")).x, "2.0");
  assert.equal((await editor.values("Entities", "friend#2")).vx, "60.0");
  assert.deepEqual(await editor.values("Constants"), { BONUS: "5" });
  const [item] = (await editor.open("Game", "hero", "bag", "[0]")).children;
  assert.deepEqual([item.value, item.type, item.evaluateName], ['"rope"', "string", "game.hero.bag[0].item"]);

  const long = await editor.ask("evaluate", { expression: "let all = []; for n in 0..50000 { all.push(n); } all", frameId: 1 });
  assert.ok(long.indexedVariables === 50000 && long.result.length < 100);
  const { variables } = await editor.ask("variables", { variablesReference: long.variablesReference, filter: "indexed", start: 49998, count: 100 });
  assert.deepEqual(variables.map(({ name, value }) => name + value), ["[49998]49998", "[49999]49999"]);
  await editor.go("next");
  await assert.rejects(editor.ask("variables", { variablesReference: long.variablesReference }), /earlier stop/);
});

test("watches and hover see the frame, and what would change the run is refused", async (t) => {
  const editor = await Editor.launch(t, game(), { main: [{ line: 10 }] });
  assert.equal(await editor.evaluate("doubled[1] + BONUS + this.hp", 0, "hover"), "12");
  await assert.rejects(editor.evaluate("this.hp = 0", 0, "repl"), /only looks/);
  await assert.rejects(editor.evaluate("nonsense"), /nonsense/);
});

test("a run that is stopped, looked at and gone back through ends as one that is not", async (t) => {
  const folder = game();
  const plain = execFileSync(RHASTER, ["run", folder, "--headless", "--steps", "70", "--seed", "9"], { encoding: "utf8" });
  const editor = await Editor.launch(t, folder, { friend: [{ line: 2, condition: "rand() < 2.0 && step % 20 == 19" }] }, { steps: 70, seed: 9 });
  do {
    await editor.evaluate("rand_int(0, 9) + greet(1)");
    for (const command of ["next", "stepIn", "stepBack", "stepBack"]) await editor.go(command);
  } while ((await editor.go("continue")) !== "ended");
  assert.equal(editor.output, plain);
});

test("a data breakpoint names the engine's phase, and a local cannot have one", async (t) => {
  const editor = await Editor.launch(t, game(), { main: [{ line: 10, hitCondition: "3" }] });
  assert.equal(await editor.watch("Locals", "reply"), null);
  const byName = await editor.ask("dataBreakpointInfo", { name: "friend.x", frameId: 1 });
  assert.equal(await editor.watch("Locals", "friend", "x"), byName.dataId);
  assert.equal(await editor.go("reverseContinue"), "engine: move, in step 1");
  assert.match(editor.stop.text, /^friend#2.x: 1.0 -> 2.0, in step 1, by the engine's `move` phase/);
  assert.equal((await editor.values("Entities", "friend#2")).x, "1.0");
  const [{ source, line }] = editor.frames;
  const { content } = await editor.ask("source", { source, sourceReference: source.sourceReference });
  assert.match(content.split("\n")[line - 1], /^move +\/\/ velocity/);
  const { breakpoints } = await editor.ask("setBreakpoints", { source, breakpoints: [{ line }] });
  assert.equal(breakpoints[0].verified, false);
});

test("an error stops with its locals, and a saved fix goes on from there", async (t) => {
  const folder = game({ "scripts/friend.rhai": FRIEND.replace("step + ", "[1, 2, 3][step] + ") });
  const editor = await Editor.launch(t, folder, {}, { steps: 5 });
  assert.deepEqual([editor.place, editor.stop.reason, (await editor.values("Locals")).step], ["friend.rhai:2", "exception", "3"]);
  assert.match((await editor.ask("exceptionInfo", { threadId: 1 })).description, /out of bounds/);
  assert.deepEqual([await editor.until(() => write(folder, "scripts/friend.rhai", FRIEND)), editor.exitCode], ["ended", 0]);
  assert.equal(editor.output.match(/🙂/g).length, 5);
});

test("going on from an error, or a game that does not load, ends with status 1", async (t) => {
  const failing = await Editor.launch(t, game({ "scripts/friend.rhai": "fn greet(n) { throw n }" }));
  assert.deepEqual([await failing.go("continue"), failing.exitCode], ["ended", 1]);
  const broken = await Editor.launch(t, game({ "scripts/friend.rhai": "fn greet( {" }));
  assert.deepEqual([broken.place, broken.exitCode], ["ended", 1]);
  assert.match(broken.output, /friend.rhai:1:11: error/);
});

test("no time limit strikes while it is stopped", async (t) => {
  const editor = await Editor.launch(t, game(), { main: [{ line: 5, hitCondition: "1" }] }, { steps: 2 });
  const limit = /Time for a step or a load \| (\d+)/.exec(readFileSync(path.join(CHECKOUT, "docs/limits.md"), "utf8"));
  await sleep(1000 * limit[1] + 500);
  assert.equal(await editor.evaluate("let n = 0; for i in 0..20000 { n += 1; } n"), "20000");
  assert.deepEqual([await editor.go("continue"), editor.exitCode], ["ended", 0]);
});

test("scripts as people save them, by any path, and columns as the editor counts them", async (t) => {
  const saved = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const link = path.join(folderWith({}), "é link");
  symlinkSync(game({ "scripts/main.rhai": saved(MAIN) }), link);
  const column = MAIN.split("\n")[9].indexOf("this");
  const editor = await Editor.launch(t, link, { main: [{ line: 9, column }] }, {}, { linesStartAt1: false, columnsStartAt1: false });
  assert.deepEqual([editor.frames[0].source.path, editor.frames[0].line, editor.frames[0].column], [editor.script("main"), 9, column]);
  const { breakpoints } = await editor.ask("breakpointLocations", { source: { path: editor.script("main") }, line: 9 });
  assert.deepEqual(breakpoints, [{ line: 9, column: 4 }, { line: 9, column }]);
});

test("a script of the library is served, and can have a breakpoint", async (t) => {
  const editor = await Editor.launch(t, game(), {}, { scene: "other", stopOnEntry: true });
  const [{ source }] = editor.frames;
  assert.deepEqual([editor.stop.reason, source.name, source.path], ["entry", "blink.rhai", undefined]);
  const { content } = await editor.ask("source", { source, sourceReference: source.sourceReference });
  assert.equal(content, readFileSync(path.join(CHECKOUT, "scripts/blink.rhai"), "utf8"));
  const line = 1 + content.split("\n").indexOf("fn toggle() {");
  await editor.ask("setBreakpoints", { source, breakpoints: [{ line }] });
  assert.deepEqual([await editor.go("continue"), await editor.evaluate("step_number()")], [`blink.rhai:${line + 1}`, "6"]);
});

test("a running game can be paused, and the program ends when the editor leaves", async (t) => {
  for (const leave of [(editor) => editor.ask("disconnect"), (editor) => editor.program.stdin.end()]) {
    const editor = await Editor.launch(t, game(), {}, { stopOnEntry: true });
    await editor.ask("continue", { threadId: 1 });
    await assert.rejects(editor.ask("stackTrace", { threadId: 1 }), /not stopped/);
    await editor.go("pause");
    assert.equal(editor.stop.reason, "pause");
    await leave(editor);
    assert.deepEqual(await editor.exit, [0, null]);
  }
});

test("a wrong launch or a wrong message gets a clear error", async (t) => {
  const editor = new Editor(t, game());
  await assert.rejects(editor.ask("launch", {}), /names no game/);
  await assert.rejects(editor.ask("launch", { game: "startroper" }), /did you mean `startrooper`/);
  await assert.rejects(editor.ask("launch", { game: "hopper", steps: -1 }), /arguments of `launch`/);
  await assert.rejects(editor.ask("dance"), /not offered/);
  const typed = spawnSync(RHASTER, ["dap"], { input: "hello\n", encoding: "utf8" });
  assert.ok(typed.status === 1 && typed.stderr.includes("`hello` is not a header"));
});

test("n steps forward and n back show the same state", async (t) => {
  let seed = 20;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const folder = path.join(CHECKOUT, "games/startrooper");
  const input = path.join(folder, "tests/round.input");
  const line = 1 + readFileSync(path.join(folder, "scripts/shoot.rhai"), "utf8").split("\n").findIndex((text) => text.startsWith("fn update"));
  const editor = await Editor.launch(t, folder, { shoot: [{ line, hitCondition: "100" }] }, { input });
  const state = async () => {
    const trees = [["Locals"], ["Locals", "this"], ["Game"], ["Entities"]].map((names) => editor.values(...names));
    return JSON.stringify([editor.frames, ...(await Promise.all(trees))]);
  };
  const states = [];
  for (let count = 0; count < 120; count++) {
    states.push(await state());
    // To step out of a function that waits could take the rest of the run.
    const mayWait = editor.frames.at(-1).name.includes("timers");
    await editor.go(["next", "stepIn", "stepOut", "stepOut"][random(mayWait ? 2 : 4)]);
  }
  assert.ok(new Set(states.map((state) => /in step \d+/.exec(state)[0])).size > 2);
  for (const earlier of states.reverse()) {
    await editor.go("stepBack");
    assert.equal(await state(), earlier);
  }
});
