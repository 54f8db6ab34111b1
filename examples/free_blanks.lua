-- Changing a draw before it is counted: blanks go back in the bag, and so do not count as tiles.

local drowword = require("drowword")

drowword:on("draw", function(_, draw)
  for _ = 1, draw:count("?") do
    draw:put_back("?")
    say("A blank is no use to anybody, and goes back.")
  end
end)
