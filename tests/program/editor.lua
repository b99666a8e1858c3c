-- Drives the language server from Neovim, in the game that `rhaster new` makes. Prints a line for each answer.
local function await(what, is_so)
    assert(vim.wait(60000, is_so, 20), "gave up waiting for " .. what)
end

local function set_line(text)
    vim.api.nvim_buf_set_lines(0, 1, 2, true, { text })
end

-- The cursor stands at the `|`.
local function ask(method, marked, new_name)
    set_line((marked:gsub("|", "")))
    local position = { line = 1, character = marked:find("|") - 1 }
    local params = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = position, newName = new_name }
    local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
    return reply.result
end

local function say(...)
    io.stdout:write(table.concat({ ... }, " "):gsub("\n", " "), "\n")
end

local function complete(marked)
    say("completes", marked, "with", unpack(vim.tbl_map(function(item) return item.label end, ask("completion", marked))))
end

vim.cmd("edit game/scripts/score.rhai")
vim.api.nvim_buf_set_lines(0, 0, -1, true, { "fn late_update(dt) {", "game.scroe += 1;", "}" })
await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
say("diagnostic", found.lnum, found.col, found.message)
set_line("game.score += 1;")
await("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

complete('create("|')
complete('play_sound("|");')
complete("game.|")
complete("this.|")
complete("pla|")
say("hover", ask("hover", "rand_i|nt(1, 2);").contents.value)
local definition = ask("definition", 'create("met|eor", 0, 0);')
local lines = vim.fn.readfile(vim.uri_to_fname(definition.uri))
say("definition", lines[definition.range.start.line + 1])

local help = ask("signatureHelp", 'create("a, b", min(1, 2), |')
local signature = help.signatures[help.activeSignature + 1]
local span = signature.parameters[help.activeParameter + 1].label
say("signature", signature.label, "at", signature.label:sub(span[1] + 1, span[2]))
say("references", unpack(vim.tbl_map(function(place) return place.uri end, ask("references", "game.sc|ore += 1;"))))
say("symbols", ask("documentSymbol", "|")[1].name)
vim.lsp.util.apply_workspace_edit(ask("rename", "game.sc|ore += 1;", "points"), "utf-16")
local function line_of(file, number)
    return vim.fn.getbufline(vim.fn.bufnr(file), number)[1]
end
say("renamed", line_of("game/game.toml", 9), line_of("game/scripts/shot.rhai", 3))
vim.cmd("silent wall")

vim.cmd("edit game/game.toml")
vim.api.nvim_buf_set_lines(0, -1, -1, true, { "[sound.wrong]", 'notes = "c d h"' })
await("a diagnostic in notes", function() return #vim.diagnostic.get(0) > 0 end)
found = vim.diagnostic.get(0)[1]
say("notes", vim.api.nvim_buf_line_count(0) - 1 - found.lnum, found.col, found.message)
