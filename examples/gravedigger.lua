-- A new background. The d6 is full, so it joins by weight when a background is rolled.

local orcstabber = require("orcstabber")

orcstabber:add("backgrounds", {
  id = "gravedigger",
  name = "Gravedigger",
  text = "4 Wealth that nobody was using, and +1 when fleeing",
  gives = { wealth = 4 },
  bonus = { flee = 1 },
})
