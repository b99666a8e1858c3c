-- Times one Lua peer on one scene and prints a line of JSON.
local timing = {}

local CHECKSUM_FRAMES = 3
local MIN_TIMED_FRAMES = 3
local BUDGET_SECONDS = 0.2

function timing.measure(scene, peer, step, take_checksum)
  for _ = 1, CHECKSUM_FRAMES do step() end
  local checksum = take_checksum()

  local times = {}
  local spent = 0
  while #times < MIN_TIMED_FRAMES or spent < BUDGET_SECONDS do
    local start = os.clock()
    step()
    local elapsed = os.clock() - start
    times[#times + 1] = elapsed
    spent = spent + elapsed
  end
  table.sort(times)
  print(string.format(
    '{"scene":"%s","peer":"%s","ms_per_frame":%.4f,"median_ms":%.4f,"frames":%d,"checksum":%.0f}',
    scene, peer, times[1] * 1000, times[math.floor(#times / 2) + 1] * 1000, #times, checksum))
end

return timing
