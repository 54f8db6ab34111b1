-- The four types of Drow, and joining the night.

local drowword = require("drowword")

local MOST_HOLD = 1000
local READY_MADE = { "Ash", "Bryn", "Cora", "Dag" }

local types = drowword:list({
  id = "types",
  fields = { talent = "keys:moves" },
  { id = "charmer", name = "Charmer", help = "always 2 points ahead on Charm", talent = { charm = 2 } },
  { id = "deceiver", name = "Deceiver", help = "always 2 points ahead on Deceive", talent = { deceive = 2 } },
  { id = "stealer", name = "Stealer", help = "always 2 points ahead on Steal", talent = { steal = 2 } },
  { id = "vanisher", name = "Vanisher", help = "always 2 points ahead on Vanish", talent = { vanish = 2 } },
})

drowword:state({ drow = {} })

local on_join = drowword:hook("join", "(state, drow): a Drow has joined")

---@param state table
---@param name string
---@param type table
local function add_drow(state, name, type)
  local returning = state.departed and drowword.find_named(state.departed, name)
  local drow = returning and table.remove(state.departed, returning)
    or {
      name = name,
      type = type,
      sack = {},
      hoard = {}, -- Treasures brought home.
      shown = 0, -- The beauty laid before the Queen tonight.
      following = {}, -- Performers on their way to the knowe,
      performers = {}, -- those who reached it tonight,
      court = {}, -- and those of other nights.
      is_stone = false,
    }
  drow.type = type
  state.drow[#state.drow + 1], state.actor = drow, drow
  on_join(state, drow)
end

drowword:command({
  id = "join",
  help = "Add a Drow, as in `join Ash charmer`. Any number can share the bag.",
  weight = 0.2,
  args = {
    { id = "name", kind = "name", text = "What is your Drow called?" },
    { id = "type", from = "types", text = "What type of Drow is {}?" },
  },
  run = function(state, name, type)
    say("{} the {} slips out of the knowe.", name, type)
    add_drow(state, name, type)
  end,
})

drowword:option({
  id = "party",
  help = "How many Drow `muster` brings, and so how many a bot plays at an empty table.",
  default = #READY_MADE,
  min = 1,
  max = #READY_MADE,
})

---@param count integer
local function say_who_musters(count)
  local party = {}
  for at = 1, count do
    party[at] = sporran.format("{} the {}", READY_MADE[at], types[(at - 1) % #types + 1])
  end
  say("Out of the knowe {} {}.", count > 1 and "come" or "comes", party)
end

drowword:command({
  id = "muster",
  help = "Start with ready-made Drow, one of each type.",
  weight = 0,
  when = function(state)
    return state.actor == nil, "There are Drow out already. Others can `join` them."
  end,
  run = function(state)
    aloud(say_who_musters, state.options.party)
    for at = 1, state.options.party do
      add_drow(state, READY_MADE[at], types[(at - 1) % #types + 1])
    end
  end,
})

-- This names no command, since the guided start goes straight on to ask for a name.
drowword:on("nightfall", "opening", function(state)
  if #state.drow == 0 then
    say("The moon is up over Orkney, and the humans have left their things lying about again.")
    show("aside", "Each player needs a Drow, with a name and a type. The types are {}.", types)
  end
end)

drowword:on("join", "first_steps", function(state)
  if #state.drow == 1 and not state.options.narrator then
    show("aside", "Tell the story, and type a Move when it could go either way: `steal the spoon`. `help` lists them.")
    show("aside", "Record your loot with `take the spoon 2`, and be `home` before dawn. Others can `join` at any time.")
  end
end)

-- Hold lives in the ledger, but a GM looks for it where the view shows it.
drowword:on("set", "hold", function(state, value, path)
  local name = path:lower() == "hold" and state.actor and state.actor.name or path:lower():match("^drow%.(.+)%.hold$")
  local drow = name and state.drow[drowword.find_named(state.drow, name)]
  if not drow then
    return nil
  elseif math.type(value) ~= "integer" or value < 0 or value > MOST_HOLD then
    refuse("Hold is a whole number from 0 to {}.", MOST_HOLD)
  end
  state.holds:set(drow.name, "hold", value, "Hold")
  return true
end)
