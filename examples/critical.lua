-- A natural 12 is a critical: a success whatever the modifiers, and +2 on the next action.

local orcstabber = require("orcstabber")

-- No total reaches 100, so only the hook below picks this band.
local critical = orcstabber:add("bands", { id = "critical", name = "Critical", from = 100, result = "success" })

orcstabber:on("band", function(_, _, natural)
  if natural == 12 then
    return critical
  end
end)

orcstabber:on("result", function(state, band)
  if band == critical then
    orcstabber.take_forward(state, 2)
  end
end)
