-- An ordered set of entries that mods add to, replace, change and remove from. Moves, options, lists and
-- tables are all collections, so they share one set of verbs and one rule for clashes.

local fields = require("define.fields")
local frozen = require("sandbox.frozen")
local host = require("host")
local ordered = require("sandbox.ordered")
local places = require("define.places")

---@class Collection
---@field id string
---@field noun string What one entry is called in messages.
---@field place Place
---@field items table[]
---@field by_key table<string, table> By id, or by text for a row that has none.
---@field keys table<table, string>
---@field view table What rules see: the items, read-only.
---@field fields Fields
---@field leeway Leeway
---@field common? table<string, string> The fields that each entry has anyway: those of a list, of bands or of a table.
---@field edits table<string, table<string, Place>> By key, then field: who last altered it.
---@field verify? fun(entry: table): string?, string? Further checks: a fault, and the word it is about.
---@field is_broken? boolean A mistake was reported, and more checks would only echo it.
---@field random? RandomTable
---@field obeys_gm? boolean
---@field bands? boolean
local Collection = {}
Collection.__index = Collection

---Marks an edit to a whole entry.
local WHOLE = "*"

---@param id string
---@param noun string
---@param declared Fields
---@param leeway? Leeway
---@return Collection
function Collection.new(id, noun, declared, leeway)
  local items = {}
  local view = frozen.window({}, items)
  -- A table's methods sit among its rows, and a loop must not meet them.
  getmetatable(view).__pairs = ipairs
  return setmetatable({
    id = id,
    noun = noun,
    place = places.here(),
    items = items,
    by_key = {},
    keys = {},
    view = view,
    fields = declared,
    leeway = leeway or {},
    edits = {},
  }, Collection)
end

---@param entry table
---@return string
function Collection:label(entry)
  local name = self.keys[entry] or entry.id or entry.text
  name = type(name) == "string" and (' "%s"'):format(host.excerpt(name)) or ""
  return self.noun == "entry" and ("the entry%s of %s"):format(name, self.id) or ("the %s%s"):format(self.noun, name)
end

---@param entry table
---@param place Place
---@param message string
---@param word? any
function Collection:reject(entry, place, message, word)
  self.is_broken = true
  places.mistake(place, ("In %s: %s"):format(self:label(entry), message), word)
end

---@param entry table
---@param place Place
---@param leeway? Leeway
function Collection:check(entry, place, leeway)
  local faults = fields.faults(entry, self.fields, leeway or self.leeway)
  if faults then
    for _, fault in ipairs(faults) do
      self:reject(entry, place, fault.message, fault.key)
    end
  elseif self.verify then
    local message, word = self.verify(entry)
    if message then
      self:reject(entry, place, message, word)
    end
  end
end

---@param entry any
---@return table
function Collection:as_entry(entry)
  local kind = type(entry)
  if kind == "string" and self.random then
    return { text = entry }
  elseif kind ~= "table" then
    error(("An entry of %s is a table in { }, not %s."):format(self.id, fields.describe(entry)), 0)
  elseif places.of[entry] then
    -- The same table again, or in a second list: each use is its own entry.
    local copy = {}
    for key, value in next, entry do
      copy[key] = value
    end
    return copy
  end
  return entry
end

---@param entry table
---@param key string
---@param place Place
function Collection:file(entry, key, place)
  self.by_key[key], self.keys[entry], places.of[entry] = entry, key, place
end

---@param entry any
---@param place Place
---@return table
function Collection:add(entry, place)
  entry = self:as_entry(entry)
  if not place.mod.is_trusted then
    self:check(entry, place)
  end
  return self:append(entry, place)
end

