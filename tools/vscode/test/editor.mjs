// An editor's side of a debugging session, over the protocol's own test client.

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as path from "node:path";

import testSupport from "@vscode/debugadapter-testsupport";

import { RHASTER } from "./games.mjs";

const THREAD = { threadId: 1 };
const PATIENCE = 60000;

export class Editor {
  output = "";

  /** `breakpoints` has a list for each script's name. */
  static async launch(test, game, breakpoints = {}, launch = {}, abilities = {}) {
    const editor = new Editor(test, game);
    const { client } = editor;
    await Promise.all([client.waitForEvent("initialized"), client.initializeRequest({ adapterID: "rhaster", pathFormat: "path", ...abilities })]);
    await client.launchRequest({ game, headless: true, ...launch });
    for (const [name, list] of Object.entries(breakpoints)) editor.verdicts = await editor.setBreakpoints(name, list);
    await editor.until(() => client.configurationDoneRequest());
    return editor;
  }

  constructor(test, game) {
    this.game = game;
    this.program = spawn(RHASTER, ["dap"], { cwd: path.dirname(game), stdio: ["pipe", "pipe", "inherit"] });
    this.exit = once(this.program, "exit");
    this.client = new testSupport.DebugClient("", "", "rhaster");
    this.client.defaultTimeout = PATIENCE;
    this.client.connect(this.program.stdout, this.program.stdin);
    this.client.on("output", ({ body }) => (this.output += body.output));
    this.client.on("exited", ({ body }) => (this.exitCode = body.exitCode));
    this.changed = [];
    this.client.on("breakpoint", ({ body }) => this.changed.push(body.breakpoint));
    test.after(() => this.program.kill());
  }

  script(name) {
    return path.join(this.game, "scripts", `${name}.rhai`);
  }

  async ask(command, given) {
    return (await this.client.send(command, given)).body;
  }

  async setBreakpoints(name, breakpoints) {
    return (await this.ask("setBreakpoints", { source: { path: this.script(name) }, breakpoints })).breakpoints;
  }

  /** Gives the place where the game next stops, or "ended". */
  async until(action) {
    let listener;
    const event = new Promise((resolve, reject) => {
      listener = resolve;
      setTimeout(() => reject(new Error(`the game did not stop: ${this.output.slice(0, 1000)}`)), PATIENCE).unref();
    });
    this.client.on("stopped", listener).on("terminated", listener);
    await action();
    this.stop = (await event).body;
    this.client.off("stopped", listener).off("terminated", listener);
    this.frames = this.stop.reason === undefined ? [] : (await this.ask("stackTrace", THREAD)).stackFrames;
    return this.place;
  }

  go(command) {
    return this.until(() => this.ask(command, THREAD));
  }

  get place() {
    const [top] = this.frames;
    return top === undefined ? "ended" : this.frames.length === 1 ? top.name : `${top.source.name}:${top.line}`;
  }

  async evaluate(expression, frame = 0, context = "watch") {
    return (await this.ask("evaluate", { expression, frameId: this.frames[frame].id, context })).result;
  }

  /** Opens a scope, and then a variable for each further name. Gives the last that it opened, with its `children`. */
  async open(...names) {
    let node = { children: (await this.ask("scopes", { frameId: this.frames[0].id })).scopes };
    for (const name of names) {
      node = node.children.find((child) => child.name === name);
      node.children = (await this.ask("variables", { variablesReference: node.variablesReference })).variables;
    }
    return node;
  }

  async values(...names) {
    return Object.fromEntries((await this.open(...names)).children.map(({ name, value }) => [name, value]));
  }

  /** As "Break on Value Change" does. */
  async watch(...names) {
    const { variablesReference } = await this.open(...names.slice(0, -1));
    const { dataId } = await this.ask("dataBreakpointInfo", { variablesReference, name: names.at(-1) });
    if (dataId !== null) await this.ask("setDataBreakpoints", { breakpoints: [{ dataId }] });
    return dataId;
  }
}
