-- 200 workshops gather, craft and sell, with inventories and recipes under string keys.
local SHOPS = 200
local RAW = { "wood", "ore", "coal", "herb", "hide" }
local PRICES = { sword = 40, shield = 32, potion = 9, boots = 14 }
local RECIPES = {
  { makes = "sword", amount = 1, needs = { ingot = 2, plank = 1, leather = 1 } },
  { makes = "shield", amount = 1, needs = { plank = 3, ingot = 1 } },
  { makes = "boots", amount = 1, needs = { leather = 3 } },
  { makes = "potion", amount = 2, needs = { herb = 3, coal = 1 } },
  { makes = "ingot", amount = 1, needs = { ore = 2, coal = 1 } },
  { makes = "plank", amount = 2, needs = { wood = 2 } },
  { makes = "leather", amount = 1, needs = { hide = 2 } },
}
local seed = 12345
local function roll(n) seed = seed * 16807 % 2147483647; return seed % n end

local Shop = {}
Shop.__index = Shop
function Shop:held(item) return self.stock[item] or 0 end
function Shop:give(item, amount) self.stock[item] = self:held(item) + amount end

function Shop:take(item, amount)
  self.stock[item] = self.stock[item] - amount
  if self.stock[item] == 0 then self.stock[item] = nil end
end

function Shop:craft(recipe)
  for item, amount in pairs(recipe.needs) do
    if self:held(item) < amount then return false end
  end
  for item, amount in pairs(recipe.needs) do self:take(item, amount) end
  self:give(recipe.makes, recipe.amount)
  return true
end

function Shop:sell()
  for item, amount in pairs(self.stock) do
    if PRICES[item] then self.gold = self.gold + PRICES[item] * amount; self.stock[item] = nil end
  end
end

local shops = {}
for i = 1, SHOPS do shops[i] = setmetatable({ gold = 0, stock = {} }, Shop) end

local function update()
  local sum = 0
  for _, shop in ipairs(shops) do
    for _ = 1, 4 do shop:give(RAW[1 + roll(#RAW)], 1 + roll(3)) end
    for _, recipe in ipairs(RECIPES) do if shop:craft(recipe) then sum = sum + 1 end end
    shop:sell()
    sum = sum + shop.gold * 100
  end
  return sum
end

for frame = 0, (tonumber(arg[1]) or 4) - 1 do
  local sum = update()
  if frame == 3 then print(string.format("%d", sum)) end
end
