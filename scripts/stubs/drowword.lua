---@meta drowword
-- Tells an editor what `require("drowword")` gives.

---@type sporran.Game
local drowword
return drowword
