-- The object that `sporran.game` and `require("some_game")` give: the verbs for defining and changing a game.

local Rules = require("define.rules")
local bands = require("play.bands")
local fields = require("define.fields")
local frozen = require("sandbox.frozen")
local ordered = require("sandbox.ordered")
local places = require("define.places")
local shapes = require("define.shapes")
local tables = require("define.tables")

---Each takes the game's private rules in place of the game.
---@type table<string, fun(rules: Rules, ...: any): any>
local verbs = {}

---Players type moves and commands alike, so the two lists share their ids.
local SHARES_IDS_WITH = { moves = "commands", commands = "moves" }

function verbs.add(rules, id, ...)
  local list, place, entry = rules:list(id), places.here(), nil
  local sibling = rules.lists[SHARES_IDS_WITH[id]]
  for at = 1, math.max(1, select("#", ...)) do
    local count = #list.items
    entry = list:add((select(at, ...)), place)
    local rival = sibling and sibling.by_key[entry.id]
    if rival and places.takes_over(place, places.of[rival], sibling:label(rival)) then
      sibling:remove(rival, place)
      rules:note(place, "removed", sibling.id, rival.id)
    end
    rules:note(place, #list.items > count and "added" or "replaced", id, list.keys[entry])
  end
  return entry
end

for verb, done in next, { replace = "replaced", change = "changed" } do
  verbs[verb] = function(rules, id, name, new)
    local list, place = rules:list(id), places.here()
    local key = list.keys[list:get(name)]
    list[verb](list, name, new, place)
    rules:note(place, done, id, key)
  end
end

function verbs.remove(rules, id, name)
  local list, place = rules:list(id), places.here()
  rules:note(place, "removed", id, list.keys[list:find(name)] or name)
  list:remove(name, place)
end

function verbs.clear(rules, id)
  local place = places.here()
  rules:list(id):clear(place)
  rules:note(place, "removed", id, "everything")
end

function verbs.get(rules, id, ...)
  local list = rules:list(id)
  return select("#", ...) == 0 and list.view or list:get((...))
end

local SHORTHANDS = {
  move = "moves",
  command = "commands",
  gm = "gm",
  option = "options",
  ending = "endings",
  rule = "rules",
  bot = "bots",
  metric = "metrics",
  split = "splits",
}
for verb, id in next, SHORTHANDS do
  verbs[verb] = function(rules, entry)
    return verbs.add(rules, id, entry)
  end
end

function verbs.state(rules, defaults)
  fields.require("state", defaults, {}, { extras = true })
  for _, id in ipairs(ordered.keys(defaults)) do
    if shapes.reserved_state[id] then
      error(("The engine keeps `state.%s` itself. Pick another name."):format(id), 0)
    end
    if type(defaults[id]) == "function" then
      error(('`%s` is a function, which the state cannot hold. Set it to a value in a "start" hook.'):format(id), 0)
    end
    verbs.add(rules, "state", { id = id, value = defaults[id] })
  end
end

function verbs.fields(rules, id, declared)
  local list = rules:list(id)
  places.here()
  fields.declare(declared, list.fields)
end

function verbs.mechanic(rules, spec)
  fields.require("mechanic", spec, shapes.mechanic)
  local place, fault = places.here(), shapes.args_fault(spec)
  local earlier = rules.mechanic and places.of[rules.mechanic]
  if fault then
    error("In mechanic: " .. fault, 0)
  elseif earlier and not places.overrules(place, earlier) then
    error(("%s clashes with %s: both set the mechanic."):format(place.mod.name, places.show(earlier)), 0)
  end
  fields.declare_unless("run", spec.fields or {}, rules.lists.moves.fields)
  rules.mechanic, places.of[spec] = spec, place
  rules:note(place, "replaced", "moves", "the mechanic")
end

---@param rules Rules
---@param spec table
---@param shape table What the spec may hold besides its entries.
---@param common table<string, string>
---@return Collection
local function new_list(rules, spec, shape, common)
  fields.require("list", spec, shape, { rows = true })
  local list = rules:new_list(spec, common, {})
  for _, entry in ipairs(spec) do
    list:add(entry, list.place)
  end
  return list
end

function verbs.list(rules, spec)
  return new_list(rules, spec, shapes.list, shapes.entry).view
end

function verbs.bands(rules, spec)
  local list = new_list(rules, spec, shapes.bands, shapes.band)
  return bands.attach(list, spec.gm ~= false)
end

verbs.table = tables.define

function verbs.refill(rules)
  for _, list in ipairs(rules.tables) do
    if not list.random.repeats then
      list.view:refill()
    end
  end
end

function verbs.hook(rules, id, help)
  local listeners, listen = rules:declare_hook(id, help, places.here()), nil

  local function in_turn(state, value, a, b, c)
    for at = 1, #listeners do
      local changed = listeners[at](state, value, a, b, c)
      if changed ~= nil then
        value = changed
      end
    end
    return value
  end

  -- Most hooks have one listener or none, and those need no loop.
  table.insert(rules.connectors, function()
    listen = listeners[2] and in_turn or listeners[1]
  end)
  local function fire(state, value, a, b, c)
    if listen then
      local changed = listen(state, value, a, b, c)
      if changed ~= nil then
        return changed
      end
    end
    return value
  end
  Rules.behind[fire] = listeners
  return fire
end

function verbs.on(rules, hook, id, run)
  if run == nil then
    id, run = nil, id
  end
  local place = places.here()
  rules.lists.hooks:get(hook)
  rules.lists.listeners:add({ id = id, hook = hook, run = run }, place)
  rules:note(place, "listens to", "hooks", hook)
end

---@param spec table
---@return table
local function new_game(spec)
  local rules, game = Rules.new(spec), {}
  local members = rules.members
  for name, verb in next, verbs do
    members[name] = function(self, ...)
      if self ~= game then
        error(("Write a colon before %s, not a dot: %s:%s(...)."):format(name, rules.id, name), 2)
      end
      return verb(rules, ...)
    end
  end
  members.id = rules.id

  ---A game or a mod may offer functions of its own to other mods, under new names only.
  ---@param name string
  ---@param value any
  local function export(_, name, value)
    local place, earlier = places.here(), rules.exported_at[name]
    if earlier and places.takes_over(place, earlier, ('the helper "%s"'):format(name)) then
      rules:note(place, "replaced", "helpers", name)
    elseif members[name] ~= nil then
      local owner = earlier and places.show(earlier) or "the engine"
      error(("%s.%s belongs to %s, and %s cannot set it."):format(rules.id, name, owner, place.mod.name), 2)
    end
    members[name], rules.exports[name], rules.exported_at[name] = value, value, place
    if place.mod ~= rules.place.mod then
      rules:forgive_colons()
    end
  end

  frozen.window(game, members)
  debug.getmetatable(game).__newindex = export
  rules.game = game
  return game
end

return new_game
