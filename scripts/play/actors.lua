-- Changing a character's name.

local choices = require("play.choices")
local host = require("host")
local live = require("play.live")
local ordered = require("sandbox.ordered")

local actors = {}

---Ledgers know an actor by name, so what they hold follows it.
---@param actor table
---@param name string
function actors.rename(actor, name)
  if type(actor) ~= "table" or type(name) ~= "string" then
    error('sporran.rename takes a character and a name, as in sporran.rename(state.actor, "Mab").', 2)
  end
  local fault = choices.actor_called(name) ~= actor and choices.name_fault(name)
  if fault then
    host.refuse(fault, "bad_command")
  end
  for _, ledger in ordered.pairs(live.state) do
    local entries = host.is_ledger(ledger) and ledger:entries(actor.name) or {}
    for _, entry in ipairs(entries) do
      ledger:set(actor.name, entry.name, 0)
    end
    for _, entry in ipairs(entries) do
      ledger:grant(name, entry.name, entry.amount, entry.why, entry.expires)
    end
  end
  actor.name = name
end

return actors
