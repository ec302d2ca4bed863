-- Plays laid-out transcripts through the Lua binding: luajit cases.lua FOLDER...
local wilco = require("wilco")

local folder, world, answers, saves, lines, menus, actions, stepping

local function open(name)
    local function read(ending) return assert(io.open(folder .. "/" .. name .. ending)):read("*a") end
    return wilco.open_pack(read(".pack")), { text = wilco.open_language(read(".text")) }
end

local function find(list, field, wanted)
    for i, item in ipairs(list) do
        if not wanted or wanted == "" or item[field] == wanted then
            return item, i
        end
    end
end

local function take(list, field, wanted)
    return table.remove(list, select(2, assert(find(list, field, wanted))))
end

local function call(sort, out)
    local shown = {}
    for i, part in ipairs(world:describe(sort, out.name).parts) do
        shown[i] = (part.type == "text" and '"%s"' or "%s"):format(out.values[i])
    end
    return ("%s(%s)"):format(out.name, table.concat(shown, ", "))
end

local function literal(text)
    local is_name = text:find("^%a") and text ~= "true" and text ~= "false" and text ~= "none"
    return is_name and text or world:evaluate(text)
end

local function event(text)
    return text:match("^%S+"), { from = text:match(" from (%w+)"), to = text:match(" to (%w+)") }
end

local function say_if_cut(out, text)
    if out.reason ~= "normal" and out.reason ~= "replaced" then
        print(text)
    end
end

local on = {}
function on.line_started(out)
    table.insert(lines, out)
    print(out.label .. ": " .. out.text)
end
function on.line_ended(out)
    say_if_cut(out, "- " .. take(lines, "line", out.line).label .. " is cut off")
end
function on.menu_opened(out)
    table.insert(menus, out)
    for i, choice in ipairs(out.choices) do
        print(i .. ". " .. choice.text .. (choice.enabled and "" or " (disabled)"))
    end
end
function on.menu_closed(out)
    take(menus, "menu", out.menu)
    say_if_cut(out, "- menu withdrawn")
end
function on.command(out) print("! " .. call("command", out)) end
function on.action_started(out)
    table.insert(actions, out)
    print("@ " .. out.actor .. " starts " .. call("action", out))
end
function on.action_dropped(out)
    take(actions, "action", out.action)
    if out.reason ~= "replaced" then
        print("@ " .. out.actor .. " drops " .. call("action", out))
    end
end
function on.problem() print("?") end

local function settle()
    collectgarbage() -- Whatever the runtime still needs must survive this.
    for output in world:outputs() do
        (on[output.kind] or type)(output)
    end
    if not stepping and lines[1] then
        world:finish(lines[1].line)
        return settle()
    end
end

local commands = {}
function commands.raise(rest) world:raise(event(rest)) end
function commands.peek(rest)
    local caption = world:peek(event(rest))
    print(caption and caption ~= "" and '= "' .. caption .. '"' or "= none")
end
function commands.choose(rest)
    local who = rest:match(" as (%w+)")
    local menu = find(menus, "chooser", who) or menus[1]
    if not (menu and world:choose(menu.menu, tonumber(rest:match("%d+")), who)) then
        print("?")
    end
end
function commands.step(rest) stepping = rest == "on" end
function commands.next(who) world:finish(find(lines, "speaker", who).line) end
function commands.cue(name)
    for _, playing in ipairs(lines) do
        world:cue(playing.line, name)
    end
end
function commands.wait(rest)
    local left = tonumber(rest:match("[%d.]+"))
    repeat
        local elapsed = math.min(left, world:next_timer() or left)
        world:update(elapsed)
        settle()
        left = left - elapsed
    until left <= 0 and world:next_timer() ~= 0
end
function commands.set(rest)
    local entity = rest:match("^(%u%w*)%.")
    local fact, value = rest:sub(entity and #entity + 2 or 1):match("^(%S+) = (.*)")
    world:set(fact, literal(value), entity)
end
function commands.get(rest) print("= " .. tostring(world:evaluate(rest))) end
function commands.answer(rest) answers[rest:match("^(.*) =")] = literal(rest:match("= (.*)")) end
function commands.arrive(rest) world:arrive(rest:match("^%w+"), rest:match(" as (%w+)")) end
function commands.leave(who) world:leave(who) end
function commands.done(who) world:action_done(take(actions, "actor", who).action) end
function commands.fail(who) world:action_failed(take(actions, "actor", who).action) end
function commands.save(name) saves[name] = world:save() end
function commands.load(name) world:load(saves[name]) end
function commands.reload(name) world:reload(open(name)) end

local function sees(a, b) return answers[("sees(%s, %s)"):format(a, b)] or false end

for _, case in ipairs(arg) do
    folder, answers, saves, lines, menus, actions, stepping = case, {}, {}, {}, {}, {}, false
    local pack, options = open("story")
    world = wilco.new_world(pack, { text = options.text, pace = "untimed", queries = { sees = sees } })
    pack, options = nil, nil
    settle()
    for command in io.lines(folder .. "/commands") do
        print("> " .. command)
        commands[command:match("^%w+")](command:match(" (.*)") or "")
        settle()
    end
end
