-- Meeting a performer. Charm or their weakness beguiles them at once, and any other Move takes two.

local alarm = require("narrator.alarm")
local drowword = require("drowword")
local guess = require("narrator.guess")
local performers = require("narrator.tables.performers")
local phrases = require("narrator.tables.phrases")
local road = require("narrator.road")
local telling = require("narrator.telling")

local next_line = telling.next_line

local PROP_BEAUTY = 3

local audition = {}

---@param state table
---@return table? scene Nil if every performer is under the hill already.
function audition.open(state)
  for _ = 1, #performers do
    local who = performers:roll()
    if who and state.chronicle.at_court[telling.name_of(who)] == nil then
      return { kind = "audition", who = who }
    end
  end
  return nil
end

---@param state table
---@param scene table
local function beguile(state, scene)
  scene.is_over, scene.leads_to = true, road.open(state, scene.who)
end

---@param _ table
---@param scene table
local function intrigue(_, scene)
  scene.is_curious = true
end

---@param state table
---@param scene table
local function pilfer(state, scene)
  scene.is_over = true
  drowword.put_in_sack(state, state.actor, { name = scene.who.prop or "a stolen tune", beauty = PROP_BEAUTY })
end

---@param state table
---@param scene table
---@param move table
---@param approach table
---@param what? string
---@return string? line
---@return function deed
function audition.judge(state, scene, move, approach, what)
  local is_easy = approach.beguiles or scene.is_curious
  local line, noise = guess(state, scene.who, scene.who.weakness, move, not is_easy and what or nil)
  if line then
    alarm.change(state.tale, noise)
    return line, beguile
  elseif scene.is_curious then
    return next_line(state, phrases, "caught"), beguile
  elseif approach.noise then
    return next_line(state, phrases, "pilfered"), pilfer
  end
  return next_line(state, approach, "lures"), approach.beguiles and beguile or intrigue
end

function audition.set_back() end

---@param state table
function audition.abandon(state)
  telling.tell(state, "The Queen will have to do without {who}.")
end

return audition
