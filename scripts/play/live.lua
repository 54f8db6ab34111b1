-- The game in play, and the command that is running.

---@class Live
---@field rules Rules
---@field state table
---@field on_bonus function[] The listeners that every move calls.
---@field command? table The entry of the running command.
---@field bot? Bot Answers questions in place of a person.
---@field band string The last outcome of a bot's command, or "".
---@field is_quiet boolean Nobody reads events, so none are made.
---@field is_exploring boolean Odds are being counted, so a command stops at its first outcome.
local live = { is_quiet = require("host").is_playtest, is_exploring = false }

return live
