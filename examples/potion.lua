-- An item with a use and charges. Type `use potion`.

local orcstabber = require("orcstabber")

orcstabber:add("loot", {
  id = "potion",
  text = "A flask of something red",
  help = "each swig heals 1 Harm",
  weight = 2,
  wealth = 2,
  charges = 3,
  use = { text = "It tastes of pennies.", heal = 1 },
  usable = function(state)
    return state.harm > 0
  end,
})
