-- How a game starts and ends.

local host = require("host")
local instances = require("play.instances")
local live = require("play.live")
local ordered = require("sandbox.ordered")
local shapes = require("define.shapes")
local text = require("play.text")

local contents = require("sandbox.frozen").contents

local lifecycle = {}

---@param hook string
---@param ... any
function lifecycle.fire(hook, ...)
  local listeners = live.rules.listeners[hook]
  for at = 1, #listeners do
    listeners[at](live.state, ...)
  end
end

---Each declared field as it was written, and the names of those of which a game needs its own copy.
---@type table<string, any>?, string[]
local written, own_fields = nil, {}

---@return table<string, any> defaults A fresh one of each field that `game:state` declares.
local function fresh_defaults()
  if not written then
    written = {}
    for _, field in ipairs(live.rules.lists.state.items) do
      written[field.id] = field.value
      own_fields[#own_fields + 1] = contents[field.value] and field.id or nil
    end
  end
  local defaults = host.copy(written)
  for at = 1, #own_fields do
    defaults[own_fields[at]] = instances.copy(written[own_fields[at]])
  end
  return defaults
end

---Calls `visit` for each named field inside a declared table.
---@param value any
---@param path string
---@param visit fun(path: string, default: any)
local function each_inner_field(value, path, visit)
  for key, inner in ordered.pairs(type(value) == "table" and not live.rules.paths[value] and value or {}) do
    if type(key) == "string" and not key:find(".", 1, true) and #path < 200 then
      visit(path .. "." .. key, inner)
      each_inner_field(inner, path .. "." .. key, visit)
    end
  end
end

---The path of every field that `game:state` declares.
---@return string[]
function lifecycle.declared()
  local paths = {}
  for _, field in ipairs(live.rules.lists.state.items) do
    paths[#paths + 1] = field.id
    each_inner_field(field.value, field.id, function(path)
      paths[#paths + 1] = path
    end)
  end
  return paths
end

---Gives a stored state what has been declared since it was stored, inside its tables too.
---@param state table
---@param given table<string, true>
function lifecycle.add_defaults(state, given)
  for _, field in ipairs(live.rules.lists.state.items) do
    if state[field.id] == nil and not given[field.id] then
      state[field.id] = instances.copy(field.value)
    end
    each_inner_field(field.value, field.id, function(path, default)
      ---@type any, string, string
      local holder, outer, key = state, path:match("^(.*)%.(.-)$")
      for step in outer:gmatch("[^.]+") do
        holder = type(holder) == "table" and holder[step]
      end
      if not given[path] and type(holder) == "table" and not contents[holder] and holder[key] == nil then
        holder[key] = instances.copy(default)
      end
    end)
  end
end

---@param state table
function lifecycle.check_reserved(state)
  for name, kind in next, shapes.reserved_state do
    if not (kind.accepts[type(state[name])] or kind.optional and state[name] == nil) then
      local advice = name == "actor" and "Set it to one of the characters, not to a name." or "Pick another name."
      error(("The engine reads `state.%s`, which must be %s. %s"):format(name, kind.says, advice), 0)
    end
  end
end

---@param options table<string, any>
---@param campaign table
---@return table state
function lifecycle.start(options, campaign)
  local state = fresh_defaults()
  state.options, state.campaign, state.moves = options, campaign, 0
  live.take_up(state)
  host.keep_secret(false)
  lifecycle.fire("start")
  host.end_command()
  return state
end

---@param id string
---@param template? any
---@param ... any
function lifecycle.finish(id, template, ...)
  local state, ending = live.state, live.rules.lists.endings:get(id)
  if state.ending then
    return
  end
  state.ending = id
  host.keep_secret(false)
  if not live.is_quiet then
    host.emit("ending", text.format(template or ending.text or "The end.", ...), { ending = id })
  end
  lifecycle.fire("finish", id)
end

return lifecycle
