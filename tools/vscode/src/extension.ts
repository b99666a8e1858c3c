// Joins VS Code to the rhaster program, which does all the work: `lsp`, `dap` and `test`.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { registerDebugger } from "./debugging";
import { needProgram } from "./program";
import { TestView } from "./testing";

let client: LanguageClient | undefined;

async function connect(tests: TestView): Promise<void> {
  await deactivate();
  const program = needProgram();
  if (program === undefined) return;
  const documentSelector = [
    { scheme: "file", language: "rhai" },
    { scheme: "file", pattern: "**/game.toml" },
  ];
  client = new LanguageClient("rhaster", "Rhaster", { command: program, args: ["lsp"] }, { documentSelector });
  await Promise.all([client.start(), tests.listAll()]);
}

export function activate(context: vscode.ExtensionContext): void {
  const tests = new TestView();
  const onNewProgram = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("rhaster.path")) void connect(tests);
  });
  context.subscriptions.push(tests, onNewProgram, ...registerDebugger());
  void connect(tests);
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}
