-- Conway's Life on a 64x48 board of nested tables that wraps at its edges.
local COLUMNS, ROWS = 64, 48
local seed = 12345
local function roll(n) seed = seed * 16807 % 2147483647; return seed % n end

local board = {}
for y = 1, ROWS do
  local row = {}
  for x = 1, COLUMNS do row[x] = roll(3) == 0 end
  board[y] = row
end

local function neighbours(x, y)
  local count = 0
  for dy = -1, 1 do
    for dx = -1, 1 do
      if (dx ~= 0 or dy ~= 0) and board[(y + dy - 1) % ROWS + 1][(x + dx - 1) % COLUMNS + 1] then
        count = count + 1
      end
    end
  end
  return count
end

local function update()
  local next_board, sum = {}, 0
  for y = 1, ROWS do
    local row = {}
    for x = 1, COLUMNS do
      local count = neighbours(x, y)
      local lives = count == 3 or (count == 2 and board[y][x])
      row[x] = lives
      if lives then sum = sum + (y - 1) * COLUMNS + x - 1 end
    end
    next_board[y] = row
  end
  board = next_board
  return sum
end

for frame = 0, (tonumber(arg[1]) or 4) - 1 do
  local sum = update()
  if frame == 3 then print(string.format("%d", sum)) end
end
