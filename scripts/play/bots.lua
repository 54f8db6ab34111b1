-- Bots play through the same commands as people. Whatever a bot leaves open is decided at random.

local ask = require("play.ask")
local choices = require("play.choices")
local commands = require("play.commands")
local frozen = require("sandbox.frozen")
local host = require("host")
local live = require("play.live")
local ordered = require("sandbox.ordered")
local text = require("play.text")

local is_open, end_command, watched = commands.is_open, host.end_command, frozen.watched

---@class Bot
---@field id string
---@field play function
---@field simple table<string|table, Command> The commands that need no announcing, and only `when` to be true.
---@field answers table<string, any>

local bots = {}

---Weights are counted in hundredths.
local WEIGHT_SCALE = 100

---@param id? string With none, the game's first bot.
---@return Bot
function bots.find(id)
  local list = live.rules.lists.bots
  local entry = id and list.by_key[id] or not id and list.items[1]
  if not entry and id and id ~= "random" then
    local names = ordered.keys(list.by_key)
    names[#names + 1] = "random"
    names[#names + 1] = not list.by_key.best and "best" or nil
    local message = 'There is no bot "%s".%s The bots are %s.'
    host.refuse(
      message:format(host.excerpt(id), host.did_you_mean(id, names), table.concat(names, ", ")),
      "bad_command"
    )
  end
  entry = entry or { id = "random" }
  local answers = {}
  for question, answer in ordered.pairs(entry.answers or {}) do
    answers[question] = answer
  end
  return {
    id = entry.id,
    play = entry.play or function() end,
    answers = answers,
    simple = {},
  }
end

---@return true
local function always()
  return true
end

---Lets a bot that nobody watches give a command directly, where its code shows that its condition only looks.
---@param bot Bot
function bots.hurry(bot)
  for name, command in next, live.rules.commands do
    local conditions = command.conditions
    local is_plain = not (command.needs_args or command.args[2] or command.after_ending or conditions[2])
    if is_plain and (not conditions[1] or require("tools.code").only_reads(conditions[1])) then
      bot.simple[name], command.when = command, conditions[1] or always
    end
  end
end

---@param state table
---@return Command?
local function any_open_command(state)
  local total, open, totals = 0, {}, {}
  for _, command in ipairs(live.rules.command_list) do
    local weight = math.ceil((command.entry.weight or 1) * WEIGHT_SCALE)
    if weight > 0 and is_open(command, state) then
      total = total + weight
      open[#open + 1], totals[#open + 1] = command, total
    end
  end
  local point = total > 0 and host.below(total)
  for at, command in ipairs(open) do
    if point <= totals[at] then
      return command
    end
  end
  return nil
end

---@param state table
---@return Command
---@return any first_argument
local function random_turn(state)
  local actors = live.rules.spec.actors and live.rules.spec.actors(state) or {}
  local start, command = #actors > 0 and host.below(#actors) or 0, nil
  for offset = 1, math.max(1, #actors) do
    state.actor = #actors > 0 and actors[(start + offset) % #actors + 1] or state.actor
    command = any_open_command(state)
    if command then
      local first = command.args[1]
      local tries_it = first and first.optional and first.from and host.below(2) == 1
      return command, tries_it and (ask.at_random(first, choices.source(first))) or nil
    end
  end
  host.fail_at(live.rules.place, "The game is stuck: it has not ended, and no command is open.")
  return command --[[@as Command]]
end

---@param command Command
---@param given any[]
local function announce(command, given)
  local actor = live.state.actor
  local words = { command.is_move and actor and actor.name .. " " .. command.id or command.id }
  for at, value in ipairs(given) do
    words[at + 1] = choices.id_of(value)
  end
  host.running(command.place)
  host.emit("command", table.concat(words, " "))
end

---Works out a turn that is more than a command's name: one with arguments, a mistake, or a turn left to chance.
---@param state table
---@param id any
---@param ... any
---@return Command
---@return function run
local function spell_out(state, id, ...)
  local command, given = live.rules.commands[id], { ... }
  if id == nil then
    command, given[1] = random_turn(state)
  elseif not command then
    commands.refuse_unknown(text.display(id), live.rules.command_list)
  end
  local open, why = is_open(command, state)
  if not open then
    commands.refuse_closed(command, why)
  elseif not live.is_quiet then
    announce(command, given)
  end
  return command, commands.with_arguments(command, given, ask.as_bot_meant)
end

---What a bot did, turn by turn.
---@class Turns
---@field commands integer[] By their numbers.
---@field bands string[]
---@field actors table<integer, string> By name, since a restored state has new tables.

---Lets `live.bot` take the turns from `first_turn` to `last_turn`, or until the game ends or
---the host wants to shed the objects that rules have dropped.
---@param state table
---@param first_turn integer
---@param last_turn integer
---@param log Turns
function bots.take_turns(state, first_turn, last_turn, log)
  local bot = live.bot --[[@as Bot]]
  local play, simple, known = bot.play, bot.simple, live.rules.commands
  local given, bands, actors = log.commands, log.bands, log.actors
  local is_watching = watched[1] ~= nil
  for turn = first_turn, last_turn do
    -- An actor may come first, as in a typed line. The results are named because `...` would slow every turn.
    local first, a, b, c, d, e, f = play(state)
    local command, run
    if a and not known[first] and first.name then
      state.actor = first
      command = b == nil and simple[a]
      if not (command and command.when(state)) then
        command, run = spell_out(state, a, b, c, d, e, f)
      end
    else
      command = a == nil and simple[first]
      if not (command and command.when(state)) then
        command, run = spell_out(state, first, a, b, c, d, e)
      end
    end
    -- Noted first, since a command may pass the turn on.
    given[turn] = command.number
    local actor = state.actor
    actors[turn] = actor and actor.name
    live.band, live.is_final = "", false
    command.perform(state, run or command.run)
    bands[turn] = live.band
    if is_watching then
      frozen.reset_locals(true, command.place)
    end
    if end_command() or state.ending then
      return
    end
  end
end

return bots
