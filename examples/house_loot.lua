-- Loot added to, replaced in and removed from the shipped table. `sporran table orcstabber/loot --list` shows the rows.

local orcstabber = require("orcstabber")

-- As likely as two of the shipped rows.
orcstabber:add("loot", { id = "cheese", text = "A cheese older than the dynasty", wealth = "1d6", weight = 2 })

-- It takes the old row's place on the die.
orcstabber:replace("loot", "spoon", { id = "fork", text = "A fork, bent in self-defense", wealth = 2 })

-- Its number is rolled again.
orcstabber:remove("loot", "crown")
