-- What `check` and `new` need to know of the loaded games, and which parts the mods under examination wrote.

local Rules = require("define.rules")
local commands = require("play.commands")
local host = require("host")
local instances = require("play.instances")
local live = require("play.live")
local loader = require("define.loader")
local options = require("play.options")
local ordered = require("sandbox.ordered")
local places = require("define.places")
local shapes = require("define.shapes")

local survey = {}

---@type table<Mod, true>
survey.examined = {}

---@param with_shipped boolean
---@return string[] names
function survey.examine(with_shipped)
  local names = {}
  for _, mod in ipairs(loader.mods) do
    if mod.status and (with_shipped or not mod.shipped) then
      survey.examined[mod], names[#names + 1] = true, mod.name
    end
  end
  return names
end

---Whether a mod under examination added or changed an entry.
---@param list Collection
---@param entry table
---@return boolean
local function is_own(list, entry)
  for _, place in next, list.edits[list.keys[entry]] or {} do
    if survey.examined[place.mod] then
      return true
    end
  end
  return survey.examined[places.of[entry].mod] or false
end

---@param list Collection
---@param into string[]
---@param only_own? boolean
---@param prefix? string
---@return string[]
local function add_ids(list, into, only_own, prefix)
  for _, entry in ipairs(list.items) do
    if type(entry.id) == "string" and (not only_own or is_own(list, entry)) then
      into[#into + 1] = (prefix or "") .. entry.id
    end
  end
  return into
end

---@param rules Rules
---@return table<string, string[]>
local function switches(rules)
  local found = instances.map()
  for _, option in ipairs(rules.lists.options.is_broken and {} or rules.lists.options.items) do
    for _, value in ipairs(option.choices or type(option.default) == "boolean" and { true, false } or {}) do
      if value ~= option.default then
        found[option.id] = found[option.id] or {}
        table.insert(found[option.id], options.show(value))
      end
    end
  end
  return found
end

---@param list Collection
---@param kind string
---@param common table The engine's own fields, which are left out.
---@return string[]
local function fields_holding(list, kind, common)
  local names = {}
  for name, field in ordered.pairs(list.fields) do
    names[#names + 1] = field.accepts[kind] and not common[name] and name or nil
  end
  return names
end

---@param list Collection
---@return string? field The one in which most rows hold a number.
local function main_number(list)
  local best, most = nil, -1
  for _, name in ipairs(fields_holding(list, "number", shapes.row)) do
    local count = 0
    for _, row in ipairs(list.items) do
      count = count + (type(row[name]) == "number" and 1 or 0)
    end
    if count > most then
      best, most = name, count
    end
  end
  return best
end

---@param rules Rules
---@return table
local function outline(rules)
  local lists, tables = rules.lists, instances.map()
  local is_touched = survey.examined[rules.place.mod] or #rules.changes > 0
  local results, result_band = fields_holding(lists.moves, "string", shapes.built_in.moves.fields), nil
  for _, list in ipairs(rules.order) do
    tables[list.id] = list.random and { main_number(list) }
    for _, result in ipairs(list.bands and results or {}) do
      result_band = list.by_key[result] and result or result_band
    end
  end
  local own_commands = add_ids(lists.commands, add_ids(lists.moves, {}, true), true)
  local own_bots = instances.map()
  for _, id in ipairs(add_ids(lists.bots, {}, true)) do
    local message = ('The bot "%s" gave a command that was refused.'):format(id)
    own_bots[id] = host.located(places.of[lists.bots.by_key[id]], message)
  end
  return {
    id = rules.id,
    is_shipped = rules.place.mod.shipped,
    is_touched = is_touched,
    opening = rules.spec.opening,
    names = add_ids(lists.commands, add_ids(lists.moves, ordered.keys(lists))),
    own_commands = add_ids(lists.gm, own_commands, true, "gm "),
    bots = add_ids(lists.bots, {}),
    own_bots = own_bots,
    switches = switches(rules),
    results = results,
    result_band = result_band,
    tables = tables,
  }
end

---@return table[]
function survey.games()
  local games = {}
  for at, rules in ipairs(Rules.all) do
    games[at] = outline(rules)
  end
  return games
end

---The rows of the game in play that are the mods' own, as table and row from 0.
---@return integer[][]
function survey.own_rows()
  local rows = {}
  survey.examine(false)
  for index, list in ipairs(live.rules.tables) do
    for at, row in ipairs(list.items) do
      rows[#rows + 1] = row.weight ~= 0 and is_own(list, row) and { index - 1, at - 1 } or nil
    end
  end
  return rows
end

---@param lines string[] Commands, or `gm` and a command.
---@return table
function survey.progress(lines)
  local open = {}
  for _, line in ipairs(lines) do
    local command = live.rules.commands[line] or live.rules.gm_commands[line:sub(#"gm " + 1)]
    open[#open + 1] = commands.is_open(command, live.state) and line or nil
  end
  return { open = open, is_over = live.state.ending ~= nil }
end

---Runs every metric and split, as a playtest does at the end of a game.
function survey.measure()
  local state, actors = live.state, live.rules.spec.actors
  for _, id in ipairs({ "metrics", "splits" }) do
    for _, measure in ipairs(live.rules.lists[id].items) do
      host.running(places.of[measure])
      for _, actor in ipairs(measure.each_actor and actors and actors(state) or { false }) do
        measure.value(state, actor or nil)
      end
    end
  end
end

return survey
