// Lists each game's tests in the test view, and runs them, through `rhaster test --json`.

import { spawn } from "node:child_process";
import * as path from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";

import { launchOf } from "./debugging";
import { findProgram, gameOf, gamesInWorkspace } from "./program";

/** A line of the program's output. Only a test that has been run has `passed`. */
interface Report {
  name: string;
  file: string;
  line: number;
  passed?: boolean;
  printed?: string[];
  error?: { message: string; report: string; file?: string; line?: number };
}

/** A recorded run can be debugged, since it is only input for the game. */
const RECORDED = new vscode.TestTag("recorded");

/** Gives what went to standard error. */
function runTests(game: string, flags: string[], take: (report: Report) => void, token?: vscode.CancellationToken): Promise<string> {
  return new Promise((resolve) => {
    const child = spawn(findProgram() ?? "rhaster", ["test", game, "--json", ...flags]);
    const cancelling = token?.onCancellationRequested(() => child.kill());
    let errors = "";
    child.stderr.on("data", (text) => (errors += text));
    createInterface(child.stdout).on("line", (line) => {
      // A game that fails to load may have printed first.
      if (line.startsWith('{"name":')) take(JSON.parse(line));
    });
    child.on("error", (error) => resolve(error.message));
    child.on("close", () => {
      cancelling?.dispose();
      resolve(errors);
    });
  });
}

function lineRange(line: number): vscode.Range {
  return new vscode.Range(line - 1, 0, line - 1, 0);
}

function childrenOf(items: vscode.TestItemCollection): vscode.TestItem[] {
  return Array.from(items, ([, item]) => item);
}

export class TestView {
  private readonly controller = vscode.tests.createTestController("rhaster", "Rhaster");
  private readonly watcher = vscode.workspace.createFileSystemWatcher("**/{game.toml,*.rhai,*.input}");
  /** By game, the listing that waits for a burst of saves to end. */
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor() {
    this.controller.refreshHandler = () => this.listAll();
    this.controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, (request, token) => this.run(request, token), true);
    this.controller.createRunProfile("Debug", vscode.TestRunProfileKind.Debug, (request) => this.debug(request), true, RECORDED);
    for (const event of [this.watcher.onDidCreate, this.watcher.onDidChange, this.watcher.onDidDelete]) {
      event((file) => this.listSoon(file.fsPath));
    }
  }

  dispose(): void {
    this.timers.forEach((timer) => clearTimeout(timer));
    this.watcher.dispose();
    this.controller.dispose();
  }

  async listAll(): Promise<void> {
    const games = await gamesInWorkspace();
    for (const item of childrenOf(this.controller.items)) {
      if (!games.includes(item.id)) this.controller.items.delete(item.id);
    }
    for (const game of games) await this.list(game);
  }

  private listSoon(file: string): void {
    const game = path.basename(file) === "game.toml" ? "" : gameOf(file);
    if (game === undefined || game === file) return;
    clearTimeout(this.timers.get(game));
    this.timers.set(game, setTimeout(() => void (game === "" ? this.listAll() : this.list(game)), 300));
  }

  private async list(game: string): Promise<void> {
    const tests: vscode.TestItem[] = [];
    const errors = await runTests(game, ["--list"], (report) => {
      const test = this.controller.createTestItem(report.name, report.name.split(" test_").pop() ?? "", vscode.Uri.file(report.file));
      test.range = lineRange(report.line);
      test.tags = report.name.endsWith(".input") ? [RECORDED] : [];
      test.description = test.tags.length > 0 ? undefined : path.basename(report.file);
      tests.push(test);
    });
    const item = this.controller.items.get(game) ?? this.controller.createTestItem(game, path.basename(game), vscode.Uri.file(game));
    this.controller.items.add(item);
    // While a script is broken, the tests stay as they were.
    item.error = errors === "" ? undefined : errors.split("\n")[0];
    if (errors === "") item.children.replace(tests);
  }

  /** With each game among them as its tests. */
  private chosen(request: vscode.TestRunRequest): vscode.TestItem[] {
    const isWanted = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    const items = (request.include ?? childrenOf(this.controller.items)).filter(isWanted);
    return items.flatMap((item) => (item.parent === undefined ? childrenOf(item.children) : [item])).filter(isWanted);
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const chosen = this.chosen(request);
    chosen.forEach((test) => run.enqueued(test));
    for (const game of childrenOf(this.controller.items)) {
      const waiting = new Map(chosen.filter((test) => test.parent === game).map((test) => [test.id, test]));
      if (waiting.size === 0 || token.isCancellationRequested) continue;
      const filter = waiting.size === 1 ? ["--", ...waiting.keys()] : [];
      const take = (report: Report): void => {
        const test = waiting.get(report.name);
        if (test !== undefined && waiting.delete(report.name)) showOutcome(run, test, report);
      };
      const errors = await runTests(game.id, filter, take, token);
      for (const test of waiting.values()) {
        if (token.isCancellationRequested) run.skipped(test);
        else run.errored(test, new vscode.TestMessage(errors));
      }
    }
    run.end();
  }

  private async debug(request: vscode.TestRunRequest): Promise<void> {
    const test = this.chosen(request).find((chosen) => chosen.tags.some((tag) => tag.id === RECORDED.id));
    if (test?.parent === undefined || test.uri === undefined) return;
    const launch = { ...launchOf(test.parent.id), input: test.uri.fsPath };
    await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(test.uri), launch);
  }
}

function showOutcome(run: vscode.TestRun, test: vscode.TestItem, { printed = [], error }: Report): void {
  const lines = error === undefined ? printed : [...printed, error.report];
  for (const line of lines) run.appendOutput(`${line.replaceAll("\n", "\r\n")}\r\n`, undefined, test);
  if (error === undefined) return run.passed(test);
  const message = new vscode.TestMessage(error.message);
  if (error.file !== undefined && path.isAbsolute(error.file)) {
    message.location = new vscode.Location(vscode.Uri.file(error.file), lineRange(error.line ?? 1));
  }
  run.failed(test, message);
}
