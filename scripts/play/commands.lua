-- Running one command: is it open, what are its arguments, and which hooks surround it.

local ask = require("play.ask")
local choices = require("play.choices")
local host = require("host")
local live = require("play.live")
local text = require("play.text")

local commands = {}

---@param command Command
---@param state table
---@return boolean
---@return string? why_not
function commands.is_open(command, state)
  if (state.ending ~= nil) ~= (command.after_ending == true) and not command.is_gm then
    return false,
      state.ending and "The game is over. `again` starts another, and `undo` steps back." or "The game is not over yet."
  end
  local open, why = true, nil
  if command.when then
    open, why = command.when(state)
    if open and command.also_when then
      open, why = command.also_when(state)
    end
  end
  if open and command.first_choice and #choices.open(choices.source(command.first_choice)) == 0 then
    return false, ("There is no %s to choose."):format(command.first_choice.id)
  end
  return open, why
end

---@param command Command
---@param why? string
function commands.refuse_closed(command, why)
  host.refuse(why and text.display(why) or ("You cannot %s now."):format(command.id), "not_open")
end

---@param listeners function[]
---@param state table
---@param entry table
local function fire(listeners, state, entry)
  for at = 1, #listeners do
    if state.ending then
      return
    end
    listeners[at](state, entry)
  end
end

---Arguments are named one by one, since `...` would slow every move of a playtest.
---@param command Command
---@param state table
---@param a any
---@param b any
---@param c any
---@param d any
---@param e any
function commands.perform(command, state, a, b, c, d, e)
  local entry, listeners, is_move = command.entry, live.rules.listeners, command.is_move
  live.command, live.band = entry, nil
  if is_move then
    state.moves = state.moves + 1
    if listeners.before_move[1] then
      fire(listeners.before_move, state, entry)
    end
  end
  if command.run then
    command.run(state, a, b, c, d, e)
  else
    command.mechanic(state, entry, a, b, c, d, e)
  end
  if is_move then
    fire(listeners.after_move, state, entry)
  end
  if listeners.after_command[1] then
    fire(listeners.after_command, state, entry)
  end
end

---Works out each argument from what was given, and asks for those that are missing.
---@param command Command
---@param given any[]
---@param read fun(arg: table, source: any[]?, given: any): any
---@return any ...
function commands.arguments(command, given, read)
  local values = {}
  for at, arg in ipairs(command.args) do
    local picks
    if given[at] ~= nil then
      picks = { read(arg, choices.source(arg, table.unpack(values, 1, at - 1)), given[at]) }
    elseif not arg.optional then
      picks = { ask.ask(arg, table.unpack(values, 1, at - 1)) }
      if picks[1] == nil then
        host.refuse(("There is no %s to choose."):format(arg.id), "not_open")
      end
    end
    values[at] = picks and ((arg.count or 1) > 1 and picks or picks[1])
  end
  return table.unpack(values, 1, #command.args)
end

---@param command Command
---@return string
function commands.usage(command)
  local parts = { command.id }
  for at, arg in ipairs(command.args) do
    local name = arg.id:upper()
    parts[at + 1] = arg.optional and "[" .. name .. "]" or name
  end
  return table.concat(parts, " ")
end

---@param line string
---@return string word
---@return string rest
function commands.first_word(line)
  local word, after = line:match('^"([^"]*)"%s*()')
  if not word then
    word, after = line:match("^(%S*)%s*()")
  end
  return word, line:sub(after)
end

---One word for each argument. The last takes the rest of the line, where it can hold several words.
---@param command Command
---@param rest string
---@return string[]
local function split_arguments(command, rest)
  local words = {}
  for at, arg in ipairs(command.args) do
    if rest == "" then
      break
    elseif at == #command.args and (arg.kind == "text" or arg.from) then
      words[at], rest = rest:match('^"([^"]*)"$') or rest, ""
    else
      words[at], rest = commands.first_word(rest)
    end
  end
  if rest ~= "" then
    host.refuse(
      ('"%s" is more than it takes. Type: %s'):format(host.excerpt(rest), commands.usage(command)),
      "bad_command"
    )
  end
  return words
end

---@param word string
---@param known Command[]
---@param others? string[]
function commands.refuse_unknown(word, known, others)
  local names = others or {}
  for _, command in ipairs(known) do
    names[#names + 1] = command.id
  end
  local hint = host.did_you_mean(word, names)
  local message = ('There is no command "%s".%s'):format(
    host.excerpt(word),
    hint ~= "" and hint or " `help` lists them."
  )
  host.refuse(message, "unknown_command")
end

---Reads `[ACTOR] COMMAND ...`, and makes any actor the one who is up.
---@param line string
---@return Command? command Nil for an actor's name alone.
---@return string rest
function commands.parse(line)
  local rules, word, rest = live.rules, commands.first_word(line)
  local actor = not rules.commands[host.fold(word)] and choices.actor_called((word:gsub("[:,]$", "")))
  if actor then
    live.state.actor = actor
    if rest == "" then
      return nil, rest
    end
    word, rest = commands.first_word(rest)
  end
  local command = rules.commands[host.fold(word)]
  if not command then
    local others = actor and {} or host.engine_commands()
    for _, other in ipairs(not actor and rules.spec.actors and rules.spec.actors(live.state) or {}) do
      others[#others + 1] = other.name
    end
    commands.refuse_unknown(word, rules.command_list, others)
  end
  return command, rest
end

---Runs a command with its arguments as a person typed them.
---@param command Command
---@param rest string
function commands.run_typed(command, rest)
  host.running(command.place)
  local open, why = commands.is_open(command, live.state)
  if not open then
    commands.refuse_closed(command, why)
  end
  commands.perform(command, live.state, commands.arguments(command, split_arguments(command, rest), choices.read))
end

---@param line string
function commands.run_line(line)
  local command, rest = commands.parse(line)
  if command then
    commands.run_typed(command, rest)
  else
    text.say("{name} is up.", live.state.actor)
  end
end

return commands
