-- A word of seven letters or more turns a failure into a full success.

local drowword = require("drowword")

drowword:add("word_bands", { id = "mighty", from = 7, becomes = "success" })
