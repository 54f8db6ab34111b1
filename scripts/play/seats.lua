-- Seats: who may know what happens.

local host = require("host")
local live = require("play.live")

local seats = {}

---No actor has a name with a space, so this audience holds no player.
local ONLY_THE_GM = { "the GM" }

---@param actors any An actor, or a list of them.
---@param what string
---@return string[]
function seats.names(actors, what)
  local names = {}
  for at, actor in ipairs(type(actors) == "table" and actors.name == nil and actors or { actors or false }) do
    if type(actor) ~= "table" or type(actor.name) ~= "string" then
      error(("%s takes a character, such as state.actor, or a list of them."):format(what), 0)
    end
    names[at] = actor.name
  end
  return names
end

---@param audience? string[]
local function set_audience(audience)
  live.audience = audience
  host.set_audience(audience)
end

local UNTIL_CLOSED = {
  __close = function(scope)
    set_audience(scope.outer)
  end,
}

---@param actors table
---@param action function
---@param ... any
---@return any ...
function seats.only_for(actors, action, ...)
  local names = seats.names(actors, "only_for")
  if type(action) ~= "function" then
    error("only_for takes a character and then a function, as in only_for(spy, function() ... end).", 2)
  end
  local _ <close> = setmetatable({ outer = live.audience }, UNTIL_CLOSED)
  host.keep_secret(true)
  set_audience(names[1] and names or ONLY_THE_GM)
  return action(...)
end

return seats
