-- A battle of 64 units run from an event queue: 600 attacks a frame, whose handlers post further events.
local UNITS, ATTACKS = 64, 600
local max, min = math.max, math.min
local seed = 12345
local function roll(n) seed = seed * 16807 % 2147483647; return seed % n end
local units, queue, score = {}, {}, 0
for i = 1, UNITS do units[i] = { hp = 100, power = 8 + roll(12), armour = roll(6), kills = 0 } end

local function post(event) queue[#queue + 1] = event end

local function on_attack(event)
  local luck = roll(10)
  if luck == 0 then return end
  local power = event.source.power * (luck == 9 and 2 or 1)
  local amount = max(1, power - event.target.armour)
  post({ kind = "damage", source = event.source, target = event.target, amount = amount })
  if luck == 1 then post({ kind = "attack", source = event.target, target = event.source }) end
end

local function on_damage(event)
  local target = event.target
  if target.hp <= 0 then return end
  target.hp = target.hp - event.amount
  if target.hp <= 0 then post({ kind = "death", source = event.source, target = target }) end
end

local function on_death(event)
  event.source.kills = event.source.kills + 1
  post({ kind = "heal", target = event.target, amount = 100 })
end

local function on_heal(event) event.target.hp = min(100, event.target.hp + event.amount) end

local listeners = {
  attack = { on_attack },
  damage = { on_damage, function(event) score = score + event.amount end },
  death = { on_death, function(event) score = score + 50 * event.source.kills end },
  heal = { on_heal },
}

local function update()
  for i = 0, ATTACKS - 1 do
    post({ kind = "attack", source = units[1 + i % UNITS], target = units[1 + roll(UNITS)] })
  end
  while #queue > 0 do
    local batch = queue
    queue = {}
    for _, event in ipairs(batch) do
      for _, listener in ipairs(listeners[event.kind]) do listener(event) end
    end
  end
  local sum = score
  for _, unit in ipairs(units) do sum = sum + unit.hp end
  return sum
end

for frame = 0, (tonumber(arg[1]) or 4) - 1 do
  local sum = update()
  if frame == 3 then print(string.format("%d", sum)) end
end
