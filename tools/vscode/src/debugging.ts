// Makes F5 debug the game of the open file, with or without a launch.json.

import * as path from "node:path";
import * as vscode from "vscode";

import { gameOf, gamesInWorkspace, needProgram } from "./program";

export function launchOf(game: string): vscode.DebugConfiguration {
  return { type: "rhaster", request: "launch", name: path.basename(game), game };
}

async function chooseGame(): Promise<string | undefined> {
  const open = vscode.window.activeTextEditor?.document.uri;
  const own = open?.scheme === "file" ? gameOf(open.fsPath) : undefined;
  if (own !== undefined) return own;
  const games = await gamesInWorkspace();
  if (games.length > 1) return vscode.window.showQuickPick(games, { placeHolder: "Which game?" });
  if (games.length === 0) void vscode.window.showErrorMessage("Open a game's folder, or one of its scripts.");
  return games[0];
}

const configurations: vscode.DebugConfigurationProvider = {
  async resolveDebugConfiguration(_folder, given): Promise<vscode.DebugConfiguration | undefined> {
    const game: string | undefined = given.game ?? (await chooseGame());
    if (game === undefined || needProgram() === undefined) return undefined;
    return { ...launchOf(game), ...given };
  },
};

const everyGame: vscode.DebugConfigurationProvider = {
  provideDebugConfigurations: async (): Promise<vscode.DebugConfiguration[]> => (await gamesInWorkspace()).map(launchOf),
};

const adapters: vscode.DebugAdapterDescriptorFactory = {
  createDebugAdapterDescriptor(session): vscode.DebugAdapterDescriptor | undefined {
    const program = needProgram();
    // Paths in a launch count from here, and F9 and F12 write here.
    const cwd = session.workspaceFolder?.uri.fsPath ?? path.dirname(path.resolve(session.configuration.game));
    return program === undefined ? undefined : new vscode.DebugAdapterExecutable(program, ["dap"], { cwd });
  },
};

export function registerDebugger(): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugConfigurationProvider("rhaster", configurations),
    vscode.debug.registerDebugConfigurationProvider("rhaster", everyGame, vscode.DebugConfigurationProviderTriggerKind.Dynamic),
    vscode.debug.registerDebugAdapterDescriptorFactory("rhaster", adapters),
  ];
}
