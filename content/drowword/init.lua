-- Drowword: Scrabble tiles for dice. Each file below holds one part of the rules.

local drowword = sporran.game({
  id = "drowword",
  name = "Drowword",
  help = "You are Drow, the thieving sprites of Orkney, out for the night. Draw letter tiles to work your magick, "
    .. "fill your sack, and be home before the bag runs low and the sun comes up.",
  credit = "Drowword is its author's game, published pay-what-you-want on DriveThruRPG. This is an unofficial "
    .. "adaptation in our own words. The narrator and the house rules are sporran's additions.",
  opening = "join",
  gaps = { who = "somebody" },
  goal = "haul",
  actors = function(state)
    return state.drow
  end,
})

require("night")
require("drow")
require("moves")
require("treasure")
require("performers")
require("queen")
require("company")
require("sheet")
require("rules")
local narrate, heave = require("narrator.init"), drowword.heave
require("playtest")

-- One listener serves both ways to play, since a playtest pays for each listener on every Move.
drowword:on("result", "story", function(state, band, move, what)
  if state.options.narrator then
    narrate(state, band, move, what)
  elseif state.actor.heaving then
    heave(state, band, move)
  end
end)
