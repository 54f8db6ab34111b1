-- A new kind of orc. It joins the d6 by weight, so one orc in seven is a cook.

local orcstabber = require("orcstabber")

orcstabber:add("orcs", { id = "cook", text = "an orc cook", weight = 1, harm = 2, rations = 3 })
