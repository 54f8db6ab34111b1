---@meta orcstabber
-- Tells an editor what `require("orcstabber")` gives.

---@type sporran.Game
local orcstabber
return orcstabber
