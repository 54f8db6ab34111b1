-- The usual scene: a prize, and a keeper in the way. One Move puts the keeper off guard and the next takes the
-- prize. The Move that the keeper is weak to does both.

local alarm = require("narrator.alarm")
local approach_to = require("narrator.approaches")
local drowword = require("drowword")
local folk = require("narrator.folk")
local hoard = require("narrator.treasures")
local telling = require("narrator.telling")

local tell, tell_next = telling.tell, telling.tell_next

local heist = {}

-- For a mod that has emptied a table.
local ANYONE, ANYTHING = { text = "somebody" }, { text = "something shiny" }

---@return table scene
function heist.open()
  return { kind = "heist", who = folk:roll() or ANYONE, prize = hoard.as_treasure(hoard.treasures:roll() or ANYTHING) }
end

---The plainest thing in the sack that the keeper would swap the prize for.
---@param state table
---@return integer? position
function heist.find_offering(state)
  local scene, sack, found = state.tale.scene, state.actor.sack, nil
  for at, treasure in ipairs(scene.kind == "heist" and scene.who.likes and not scene.prize.piece and sack or {}) do
    if treasure.kind == scene.who.likes and (not found or treasure.beauty < sack[found].beauty) then
      found = at
    end
  end
  return found
end

---Whether the Queen would rather have the gift than all that it buys.
---@param state table
---@param gift drowword.Treasure
---@return boolean
function heist.is_poor_trade(state, gift)
  local scene = state.tale.scene
  return drowword.appraise(state, { gift }) > drowword.appraise(state, { scene.prize, scene.extra })
end

---What `offer` would give away, if the Queen would rather have the prize.
---@param state table
---@return drowword.Treasure?
function heist.find_bargain(state)
  local gift = state.actor.sack[heist.find_offering(state)]
  return gift and drowword.appraise(state, { gift }) < drowword.appraise(state, { state.tale.scene.prize }) and gift
    or nil
end

---@param state table
---@param scene table
function heist.describe(state, scene)
  local who, prize, notes = scene.who, scene.prize, {}
  notes[#notes + 1] = prize.kind
  notes[#notes + 1] = prize.piece and "huge"
  notes[#notes + 1] = prize.kind and prize.kind == state.tale.whim.kind and "just the Queen's whim" or nil
  say("You spy {} (beauty {}{}{}).", prize, prize.beauty, notes[1] and ", " or "", table.concat(notes, ", "))
  local sentences = { sporran.format("In the way is {}.", ((who.text or who.name):gsub("%.$", ""))) }
  sentences[#sentences + 1] = who.weakness
  sentences[#sentences + 1] = who.want and "{who} wants " .. who.want .. "."
  tell(state, table.concat(sentences, " "))
end

---@param state table
---@param scene table
function heist.advise(state, scene)
  if scene.is_off_guard and scene.prize.piece then
    tell(state, "{who} is off guard. `mischief` takes the whole huge thing, and any other Move a piece.", "aside")
  elseif scene.is_off_guard then
    tell(state, "{who} is off guard. Any Move takes the prize, and `steal` finds a trinket too.", "aside")
  else
    local ways = {}
    for _, move in ipairs(drowword:get("moves")) do
      local approach = approach_to(move)
      local perk = state.tale.scenes == 1 and approach.help
      ways[#ways + 1] = not approach.noise and sporran.format(perk and "`{}` ({})" or "`{}`", move.id, perk) or nil
    end
    local advice = "Get past {} with {}, or `steal` {} now and raise the alarm."
    show("aside", advice, scene.who, table.concat(ways, ", "), scene.prize.piece and "a piece" or "it")
  end
  local gift = state.actor.sack[heist.find_offering(state)]
  if gift then
    local caution = heist.is_poor_trade(state, gift) and " The Queen would call that a poor trade." or ""
    show("aside", "Or `offer` {} (beauty {}) in exchange, with no Move.{}", gift, gift.beauty, caution)
  end
end

---@param state table
---@param scene table
---@param is_whole? boolean
function heist.take_prize(state, scene, is_whole)
  local prize = scene.prize
  if prize.piece and not is_whole then
    say("Only Mischief would get all of that into a sack, but a piece comes away.")
    prize = hoard.as_treasure(prize, true)
  end
  drowword.put_in_sack(state, state.actor, prize)
  if scene.extra then
    drowword.put_in_sack(state, state.actor, scene.extra)
  end
  scene.is_over = true
end

---@param state table
---@param scene table
---@param move table
---@param approach table
function heist.advance(state, scene, move, approach)
  local can_carry = approach.heaves or not scene.prize.piece
  if scene.is_off_guard then
    if can_carry then
      tell_next(state, approach, "takes")
    end
    heist.take_prize(state, scene, can_carry)
    return carry_out(approach.on_take, state, scene)
  end

  local is_weak = scene.who.weak_to == move.id
  if is_weak and approach.noise and not can_carry then
    -- The keeper's own line would tell of the prize being carried off.
    tell(state, "{who} is paying no heed, but the prize is too huge to lift that way, and stays put for now.")
  elseif is_weak then
    local beaten = not scene.was_beaten and scene.who.beaten
    tell(state, beaten or "That is just what {who} cannot stand up to.")
    scene.was_beaten = true
  elseif approach.noise then
    heist.take_prize(state, scene, can_carry)
    tell_next(state, approach, "distracts")
    return alarm.change(state.tale, approach.noise)
  else
    tell_next(state, approach, "distracts")
  end
  scene.is_off_guard = true
  -- A keeper who has been put off guard once already has nothing more to give.
  if not scene.was_distracted then
    scene.was_distracted = true
    carry_out(approach.on_distract, state, scene)
  end
  if is_weak and can_carry then
    heist.take_prize(state, scene, true)
  end
end

---@param state table
---@param scene table
function heist.set_back(state, scene)
  if scene.is_off_guard then
    scene.is_off_guard = nil
    tell(state, "That brings {who} back on guard.")
  end
end

---@param _ table
---@param scene table
function heist.abandon(_, scene)
  say("So much for {}.", scene.prize)
end

return heist
