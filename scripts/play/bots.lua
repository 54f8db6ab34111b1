-- Bots play through the same commands as people. Whatever a bot leaves open is decided at random.

local ask = require("play.ask")
local choices = require("play.choices")
local commands = require("play.commands")
local host = require("host")
local live = require("play.live")
local ordered = require("sandbox.ordered")
local text = require("play.text")

local is_open, forget_bonuses = commands.is_open, host.forget_bonuses

---@class Bot
---@field id string
---@field play function
---@field simple table<string|table, Command> The commands that can run with no more ado than their `when`.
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
    local message = 'There is no bot "%s".%s The bots are %s.'
    host.refuse(
      message:format(host.excerpt(id), host.did_you_mean(id, names), table.concat(names, ", ")),
      "bad_command"
    )
  end
  entry = entry or { id = "random" }
  local answers, simple = {}, {}
  for name, command in next, live.is_quiet and live.rules.commands or {} do
    simple[name] = not (command.needs_args or command.args[2] or command.after_ending) and command or nil
  end
  for question, answer in ordered.pairs(entry.answers or {}) do
    answers[question] = answer
  end
  return {
    id = entry.id,
    play = entry.play or function() end,
    answers = answers,
    simple = simple,
  }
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
---@field actors table<integer, table|string>

---Lets `live.bot` take the turns from `first_turn` to `last_turn`, or until the game ends.
---@param state table
---@param first_turn integer
---@param last_turn integer
---@param log Turns
---@return integer turn The last that was taken.
function bots.take_turns(state, first_turn, last_turn, log)
  local bot = live.bot --[[@as Bot]]
  local play, simple, known = bot.play, bot.simple, live.rules.commands
  local given, bands, actors = log.commands, log.bands, log.actors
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
    actors[turn] = state.actor
    live.band = ""
    command.perform(state, run or command.run)
    bands[turn] = live.band
    forget_bonuses()
    if state.ending then
      return turn
    end
  end
  return last_turn
end

return bots
