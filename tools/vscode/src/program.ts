// Finds the rhaster program, and the game that a file belongs to.

import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

function isFile(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
}

export function findProgram(): string | undefined {
  const name = process.platform === "win32" ? "rhaster.exe" : "rhaster";
  const setting = vscode.workspace.getConfiguration("rhaster").get<string>("path", "");
  if (setting !== "") {
    const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? "";
    const named = path.resolve(root, setting.replace(/^~(?=[/\\])/, homedir()).replace("${workspaceFolder}", root));
    return [named, path.join(named, name)].find(isFile);
  }
  // An editor that was started from a desktop often lacks Cargo's folder on its PATH.
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), path.join(homedir(), ".cargo", "bin")];
  return folders.filter(path.isAbsolute).map((folder) => path.join(folder, name)).find(isFile);
}

/** As `findProgram`, and tells the user if there is none. */
export function needProgram(): string | undefined {
  const program = findProgram();
  if (program === undefined) {
    const message = "The rhaster program was not found. Put it on the PATH, or name it in the setting rhaster.path.";
    void vscode.window.showErrorMessage(message, "Open Settings").then((choice) => {
      if (choice !== undefined) void vscode.commands.executeCommand("workbench.action.openSettings", "rhaster.path");
    });
  }
  return program;
}

/** The nearest folder above `file` with a game.toml, or else a script that is a game by itself. */
export function gameOf(file: string): string | undefined {
  for (let folder = path.dirname(file); ; folder = path.dirname(folder)) {
    if (isFile(path.join(folder, "game.toml"))) return folder;
    if (folder === path.dirname(folder)) return file.endsWith(".rhai") ? file : undefined;
  }
}

export async function gamesInWorkspace(): Promise<string[]> {
  const manifests = await vscode.workspace.findFiles("**/game.toml", "**/{target,node_modules}/**");
  return manifests.map((manifest) => path.dirname(manifest.fsPath)).sort();
}
