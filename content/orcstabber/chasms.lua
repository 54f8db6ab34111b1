-- Entering a chamber: what it is, hunger, orcs, and Loot if there are none.

local orcstabber = require("orcstabber")
local chambers = require("tables.chambers")
local legacy = require("legacy")
local narration = require("story.narration")

local apply, gain_loot = orcstabber.apply, orcstabber.gain_loot
local roll_hunger, add_random_orcs = orcstabber.roll_hunger, orcstabber.add_random_orcs

-- `depth` counts chambers entered. The switches say what has been done in this one.
orcstabber:state({ depth = 0, tried = false, improvised = false, fighting = false, chambers_seen = {} })

local on_chambers = orcstabber:hook("chambers", "(state, table): return another table to roll the next chamber on")
local on_orcs = orcstabber:hook("orcs", "(state, orcs): the orcs are rolled; change the list, or return another")
local on_enter = orcstabber:hook("enter", "(state, chamber): a chamber has been entered, and the champion lives")

local places = orcstabber:get("places")

orcstabber:on("start", "entrance", function(state)
  state.chamber = places[1]
end)

---@param state table
local function enter_chamber(state)
  state.depth, state.tried, state.improvised, state.fighting = state.depth + 1, false, false, false
  if state.orcs[1] then
    orcstabber.spare_children(state)
    state.orcs = {}
  end

  local chamber = on_chambers(state, chambers):roll() or state.chamber
  local seen = state.chambers_seen
  state.chamber, seen[#seen + 1] = chamber, chamber.name or chamber.text
  aloud(narration.chamber, state)
  if chamber.enter then
    apply(state, chamber.enter)
  end
  if not state.ending then
    roll_hunger(state)
  end
  if state.ending then
    return
  end

  local total = roll("2d6", "Orcs")
  if total >= 7 then
    add_random_orcs(state, total >= 10 and 2 or 1)
  end
  if state.left_behind then
    legacy.recognize(state)
  end
  state.orcs = on_orcs(state, state.orcs)
  aloud(narration.orcs, state)
  if not state.orcs[1] and roll("1d6", "Loot") >= 5 then
    gain_loot(state, 1)
  end

  if not state.ending then
    if state.left_behind then
      legacy.find(state)
    end
    on_enter(state, chamber)
    aloud(narration.arrival, state)
  end
end

orcstabber:command({
  id = "go",
  help = "Enter the next chamber.",
  weight = 3,
  when = orcstabber.is_safe,
  run = enter_chamber,
})
