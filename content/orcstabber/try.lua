-- Do Anything Else: the chamber's one thing, or whatever the player thinks of.

local orcstabber = require("orcstabber")
local narration = require("story.narration")

local act, apply, pay_cost = orcstabber.act, orcstabber.apply, orcstabber.pay_cost

local SMALL_WORDS = { a = true, an = true, the = true, to = true, it = true }

---Whether every word typed is in the chamber's offer, as "fountain" is in "drink from the fountain".
---@param typed string
---@param offer string
---@return boolean
local function names(typed, offer)
  local offered, matches = {}, false
  for word in offer:lower():gmatch("[^%s%p]+") do
    offered[word] = true
  end
  for word in typed:lower():gmatch("[^%s%p]+") do
    if not SMALL_WORDS[word] then
      if not offered[word] then
        return false
      end
      matches = true
    end
  end
  return matches
end

local gains = orcstabber:list({
  id = "gains",
  fields = { gives = orcstabber.result_type },
  { id = "story", text = "Just what you said: it changes the story and no numbers" },
  { id = "clear", text = "You get clear of the orcs", when = orcstabber.has_orc, gives = { clear = true } },
  { id = "ration", text = "A Ration", gives = { rations = 1 } },
  { id = "loot", text = "A piece of Loot", gives = { loot = 1 } },
  { id = "forward", text = "+1 to your next action", gives = { forward = 1 } },
})

local WHICH_GAIN = { id = "gain", text = "What comes of it?{}", from = gains }

---Only the first idea in a chamber can change the sheet for the better, so that ideas cannot be farmed.
---@param state table
---@param result string
local function resolve_idea(state, result)
  local can_gain = state.depth > 0 and not state.improvised
  state.improvised = true
  if result == "failure" then
    say("It goes wrong.")
    return pay_cost(state)
  end
  local is_mixed = result == "mixed"
  local gain = can_gain and ask(WHICH_GAIN, is_mixed and " All but the story come at a cost." or "")
  if gain and gain.gives then
    if is_mixed then
      pay_cost(state)
    end
    apply(state, gain.gives)
  else
    say(is_mixed and "It half works." or "It works just as you hoped.")
    show("aside", "You say {}: `note` adds it to the story.", is_mixed and "which half" or "how")
  end
end

local try

try = orcstabber:move({
  id = "try",
  name = "Try",
  help = "Alone, attempt the one thing that this chamber offers. With words, attempt anything else. 2d6.",
  args = { { id = "what", kind = "text", optional = true } },
  when = orcstabber.has_champion,
  run = function(state, what)
    local chamber = state.chamber
    if chamber.try and not state.tried and (not what or names(what, chamber.try)) then
      state.tried = true
      say("You try to {}.", chamber.try)
      act(state, try, orcstabber.resolve_as_written, chamber)
    else
      aloud(narration.idea, what or "something of your own, since this chamber has nothing more to offer")
      act(state, try, resolve_idea)
    end
  end,
})
