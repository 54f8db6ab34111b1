-- The calls that the host makes to load a game, store it and play it. `src/lua/entries.rs` lists them all.

local Rules = require("define.rules")
local commands = require("play.commands")
local frozen = require("sandbox.frozen")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local loader = require("define.loader")
local options = require("play.options")
local places = require("define.places")

local engine = {}

---@param game? string
---@return boolean is_found
---@return boolean watches_locals
function engine.load(game)
  live.rules = loader.load(game) --[[@as Rules]]
  live.on_bonus = live.rules and live.rules.listeners.bonus
  return live.rules ~= nil, frozen.watched[1] ~= nil
end

---@param words string[]
function engine.reserve_words(words)
  for _, word in ipairs(words) do
    live.reserved_words[word] = true
  end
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

function engine.check_state()
  lifecycle.check_reserved(live.state)
end

engine.declared = lifecycle.declared

---Takes up a stored state, adding what a mod has declared since it was stored.
---@param state table
---@param declared string[]
function engine.import(state, declared)
  lifecycle.check_reserved(state)
  local given = {}
  for _, id in ipairs(declared) do
    given[id] = true
  end
  live.take_up(state)
  options.complete(state.options, {})
  lifecycle.add_defaults(state, given)
end

---@param content table
---@return string
function engine.name_content(content)
  return live.rules.paths[content] or require("define.constants").name(content)
end

---@param name string
---@param stand_in? table What to use from now on in place of content that a mod has dropped.
---@return table?
function engine.find_content(name, stand_in)
  local constants = name:find("^@") and require("define.constants")
  if not stand_in then
    return constants and constants.find(name) or live.rules.entries[name]
  end
  frozen.freeze_all({ stand_in })
  if constants then
    constants.add(stand_in, name)
  else
    live.rules.entries[name], live.rules.paths[stand_in] = stand_in, name
  end
  return stand_in
end

---@param bot? string
function engine.bot_turn(bot)
  local bots = require("play.bots")
  live.bot = bots.find(bot)
  bots.take_turns(live.state, 1, 1, { commands = {}, bands = {}, actors = {} })
  live.bot = nil
end

engine.command = commands.run_line

---@param complain boolean
function engine.reset_locals(complain)
  frozen.reset_locals(complain, places.of[live.command])
end

return engine
