-- Drowword: Scrabble tiles for dice. Each file below holds one part of the rules.

sporran.game({
  id = "drowword",
  name = "Drowword",
  help = "You are Drow, the thieving sprites of Orkney, out for one night. Draw letter tiles to work your magick, "
    .. "fill your sack, and be home before the bag runs low and the sun comes up.",
  credit = "Drowword is its author's game, published pay-what-you-want on DriveThruRPG. This is an unofficial "
    .. "adaptation in our own words. The narrator and the house rules are sporran's additions.",
  opening = "join",
  actors = function(state)
    return state.drow
  end,
})

require("drow")
require("night")
require("moves")
require("treasure")
require("sheet")
require("rules")
require("playtest")
