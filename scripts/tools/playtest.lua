-- Plays whole games with a bot, and hands the host what the game's metrics make of each.

local bots = require("play.bots")
local host = require("host")
local lifecycle = require("play.lifecycle")
local live = require("play.live")
local options = require("play.options")

local sample = host.sample

local playtest = {}

---@type table<string, any>, Bot, integer
local chosen_options, bot, most_commands

---Plain copies, which are faster to read than content.
---@alias Measure { value: function, each_actor: boolean }
---@type Measure[], Measure[]
local metrics, splits = {}, {}

---@type table<string, integer>
local ending_index = {}

---The turns of the game in play. Which group they count for is known only at its end.
---@type Turns, integer
local log, logged = { commands = {}, bands = {}, actors = {} }, 0

---By a command's number, how often it ended in each band.
---@alias BandCounts table<integer, table<string, integer>>

---A group counts the uses of all who share one value of every split. The tree finds it by those values.
---@type { values: any[], uses: BandCounts }[], table
local groups, group_tree = {}, {}

local MADE_ON_DEMAND = {
  __index = function(uses, number)
    uses[number] = {}
    return uses[number]
  end,
}

---@param entry table
---@param into Measure[]
---@return table described
local function add_measure(entry, into)
  local each_actor = entry.each_actor and live.rules.spec.actors ~= nil or false
  into[#into + 1] = { value = entry.value, each_actor = each_actor }
  return { id = entry.id, help = entry.help, each_actor = each_actor }
end

local MOVES = {
  id = "moves",
  help = "Moves in a game.",
  value = function(state)
    return state.moves
  end,
}

---@param settings table<string, string>
---@param bot_id? string
---@param limit integer
---@param wanted_splits? table<string, true> With none, every split.
---@return table plan
function playtest.prepare(settings, bot_id, limit, wanted_splits)
  local lists = live.rules.lists
  chosen_options, bot, most_commands = options.complete({}, settings), bots.find(bot_id), limit
  live.is_quiet = true
  local plan = { bot = bot.id, endings = {}, commands = {}, metrics = {}, splits = {}, all_splits = {} }
  plan.other_bots = {}
  for _, other in ipairs(lists.bots.items) do
    plan.other_bots[#plan.other_bots + 1] = other.id ~= bot.id and other.id ~= "random" and other.id or nil
  end
  plan.other_bots[#plan.other_bots + 1] = bot.id ~= "random" and "random" or nil
  for at, ending in ipairs(lists.endings.items) do
    plan.endings[at], ending_index[ending.id] = ending.id, at - 1
  end
  for at, command in ipairs(live.rules.command_list) do
    plan.commands[at] = { id = command.id, is_move = command.is_move }
  end
  if not lists.metrics.by_key.moves then
    plan.metrics[1] = add_measure(MOVES, metrics)
  end
  for _, metric in ipairs(lists.metrics.items) do
    table.insert(plan.metrics, add_measure(metric, metrics))
  end
  for at, split in ipairs(lists.splits.items) do
    plan.all_splits[at] = split.id
    if not wanted_splits or wanted_splits[split.id] then
      table.insert(plan.splits, add_measure(split, splits))
    end
  end
  return plan
end

function playtest.start()
  live.bot, logged = nil, 0
  lifecycle.start(host.copy(chosen_options), {})
end

---@param last_turn integer
local function take_turns(last_turn)
  live.bot = bot
  logged = live.state.ending and logged or bots.take_turns(live.state, logged + 1, last_turn, log)
end

---One command of a game that the host may restore between commands. That makes its actors anew, so they
---are logged by name.
---@return boolean is_over
function playtest.step()
  local turn = logged + 1
  take_turns(turn)
  local actor = log.actors[turn] --[[@as table?]]
  log.actors[turn] = logged == turn and actor and actor.name or nil
  return live.state.ending ~= nil
end

---@param value any
---@return any
local function as_label(value)
  if type(value) == "table" then
    return value.id or value.name or value.text or value
  end
  return value == true and "yes" or value == false and "no" or value
end

---The values of the splits, for the game and then for one actor after another.
---@type any[]
local labels = {}

---Samples the splits of the game, or of one actor.
---@param state table
---@param seat integer 0 for the game.
---@param actor? table
---@return BandCounts uses Those of the group that these values pick out.
local function find_group(state, seat, actor)
  local node = group_tree
  for index = 1, #splits do
    local split = splits[index]
    if split.each_actor == (seat > 0) then
      local label = as_label(split.value(state, actor))
      sample(#metrics + index, seat, label)
      labels[index] = label or false
    elseif seat == 0 then
      labels[index] = false
    end
    local below = node[labels[index]] or {}
    node[labels[index]], node = below, below
  end
  if not node.group then
    node.group = { values = table.move(labels, 1, #splits, 1, {}), uses = setmetatable({}, MADE_ON_DEMAND) }
    groups[#groups + 1] = node.group
  end
  return node.group.uses
end

local NOBODY = {}

---@param is_by_name boolean
---@return integer moves
---@return integer? ending Its index, from 0.
local function measure(is_by_name)
  local state, find_actors = live.state, live.rules.spec.actors
  local actors = find_actors and find_actors(state) or NOBODY
  for index = 1, #metrics do
    local metric = metrics[index]
    if metric.each_actor then
      for seat = 1, #actors do
        sample(index, seat, (metric.value(state, actors[seat])))
      end
    else
      sample(index, 0, (metric.value(state)))
    end
  end
  local shared, uses_of = find_group(state, 0), NOBODY
  if splits[1] and actors[1] then
    uses_of = {}
    for seat = 1, #actors do
      uses_of[is_by_name and actors[seat].name or actors[seat]] = find_group(state, seat, actors[seat])
    end
  end
  local given, bands, who = log.commands, log.bands, log.actors
  for turn = 1, logged do
    local counts, band = (uses_of[who[turn]] or shared)[given[turn]], bands[turn]
    counts[band] = (counts[band] or 0) + 1
  end
  return state.moves, ending_index[state.ending]
end

---Ends a game that was played by `step`.
---@return integer moves
---@return integer? ending Its index, from 0.
function playtest.finish()
  return measure(true)
end

---@return integer moves
---@return integer? ending Its index, from 0.
function playtest.play()
  playtest.start()
  take_turns(most_commands)
  return measure(false)
end

---What each group used since the host last asked: a command's number, a band and a count.
---@return table[]
function playtest.take_uses()
  local taken = {}
  for at, group in ipairs(groups) do
    local uses = {}
    for number, counts in next, group.uses do
      for band, count in next, counts do
        uses[#uses + 1] = { number, band, count }
      end
    end
    taken[at] = { values = group.values, uses = uses }
  end
  groups, group_tree = {}, {}
  return taken
end

return playtest
