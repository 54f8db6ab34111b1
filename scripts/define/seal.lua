-- Once every mod has loaded: checks what refers to what, and readies a game for play.

local commands = require("play.commands")
local host = require("host")
local ordered = require("sandbox.ordered")
local outcomes = require("play.outcomes")
local paths = require("define.paths")
local places = require("define.places")
local tables = require("define.tables")

local contents = require("sandbox.frozen").contents

---@param rules Rules
---@param list Collection
---@param entry table
---@param field string
---@param target string
---@param id any
local function check_reference(rules, list, entry, field, target, id)
  local other = rules.lists[target]
  if not other then
    local hint = host.did_you_mean(target, ordered.keys(rules.lists))
    list:reject(entry, list:place_of(entry, field), ('there is no list called "%s".%s'):format(target, hint), target)
  elseif id ~= nil and not other.by_key[id] and not other.is_broken and not other.edits[id] then
    local hint = host.did_you_mean(tostring(id), ordered.keys(other.by_key))
    local message = ('`%s` names "%s", which is not in %s.%s'):format(field, id, target, hint)
    list:reject(entry, list:place_of(entry, field), message, id)
  end
end

---@param rules Rules
---@param list Collection
---@param entry table
---@param field string
local function check_field(rules, list, entry, field)
  local kind, value = list.fields[field], entry[field]
  if kind.names and type(value) == "string" then
    check_reference(rules, list, entry, field, kind.names, value)
  elseif kind.keyed_by and type(value) == "table" then
    for id in ordered.pairs(value) do
      check_reference(rules, list, entry, field, kind.keyed_by, id)
    end
  end
end

---@param rules Rules
---@param list Collection
local function check_references(rules, list)
  local referring = {}
  for field, kind in ordered.pairs(list.items[1] and list.fields or {}) do
    referring[#referring + 1] = (kind.names or kind.keyed_by) and field or nil
  end
  for _, entry in ipairs(referring[1] and list.items or {}) do
    local held = contents[entry] or entry
    for at = 1, #referring do
      if held[referring[at]] then
        check_field(rules, list, entry, referring[at])
      end
    end
  end
end

---@param rules Rules
---@param list Collection
---@param entry table
---@return Command
local function compile(rules, list, entry)
  local command = commands.compile(rules, entry, list.id, places.of[entry])
  for _, arg in ipairs(command.args) do
    if type(arg.from) == "string" then
      check_reference(rules, list, entry, "args", arg.from, nil)
    end
  end
  entry.name = outcomes.name(entry)
  if not entry.run and not rules.mechanic then
    list:reject(entry, command.place, ("it needs `run`, since %s has no mechanic."):format(rules.id))
  end
  return command
end

---@param rules Rules
---@param ... string
---@return table<string, Command>
---@return Command[]
local function compile_all(rules, ...)
  local by_id, in_order = {}, {}
  for _, id in ipairs({ ... }) do
    local list = rules.lists[id]
    for _, entry in ipairs(list.is_broken and {} or list.items) do
      local other = by_id[entry.id]
      if other then
        list:reject(entry, places.of[entry], ("that id is taken by %s."):format(places.show(other.place)), entry.id)
      end
      by_id[entry.id] = compile(rules, list, entry)
      in_order[#in_order + 1] = by_id[entry.id]
    end
  end
  return by_id, in_order
end

---@param rules Rules
---@param is_in_play boolean
return function(rules, is_in_play)
  tables.add_linked(rules)
  for _, listener in ipairs(rules.lists.listeners.items) do
    table.insert(rules.listeners[listener.hook] or {}, listener.run)
  end
  for _, connect in ipairs(rules.connectors) do
    connect()
  end
  rules.commands, rules.command_list = compile_all(rules, "moves", "commands")
  rules.gm_commands, rules.gm_list = compile_all(rules, "gm")
  -- A bot may name a command by its entry, as `pick(game:get("moves"))` gives it.
  for at, command in ipairs(rules.command_list) do
    rules.commands[command.entry], command.number = command, at
  end
  local is_as_built = rules.place.mod.is_trusted and #rules.changes == 0
  for _, list in ordered.pairs(is_as_built and {} or rules.lists) do
    check_references(rules, list)
    -- A band then reads the same in a template as it does from `outcome`.
    for _, band in ipairs(list.bands and not list.is_broken and list.items or {}) do
      band.name = band.name or not band.text and outcomes.name(band) or nil
    end
  end
  rules.entries, rules.paths = paths.of(rules.lists)
  local opening = rules.spec.opening
  if opening and not rules.commands[opening] and not rules.lists.commands.is_broken then
    places.mistake(rules.place, ('`opening` names "%s", which is not a command.'):format(opening), opening)
  end
  local goal, lists = rules.spec.goal, rules.lists
  local is_goal = goal == "moves" or lists.endings.by_key[goal] or lists.metrics.by_key[goal]
  -- A mod may have taken the game's own goal away, and a hint then asks for one.
  local last_change = rules.changes[#rules.changes]
  local is_modded = last_change and last_change.mod ~= rules.place.mod
  if goal and not (is_goal or is_modded or lists.endings.is_broken or lists.metrics.is_broken) then
    places.mistake(rules.place, ('`goal` names "%s", which is not an ending or a metric.'):format(goal), goal)
  end
  tables.seal(rules, is_in_play)
end
