-- Where a piece of content was written, for messages and for knowing which mod changed what.

local host = require("host")

---@class Place
---@field file string
---@field line? integer
---@field mod Mod

local places = {}

---The mod that is loading.
---@type Mod?
places.mod = nil

---The mod that each chunk belongs to.
---@type table<string, Mod>
places.owners = {}

---Stands in for the calling line while a table file is read.
---@type Place?
places.file = nil

---@type table<table, Place>
places.of = {}

---The line of the loading mod that is now running.
---@return Place
function places.here()
  if places.file then
    return places.file
  end
  local mod = places.mod or error("Content can only be defined or changed while mods load, not during play.", 0)
  local file, line = host.here(mod.index)
  return { file = file or mod.path, line = line, mod = mod }
end

---@param place Place
---@return string
function places.show(place)
  return ("%s (%s%s)"):format(place.mod.name, place.file, place.line and ":" .. place.line or "")
end

---Whether the mod at `later` may overrule what was written at `earlier`.
---@param later Place
---@param earlier Place
---@return boolean
function places.overrules(later, earlier)
  return earlier.mod == later.mod or earlier.mod.shipped or later.mod.requires[earlier.mod] == true
end

---Whether a mod at `later` has defined again what a shipped game defined at `earlier`. The mod's then stands, with
---a notice, so that nothing which a later release adds to a game can stop a mod from loading.
---@param later Place
---@param earlier Place
---@param what string
---@return boolean
function places.takes_over(later, earlier, what)
  if later.mod.shipped or not earlier.mod.shipped then
    return false
  end
  host.warn(("%s replaces %s that comes with %s."):format(places.show(later), what, earlier.mod.name))
  return true
end

---Notes a mistake and goes on, so that one load reports them all.
---@param place Place
---@param message string
---@param word? any Something in the source that the mistake is about.
function places.mistake(place, message, word)
  host.mistake(place, message, type(word) == "string" and word or nil)
end

return places
