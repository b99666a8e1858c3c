// Colours Rhai with the engine that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

import { CHECKOUT } from "./games.mjs";

const read = (file) => readFileSync(path.join(CHECKOUT, file));
await oniguruma.loadWASM(read("tools/vscode/node_modules/vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({ onigLib: oniguruma, loadGrammar: () => JSON.parse(read("tools/vscode/syntax/rhai.tmLanguage.json")) });
const grammar = await registry.loadGrammar("source.rhai");

test("each kind of token has its scope", () => {
  for (const [line, word, scope] of [
    ["fn update(dt) {", "update", "entity.name.function"],
    ["for n in 0..LIMIT {", "LIMIT", "variable.other.constant"],
    ["this.x += 1.5e3;", "1.5e3", "constant.numeric"],
    ["this.loop = this.x;", "loop", "variable.other.property"],
    ["e.send(1)", "send", "entity.name.function"],
    ['print("a \\" // b");', "// b", "string.quoted.double"],
    ["`a ${#{ b: 1 }.b + game.c} d`", "game", "variable.language"],
    ["`a ${#{ b: 1 }.b} d`", " d", "string.template"],
    ["/* a /* b */ if */ x", "if", "comment.block"],
    ['#"a " if"#', "if", "string.quoted.raw"],
    ["if c == '\"' { return; }", "return", "keyword.control"],
    ["ui::ask()", "ui", "entity.name.namespace"],
  ]) {
    const token = grammar.tokenizeLine(line, null).tokens.find(({ endIndex }) => endIndex > line.indexOf(word));
    assert.equal(token.scopes.at(-1), `${scope}.rhai`, line);
  }
});

test("no string, comment or block is left open at the end of a script of the library", () => {
  for (const name of readdirSync(path.join(CHECKOUT, "scripts"))) {
    const lines = read(`scripts/${name}`).toString().split("\n");
    assert.equal(lines.reduce((stack, line) => grammar.tokenizeLine(line, stack).ruleStack, null).depth, 1, name);
  }
});
