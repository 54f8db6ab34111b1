-- Everything that a mod sees, besides Lua's own library. `stubs/sporran.lua` describes it for editors.

local actors = require("play.actors")
local ask = require("play.ask")
local frozen = require("sandbox.frozen")
local host = require("host")
local instances = require("play.instances")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local outcomes = require("play.outcomes")
local places = require("define.places")
local rulings = require("play.rulings")
local seats = require("play.seats")
local text = require("play.text")

local contents, below, bonus = frozen.contents, host.below, host.bonus

---Wraps a host function so that the bonuses of hooks and of the GM are gathered first.
---@param name string
---@param modified fun(first: any, second: any): any, integer?
---@return fun(first: any, second: any): any, integer?
local function with_bonuses(name, modified)
  return function(first, second)
    local state = live.state or error(name .. " is for use during play, inside a rule.", 2)
    local listeners = live.on_bonus
    for at = 1, #listeners do
      listeners[at](state, live.command)
    end
    if state.gm then
      local amount, why = rulings.spend_bonus(state)
      if amount then
        bonus(amount, why)
      end
    end
    return modified(first, second)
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
  live.shuffles = live.shuffles or {}
  live.shuffles[#live.shuffles % 8 + 1] = { source = list, mixed = mixed }
  return mixed
end

---@param result string|function|nil
---@param ... any The state, and further values.
local function carry_out(result, ...)
  if type(result) == "function" then
    result(...)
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

---@param _ table
---@param field? any
local function read_dice(_, field)
  if field == nil or field == "sorted" or field == "faces" or field == "dice" then
    host.read_dice(field)
  end
end

---Exact odds leave out what no rule has read yet, and start over when one does.
local UNDECIDED = { __index = read_dice, __pairs = read_dice }

---@param roll fun(dice: string, label?: string): table
---@return fun(dice: string, label?: string): table
local function die_by_die(roll)
  return function(dice, label)
    local rolled = roll(dice, label)
    return rolled.dice and rolled or setmetatable(rolled, UNDECIDED)
  end
end

---In a move, the total takes the GM's bonus, since a game that reads each die may have no other roll.
---@param dice string
---@param label? string
---@return table
local function roll_dice(dice, label)
  local state = live.state
  local command = state and state.gm and live.rules.commands[live.command]
  if command and command.is_move then
    return host.roll_dice(dice, label, rulings.spend_bonus(state))
  end
  return host.roll_dice(dice, label)
end

local api = {
  aloud = host.unless_quiet(text.aloud),
  ask = ask.ask,
  ask_all = ask.ask_all,
  bonus = bonus,
  carry_out = carry_out,
  confirm = ask.confirm,
  final_outcome = outcomes.final_outcome,
  finish = lifecycle.finish,
  move_pool = with_bonuses("move_pool", die_by_die(host.modified_pool)),
  move_roll = with_bonuses("move_roll", host.modified_roll),
  move_target = with_bonuses("move_target", host.modified_target),
  only_for = seats.only_for,
  outcome = outcomes.outcome,
  pick = host.quick_pick(pick, contents),
  print = text.print,
  refuse = outcomes.refuse,
  roll = host.roll,
  roll_dice = die_by_die(roll_dice),
  roll_pool = die_by_die(host.roll_pool),
  say = host.unless_quiet(text.say),
  show = host.unless_quiet(text.show),
  show_clock = text.progress("clock"),
  show_track = text.progress("track"),
  shuffled = shuffled,
  sporran = {
    bag = bag,
    format = text.format,
    game = require("define.game"),
    ledger = host.ledger,
    lexicon = lexicon,
    map = instances.map,
    new = instances.new,
    rename = actors.rename,
  },
}

for name, make in next, host.primitives do
  api.sporran[name] = make
end

return api
