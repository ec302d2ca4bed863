-- A LÖVE game: K knocks, a number chooses, Space skips a line.
local wilco = require("wilco")

local world, line, menu
local gate_is_open = false

function love.load()
    local pack = wilco.open_pack(assert(love.filesystem.read("hello.pack")))
    local text = wilco.open_language(assert(love.filesystem.read("hello.text")))
    world = wilco.new_world(pack, { text = text })
    love.graphics.setNewFont(22)
    love.graphics.setBackgroundColor(0.1, 0.12, 0.16)
end

function love.keypressed(key)
    if key == "k" then
        world:raise("Knock", { from = "Traveller" })
    elseif key == "space" and line then
        world:finish(line.line)
    elseif menu and menu.choices[tonumber(key)] then
        world:choose(menu.menu, tonumber(key))
    end
end

function love.update(seconds)
    world:update(seconds)
    for output in world:outputs() do
        if output.kind == "line_started" then
            line = output
        elseif output.kind == "line_ended" then
            line = nil
        elseif output.kind == "menu_opened" then
            menu = output
        elseif output.kind == "menu_closed" then
            menu = nil
        elseif output.kind == "command" and output.name == "open_gate" then
            gate_is_open = true
        end
    end
end

function love.draw()
    love.graphics.rectangle(gate_is_open and "line" or "fill", 320, 100, 160, 240)
    if line then
        love.graphics.printf(line.label .. ": " .. line.text, 40, 400, 720, "center")
    elseif not menu then
        love.graphics.printf("Press K to knock.", 40, 400, 720, "center")
    end
    for i, choice in ipairs(menu and menu.choices or {}) do
        love.graphics.print(i .. ". " .. choice.text, 320, 410 + 36 * i)
    end
end
