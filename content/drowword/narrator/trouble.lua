-- Costs and disasters: choosing one, and making it so.

local alarm = require("narrator.alarm")
local drowword = require("drowword")
local sacks = require("treasure")
local tables = require("narrator.tables.troubles")
local telling = require("narrator.telling")

local USUAL_ALARM = { costs = 1, disasters = 2 }
local OWN_IN_FOUR = 3

-- For a mod that has emptied a table.
local UNTOLD = {}

local trouble = {}

---Rolls on a Move's own table or the plain one, keeping to whichever has been gone through fewer times.
---@param tale table
---@param sort "costs"|"disasters"
---@param own? string The id of a more particular table.
---@return table
function trouble.roll(tale, sort, own)
  local seen, id, rows = tale.troubles_seen, sort, tables[sort]
  local own_rows = own and (tables[own] or drowword:get(own))
  local own_count, plain_count = own_rows and #own_rows or 0, #rows
  if own_count > 0 then
    local lead = plain_count > 0 and (seen[own] or 0) // own_count - (seen[sort] or 0) // plain_count or -1
    if lead < 0 or lead == 0 and math.random(4) <= OWN_IN_FOUR then
      id, rows = own, own_rows
    end
  end
  seen[id] = (seen[id] or 0) + 1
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
---@param row table
---@param sort "costs"|"disasters"
---@param had integer How many treasures the Drow had before this Move. What it won is never lost to its own cost.
---@return boolean must_flee
function trouble.suffer(state, row, sort, had)
  local tale, drow, effect, tail = state.tale, state.actor, row.effect, row.tail
  telling.tell(state, row.text)
  if tail or row.loses or row.chips then
    telling.use_room(tale)
  end
  local has_bitten = row.flee or effect or tail
  has_bitten = row.loses and lose(drow, row.loses, had) or has_bitten
  has_bitten = row.chips and chip(state, drow.sack) or has_bitten
  if tail then
    tale.tails[#tale.tails + 1] = { name = tail, since = state.moves }
    show("warning", "On your tail: {}. Alarm +1 a scene, until you `vanish`.", tail)
  end
  if effect then
    effect(state, drow)
  end
  alarm.change(tale, row.alarm or has_bitten and 0 or USUAL_ALARM[sort])
  return row.flee or false
end

return trouble
