-- Plays whole games with a bot, and hands the host what the game's metrics make of each.

local bots = require("play.bots")
local host = require("host")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local options = require("play.options")
local ordered = require("sandbox.ordered")

local take_turn, sample = bots.take_turn, host.sample

local playtest = {}

---@type table<string, any>, Bot, integer
local chosen_options, bot, most_commands

---Metrics first, then splits. Plain copies, which are faster to read than content.
---@type { value: function, each_actor: boolean? }[]
local measures = {}

---How often each command was given and ended in each band, since the host last asked.
---@type table<Command, table<string|boolean, integer>>
local uses = {}

---@type table<string, integer>
local ending_index = {}

---@param list Collection
---@return table[]
local function describe(list)
  local described = {}
  for at, entry in ipairs(list.items) do
    described[at] = { id = entry.id, help = entry.help, each_actor = entry.each_actor or false }
    measures[#measures + 1] = { value = entry.value, each_actor = entry.each_actor }
  end
  return described
end

---@param settings table<string, string>
---@param bot_id? string
---@param limit integer
---@return table plan
function playtest.prepare(settings, bot_id, limit)
  local lists, endings = live.rules.lists, {}
  chosen_options, bot, most_commands = options.complete({}, settings), bots.find(bot_id), limit
  for at, ending in ipairs(lists.endings.items) do
    endings[at], ending_index[ending.id] = ending.id, at - 1
  end
  for _, command in ipairs(live.rules.command_list) do
    uses[command] = {}
  end
  return { bot = bot.id, endings = endings, metrics = describe(lists.metrics), splits = describe(lists.splits) }
end

function playtest.start()
  local own = {}
  for id, value in next, chosen_options do
    own[id] = value
  end
  live.bot = nil
  lifecycle.start(own, {})
end

---@param count integer
---@return boolean is_over
function playtest.turns(count)
  local state = live.state
  live.bot = bot
  for _ = 1, count do
    if state.ending then
      break
    end
    local bands, band = uses[take_turn(state)], live.band or false
    bands[band] = (bands[band] or 0) + 1
  end
  return state.ending ~= nil
end

---@return integer moves
---@return integer? ending Its index, from 0.
function playtest.measure()
  local state, actors = live.state, live.rules.spec.actors
  for index = 1, #measures do
    local measure = measures[index]
    if measure.each_actor and actors then
      for at, actor in ipairs(actors(state)) do
        sample(index, at, measure.value(state, actor))
      end
    else
      sample(index, 0, measure.value(state))
    end
  end
  return state.moves, ending_index[state.ending]
end

---@return integer moves
---@return integer? ending Its index, from 0.
function playtest.play()
  playtest.start()
  playtest.turns(most_commands)
  return playtest.measure()
end

---@return table[]
function playtest.take_uses()
  local taken = {}
  for _, command in ipairs(live.rules.command_list) do
    local bands, count = require("api").sporran.map(), 0
    for band, times in ordered.pairs(uses[command]) do
      count = count + times
      if band then
        bands[band] = times
      end
    end
    taken[#taken + 1], uses[command] = { id = command.id, is_move = command.is_move, count = count, bands = bands }, {}
  end
  return taken
end

return playtest
