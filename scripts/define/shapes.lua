-- The fields of everything that the engine itself reads.

local fields = require("define.fields")
local host = require("host")

local shapes = {}

shapes.MOST_ARGS = 5

shapes.game = fields.declare({
  id = "string",
  name = "string?",
  help = "string?",
  credit = "string?",
  actors = "function?",
  opening = "string?",
  gaps = "table?",
  goal = "string?",
})

shapes.question = fields.declare({
  id = "string",
  text = "string?",
  from = "string|table|function?",
  kind = "string?",
  count = "integer?",
  optional = "boolean?",
  roll = "boolean?",
  min = "integer|function?",
  max = "integer|function?",
  seconds = "number|function?",
  who = "table|function?",
  remark = "function?",
})

local KINDS = { word = true, text = true, paragraphs = true, number = true, name = true }

---@param question any
---@return string? fault
---@return string? word
function shapes.question_fault(question)
  if type(question) ~= "table" then
    return ('write it as { id = "name" }, not as %s.'):format(fields.describe(question))
  end
  local faults = fields.faults(question, shapes.question, {})
  if faults then
    return faults[1].message, faults[1].key
  elseif question.kind and not KINDS[question.kind] then
    local hint = host.did_you_mean(question.kind, { "word", "text", "paragraphs", "number", "name" })
    local message = '`kind` is "word", "text", "paragraphs", "number" or "name", not "%s".%s'
    return message:format(question.kind, hint), question.kind
  end
  return nil
end

---@param command table
---@return string? fault
---@return string? word
function shapes.args_fault(command)
  local args = command.args or {}
  if #args > shapes.MOST_ARGS or (#args == 0 and next(args)) then
    return ('`args` is a list of up to %d arguments, such as { { id = "who" } }.'):format(shapes.MOST_ARGS), "args"
  end
  for at, arg in ipairs(args) do
    local fault, word = shapes.question_fault(arg)
    if fault then
      return ("in argument %d, %s"):format(at, fault), word
    end
  end
  return nil
end

---@param command table
---@return string? fault
---@return string? word
local function command_fault(command)
  if command.id:find("[%s/%u]") or command.id == "" then
    return "its id is what players type, so it is one word in lower case.", command.id
  end
  return shapes.args_fault(command)
end

---@param option table
---@return string? fault
local function option_fault(option)
  if option.choices and type(option.default) ~= "function" then
    for _, choice in ipairs(option.choices) do
      if choice == option.default then
        return nil
      end
    end
    return ("the default is not one of its choices, which are %s."):format(table.concat(option.choices, ", "))
  end
  return nil
end

shapes.mechanic = fields.declare({ fields = "table?", args = "table?", when = "function?", run = "function" })

---@param run string
---@return table<string, string>
local function command_fields(run)
  return {
    id = "string",
    name = "string?",
    help = "string?",
    args = "table?",
    when = "function?",
    run = run,
    weight = "number?",
    after_ending = "boolean?",
  }
end

---@class BuiltIn
---@field noun string
---@field fields table<string, string>
---@field verify? fun(entry: table): string?, string?

---The collections that every game has.
---@type table<string, BuiltIn>
shapes.built_in = {
  moves = { noun = "move", fields = command_fields("function?"), verify = command_fault },
  commands = { noun = "command", fields = command_fields("function"), verify = command_fault },
  gm = { noun = "GM command", fields = command_fields("function"), verify = command_fault },
  options = {
    noun = "option",
    verify = option_fault,
    fields = {
      id = "string",
      help = "string?",
      default = "boolean|number|string|function",
      choices = "table?",
      min = "number?",
      max = "number?",
      ask = "string?",
      suggest = "table?",
      recommend = "function?",
    },
  },
  state = { noun = "state field", fields = { id = "string", value = "any" } },
  endings = { noun = "ending", fields = { id = "string", text = "string?" } },
  rules = {
    noun = "rule",
    fields = { id = "string", title = "string?", text = "string|function", house = "boolean?" },
  },
  hooks = { noun = "hook", fields = { id = "string", help = "string?" } },
  listeners = { noun = "listener", fields = { id = "string?", hook = "string", run = "function" } },
  bots = { noun = "bot", fields = { id = "string", help = "string?", play = "function?", answers = "table?" } },
  metrics = {
    noun = "metric",
    fields = { id = "string", help = "string?", value = "function", each_actor = "boolean?" },
  },
  splits = { noun = "split", fields = { id = "string", value = "function", each_actor = "boolean?" } },
}

---The hooks that the engine fires itself.
shapes.hooks = {
  start = "(state): a new game is set up",
  before_move = "(state, move): a move is about to run",
  bonus = "(state, move): move_roll, move_pool or move_target gathers its bonuses",
  after_move = "(state, move): a move has fully resolved",
  after_gm = "(state, command): a GM's command has run",
  after_command = "(state, command): any command or move has fully resolved",
  finish = "(state, ending): the game has ended",
  view = "(state, view, seat): fill in the sheet as data",
  sheet = "(state, seat): say the sheet",
  prompt = "(state): say a few words for the prompt",
  set = "(state, value, path): a GM sets a value; return true once it is dealt with",
}

---The parts of the state that the engine keeps.
shapes.reserved_state = fields.declare({
  options = "table",
  campaign = "table",
  moves = "integer",
  actor = "table?",
  ending = "string?",
  gm = "table?",
})

shapes.list = fields.declare({ id = "string", help = "string?", fields = "table?" })

shapes.bands = fields.declare({ id = "string", help = "string?", fields = "table?", gm = "boolean?" })

shapes.table = fields.declare({
  id = "string",
  name = "string?",
  help = "string?",
  die = "string?",
  fields = "table?",
  repeats = "boolean?",
  file = "string?",
  layout = "string?",
})

shapes.entry = { id = "string", name = "string?", text = "string?", help = "string?", when = "function?" }

shapes.band = { id = "string", from = "number", name = "string?", text = "string?" }

shapes.row = {
  id = "string?",
  name = "string?",
  text = "string?",
  roll = "integer|string?",
  weight = "number?",
  roll_on = "string|table?",
  times = "integer|string?",
  when = "function?",
}

return shapes
