-- An item with passive modifiers, which cannot be dropped, and a hook for what a field cannot say.

local orcstabber = require("orcstabber")

orcstabber:add("loot", {
  id = "black_ring",
  name = "The Black Ring",
  text = "it is on your finger before you have decided",
  help = "+1 to stab, -2 to flee, and hunger hurts twice as much",
  wealth = 6,
  cursed = true,
  bonus = { stab = 1, flee = -2 },
})

orcstabber:on("harm", function(state, amount, cause)
  if cause == "hunger" and orcstabber.carried(state, "black_ring") then
    say("The ring is hungry too.")
    return amount * 2
  end
end)
