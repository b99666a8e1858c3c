-- 60 boids steer by cohesion, alignment and separation, with vectors and small helpers.
local COUNT, SIGHT, ELBOW_ROOM, TOP_SPEED = 60, 40.0, 14.0, 2.0
local floor, sqrt = math.floor, math.sqrt
local seed = 12345
local function roll(n) seed = seed * 16807 % 2147483647; return seed % n end

local Vec = {}
Vec.__index = Vec
local function vec2(x, y) return setmetatable({ x = x, y = y }, Vec) end
function Vec.__add(a, b) return vec2(a.x + b.x, a.y + b.y) end
function Vec.__sub(a, b) return vec2(a.x - b.x, a.y - b.y) end
function Vec.__mul(v, n) return vec2(v.x * n, v.y * n) end
function Vec.__div(v, n) return vec2(v.x / n, v.y / n) end
function Vec:length() return sqrt(self.x * self.x + self.y * self.y) end
function Vec:normalized() local length = self:length(); return length > 0 and self / length or self end

local boids = {}
for i = 1, COUNT do
  local pos = vec2(roll(3200) / 10.0, roll(1800) / 10.0)
  boids[i] = { pos = pos, vel = vec2(roll(41) - 20, roll(41) - 20) / 10.0 }
end

local function limited(v, most) return v:length() > most and v:normalized() * most or v end
local function wrapped(v) return vec2(v.x % 320.0, v.y % 180.0) end

local function steering(boid)
  local center, heading, away, seen = vec2(0, 0), vec2(0, 0), vec2(0, 0), 0
  for _, other in ipairs(boids) do
    if other ~= boid then
      local offset = other.pos - boid.pos
      local distance = offset:length()
      if distance < SIGHT then
        center = center + offset
        heading = heading + other.vel
        seen = seen + 1
        if distance < ELBOW_ROOM then away = away - offset:normalized() end
      end
    end
  end
  if seen == 0 then return away end
  return limited(center / seen * 0.002 + (heading / seen - boid.vel) * 0.05 + away * 0.3, 0.25)
end

local function update()
  local forces, sum = {}, 0
  for i, boid in ipairs(boids) do forces[i] = steering(boid) end
  for i, boid in ipairs(boids) do
    boid.vel = limited(boid.vel + forces[i], TOP_SPEED)
    boid.pos = wrapped(boid.pos + boid.vel)
    sum = sum + floor(boid.pos.x * 97.3 + boid.pos.y * 31.7)
  end
  return sum
end

for frame = 0, (tonumber(arg[1]) or 4) - 1 do
  local sum = update()
  if frame == 3 then print(string.format("%d", sum)) end
end
