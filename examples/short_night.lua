-- Your table's usual settings, so that nobody has to type them. `--set` still overrules these.

local drowword = require("drowword")

drowword:change("options", "dawn_at", { default = 75 })
drowword:change("options", "word_seconds", { default = 30 })
drowword:change("options", "six_tiles", { default = true })
