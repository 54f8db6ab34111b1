-- In a playtest nobody reads, no GM steps in and a bot answers, so the paths for those are skipped outright.

local ask = require("play.ask")
local frozen = require("sandbox.frozen")
local host = require("host")
local live = require("play.live")

local id_of = require("play.lifecycle").band_id

local shortcuts = {}

local function nothing() end

---@param band table|string
local function outcome(band)
  live.band = band.id or id_of(band)
end

---@param api table
function shortcuts.take(api)
  api.say, api.show, api.aloud, api.print = nothing, nothing, nothing, nothing
  api.ask, api.outcome = ask.bot, outcome
  api.pick, api.carry_out = host.quick_pick(api.pick), host.only_for_functions(api.carry_out)
end

---Whether anything listens for bonuses is known only once every mod has loaded.
---@param rules Rules
---@param api table
function shortcuts.skip_bonuses(rules, api)
  local plain = rules.listeners.bonus[1] and {} or { move_roll = host.tallied_roll, move_target = host.tallied_target }
  for globals in next, frozen.environments do
    for name, without_bonuses in next, plain do
      globals[name] = globals[name] == api[name] and without_bonuses or globals[name]
    end
  end
end

return shortcuts
