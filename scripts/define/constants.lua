-- The names by which saves know the tables that were made while loading and are no entries: a file-level
-- local as "@mod/file.lua:SWORD", and a table inside an entry as "@game/loot/lamp.stats".

local Rules = require("define.rules")
local loader = require("define.loader")
local ordered = require("sandbox.ordered")
local places = require("define.places")

local contents = require("sandbox.frozen").contents

local constants = {}

local LONGEST_NAME = 200

---Every way to a table names it, so that a save still finds it when an edit has changed which comes first.
---@type table<string, table>, table<table, string>, table<string, integer>
local by_name, name_of, uses = {}, {}, {}

---@param value table
---@param name string
---@return string name Made unique.
function constants.add(value, name)
  name = #name > LONGEST_NAME and name:sub(1, utf8.offset(name, 0, LONGEST_NAME) - 1) or name
  local unique = name
  while by_name[unique] and by_name[unique] ~= value do
    uses[name] = (uses[name] or 1) + 1
    unique = ("%s #%d"):format(name, uses[name])
  end
  by_name[unique], name_of[value] = value, name_of[value] or unique
  return unique
end

---An item of a list goes by its own name if it has one, so that the list can be reordered.
---@param key any
---@param value any
---@return string
local function step_to(key, value)
  local held = type(key) ~= "string" and (contents[value] or contents[key])
  local label = held and (rawget(held, "id") or rawget(held, "name") or rawget(held, "text"))
  if type(key) == "string" then
    return "." .. key
  end
  return ("[%s]"):format(type(label) == "string" and label or key)
end

local function name_all()
  local work, seen = {}, {}

  ---@param value any
  ---@param name string
  local function meet(value, name)
    if contents[value] or type(value) == "function" then
      name = contents[value] and constants.add(value, name) or name
      work[#work + 1], seen[value] = not seen[value] and { value, name } or nil, true
    end
  end

  ---@param holder table
  ---@param name string
  local function look_inside(holder, name)
    local steps = {}
    for key, value in next, contents[holder] or holder do
      for _, inner in next, { key, value } do
        local rank = math.type(key) and key or 0
        steps[#steps + 1] = (contents[inner] or type(inner) == "function") and { step_to(key, value), inner, rank }
          or nil
      end
    end
    ordered.sort(steps, function(a, b)
      return a[1] < b[1] or a[1] == b[1] and a[3] < b[3]
    end)
    for _, step in ipairs(steps) do
      meet(step[2], name .. step[1])
    end
  end

  for _, rules in ipairs(Rules.all) do
    for id, list in ordered.pairs(rules.lists) do
      meet(list.view, ("@%s/%s"):format(rules.id, id))
    end
    look_inside({ spec = rules.spec, mechanic = rules.mechanic, game = rules.game }, "@" .. rules.id .. "/")
    look_inside(rules.exports, "@" .. rules.id .. "/game")
  end
  for _, mod in ipairs(loader.mods) do
    meet(mod.globals, "@" .. mod.name .. "/_G")
    look_inside(mod.modules, "@" .. mod.name .. "/")
  end
  for _, item in ipairs(work) do
    local value, name = item[1], item[2]
    local info = type(value) == "function" and debug.getinfo(value, "Su")
    if not info then
      look_inside(value, name)
      meet(getmetatable(value).given, name .. "(metatable)")
    elseif places.owners[info.source] then
      for index = 1, info.nups do
        local local_name, held = debug.getupvalue(value, index)
        meet(held, ("@%s/%s:%s"):format(places.owners[info.source].name, info.source:match("[^/@]*$"), local_name))
      end
    end
  end
end

---@param value table
---@return string
function constants.name(value)
  return name_of[value] or constants.add(value, "@/unnamed")
end

---@param name string
---@return table?
function constants.find(name)
  return by_name[name]
end

-- This file loads only when a save first holds such a table.
name_all()

return constants
