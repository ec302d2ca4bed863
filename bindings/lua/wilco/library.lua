-- Loads the shared library: from package.cpath, beside a LÖVE game, or where the system keeps it.
local ffi = require("ffi")
require((...):gsub("library$", "header"))

local file = ({ Windows = "wilco.dll", OSX = "libwilco.dylib" })[ffi.os] or "libwilco.so"
local places = { package.searchpath(file:match("^%a+"), package.cpath) or false }
if love and love.filesystem then
    places[#places + 1] = love.filesystem.getSource() .. "/" .. file
    places[#places + 1] = love.filesystem.getSourceBaseDirectory() .. "/" .. file
end
places[#places + 1] = file

local reason
for _, place in ipairs(places) do
    if place then
        local loaded, library = pcall(ffi.load, place)
        if loaded then
            return library
        end
        reason = library
    end
end
error("wilco: put " .. file .. " beside the game or on package.cpath (" .. reason .. ")", 0)
