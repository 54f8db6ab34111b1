-- Questions in straight-line code. A bot answers at once. For a person the command stops here, and runs
-- again from its start once the answer is on its tape.

local choices = require("play.choices")
local frozen = require("sandbox.frozen")
local host = require("host")
local live = require("play.live")
local looking = require("play.looking")
local outcomes = require("play.outcomes")
local seats = require("play.seats")
local shapes = require("define.shapes")
local text = require("play.text")

local contents = frozen.contents

local ask = {}

local YES_OR_NO = frozen.window({}, { "yes", "no" })
local BOT_NAMES = { "Ash", "Bryn", "Cora", "Dag", "Effie", "Finn" }

---@return string
local function free_name()
  local actors = live.rules.spec.actors
  for at = 1, math.maxinteger do
    local name = BOT_NAMES[at] or ("Bot" .. at)
    if not actors or not choices.actor_called(name) then
      return name
    end
  end
  return ""
end

---@param question table
---@param source? any[]
---@return any ...
function ask.at_random(question, source)
  local kind = question.kind
  if kind == "number" then
    local least, most = choices.range(question)
    least = least or math.min(1, most or 1)
    return least + host.below((most or least + 5) - least + 1) - 1
  elseif kind == "name" then
    return free_name()
  end
  local options, picks = choices.open(source) or {}, {}
  if kind or not source then
    -- A bot has no words of its own, so it takes a listed answer or none.
    local listed = options[host.below(#options + 1)]
    return listed or (not question.optional and "something" or nil)
  end
  for at = 1, math.min(question.count or 1, #options) do
    picks[at] = table.remove(options, host.below(#options))
  end
  return table.unpack(picks)
end

---Content does not change, so each of its lists is indexed once, by option and by id.
---@type table<any[], table<any, any>>
local indices = setmetatable({}, { __mode = "k" })

---@param source any[]
---@return table<any, any>
local function index_of(source)
  local index = {}
  for at = #source, 1, -1 do
    local option = source[at]
    if type(option) == "table" then
      index[option.id or option], index[option] = option, option
    elseif type(option) == "string" then
      index[option] = option
    end
  end
  indices[source] = contents[source] and index
  return index
end

---What a bot means by an answer: an option, an option's id, or anything that a person could type.
---@param question table
---@param source? any[]
---@param answer any
---@param second? any
---@param ... any Further picks.
---@return any ...
function ask.as_bot_meant(question, source, answer, second, ...)
  if not source then
    return choices.read(question, nil, choices.id_of(answer))
  end
  local index, count = indices[source] or index_of(source), question.count or 1
  local one, other = index[answer], index[second]
  if one and not one.when then
    if count == 1 then
      return one
    elseif count == 2 and other and other ~= one and not other.when and not ... then
      return one, other
    end
  end
  -- Anything else is checked as a person's answer is. Entries go by number, since two may share an id.
  local words, offered = { answer, second, ... }, choices.offered(question, source)
  for at, word in ipairs(words) do
    words[at] = choices.id_of(word)
    for number, option in ipairs(type(word) == "table" and offered or {}) do
      words[at] = option == word and tostring(number) or words[at]
    end
  end
  return choices.read(question, source, table.concat(words, " "))
end

---@param question table
---@param source? any[]
---@param answer any
---@param ... any
---@return any ...
local function take_bot_answer(question, source, answer, ...)
  if answer == nil then
    return ask.at_random(question, source)
  elseif source == YES_OR_NO and type(answer) == "boolean" then
    return answer and "yes" or "no"
  elseif answer then
    return ask.as_bot_meant(question, source, answer, ...)
  elseif not question.optional then
    error(('The bot skipped "%s", which must be answered.'):format(question.id), 0)
  end
  return nil, "skipped"
end

---@param question table
---@param ... any
---@return any ...
local function ask_bot(question, ...)
  local answer = (live.bot or error("A question can only be asked during a command.", 2)).answers[question.id]
  if answer == false and question.optional then
    return nil, "skipped"
  end
  local source = contents[question.from] and question.from or choices.source(question, ...)
  if type(answer) == "function" then
    return take_bot_answer(question, source, answer(live.state, question, ...))
  end
  return take_bot_answer(question, source, answer)
end

---@param question table
---@param ... any
---@return string
local function wording(question, ...)
  local range = question.kind == "number" and choices.describe_range(question) or ""
  local asked = text.format(question.text or ("Which %s?"):format(choices.noun(question)), ...)
  return range == "" and asked or ("%s (A number%s.)"):format(asked, range)
end

---@param asked string
---@param ... any
---@return any ...
local function show_bot_answer(asked, ...)
  text.show("aside", "{} {}", asked, select("#", ...) > 0 and ... ~= nil and { ... } or "(skipped)")
  return ...
end

---The first draw among a question's values.
---@param ... any
---@return table[]?
local function pieces_among(...)
  for at = 1, select("#", ...) do
    local draw = select(at, ...)
    if host.is_draw(draw) then
      local pieces, values = draw:ids(), draw:values()
      for index, id in ipairs(pieces) do
        pieces[index] = { id = id, value = values[index] }
      end
      return pieces
    end
  end
  return nil
end

---A question as the host's `Question`.
---@param question table
---@param source? any[]
---@param ... any
---@return table
function ask.describe(question, source, ...)
  local options, seconds, who, is_read =
    choices.offered(question, source), question.seconds, question.who, not live.is_quiet
  for at, option in ipairs(options) do
    options[at] = { id = choices.id_of(option), text = is_read and choices.label(option) or "" }
    local remark = is_read and question.remark and looking.call(question.remark, live.state, option, ...)
    if remark then
      options[at].text = text.format("{} ({})", options[at].text, remark)
    end
  end
  if type(seconds) == "function" then
    seconds = seconds(live.state)
  end
  if type(who) == "function" then
    who = who(live.state, ...)
  end
  local least, most = choices.range(question)
  return {
    id = question.id,
    text = is_read and wording(question, ...) or "",
    options = options,
    count = math.min(question.count or 1, math.max(1, #options)),
    optional = question.optional or false,
    free_text = question.kind ~= nil or not source,
    seconds = seconds and seconds > 0 and seconds or nil,
    kind = question.kind,
    min = least and math.tointeger(math.ceil(least)),
    max = most and math.tointeger(math.floor(most)),
    pieces = is_read and pieces_among(...) or nil,
    who = who and seats.names(who, "`who`") or live.audience,
    is_argument = question == live.argument,
  }
end

---Content cannot change, so each of its questions is checked once.
---@type table<table, true>
local is_sound = {}

---@param question any
local function check(question)
  local fault = shapes.question_fault(question)
  if fault then
    error("In ask: " .. fault, 3)
  end
  is_sound[question] = contents[question] and true
end

---The next answer that a person has given, once any outcome that is final has had its say.
---@param question table
---@param ... any
---@return ("typed"|"skipped"|"timeout")? how
---@return string typed
---@return string? seat
local function given_answer(question, ...)
  local how, typed, seat = host.answer(question.id)
  if how == "deputy" then
    how, typed = live.deputy(question, ...)
  end
  if live.is_final and live.is_counting then
    outcomes.settle()
  end
  ---@cast typed string
  return how, typed, seat
end

---Reads what a player typed. Words of their own are kept in the log, for the story that `export` writes.
---@param question table
---@param source? any[]
---@param typed string
---@param asked? string The question, if it was put to them.
---@return any ...
function ask.read_typed(question, source, typed, asked)
  local is_prose = choices.takes_prose(question) or asked and not (question.kind or source)
  if live.is_quiet or not is_prose then
    return choices.read(question, source, typed)
  end
  local answer = choices.read(question, source, typed)
  if answer == typed then
    host.emit("words", typed, { asked = asked })
  end
  return answer
end

---@param question table
---@param ... any
---@return any ...
local function put(question, ...)
  live.has_asked = true
  if live.bot and live.is_quiet then
    return ask_bot(question, ...)
  elseif live.bot then
    return show_bot_answer(wording(question, ...), ask_bot(question, ...))
  end
  local source = choices.source(question, ...)
  if source and not question.kind and #choices.open(source) == 0 then
    return nil
  end
  local how, typed = given_answer(question, ...)
  if how == "typed" then
    return ask.read_typed(question, source, typed, not live.is_quiet and wording(question, ...) or nil)
  elseif how then
    return nil, how
  elseif live.standby then
    live.bot = live.standby
    return ask_bot(question, ...)
  end
  return host.ask(ask.describe(question, source, ...))
end

---@param question table
---@param ... any Values for the question's text, and for a bot.
---@return any ...
function ask.ask(question, ...)
  if not is_sound[question] then
    check(question)
  elseif live.bot and live.is_quiet then
    live.has_asked = true
    return ask_bot(question, ...)
  end
  return put(question, ...)
end

---Several picks are passed on as a list.
---@param question table
---@param first any
---@param ... any
---@return any
function ask.gathered(question, first, ...)
  if first ~= nil and (question.count or 1) > 1 then
    return { first, ... }
  end
  return first
end

---Takes the answers that people have given, in whatever order they came.
---@param names string[]
---@param question table
---@param ... any
---@return table<integer, any> answers By the place of each name. Only a bot's are missing.
local function answers_of(names, question, ...)
  local source, answers, steps = choices.source(question, ...), {}, 0
  while true do
    local waiting, place_of = {}, {}
    for at, name in ipairs(names) do
      if answers[at] == nil and not place_of[name] then
        waiting[#waiting + 1], place_of[name] = name, at
      end
    end
    if #waiting == 0 then
      host.all_answered(steps)
      return answers
    end
    local how, typed, seat = given_answer(question, ...)
    if not how and live.standby then
      live.bot = live.standby
      return answers
    elseif not how then
      local described = ask.describe(question, source, ...)
      described.who, described.is_unseen = waiting, true
      host.ask(described)
    elseif seat and not place_of[seat] then
      host.refuse(("%s has nothing to answer."):format(seat), "bad_answer")
    end
    steps = steps + 1
    -- The clock runs out for all at once.
    for _, name in ipairs(how == "timeout" and waiting or { seat or waiting[1] }) do
      answers[place_of[name]] = how == "typed" and ask.gathered(question, choices.read(question, source, typed))
    end
  end
end

---@param actors table[]
---@param question table
---@param ... any
---@return any[] answers In the order of `actors`, with false for one who gave none.
function ask.ask_all(actors, question, ...)
  local names = seats.names(actors, "ask_all")
  check(question)
  host.keep_secret(true)
  live.has_asked = true
  local answers = live.bot and {} or answers_of(names, question, ...)
  for at, name in ipairs(names) do
    if answers[at] == nil then
      answers[at] = ask.gathered(question, seats.only_for({ name = name }, put, question, ...)) or false
    end
  end
  return answers
end

---@param id string|table Or a whole question, followed at once by its values.
---@param template any
---@param ... any
---@return boolean
function ask.confirm(id, template, ...)
  if type(id) == "table" then
    if not is_sound[id] then
      check(id)
    end
    return put({ id = id.id, text = id.text, who = id.who, from = YES_OR_NO }, template, ...) == "yes"
  elseif type(id) ~= "string" or type(template) ~= "string" then
    error('confirm takes an id and a question, as in confirm("sure", "Are you sure?").', 2)
  end
  return put({ id = id, text = template, from = YES_OR_NO }, ...) == "yes"
end

return ask
