-- The calls that the host makes into Lua.

local Rules = require("define.rules")
local commands = require("play.commands")
local frozen = require("sandbox.frozen")
local instances = require("play.instances")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local loader = require("define.loader")
local options = require("play.options")
local places = require("define.places")

local engine = { contents = frozen.contents, freeze = frozen.freeze, based_on = instances.based_on }

---@param game? string
---@return boolean is_found
function engine.load(game)
  live.rules = loader.load(game) --[[@as Rules]]
  if live.rules then
    engine.entries, engine.paths, live.on_bonus = live.rules.entries, live.rules.paths, live.rules.listeners.bonus
  end
  return live.rules ~= nil
end

---@return table[]
function engine.games()
  local games, specs = {}, {}
  for _, mod in ipairs(loader.mods) do
    specs[#specs + 1] = mod.built_in and not mod.status and loader.describe(mod) or nil
    for _, rules in ipairs(Rules.all) do
      specs[#specs + 1] = rules.place.mod == mod and rules.spec or nil
    end
  end
  for at, spec in ipairs(specs) do
    games[at] = { id = spec.id, name = spec.name or spec.id, help = spec.help, credit = spec.credit }
  end
  return games
end

---@param settings table<string, string>
function engine.start(settings)
  lifecycle.start(options.complete({}, settings), {})
end

function engine.again()
  live.rules.game:refill()
  lifecycle.start(live.state.options, live.state.campaign)
end

---@return table state
---@return string[] declared
---@return table[] actors
function engine.export()
  lifecycle.check_reserved(live.state)
  local actors = live.rules.spec.actors
  return live.state, lifecycle.declared(), actors and actors(live.state) or {}
end

---Takes up a stored state, adding what a mod has declared since it was stored.
---@param state table
---@param declared string[]
function engine.import(state, declared)
  lifecycle.check_reserved(state)
  local given = {}
  for _, id in ipairs(declared) do
    given[id] = true
  end
  live.state, live.command, live.bot = state, nil, nil
  options.complete(state.options, {})
  lifecycle.add_defaults(state, given)
end

---@param is_exploring boolean
function engine.explore(is_exploring)
  live.is_exploring, live.is_quiet = is_exploring, is_exploring
end

---@param bot? string
function engine.bot_turn(bot)
  local bots = require("play.bots")
  live.bot = bots.find(bot)
  bots.take_turns(live.state, 1, 1, { commands = {}, bands = {}, actors = {} })
  live.bot = nil
end

engine.run = commands.run_line

---@param complain boolean
function engine.reset_locals(complain)
  frozen.reset_locals(complain, places.of[live.command])
end

---Tools load when first used, which keeps start-up short.
---@param name string
---@return table
function engine.tool(name)
  return (require("tools." .. name))
end

return engine
