-- The entities of bunnymark and bunnymark_update, which ../README.md defines.
local bunny = {}

local Bunny = {}
Bunny.__index = Bunny

function Bunny:update()
  self.vy = self.vy + 0.25
  self.x = self.x + self.vx
  self.y = self.y + self.vy
  if self.x < 0.0 then
    self.x = 0.0
    self.vx = -self.vx
  elseif self.x > 784.0 then
    self.x = 784.0
    self.vx = -self.vx
  end
  if self.y < 0.0 then
    self.y = 0.0
    self.vy = -self.vy
  elseif self.y > 464.0 then
    self.y = 464.0
    self.vy = -self.vy
  end
end

function bunny.spawn_all()
  local seed = 1
  local function random_below(limit)
    seed = seed * 48271 % 2147483647
    return seed % limit + 0.0
  end

  local bunnies = {}
  for i = 1, 10000 do
    local x = random_below(785)
    local y = random_below(465)
    local vx = (random_below(129) - 64) / 16
    local vy = (random_below(129) - 64) / 16
    bunnies[i] = setmetatable({ x = x, y = y, vx = vx, vy = vy }, Bunny)
  end
  return bunnies
end

return bunny
