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

---@param name string
local function gather_bonuses(name)
  local state = live.state or error(name .. " is for use during play, inside a rule.", 3)
  local listeners = live.rules.listeners.bonus
  for at = 1, #listeners do
    listeners[at](state, live.command)
  end
  if state.gm and state.gm.bonus then
    bonus(state.gm.bonus, state.gm.why)
    state.gm.bonus, state.gm.why = nil, nil
  end
end

local tallied_roll, tallied_target = host.tallied_roll, host.tallied_target

---@param dice string
---@param label? string
---@return integer total
---@return integer natural
local function move_roll(dice, label)
  gather_bonuses("move_roll")
  return tallied_roll(dice, label)
end

---@param base integer
---@param least? integer
---@return integer
local function move_target(base, least)
  gather_bonuses("move_target")
  return tallied_target(base, least)
end

---@param list any[]
---@return any
local function pick(list)
  local held = contents[list] or list
  if type(held) ~= "table" then
    error("pick takes a list, such as { 1, 2, 3 }.", 2)
  end
  return #held > 0 and held[below(#held)] or nil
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
---@return userdata
local function bag(pieces)
  if type(pieces) ~= "table" then
    error("sporran.bag takes a list of pieces.", 2)
  end
  -- A game's own list cannot have changed since the host last read it.
  return host.bag(pieces, live.rules and live.rules.by_view[pieces] ~= nil)
end

local LEXICON = require("define.fields").declare({ file = "string", tiles = "table", fold = "table?" })

---@param spec? table
---@return userdata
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
  move_roll = move_roll,
  move_target = move_target,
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
  local function nothing() end
  api.say, api.show, api.aloud, api.print = nothing, nothing, nothing, nothing
end

return api
