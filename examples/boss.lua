-- A boss, who waits alone in the tenth chamber.

local orcstabber = require("orcstabber")

-- With a weight of 0 she is never rolled.
local boss = orcstabber:add("orcs", {
  id = "matriarch",
  name = "the Matriarch",
  text = "who has buried nine champions and remembers their names",
  weight = 0,
  harm = 2,
  lives = 3,
  loot = 4,
})

orcstabber:on("orcs", function(state)
  if state.depth == 10 then
    return { boss }
  end
end)
