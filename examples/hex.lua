-- A new Move. Each of its three results is words to say, or a rule to run.

local drowword = require("drowword")

drowword:move({
  id = "hex",
  name = "Hex",
  help = "Sour the milk, knot the nets or lame the pony.",
  success = "The hex bites, and they blame the neighbours.",
  mixed = "The hex bites, and they know whom to blame.",
  failure = function(state, drow)
    say("The hex comes home to {}, whose next target is 2 higher.", drow)
    state.holds:grant(drow.name, "hexed", -2, "the hex")
  end,
})

drowword:on("bonus", function(state)
  state.holds:spend_as_bonus(state.actor.name, "hexed")
end)
