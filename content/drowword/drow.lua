-- The four types of Drow, and joining the night.

local drowword = require("drowword")

drowword:list({
  id = "types",
  fields = { talent = "keys:moves" },
  { id = "charmer", name = "Charmer", help = "always 2 points ahead on Charm", talent = { charm = 2 } },
  { id = "deceiver", name = "Deceiver", help = "always 2 points ahead on Deceive", talent = { deceive = 2 } },
  { id = "stealer", name = "Stealer", help = "always 2 points ahead on Steal", talent = { steal = 2 } },
  { id = "vanisher", name = "Vanisher", help = "always 2 points ahead on Vanish", talent = { vanish = 2 } },
})

drowword:state({ drow = {} })

local on_join = drowword:hook("join", "(state, drow): a Drow has joined")

drowword:command({
  id = "join",
  help = "Add a Drow. Any number can share the bag.",
  weight = 0.2,
  args = {
    { id = "name", kind = "name", text = "What is your Drow called?" },
    { id = "type", from = "types", text = "What type of Drow is {}?" },
  },
  run = function(state, name, type)
    local drow = { name = name, type = type }
    state.drow[#state.drow + 1], state.actor = drow, drow
    say("{} the {} slips out of the knowe.", name, type)
    on_join(state, drow)
  end,
})
