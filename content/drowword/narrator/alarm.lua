-- The alarm, the troubles that raise it, and the hue and cry when it boils over.

local drowword = require("drowword")
local signs = require("narrator.signs")
local tell = require("narrator.telling").tell
local troubles = require("narrator.troubles")

local alarm = { LIMIT = 10 }

---An omen comes as each of these shares of the night has gone, and each lifts the alarm's floor.
local OMENS_AT, FLOOR_PER_OMEN = { 0.5, 0.7, 0.85 }, 2

local USUAL_ALARM = { costs = 1, disasters = 2 }
local OWN_OR_PLAIN = { "own", "own", "own", "plain" }

---@param tale table
---@return integer
function alarm.floor(tale)
  return tale.omens * FLOOR_PER_OMEN
end

---@param tale table
---@param amount integer Below 0 calms it.
function alarm.change(tale, amount)
  local before = tale.alarm
  tale.alarm = math.max(alarm.floor(tale), math.min(alarm.LIMIT, before + amount))
  if tale.alarm > before then
    show("warning", "The alarm rises to {} of {}.", tale.alarm, alarm.LIMIT)
  elseif tale.alarm < before then
    show("aside", "The alarm falls to {} of {}.", tale.alarm, alarm.LIMIT)
  end
end

---@param drow table
---@param count integer
---@param top integer The newest treasure that can be lost.
local function spill(drow, count, top)
  local lost = {}
  for at = 1, math.min(count, top) do
    lost[at] = table.remove(drow.sack, top - at + 1)
  end
  if lost[1] then
    show("warning", "{} loses {}.", drow, lost)
  end
end

---@param drow table
local function chip(drow)
  local finest = drow.sack[1]
  for _, treasure in ipairs(drow.sack) do
    finest = treasure.beauty > finest.beauty and treasure or finest
  end
  finest.beauty = math.max(0, finest.beauty - 1)
  show("warning", "That has done no good to {}: its beauty is now {}.", finest, finest.beauty)
end

---Rolls on a Move's own table or the plain one, keeping to whichever still has rows unseen tonight.
---@param tale table
---@param sort "costs"|"disasters"
---@param own? string
---@return table?
local function roll_trouble(tale, sort, own)
  local seen, id = tale.troubles_seen, sort
  if own and (seen[own] or 0) < #drowword:get(own) then
    local is_plain_spent = (seen[sort] or 0) >= #troubles[sort]
    id = (is_plain_spent or pick(OWN_OR_PLAIN) == "own") and own or sort
  end
  seen[id] = (seen[id] or 0) + 1
  return (drowword:get(id):roll())
end

---Tells a cost or a disaster, and makes it so.
---@param state table
---@param sort "costs"|"disasters"
---@param own? string The id of a more particular table.
---@param had integer How many treasures the Drow had before this Move. What it won is never lost to its own cost.
---@return boolean must_flee
function alarm.suffer(state, sort, own, had)
  local tale, drow = state.tale, state.actor
  local trouble = roll_trouble(tale, sort, own) or {}
  tell(state, trouble.text)

  local has_bitten, top = trouble.flee or trouble.effect, math.min(had, #drow.sack)
  if trouble.loses and top > 0 then
    spill(drow, trouble.loses, top)
    has_bitten = true
  end
  if trouble.chips and drow.sack[1] then
    chip(drow)
    has_bitten = true
  end
  if (trouble.loses or trouble.chips) and not has_bitten then
    local luck = drow.sack[1] and "You only just keep hold of {}" or "Luckily the sack is empty"
    say("{}, and the only harm is the noise.", sporran.format(luck, drow.sack[#drow.sack]))
  end
  if trouble.tail then
    tale.tails[#tale.tails + 1], has_bitten = { name = trouble.tail, since = state.moves }, true
    show("warning", "Now on your tail: {}. That is 1 more alarm after each scene, until you `vanish`.", trouble.tail)
  end
  carry_out(trouble.effect, state, drow)
  alarm.change(tale, trouble.alarm or has_bitten and 0 or USUAL_ALARM[sort])
  return trouble.flee or false
end

---As a scene ends, whatever is on your tail gets you noticed, unless it has only just joined you.
---@param state table
function alarm.draw_notice(state)
  local noticed = {}
  for _, tail in ipairs(state.tale.tails) do
    noticed[#noticed + 1] = tail.since < state.moves and tail or nil
  end
  if noticed[1] then
    say("It is hard to be stealthy with {} in tow.", noticed)
    alarm.change(state.tale, #noticed)
  end
end

---At the limit the parish turns out, and every Drow drops half a sack to get away.
---@param state table
function alarm.hue_and_cry(state)
  local tale, hunt = state.tale, signs.hunts:roll()
  show("heading", "Hue and cry!")
  tell(state, hunt and hunt.text)
  for _, drow in ipairs(state.drow) do
    spill(drow, (#drow.sack + 1) // 2, #drow.sack)
  end
  say("You run until the shouting is somebody else's problem.")
  tale.hunts, tale.tails = tale.hunts + 1, {}
  alarm.change(tale, -alarm.LIMIT)
end

---@param state table
function alarm.watch_the_sky(state)
  local tale, left = state.tale, drowword.tiles_to_dawn(state)
  local seen = tale.omens
  while OMENS_AT[tale.omens + 1] and left <= tale.length * (1 - OMENS_AT[tale.omens + 1]) do
    local omen = signs.omens:roll()
    tale.omens = tale.omens + 1
    tell(state, omen and omen.text, "warning")
  end
  if tale.omens > seen then
    local warning = "Dawn is {} {tile/tiles} off, and the alarm cannot now fall below {}. Go `home`, or chance it."
    show("aside", warning, left, alarm.floor(tale))
    alarm.change(tale, 0)
  end
end

return alarm
