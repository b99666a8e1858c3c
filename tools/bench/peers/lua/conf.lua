-- LÖVE reads this before main.lua.
function love.conf(config)
  config.window.width = 800
  config.window.height = 480
  config.window.vsync = 0
  config.modules.audio = false
  config.modules.sound = false
  config.modules.joystick = false
end

-- Exit with a message, where LÖVE would show an error screen and wait.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
