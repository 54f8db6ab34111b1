-- All that has been defined for one game. Mods reach it only through the game's methods.

local Collection = require("define.collection")
local fields = require("define.fields")
local host = require("host")
local ordered = require("sandbox.ordered")
local places = require("define.places")
local shapes = require("define.shapes")

---@class Change
---@field mod Mod
---@field verb string
---@field list string
---@field name? string

---@class Rules
---@field id string
---@field spec table
---@field game table What mods hold.
---@field place Place
---@field lists table<string, Collection>
---@field order Collection[] The game's own lists and tables, as they were made.
---@field tables Collection[]
---@field listeners table<string, function[]> By hook. Filled when the game is sealed.
---@field connectors function[] Each readies a hook, once its listeners are known.
---@field members table<string, any> What `game` holds: the verbs and the exports.
---@field exports table<string, any> As they were given.
---@field exported_at table<string, Place>
---@field changes Change[]
---@field mechanic? table
---@field commands table<string|table, Command> By id and by entry.
---@field command_list Command[]
---@field gm_commands table<string, Command>
---@field gm_list Command[]
---@field entries table<string, table> By the path that saves know them by.
---@field paths table<table, string>
---@field by_view table<table, Collection>
local Rules = {}
Rules.__index = Rules

---Every game that has been defined, by id and in order.
---@type table<string|integer, Rules>
Rules.all = {}

---The mods' functions that one of the engine's stands for.
---@type table<function, function[]>
Rules.behind = {}

---@param spec table
---@return Rules
function Rules.new(spec)
  fields.require("sporran.game", spec, shapes.game)
  local place, other = places.here(), Rules.all[spec.id]
  if not spec.id:find("^[%l%d_-]+$") then
    error("A game's id is what players type, so it is one word in lower case.", 0)
  elseif other or (host.is_shipped(spec.id) and not place.mod.shipped) then
    local owner = other and places.show(other.place) or "sporran"
    error(('%s already defines a game "%s". To add to it, require it.'):format(owner, spec.id), 0)
  end
  local self = setmetatable({ id = spec.id, spec = spec, place = place }, Rules)
  self.lists, self.order, self.tables, self.by_view, self.changes = {}, {}, {}, {}, {}
  self.listeners, self.connectors, self.members, self.exports, self.exported_at = {}, {}, {}, {}, {}
  for id, shape in next, shapes.built_in do
    self.lists[id] = Collection.new(id, shape.noun, fields.declare(shape.fields))
    self.lists[id].verify = shape.verify
  end
  for id, help in ordered.pairs(shapes.hooks) do
    self:declare_hook(id, help, place)
  end
  Rules.all[spec.id], Rules.all[#Rules.all + 1] = self, self
  self:note(place, "defined", "game", spec.id)
  return self
end

---What a shipped game's own list or hook is called once a mod has taken its id for something else.
local SET_ASIDE = "shipped_%s"

---@param id string
---@param help? string
---@param place Place
---@return function[]
function Rules:declare_hook(id, help, place)
  local earlier = self.listeners[id]
  if earlier and shapes.hooks[id] then
    error(('The engine fires the hook "%s" itself. Listen to it with on, or pick another id.'):format(id), 0)
  end
  self.lists.hooks:add({ id = id, help = help }, place)
  if earlier then
    -- The two are fired with different values, so those who were listening stay with the one that they meant.
    self.listeners[SET_ASIDE:format(id)] = earlier
    for _, listener in ipairs(self.lists.listeners.items) do
      listener.hook = listener.hook == id and SET_ASIDE:format(id) or listener.hook
    end
    self:note(place, "replaced", "hooks", id)
  end
  self.listeners[id] = {}
  return self.listeners[id]
end

---The verbs take a colon, so people write one before an exported function too. Allowing for that costs a
---call, so it waits until a mod uses the game.
function Rules:forgive_colons()
  local game = self.game
  for name, action in next, self.exports do
    if type(action) == "function" and self.members[name] == action then
      self.members[name] = function(...)
        return action(select(... == game and 2 or 1, ...))
      end
      Rules.behind[self.members[name]] = { action }
    end
  end
end

---Remembers what a mod changed, for the `mods` command and for saves.
---@param place Place
---@param verb string
---@param list string
---@param name? any
function Rules:note(place, verb, list, name)
  if not place.mod.shipped and (place.mod ~= self.place.mod or list == "game") then
    self.changes[#self.changes + 1] = { mod = place.mod, verb = verb, list = list, name = name and tostring(name) }
  end
end

---@param id any
---@return Collection
function Rules:list(id)
  if type(id) ~= "string" then
    error(('Name the list or table first, as in add("moves", { ... }), not %s.'):format(fields.describe(id)), 0)
  end
  local found = self.lists[id]
  if not found then
    local names = ordered.keys(self.lists)
    local hint = host.did_you_mean(id, names)
    hint = hint ~= "" and hint or (" It has %s."):format(table.concat(names, ", "))
    error(('%s has no list or table called "%s".%s'):format(self.id, id, hint), 0)
  end
  return found
end

---Makes one of the game's own lists or tables.
---@param spec table
---@param common table<string, string> The fields that each entry has anyway.
---@param leeway Leeway
---@return Collection
function Rules:new_list(spec, common, leeway)
  local other, place = self.lists[spec.id], places.here()
  leeway.extras = spec.fields == nil
  if other then
    local what = ('the %s "%s"'):format(other.random and "table" or "list", spec.id)
    if shapes.built_in[spec.id] or not places.takes_over(place, other.place, what) then
      local message = '"%s" is already a list or table of %s, made by %s. Use add to put more in it.'
      error(message:format(spec.id, self.id, places.show(other.place)), 0)
    elseif other.common == common and other:could_hold(spec) then
      -- The game's rules hold this list, so it is emptied and filled again.
      other:clear(place)
      fields.declare(spec.fields or {}, other.fields)
      other.place, other.leeway = place, leeway
      self:note(place, "replaced", "lists and tables", spec.id)
      return other
    end
    -- The game's rules could not work with the mod's, and keep their own.
    other.id = SET_ASIDE:format(spec.id)
    self.lists[other.id] = other
  end
  local list = Collection.new(spec.id, "entry", fields.declare(spec.fields or {}, fields.declare(common)), leeway)
  self.lists[spec.id], self.order[#self.order + 1], self.by_view[list.view] = list, list, list
  list.common = common
  self:note(list.place, "added", "lists and tables", spec.id)
  return list
end

return Rules
