-- Finds the best third move in noughts and crosses, by recursive search with alpha-beta pruning.
local LINES = {
  { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 },
}
local max = math.max
local board, nodes

local function has_won(mark)
  for _, line in ipairs(LINES) do
    if board[line[1]] == mark and board[line[2]] == mark and board[line[3]] == mark then return true end
  end
  return false
end

local function free_cells()
  local cells = {}
  for cell, mark in ipairs(board) do
    if mark == "" then cells[#cells + 1] = cell end
  end
  return cells
end

local function search(mark, depth, alpha, beta)
  nodes = nodes + 1
  local rival = mark == "X" and "O" or "X"
  if has_won(rival) then return depth - 10 end
  local cells = free_cells()
  if #cells == 0 then return 0 end
  local best_score, best_cell = -100, nil
  for _, cell in ipairs(cells) do
    board[cell] = mark
    local score = -search(rival, depth + 1, -beta, -alpha)
    board[cell] = ""
    if score > best_score then best_score, best_cell = score, cell end
    alpha = max(alpha, score)
    if alpha >= beta then break end
  end
  return best_score, best_cell
end

local function update()
  board = { "", "X", "", "", "O", "", "", "", "" }
  nodes = 0
  local score, cell = search("X", 0, -100, 100)
  return nodes * 1000 + (cell - 1) * 100 + score
end

for frame = 0, (tonumber(arg[1]) or 4) - 1 do
  local sum = update()
  if frame == 3 then print(string.format("%d", sum)) end
end
