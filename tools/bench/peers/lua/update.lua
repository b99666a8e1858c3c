-- The Lua peers for bunnymark_update. Usage, from this folder: lua update.lua PEER
local bunny = require("bunny")
local timing = require("timing")
local bunnies = bunny.spawn_all()

local function step()
  for i = 1, #bunnies do bunnies[i]:update() end
end

local function checksum()
  local sum = 0
  for _, entity in ipairs(bunnies) do sum = sum + entity.x + entity.y end
  return 16 * sum
end

timing.measure("bunnymark_update", arg[1], step, checksum)
