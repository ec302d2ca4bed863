-- Turns the runtime's values and outputs into plain tables, which the game may keep.
local ffi = require("ffi")
local C = require((...):gsub("outputs$", "library"))
local str = ffi.string

local outputs = {}

local reasons = { [0] = "normal", "cut", "suspended", "resumed", "timed_out", "replaced" }

-- Entities and enum values go by name. `none` is false, since a list cannot hold nil.
function outputs.value(value)
    if value.type == C.WILCO_BOOL then
        return value.number ~= 0
    elseif value.type == C.WILCO_NUMBER then
        return value.number
    elseif value.type == C.WILCO_TEXT then
        return str(value.text)
    end
    return (value.type == C.WILCO_ENUM or value.entity ~= 0) and str(value.name)
end

function outputs.list(items, count, read)
    local list = {}
    for i = 1, count do
        list[i] = read(items[i - 1])
    end
    return list
end

local function words(text)
    local list = {}
    for word in str(text):gmatch("[^ ]+") do
        list[#list + 1] = word
    end
    return list
end

local function choice(c)
    return { id = str(c.id), text = str(c.text), tags = words(c.tags), enabled = c.enabled ~= 0 }
end

local fields = {}
for _, name in ipairs({ "talk", "line", "menu", "action", "file_line" }) do
    fields[name] = function(out) return tonumber(out[name]) end
end
for _, name in ipairs({ "id", "label", "text", "direction", "asset", "file" }) do
    fields[name] = function(out) return str(out[name]) end
end
for _, name in ipairs({ "speaker", "chooser", "actor", "from", "entity" }) do
    fields[name] = function(out, name_of) return name_of(out.entity) end
end
fields.name = fields.label
function fields.to(out, name_of) return name_of(out.target) end
function fields.reason(out) return reasons[out.reason] end
function fields.duration(out) return tonumber(out.duration) / 1e6 end
function fields.tags(out) return words(out.tags) end
function fields.choices(out) return outputs.list(out.choices, out.count, choice) end
function fields.values(out) return outputs.list(out.values, out.count, outputs.value) end
function fields.value(out) return outputs.value(out.values[0]) end
function fields.participants(out, name_of)
    return outputs.list(out.participants, out.count, name_of)
end

-- In the order of wilco.h: each kind, then its fields.
local kinds = {
    words("talk_started talk reason participants id"),
    words("talk_joined talk participants"),
    words("talk_ended talk reason participants"),
    words("line_started talk line id speaker label text tags direction asset duration"),
    words("line_ended talk line id speaker label reason"),
    words("menu_opened talk menu chooser choices duration"),
    words("menu_closed talk menu chooser reason id"),
    words("command talk name values"),
    words("action_started action actor name values"),
    words("action_dropped action actor name values reason"),
    words("event_heard name from to values id"),
    words("fact_changed name entity value"),
    words("problem text id file file_line"),
}

-- Nil for a kind that this binding does not pass on.
function outputs.read(out, name_of)
    local kind = kinds[out.kind]
    if not kind then
        return nil
    end
    local output = { kind = kind[1] }
    for i = 2, #kind do
        output[kind[i]] = fields[kind[i]](out, name_of)
    end
    return output
end

return outputs
