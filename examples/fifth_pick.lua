-- A fifth pick on Stab's 7-9 list. "Pick two" reads the same list, so it offers this one as well.

local orcstabber = require("orcstabber")

orcstabber:add("stab_mixed", {
  id = "armor",
  text = "Take its helmet: 1 Armor",
  run = function(state)
    orcstabber.apply(state, { armor = 1 })
  end,
})
