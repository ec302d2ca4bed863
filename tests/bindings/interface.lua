-- What the transcripts do not reach in the Lua binding: types, mistakes, queries and lifetimes.
local wilco = require("wilco")

local function read(path) return assert(io.open(path, "rb")):read("*a") end

local function fails(words, ...)
    local worked, reason = pcall(...)
    assert(not worked and reason:find(words, 1, true), reason)
end

local queries = { price = string.len, motto = function() return "Skål " .. 1 end }
local function new_world()
    local text = wilco.open_language(read("inn.text"))
    return wilco.new_world(wilco.open_pack(read("inn.pack")), { text = text, queries = queries })
end
local world = new_world()

local function next_of(kind)
    local found
    for output in world:outputs() do
        found = found or output.kind == kind and output
    end
    return found
end

for fact, value in pairs({ coins = 2.5, sign = "é\n", tide = "high", owner = "Ann" }) do
    world:set(fact, value)
    assert(world:get(fact) == value)
end
world:set("owner", nil)
assert(world:get("owner") == false)
fails("coins has the type number", world.set, world, "coins", "3")
fails("wilco: ", world.set, world, "tide", "ebb")
fails("no event called Aks", world.raise, world, "Aks")
fails("amuont", world.raise, world, "Tip", { args = { amuont = 1 } })
fails("wilco: ", world.load, world, "not a save")
fails("wilco: ", wilco.open_pack, read("inn.text"))

world:arrive("Bo", "Guest")
world:raise("Ask", { from = "Bo" })
local line = next_of("line_started")
assert(line.text == "That's 2. Skål 1" and line.direction == "dryly" and line.tags[2] == "mood:low")
assert(world:finish(line.line) and not world:finish(line.line))

world:watch("event", "Tip")
world:raise("Tip", { from = "Bo", args = { note = "soup", amount = 2 } })
local heard = next_of("event_heard")
assert(heard.from == "Bo" and heard.values[1] == 2 and heard.values[2] == "soup")

world:reserve({ talks = 50 })
world:set_languages({ text = wilco.open_language(read("inn.pseudo-accent.text")) })
collectgarbage()
local again = next_of("line_started")
assert(again.text:find("2.*soup") and again.text ~= "2 for soup.")
assert(world:interrupt(again.talk) and next_of("line_ended").reason == "cut")

world:raise("Tip", { from = "Bo" })
world:forget("Bo")
assert(next_of("event_heard").from == "Bo")
fails("Bo", world.leave, world, "Bo")

function queries.price() end
world:update(0.1)
assert(not next_of("problem"))
function queries.price() error("the game's own") end
fails("the game's own", world.update, world, 0.1)

-- A hot loop must not be compiled into one that calls back, and worlds must not use up callbacks.
local asked = 0
function queries.price()
    asked = asked + 1
    return world:get("coins")
end
for _ = 1, 2000 do
    world:update(0.016)
    next_of("problem")
end
assert(asked >= 2000)
local alive = setmetatable({}, { __mode = "k" })
for _ = 1, 1500 do
    alive[new_world()] = true
end
collectgarbage()
assert(next(alive) == nil)
