-- Swapping a treasure that the keeper wants for the one that they guard.

local drowword = require("drowword")
local grudges = require("narrator.grudges")
local heist = require("narrator.heist")
local phrases = require("narrator.tables.phrases")
local questions = require("questions")
local telling = require("narrator.telling")

local will_swap =
  questions.yes_or_no("swap", "The Queen would call it a poor trade. Give {} (beauty {}) for {} (beauty {})?")

local offer = {}

---The plainest thing in a Drow's sack that the keeper would swap the prize for.
---@param scene table
---@param drow table
---@return drowword.Treasure? gift
---@return integer? position
function offer.find_gift(scene, drow)
  local likes, sack, found = scene.kind == "heist" and not scene.prize.piece and scene.who.likes, drow.sack, nil
  for at = 1, likes and #sack or 0 do
    if sack[at].kind == likes and (not found or sack[at].beauty < sack[found].beauty) then
      found = at
    end
  end
  return found and sack[found], found
end

---How much more the Queen would make of all that a gift buys than of the gift.
---@param state table
---@param gift drowword.Treasure
---@return integer
function offer.gain(state, gift)
  local scene = state.tale.scene
  return drowword.appraise(state, { scene.prize, scene.extra }) - drowword.appraise(state, { gift })
end

---@param state table
---@return string
function offer.why_not(state)
  local scene = state.tale.scene
  local who, likes = telling.capitalised(telling.name_of(scene.who)), scene.who.likes
  if scene.kind ~= "heist" then
    return sporran.format("{} has no prize to swap, and can only be won by a Move.", who)
  elseif not likes then
    return sporran.format("{} wants nothing that a Drow could carry.", who)
  elseif scene.prize.piece then
    return sporran.format("{} will not swap anything as huge as {}.", who, scene.prize)
  end
  local why = sporran.format("{} wants something {}, and {}'s sack holds nothing {2}.", who, likes, state.actor)
  for _, drow in ipairs(state.drow) do
    if offer.find_gift(scene, drow) then
      return sporran.format("{} {}'s does: `{2} offer`.", why, drow)
    end
  end
  return why
end

---@param state table
---@return boolean is_swapped
function offer.make(state)
  local scene, drow = state.tale.scene, state.actor
  local gift, at = offer.find_gift(scene, drow)
  ---@cast gift drowword.Treasure
  if offer.gain(state, gift) < 0 and not will_swap(gift, gift.beauty, scene.prize, scene.prize.beauty) then
    show("aside", "You think better of it, and keep {}.", gift)
    return false
  end
  table.remove(drow.sack, at)
  say("{} holds out {}.", drow, gift)
  telling.tell(state, telling.next_line(state, phrases, scene.took and "amends" or "swaps"))
  grudges.forgive(state, scene.who)
  heist.hand_over(state, scene)
  return true
end

return offer
