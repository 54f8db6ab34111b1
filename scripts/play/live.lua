-- The game in play, and the command that is running.

---@class Live
---@field rules Rules
---@field state table
---@field on_bonus function[] The listeners that every move calls.
---@field reserved_words table<string, true> The engine's own commands.
---@field command? table The entry of the running command.
---@field argument? table Its argument that is being asked for.
---@field bot? Bot Answers questions in place of a person.
---@field standby? Bot Takes over once a half-finished command has had the answers that were given.
---@field deputy fun(question: table, ...): string, string? Gives an answer that a search has left to its bot.
---@field shuffles? { source: any[], mixed: any[] }[] The last few since this state was taken up.
---@field audience? string[] The names of those who may know what happens now, unless all may.
---@field band string The running command's last outcome, or "".
---@field is_final boolean Its rule has said that this outcome stands.
---@field has_asked boolean A question has come since then.
---@field is_quiet boolean Nobody reads events, so none are made.
---@field is_counting boolean Odds are being counted, so a command stops once its outcome is final.
local live =
  { reserved_words = {}, band = "", is_final = false, has_asked = false, is_quiet = false, is_counting = false }

---Makes a state the one in play.
---@param state table
function live.take_up(state)
  live.state, live.command, live.argument, live.bot, live.audience = state, nil, nil, nil, nil
  live.band, live.is_final, live.shuffles = "", false, nil
end

return live