---Adds an entry that has been checked.
---@param entry table
---@param place Place
---@return table
function Collection:append(entry, place)
  local held = frozen.contents[entry] or entry
  local key = held.id or held.text or held.name
  local old = self.by_key[key]
  if old and held.id and old.id then
    if places.takes_over(place, places.of[old], self:label(old)) then
      self:claim(old, WHOLE, place)
      self:swap(old, entry, place)
      return entry
    end
    local message = "that id is taken by %s, so %s cannot add it too. Pick another id, or use replace or change."
    self:reject(entry, place, message:format(places.show(places.of[old]), place.mod.name), key)
    return entry
  elseif old or type(key) ~= "string" then
    key = ("%s #%d"):format(type(key) == "string" and key or place.mod.name, #self.items + 1)
  end
  self.items[#self.items + 1] = entry
  self:file(entry, key, place)
  return entry
end

---@param name any An id, a row's text, or a face of the table's die.
---@return table?
function Collection:find(name)
  if math.type(name) == "integer" and self.random then
    for _, row in ipairs(self.items) do
      if row.roll and host.covers(tostring(row.roll), name) then
        return row
      end
    end
  end
  return self.by_key[name] or (self.keys[name] and name)
end

---@param name any
---@return table
function Collection:get(name)
  local entry = self:find(name)
  if entry then
    return entry
  end
  local removal = self.edits[name] and self.edits[name][WHOLE]
  if removal then
    local asker = places.mod and ", and " .. places.mod.name .. " needs it" or ""
    error(('"%s" was removed from %s by %s%s.'):format(name, self.id, places.show(removal), asker), 0)
  end
  local hint = host.did_you_mean(tostring(name), ordered.keys(self.by_key))
  error(('There is no "%s" in %s.%s'):format(name, self.id, hint), 0)
end

---Records an edit, and reports it if an unrelated mod already made one that it would undo.
---@param entry table
---@param field string
---@param place Place
function Collection:claim(entry, field, place)
  local key = self.keys[entry]
  local edits = self.edits[key] or {}
  self.edits[key] = edits
  for edited, earlier in ordered.pairs(edits) do
    if (field == WHOLE or edited == field) and not places.overrules(place, earlier) then
      local message = '%s clashes with %s, which also sets %s. Leave one out with --without, or put require("%s") '
        .. "at the top of %s to let it win."
      local what = edited == WHOLE and "it" or ("`%s`"):format(edited)
      local mod = place.mod.name
      self:reject(entry, place, message:format(mod, places.show(earlier), what, earlier.mod.name, mod), field)
      break
    end
  end
  edits[field] = place
end

---@param entry table
---@return integer
function Collection:position(entry)
  local at = #self.items
  while self.items[at] ~= entry do
    at = at - 1
  end
  return at
end

---@param name any
---@param changes table
---@param place Place
function Collection:change(name, changes, place)
  local entry = self:get(name)
  if type(changes) ~= "table" or (changes.id ~= nil and changes.id ~= entry.id) then
    error('change takes the fields to set, and leaves the id alone: change("list", "id", { field = value }).', 0)
  end
  for field, value in ordered.pairs(changes) do
    if entry[field] ~= value then
      self:claim(entry, field, place)
    end
    local kind = self.fields[field]
    local clears = value == false and kind and not kind.accepts.boolean and not kind.accepts.any
    entry[field] = value
    if clears then
      entry[field] = nil
    end
  end
  self:check(entry, place)
end

---@param name any
---@param new any
---@param place Place
function Collection:replace(name, new, place)
  local old = self:get(name)
  new = self:as_entry(new)
  self:claim(old, WHOLE, place)
  new.id = new.id or old.id
  self:check(new, place)
  if new.id ~= old.id and self.by_key[new.id] then
    self:reject(new, place, ("that id is taken by %s."):format(places.show(places.of[self.by_key[new.id]])), new.id)
    return
  end
  self:swap(old, new, place)
end

---Puts an entry that has been checked in another's place, on the die too unless it says how likely it is.
---@param old table
---@param new table
---@param place Place
function Collection:swap(old, new, place)
  local key, held = self.keys[old], frozen.contents[new] or new
  if self.random and held.roll == nil and held.weight == nil then
    held.roll, held.weight = old.roll, old.weight
  elseif self.random and old.roll and held.roll == nil then
    table.insert(self.random.retired, tostring(old.roll))
  end
  self.items[self:position(old)] = new
  self.by_key[key], self.keys[old] = nil, nil
  self:file(new, new.id or key, place)
  self.edits[new.id or key] = self.edits[key]
end

---@param name any
---@param place Place
function Collection:remove(name, place)
  if not self:find(name) and self.edits[name] then
    return -- Two mods that remove the same thing agree.
  end
  local entry = self:get(name)
  self:claim(entry, WHOLE, place)
  table.remove(self.items, self:position(entry))
  self.by_key[self.keys[entry]], self.keys[entry] = nil, nil
  if self.random and entry.roll then
    table.insert(self.random.retired, tostring(entry.roll))
  end
end

---@param place Place
function Collection:clear(place)
  for at = #self.items, 1, -1 do
    self:remove(self.items[at], place)
  end
end

---Whether the entries of `spec` have every field that this list demands.
---@param spec table
---@return boolean
function Collection:could_hold(spec)
  for name, kind in next, self.fields do
    for _, entry in ipairs(kind.optional and {} or spec) do
      if type(entry) ~= "table" or entry[name] == nil then
        return false
      end
    end
  end
  return true
end

---Where a field of an entry was last written.
---@param entry table
---@param field string
---@return Place
function Collection:place_of(entry, field)
  local edits = self.edits[self.keys[entry]]
  return edits and edits[field] or places.of[entry]
end

return Collection
