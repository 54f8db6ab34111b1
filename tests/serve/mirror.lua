-- Gives each guest of the masque a view and a sheet of their own.

local game = require("masque")

game:on("view", function(_, view, seat)
  view.mask = seat and seat.mask
end)

game:on("sheet", function(_, seat)
  say("In the mirror: {}.", seat and seat.mask or "nobody")
end)
