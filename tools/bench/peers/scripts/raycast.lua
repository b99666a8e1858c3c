-- Casts 640 rays through a 32x32 tile map from a turning camera, and finds each wall's height and texture column.
local SIDE, RAYS = 32, 640
local abs, cos, floor, min, sin = math.abs, math.cos, math.floor, math.min, math.sin
local seed = 12345
local function roll(n) seed = seed * 16807 % 2147483647; return seed % n end
local player = { x = 16.3, y = 16.6, facing = 0.1 }

local tiles = {}
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do
    local edge = x == 0 or y == 0 or x == SIDE - 1 or y == SIDE - 1
    local clearing = abs(x - 16) < 7 and abs(y - 16) < 7
    tiles[#tiles + 1] = (edge or (not clearing and roll(6) == 0)) and 1 + roll(4) or 0
  end
end

local function cast(x, y, dx, dy)
  local column, row = floor(x), floor(y)
  local delta_x, delta_y = abs(1.0 / dx), abs(1.0 / dy)
  local step_x, step_y = dx < 0 and -1 or 1, dy < 0 and -1 or 1
  local next_x = delta_x * (dx < 0 and x - column or column + 1 - x)
  local next_y = delta_y * (dy < 0 and y - row or row + 1 - y)
  while true do
    local sideways = next_x < next_y
    if sideways then
      next_x, column = next_x + delta_x, column + step_x
    else
      next_y, row = next_y + delta_y, row + step_y
    end
    local tile = tiles[row * SIDE + column + 1]
    if tile > 0 then
      local distance = sideways and next_x - delta_x or next_y - delta_y
      local along = sideways and y + distance * dy or x + distance * dx
      return tile, distance, along - floor(along)
    end
  end
end

local function update()
  player.facing = player.facing + 0.05
  local dir_x, dir_y = cos(player.facing), sin(player.facing)
  local sum = 0
  for ray = 0, RAYS - 1 do
    local across = (2.0 * ray / RAYS - 1.0) * 0.66
    local tile, distance, u = cast(player.x, player.y, dir_x - dir_y * across, dir_y + dir_x * across)
    local height = min(360, floor(360.0 / distance))
    sum = sum + height * tile + floor(u * 64.0)
  end
  return sum
end

for frame = 0, (tonumber(arg[1]) or 4) - 1 do
  local sum = update()
  if frame == 3 then print(string.format("%d", sum)) end
end
