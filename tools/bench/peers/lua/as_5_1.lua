-- Runs a Lua 5.4 script in LuaJIT, so that one source serves both and 5.4 keeps its integer division.
-- Usage: luajit -joff as_5_1.lua SCRIPT [ARGUMENT...]
local path = table.remove(arg, 1)
local file = assert(io.open(path))
local source = file:read("*a"):gsub(" <const>", "")
file:close()

-- Only between two names or numbers. A division that this gets wrong shows in the checksum.
source = source:gsub("(#?[%w_.]+) // ([%w_.]+)", "floor_(%1 / %2)")
assert(load("local floor_ = math.floor; " .. source, "@" .. path))()
