-- Costs and disasters: choosing one, and making it so.

local change_alarm = require("narrator.alarm").change
local drowword = require("drowword")
local sacks = require("treasure")
local tables = require("narrator.tables.troubles")
local telling = require("narrator.telling")

local tell, use_room = telling.tell, telling.use_room

local USUAL_ALARM = { costs = 1, disasters = 2 }
local PLAIN_EVERY = 3

-- For a mod that has emptied a table.
local UNTOLD = {}

---Rolls on a Move's own table or the plain one, and begins neither again until both have been gone through.
---@param state table
---@param sort "costs"|"disasters"
---@param own? string The id of a more particular table.
---@return table
local function roll_trouble(state, sort, own)
  local left = state.chronicle.troubles_left
  local has_own, has_plain = own and left[own] ~= 0, left[sort] ~= 0
  if not (has_own or has_plain) then
    left[sort], left[own or sort], has_own = nil, nil, own ~= nil
  end
  local id = has_own and (not has_plain or state.moves % PLAIN_EVERY > 0) and own or sort
  local rows = tables[id] or drowword:get(id)
  local count = left[id] or #rows
  left[id] = count > 0 and count - 1 or 0
  return rows:roll() or UNTOLD
end

---@param state table
---@param sack drowword.Treasure[]
---@return boolean is_chipped
local function chip(state, sack)
  if state.chronicle.lessons.packing then
    show("aside", "The sack is too well packed for that, and the only harm is the noise.")
    return false
  end
  local finest
  for at = 1, #sack do
    local treasure = sack[at]
    finest = not treasure.is_safe and (not finest or treasure.beauty > finest.beauty) and treasure or finest
  end
  if not finest then
    show("aside", "There is nothing in the sack to spoil, and the only harm is the noise.")
    return false
  end
  finest.beauty = math.max(0, finest.beauty - 1)
  show("warning", "Chipped: {}, now beauty {}.", finest, finest.beauty)
  return true
end

---@param drow table
---@param count integer
---@param had integer
---@return boolean is_lost
local function lose(drow, count, had)
  local lost = sacks.spill(drow.sack, count, had)
  if lost[1] then
    show("warning", "{} loses {}.", drow, lost)
  elseif drow.sack[1] then
    show("aside", "You only just keep hold of {}.", drow.sack[#drow.sack])
  else
    show("aside", "Luckily the sack is empty, and the only harm is the noise.")
  end
  return lost[1] ~= nil
end

---Tells a cost or a disaster, and makes it so.
---@param state table
---@param sort "costs"|"disasters"
---@param own? string The id of a more particular table.
---@param had integer How many treasures the Drow had before this Move. What it won is never lost to its own cost.
---@return boolean? must_flee
return function(state, sort, own, had)
  local tale, drow, row = state.tale, state.actor, roll_trouble(state, sort, own)
  local effect, tail, flee, loses, chips = row.effect, row.tail, row.flee, row.loses, row.chips
  local has_bitten = flee or effect or tail
  tell(state, row.text)
  if loses or chips or tail then
    has_bitten = loses and lose(drow, loses, had) or has_bitten
    has_bitten = chips and chip(state, drow.sack) or has_bitten
    use_room(tale)
  end
  if tail then
    tale.tails[#tale.tails + 1] = { name = tail, since = state.moves }
    show("warning", "On your tail: {}. Alarm +1 a scene, until you `vanish`.", tail)
  end
  if effect then
    effect(state, drow)
  end
  local noise = row.alarm or not has_bitten and USUAL_ALARM[sort]
  if noise then
    change_alarm(tale, noise)
  end
  return flee
end
