-- What a mod's test file gets: `test`, `play`, `expect` and `expect_text`.

local console = require("tools.console")
local host = require("host")
local loader = require("define.loader")

local testing = {}

---@param actual any
---@param wanted any
---@return boolean
local function is_same(actual, wanted)
  if type(actual) ~= "table" or type(wanted) ~= "table" then
    return actual == wanted
  end
  for key, value in next, wanted do
    if not is_same(actual[key], value) then
      return false
    end
  end
  for key in next, actual do
    if wanted[key] == nil then
      return false
    end
  end
  return true
end

---@param actual any
---@param ... any What is wanted, which may be nil.
local function expect(actual, ...)
  local wanted = ...
  if select("#", ...) == 0 then
    error('`expect` takes two values, what you got and what you want, as in expect(game.band, "success").', 0)
  elseif not is_same(actual, wanted) then
    error(("Expected %s, but got %s."):format(console.inspect(wanted, 0), console.inspect(actual, 0)), 0)
  end
end

---@param text any
---@param part string
local function expect_text(text, part)
  if part == nil then
    error('`expect_text` takes two values, a text and a part of it, as in expect_text(game.text, "gold").', 0)
  elseif not tostring(text):find(part, 1, true) then
    error(('Expected "%s" somewhere in:\n%s'):format(part, tostring(text)), 0)
  end
end

local GAME = {
  __index = function(_, key)
    if key == "state" then
      error('A test has no `game.state`. To read a field such as gold, write game:get("state.gold").', 0)
    end
  end,
}

---@param game table
---@param reply table
local function take_in(game, reply)
  game.view, game.question, game.ending = reply.view, reply.question, reply.ending
  for _, event in ipairs(reply.events) do
    game.events[#game.events + 1] = event
    game.text = game.text .. event.text .. "\n"
    game.band = event.type == "outcome" and event.band or game.band
  end
end

---@param drive fun(request: table): table
---@param id string
---@param options? table<string, any>
---@return table
local function play(drive, id, options)
  local settings = {}
  for name, value in next, options or {} do
    settings[#settings + 1] = name ~= "seed" and { name, require("play.options").show(value) } or nil
  end
  local opened = drive({ game = id, settings = settings, seed = options and options.seed or 1 })
  local game, methods = setmetatable({ events = {}, text = "" }, GAME), {}
  take_in(game, opened.reply)
  ---@type string? Who is typing. With none, it is the GM.
  local seat

  ---@param line string
  ---@return table
  local function send(line)
    return drive({ session = opened.session, line = line, seat = seat }).reply
  end

  function methods.as(name)
    seat = name
    return game
  end

  function methods.send(...)
    game.events, game.text = {}, ""
    for _, line in ipairs({ ... }) do
      local reply = send(line)
      if not reply.ok then
        error(('"%s" was refused: %s'):format(line, reply.error.message), 0)
      end
      take_in(game, reply)
    end
    return game
  end

  function methods.refused(line)
    local reply = send(line)
    if reply.ok then
      error(('"%s" should have been refused, but it was accepted.'):format(line), 0)
    elseif reply.error.code == "script_error" then
      error(reply.error.message, 0)
    end
    return reply.error.message
  end

  function methods.get(expression)
    return drive({ session = opened.session, expression = expression }).value
  end

  for name, method in next, methods do
    game[name] = function(self, ...)
      if self ~= game then
        error(("Write a colon before %s, not a dot: game:%s(...)."):format(name, name), 0)
      end
      return method(...)
    end
  end
  return game
end

---Runs the file, which only lists its tests.
---@param drive fun(request: table): table
---@param file string
---@return string[] names
---@return function[] bodies
function testing.collect(drive, file)
  local globals, names, bodies = loader.new_globals(), {}, {}
  globals.expect, globals.expect_text = expect, expect_text
  globals.play = function(id, options)
    return play(drive, id, options)
  end
  globals.test = function(name, body)
    if type(name) ~= "string" or type(body) ~= "function" then
      error('A test is written as test("what it shows", function() ... end).', 2)
    end
    names[#names + 1], bodies[#bodies + 1] = name, body
  end
  host.compile(0, file, globals)()
  return names, bodies
end

return testing
