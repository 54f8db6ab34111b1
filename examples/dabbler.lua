-- A new type of Drow. `talent` says how far ahead it is on each Move.

local drowword = require("drowword")

drowword:add("types", {
  id = "dabbler",
  name = "Dabbler",
  help = "1 point ahead on Charm, Steal and Mischief",
  talent = { charm = 1, steal = 1, mischief = 1 },
})
