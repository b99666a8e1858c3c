-- The LÖVE peer for bunnymark. Usage: love THIS_FOLDER
local bunny = require("bunny")
local timing = require("timing")
local graphics = love.graphics
local floor = math.floor

local function colour(index)
  return 16 * index / 255, (64 + 8 * index) / 255, (255 - 12 * index) / 255, 1
end

local function disc(x, y)
  if (2 * x - 15) ^ 2 + (2 * y - 15) ^ 2 > 16 * 16 then return 0, 0, 0, 0 end
  return colour(1 + (x + 2 * y) % 15)
end

function love.run()
  graphics.setDefaultFilter("nearest")
  local pixels = love.image.newImageData(16, 16)
  pixels:mapPixel(disc)
  local bunnies = bunny.spawn_all()
  local batch = graphics.newSpriteBatch(graphics.newImage(pixels), #bunnies, "stream")
  local frame = graphics.newCanvas(800, 480)

  local function step()
    for i = 1, #bunnies do bunnies[i]:update() end
    batch:clear()
    for i = 1, #bunnies do batch:add(floor(bunnies[i].x), floor(bunnies[i].y)) end
    graphics.setCanvas(frame)
    graphics.clear(colour(0))
    graphics.draw(batch)
    graphics.setCanvas()
    frame:newImageData(1, 1, 0, 0, 1, 1):release() -- Reading a pixel makes GL finish the frame.
  end

  local function frame_sum()
    local bytes = frame:newImageData():getString()
    local sum = 0
    for i = 1, #bytes, 4 do
      local red, green, blue = bytes:byte(i, i + 2)
      sum = sum + red * 65536 + green * 256 + blue
    end
    return sum
  end

  timing.measure("bunnymark", "love-llvmpipe", step, frame_sum)
  return function() return 0 end
end
