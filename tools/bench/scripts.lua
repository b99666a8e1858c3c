-- The work of `rhaster bench state_machine flood_fill array_sort` in Lua 5.4, by the same method.
-- Usage: lua5.4 scripts.lua [SCENE...]
local total

local function state_machine()
  local Guard = {}
  Guard.__index = Guard
  local abs = math.abs

  function Guard:enter(state, wait)
    self.state = state
    self.wait = wait
    self.turns = self.turns + 1
  end

  function Guard:distance_to(target) return abs(target - self.x) end

  function Guard:walk_to(target, speed)
    if self:distance_to(target) <= speed then self.x = target
    elseif target > self.x then self.x = self.x + speed
    else self.x = self.x - speed end
  end

  function Guard:update()
    self.wait = self.wait - 1
    local state = self.state
    if state == "rest" then
      if self.wait <= 0 then self:enter("patrol", 20) end
    elseif state == "patrol" then
      self:walk_to(500, 2)
      if self:distance_to(500) < 300 then self:enter("chase", 15)
      elseif self.wait <= 0 then self:enter("rest", 3) end
    elseif state == "chase" then
      self:walk_to(500, 4)
      if self.wait % 4 == 0 then self.hp = self.hp - 1 end
      if self.hp < 4 then self:enter("flee", 40)
      elseif self.wait <= 0 then self:enter("rest", 2) end
    elseif state == "flee" then
      self:walk_to(0, 6)
      if self.wait <= 0 then
        self.hp = 10
        self:enter("rest", 5)
      end
    end
    total = total + self.turns
  end

  local guards = {}
  for x = 0, 999 do
    guards[x + 1] = setmetatable({ x = x + 0.0, state = "rest", wait = x % 7, hp = 10, turns = 0 }, Guard)
  end
  return function()
    for index = 1, #guards do guards[index]:update() end
  end
end

local function flood_fill()
  local SIDE <const> = 64
  local self = { grid = {}, paint = 1 }
  for y = 0, SIDE - 1 do
    local row = {}
    for x = 0, SIDE - 1 do row[x + 1] = (x * 7 + y * 13) % 11 == 3 and 0 or 1 end
    self.grid[y + 1] = row
  end
  return function()
    local old, stack, filled = self.paint, { 0 }, 0
    local fresh = old + 1
    while #stack > 0 do
      local cell = stack[#stack]
      stack[#stack] = nil
      local x, y = cell % SIDE, cell // SIDE
      if self.grid[y + 1][x + 1] == old then
        self.grid[y + 1][x + 1] = fresh
        filled = filled + 1
        if x > 0 then stack[#stack + 1] = cell - 1 end
        if x < SIDE - 1 then stack[#stack + 1] = cell + 1 end
        if y > 0 then stack[#stack + 1] = cell - SIDE end
        if y < SIDE - 1 then stack[#stack + 1] = cell + SIDE end
      end
    end
    self.paint = fresh
    total = total + filled
  end
end

local function array_sort()
  local COUNT <const> = 1000
  local self = { seed = 1 }
  return function()
    local items = {}
    for index = 1, COUNT do
      self.seed = self.seed * 48271 % 2147483647
      items[index] = self.seed % 10000
    end
    for _, gap in ipairs({ 301, 132, 57, 23, 10, 4, 1 }) do
      for next = gap + 1, COUNT do
        local item, at = items[next], next
        while at > gap and items[at - gap] > item do
          items[at] = items[at - gap]
          at = at - gap
        end
        items[at] = item
      end
    end
    total = total + items[COUNT // 2 + 1]
  end
end

local function measure(name, prepare)
  total = 0
  local frame = prepare()
  for _ = 1, 3 do frame() end
  local checksum = total

  local times = {}
  local started = os.clock()
  while #times < 3 or os.clock() - started < 0.2 do
    local before = os.clock()
    frame()
    times[#times + 1] = (os.clock() - before) * 1000
  end
  table.sort(times)
  print(string.format('{"scene":"%s","peer":"%s","ms_per_frame":%.4f,"median_ms":%.4f,"frames":%d,"checksum":%d}',
    name, _VERSION, times[1], times[#times // 2 + 1], #times, checksum))
end

local scenes = { state_machine = state_machine, flood_fill = flood_fill, array_sort = array_sort }
local names = #arg > 0 and arg or { "state_machine", "flood_fill", "array_sort" }
for _, name in ipairs(names) do
  if not scenes[name] then
    io.stderr:write("error: unknown scene ", name, "\n")
    os.exit(2)
  end
  measure(name, scenes[name])
end
