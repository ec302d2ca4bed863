-- Added to the end of the LÖVE example: plays it by its keys, and quits once the gate is open.
local update, frame = love.update, 0

function love.update()
    frame = frame + 1
    update(0.25)
    love.keypressed(frame == 1 and "k" or "1")
    if gate_is_open or frame > 200 then
        love.event.quit(gate_is_open and 0 or 1)
    end
end

function love.errorhandler(reason)
    print(reason)
    os.exit(1)
end
