-- Everything that a mod sees, besides Lua's own library. `stubs/sporran.lua` describes it for editors.

local ask = require("play.ask")
local frozen = require("sandbox.frozen")
local host = require("host")
local instances = require("play.instances")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local places = require("define.places")
local text = require("play.text")

local contents, below, bonus = frozen.contents, host.below, host.bonus

---Wraps a host function so that the bonuses of hooks and of the GM are gathered first.
---@param name string
---@param tallied fun(first: any, second: any): integer, integer?
---@return fun(first: any, second: any): integer, integer?
local function with_bonuses(name, tallied)
  return function(first, second)
    local state = live.state or error(name .. " is for use during play, inside a rule.", 2)
    local listeners, command = live.on_bonus, live.command
    for at = 1, #listeners do
      listeners[at](state, command)
    end
    if state.gm and state.gm.bonus then
      bonus(state.gm.bonus, state.gm.why)
      state.gm.bonus, state.gm.why = nil, nil
    end
    return tallied(first, second)
  end
end

---@param list any[]
---@return any
local function pick(list)
  local held = contents[list] or type(list) == "table" and list or error("pick takes a list, such as { 1, 2, 3 }.", 2)
  return held[below(#held)]
end

---@param list any[]
---@return any[]
local function shuffled(list)
  local mixed = {}
  for at, item in ipairs(list) do
    local other = below(at)
    mixed[at] = mixed[other]
    mixed[other] = item
  end
  return mixed
end

---@param template string
---@param ... any
local function refuse(template, ...)
  host.refuse(text.format(template, ...), "refused")
end

---@param result string|function|nil
---@param state table
---@param ... any
local function carry_out(result, state, ...)
  if type(result) == "function" then
    result(state, ...)
  elseif result and not live.is_quiet then
    text.say(result)
  end
end

---@param pieces table[]
---@return sporran.Bag
local function bag(pieces)
  if type(pieces) ~= "table" then
    error("sporran.bag takes a list of pieces.", 2)
  end
  -- A game's own list cannot have changed since the host last read it.
  return host.bag(pieces, live.rules and live.rules.by_view[pieces] ~= nil)
end

local LEXICON = require("define.fields").declare({ file = "string", tiles = "table", fold = "table?" })

---@param spec? table
---@return sporran.Lexicon
local function lexicon(spec)
  if spec == nil then
    return host.english()
  end
  require("define.fields").require("sporran.lexicon", spec, LEXICON)
  local faces = {}
  for at, tile in ipairs(spec.tiles) do
    faces[at] = type(tile) == "table" and tile.id or tile
  end
  return host.lexicon(places.here().mod.index, spec.file, faces, spec.fold or {})
end

local AS_MAP = { is_map = true }

---@param fields? table
---@return table
local function map(fields)
  fields = fields or {}
  return getmetatable(fields) and fields or setmetatable(fields, AS_MAP)
end

local api = {
  aloud = text.aloud,
  ask = ask.ask,
  bonus = bonus,
  carry_out = carry_out,
  confirm = ask.confirm,
  finish = lifecycle.finish,
  move_roll = with_bonuses("move_roll", host.tallied_roll),
  move_target = with_bonuses("move_target", host.tallied_target),
  outcome = lifecycle.outcome,
  pick = pick,
  print = text.print,
  refuse = refuse,
  roll = host.roll,
  roll_dice = host.roll_dice,
  say = text.say,
  show = text.show,
  shuffled = shuffled,
  sporran = {
    bag = bag,
    format = text.format,
    game = require("define.game"),
    ledger = host.ledger,
    lexicon = lexicon,
    map = map,
    new = instances.new,
  },
}

for name, make in next, host.primitives do
  api.sporran[name] = make
end

if host.is_playtest then
  require("play.shortcuts").take(api)
end

return api
