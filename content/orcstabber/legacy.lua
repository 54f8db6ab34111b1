-- House rule: a champion meets what the last one left behind. It rolls nothing, and a first game has none of it.

local orcstabber = require("orcstabber")
local phrases = require("story.phrases")
local register = require("register")

orcstabber:option({
  id = "legacy",
  help = "House rule: after `again`, you meet the last champion's remains or supplies, and the children, grown up.",
  default = true,
})

local DEEPEST_REMAINS, MOST_GROWN_UP = 5, 3

local legacy = { PIECES_ON_A_BODY = 3, FRIENDS_FOR_A_BURIAL = 2 }

---@param items table[]
---@param count integer
---@return table[]
function legacy.dearest(items, count)
  local sorted = { table.unpack(items) }
  table.sort(sorted, function(a, b)
    return (a.wealth or 0) > (b.wealth or 0)
  end)
  return { table.unpack(sorted, 1, math.min(count, #sorted)) }
end

---`state.left_behind` holds what is still to be met.
---@param state table
function legacy.inherit(state)
  local all = register.all(state)
  local last = state.options.legacy and all[#all]
  if last then
    local is_on_the_stairs = last.lifespan and not register.got_out(last)
    state.left_behind = {
      by = last,
      depth = is_on_the_stairs and 1 or math.max(1, math.min(last.depth // 2, DEEPEST_REMAINS)),
      avengers = math.min(last.children_stabbed, MOST_GROWN_UP),
      friends = math.min(last.children_spared, MOST_GROWN_UP),
      mourners = 0,
    }
  end
end

-- By how many of their kind are still to come.
local AVENGERS = {
  "who had a little brother until {} came, and has been practising",
  "who was hiding under the bed when {} came, and shared the room",
  "who has the name {} tattooed on one arm, and room on the other",
}
local FRIENDS = {
  "who was five when {} walked past, and has thought well of your species ever since",
  "who met {} as a child, lived, and now gives talks about it",
  "whom {} left alone, and who has a child of its own to get back to",
}
local MOURNERS = {
  "who heard what you did for {}, and has decided to be looking the other way",
  "who used to dust {}, and takes off its cap to you",
}

---The children have grown up: the chamber's last orc may be one of them, so that a bare `stab` takes it last.
---@param state table
function legacy.recognize(state)
  local left, orcs = state.left_behind, state.orcs
  local orc = orcs[#orcs]
  if not orc or orc.peaceful or orc.name then
    return
  end
  local own, words
  if left.mourners > 0 then
    own, words, left.mourners = { peaceful = true }, MOURNERS[left.mourners], left.mourners - 1
  elseif left.avengers > 0 and left.avengers >= left.friends then
    own = { harm = (orc.harm or 0) + 1, loot = (orc.loot or 0) + 1 }
    words, left.avengers = AVENGERS[left.avengers], left.avengers - 1
  elseif left.friends > 0 then
    own, words, left.friends = { peaceful = true }, FRIENDS[left.friends], left.friends - 1
  else
    return
  end
  own.name, own.text = orc.text, sporran.format(words, left.by.name)
  orcs[#orcs] = sporran.new(orc, own)
end

---@param state table
---@return boolean
function legacy.is_by_the_body(state)
  local left = state.left_behind
  return left ~= nil and left.depth == state.depth and not register.got_out(left.by)
end

---@param state table
function legacy.offer(state)
  if legacy.is_by_the_body(state) then
    local last, worth = state.left_behind.by, 0
    for _, item in ipairs(legacy.dearest(last.loot, legacy.PIECES_ON_A_BODY)) do
      worth = worth + (item.wealth or 0)
    end
    local words = "You could `rob` {} of Loot worth {}, or `bury` the body, and the next {} orcs may let you by."
    show("aside", words, last.name, worth, legacy.FRIENDS_FOR_A_BURIAL)
  end
end

---@param state table
function legacy.find(state)
  local last = state.left_behind.by
  if state.left_behind.depth ~= state.depth then
    return
  elseif not register.got_out(last) then
    local words = "{name} the {background} is here, on a trestle. The orcs carried the body up for collection a "
      .. "generation ago, and have sent several reminders."
    return say(words, last)
  end
  local has_supplies = last.rations + last.armor + last.arrows > 0
  local below = has_supplies and "Under it is what was too heavy for the stairs." or "Under it is an empty lunchbox."
  say("There is chalk on the wall: '{}. {}.' {}", phrases.chalk(state), last.name, below)
  for _, supply in ipairs({ "rations", "armor", "arrows" }) do
    orcstabber.apply(state, last[supply] > 0 and { [supply] = last[supply] } or nil)
  end
end

return legacy
