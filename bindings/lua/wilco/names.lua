-- From the strings that a game writes to a world's handles and values.
local ffi = require("ffi")
local C = require((...):gsub("names$", "library"))

local names = {}

local sorts = { event = 1, fact = 2, entity_fact = 3, command = 4, query = 5, action = 6, kind = 7 }
local types = { [0] = "nothing", "bool", "number", "text", "entity", "enum" }
local lua_types = { "boolean", "number", "string", "string", "string" }

function names.fail(format, ...)
    error("wilco: " .. format:format(...), 0)
end

function names.find(world, sort, name)
    local handle = C.wilco_find(world, sorts[sort], name)
    if handle == 0 then
        names.fail("the story has no %s called %s", sort:gsub("_", " "), name)
    end
    return handle
end

function names.fact(world, name, entity)
    return names.find(world, entity and "entity_fact" or "fact", name)
end

function names.entity(world, name)
    local handle = name and C.wilco_find_entity(world, name) or 0
    if name and handle == 0 then
        names.fail("the story has nobody and nothing called %s", name)
    end
    return handle
end

local function declaration(info)
    return { name = ffi.string(info.name), type = types[info.type], number = info.type }
end

function names.describe(world, handle)
    local info = C.wilco_describe(world, handle)
    local whole, count = declaration(info), info.part_count
    whole.parts = {}
    for i = 1, count do
        whole.parts[i] = declaration(C.wilco_describe_part(world, handle, i - 1))
    end
    return whole
end

-- `into` points into `value` if that is a string, so the caller must keep it alive.
function names.write(world, into, declared, value)
    local is_none = declared.type == "entity" and not value
    if type(value) ~= lua_types[declared.number] and not is_none then
        names.fail("%s has the type %s, so it cannot be %s", declared.name, declared.type, value)
    elseif type(value) == "string" and value:find("\0", 1, true) then
        names.fail("a text cannot hold a zero byte")
    end
    into.type = declared.number
    if declared.type == "entity" then
        into.entity = names.entity(world, value)
    elseif declared.type == "text" then
        into.text = value
    elseif declared.type == "enum" then
        into.name = value
    else
        into.number = value
    end
end

-- Also returns the event's arguments, for the caller to keep alive.
function names.event(world, name, details)
    details = details or {}
    local handle = names.find(world, "event", name)
    local parts = names.describe(world, handle).parts
    local arguments, places = ffi.new("wilco_value[?]", #parts), {}
    for i, part in ipairs(parts) do
        places[part.name] = i
    end
    for key, value in pairs(details.args or {}) do
        local place = places[key] or names.fail("%s has no parameter called %s", name, key)
        names.write(world, arguments[place - 1], parts[place], value)
    end
    local from, to = names.entity(world, details.from), names.entity(world, details.to)
    return ffi.new("wilco_event", handle, #parts, from, to, arguments), arguments
end

return names
