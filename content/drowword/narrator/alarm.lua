-- The alarm, the omens that lift its floor, and the hue and cry when it boils over.

local drowword = require("drowword")
local phrases = require("narrator.tables.phrases")
local sacks = require("treasure")
local signs = require("narrator.tables.signs")
local telling = require("narrator.telling")

local use_room = telling.use_room

local LIMIT, CALM_OF_A_LULLABY = 10, 3

---An omen comes as each of these shares of the night has gone, and each lifts the alarm's floor.
local OMENS_AT, FLOOR_PER_OMEN = { 0.5, 0.7, 0.85 }, 2

local alarm = { LIMIT = LIMIT }

---@param tale table
---@return integer
function alarm.floor(tale)
  return tale.omens * FLOOR_PER_OMEN
end

---Says nothing, since `report` tells what a whole Move came to.
---@param tale table
---@param amount integer Below 0 calms it.
function alarm.change(tale, amount)
  local level, floor = tale.alarm + amount, tale.omens * FLOOR_PER_OMEN
  tale.alarm = level > LIMIT and LIMIT or level < floor and floor or level
end

local change = alarm.change

---Only for use under `aloud`.
---@param tale table
---@param before integer
---@param is_noticed? boolean Whether a tail had a part in it.
---@return integer rows How many it took.
function alarm.report(tale, before, is_noticed)
  if tale.alarm > before then
    local words = is_noticed and "The alarm rises to {} of {}, with {} in tow." or "The alarm rises to {} of {}."
    show("warning", words, tale.alarm, LIMIT, tale.tails)
    return 1
  elseif tale.alarm < before and tale.is_place_told then
    show("aside", "The alarm falls to {} of {}.", tale.alarm, LIMIT)
    return 1
  end
  return 0
end

---As a scene ends, whatever is on your tail gets you noticed, unless it has only just joined you.
---@param state table
---@return boolean is_noticed
function alarm.draw_notice(state)
  local tale, noticed = state.tale, 0
  for at = 1, #tale.tails do
    noticed = noticed + (tale.tails[at].since < state.moves and 1 or 0)
  end
  change(tale, noticed)
  return noticed > 0
end

---At the limit the parish turns out, and every Drow drops half a sack to get away.
---@param state table
---@return boolean is_hunted False if the lullaby has stopped it.
function alarm.boil_over(state)
  local tale = state.tale
  if state.chronicle.lessons.lullaby and not tale.is_lulled then
    tale.is_lulled = true
    telling.tell(state, telling.next_line(state, phrases, "lullabies"))
    change(tale, -CALM_OF_A_LULLABY)
    return false
  end
  local hunt, dropped = signs.hunts:roll(), 0
  telling.tell(state, hunt and hunt.text)
  use_room(tale)
  for at = 1, #state.drow do
    local sack = state.drow[at].sack
    dropped = dropped + (sack[1] and #sacks.spill(sack, (#sack + 1) // 2, #sack) or 0)
  end
  tale.hunts, tale.tails = tale.hunts + 1, {}
  change(tale, -LIMIT)
  show("warning", "Hue and cry! You run, and drop {} {treasure/treasures}: half of every sack.", dropped)
  return true
end

---@param state table
local function warn_of_dawn(state)
  local words = "Dawn is {} {tile/tiles} off, and the alarm cannot now fall below {}."
  show("warning", words, (drowword.tiles_to_dawn(state)), alarm.floor(state.tale))
end

---Brings any omen that is due, and notes in `omen_at` how few tiles will bring the next.
---@param state table
---@return boolean has_omen
function alarm.watch_the_sky(state)
  local tale, tiles = state.tale, #state.bag
  local at_dawn, seen = tale.tiles_at_dawn or tiles - drowword.tiles_to_dawn(state), tale.omens
  tale.tiles_at_dawn, tale.omen_at = at_dawn, 0
  for at = seen + 1, #OMENS_AT do
    local due = at_dawn + math.floor(tale.length * (1 - OMENS_AT[at]))
    if tiles > due then
      tale.omen_at = due
      break
    end
    tale.omens = at
  end
  if tale.omens == seen or drowword.sign_of_dawn(state) then
    return false
  end
  local omen = signs.omens:roll()
  change(tale, 0)
  telling.tell(state, omen and omen.text)
  aloud(warn_of_dawn, state)
  use_room(tale)
  return true
end

-- A GM can move the dawn.
drowword:on("after_gm", "narrator_sky", function(state)
  if state.tale then
    state.tale.tiles_at_dawn, state.tale.omen_at = nil, nil
  end
end)

return alarm
