-- Wilco for LuaJIT and LÖVE. Each method is the call of the same name in wilco.h, with names for
-- handles, seconds for times and choices counted from 1. The collector frees everything.
local ffi = require("ffi")
local folder = (...):gsub("%.init$", "")
local C = require(folder .. ".library")
local names = require(folder .. ".names")
local outputs = require(folder .. ".outputs")

-- Almost any call may ask a query, and compiled code must not call C that calls back.
jit.off(true, true)

local wilco = { version = ffi.string(C.wilco_version()) }
local World = {}
World.__index = World

local paces = { timed = 0, game = 1, untimed = 2 }

local function check(result, world)
    if result ~= C.WILCO_OK then
        local detail = world and ffi.string(C.wilco_error(world)) or ""
        names.fail("%s", detail ~= "" and detail or ffi.string(C.wilco_result_text(result)))
    end
end

-- ---- Packs and languages ----

local function open(sort, bytes)
    local out = ffi.new("wilco_" .. sort .. " *[1]")
    check(C["wilco_" .. sort .. "_open"](bytes, #bytes, nil, out))
    -- The runtime uses the string in place, so the finalizer holds it.
    return ffi.gc(out[0], function(opened)
        C["wilco_" .. sort .. "_close"](opened)
        return bytes
    end)
end

function wilco.open_pack(bytes) return open("pack", bytes) end
function wilco.open_language(bytes) return open("language", bytes) end

local function languages_of(options)
    return ffi.new("wilco_languages", options.text, options.fallback, options.voice)
end

-- Unpolled outputs may still point into the last ones.
local function hold_languages(self, options)
    local held = self._held
    held.languages = { options.text, options.fallback, options.voice, older = held.languages }
end

-- ---- Worlds ----

-- Callbacks are scarce and never collected, so every world shares one.
local worlds, world_count = setmetatable({}, { __mode = "v" }), 0

local function answer(self, query, arguments, count, into)
    local declared = names.describe(self._world, query)
    local ask = self._queries[declared.name]
    self._answer = ask and ask(unpack(outputs.list(arguments, count, outputs.value)))
    if self._answer ~= nil then
        names.write(self._world, into, declared, self._answer)
    end
end

local on_query = ffi.cast("wilco_query", function(context, _, ...)
    local self = worlds[tonumber(ffi.cast("intptr_t", context))]
    self._answering = self._answering + 1
    local answered, reason = pcall(answer, self, ...)
    self._answering = self._answering - 1
    if not answered then
        self._thrown = self._thrown or reason -- It must not unwind through the runtime.
    end
end)

function wilco.new_world(pack, options)
    options = options or {}
    world_count = world_count + 1
    local out = ffi.new("wilco_world *[1]")
    check(C.wilco_create(pack, ffi.new("wilco_options", {
        size = ffi.sizeof("wilco_options"),
        pace = paces[options.pace or "timed"] or names.fail("no pace is called %s", options.pace),
        seed = options.seed or 0,
        reading_speed = options.reading_speed or 0,
        languages = languages_of(options),
        query = on_query,
        query_context = ffi.cast("void *", world_count),
    }), out))
    local held, forgotten = { pack = pack }, {}
    local world = ffi.gc(out[0], function(dead)
        C.wilco_destroy(dead)
        return held
    end)
    local self = { _world = world, _held = held, _forgotten = forgotten, _answering = 0 }
    self._queries = options.queries or {}
    function self._name_of(entity)
        local info = C.wilco_describe_entity(world, entity)
        return info ~= nil and ffi.string(info.name) or forgotten[tonumber(entity)] or false
    end
    hold_languages(self, options)
    worlds[world_count] = self
    return setmetatable(self, World)
end

local function rethrow(self)
    local thrown = self._thrown
    if thrown and self._answering == 0 then
        self._thrown = nil
        error(thrown, 0)
    end
end

local function done(self, result)
    rethrow(self)
    check(result, self._world)
end

-- False for a report that came too late, or a choice that the story refuses.
local function reported(self, result)
    done(self, (result == C.WILCO_STALE or result == C.WILCO_REFUSED) and C.WILCO_OK or result)
    return result == C.WILCO_OK
end

function World:raise(name, details)
    local event, arguments = names.event(self._world, name, details)
    done(self, C.wilco_raise(self._world, event), arguments, details)
end

function World:peek(name, details)
    local event, arguments = names.event(self._world, name, details)
    local caption = ffi.new("const char *[1]")
    done(self, C.wilco_peek(self._world, event, caption), arguments, details)
    return caption[0] ~= nil and ffi.string(caption[0]) or nil
end

function World:update(seconds)
    done(self, C.wilco_update(self._world, math.floor(seconds * 1e6 + 0.5)))
end

function World:next_timer()
    local time = tonumber(C.wilco_next_timer(self._world))
    return time >= 0 and time / 1e6 or nil
end

function World:poll()
    repeat
        local out = C.wilco_poll(self._world)
        local output = out ~= nil and outputs.read(out, self._name_of)
        if output then
            return output
        end
    until out == nil
    if self._answering == 0 then
        self._held.languages.older = nil
        for entity in pairs(self._forgotten) do
            self._forgotten[entity] = nil
        end
    end
    rethrow(self)
end

function World:outputs() return World.poll, self end

for _, name in ipairs({ "finish", "interrupt", "action_done", "action_failed" }) do
    World[name] = function(self, handle)
        return reported(self, C["wilco_" .. name](self._world, handle))
    end
end

function World:cue(line, name)
    return reported(self, C.wilco_cue(self._world, line, name))
end

function World:choose(menu, index, who)
    local world = self._world
    return reported(self, C.wilco_choose(world, menu, index - 1, names.entity(world, who)))
end

function World:arrive(name, kind)
    local world = self._world
    done(self, C.wilco_arrive(world, name, kind and names.find(world, "kind", kind) or 0, nil))
end

function World:leave(name)
    done(self, C.wilco_leave(self._world, names.entity(self._world, name)))
end

function World:forget(name)
    local entity = names.entity(self._world, name)
    self._forgotten[tonumber(entity)] = name
    done(self, C.wilco_forget(self._world, entity))
end

function World:get(fact, entity)
    local world, value = self._world, ffi.new("wilco_value")
    local handle = names.fact(world, fact, entity)
    done(self, C.wilco_get(world, handle, names.entity(world, entity), value))
    return outputs.value(value)
end

function World:set(fact, value, entity)
    local world, given = self._world, ffi.new("wilco_value")
    local handle = names.fact(world, fact, entity)
    names.write(world, given, names.describe(world, handle), value)
    done(self, C.wilco_set(world, handle, names.entity(world, entity), given), value)
end

function World:evaluate(expression)
    local value = ffi.new("wilco_value")
    done(self, C.wilco_evaluate(self._world, expression, value))
    return outputs.value(value)
end

function World:watch(sort, name, on)
    done(self, C.wilco_watch(self._world, names.find(self._world, sort, name), on ~= false))
end

function World:describe(sort, name)
    return names.describe(self._world, names.find(self._world, sort, name))
end

function World:reserve(room)
    done(self, C.wilco_reserve(self._world, ffi.new("wilco_capacity", room)))
end

function World:save()
    local size = ffi.new("size_t[1]")
    C.wilco_save(self._world, nil, 0, size)
    local save = ffi.new("char[?]", size[0])
    done(self, C.wilco_save(self._world, save, size[0], size))
    return ffi.string(save, size[0])
end

function World:load(save)
    done(self, C.wilco_load(self._world, save, #save))
end

function World:set_languages(languages)
    check(C.wilco_set_languages(self._world, languages_of(languages)), self._world)
    hold_languages(self, languages)
    rethrow(self)
end

function World:reload(pack, languages)
    check(C.wilco_reload(self._world, pack, languages_of(languages)), self._world)
    self._held.pack = pack
    hold_languages(self, languages)
    rethrow(self)
end

return wilco
