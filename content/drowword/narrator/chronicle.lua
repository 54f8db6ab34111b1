-- What a campaign remembers from night to night, and what its hoards and performers have opened up.

local court = require("narrator.tables.court")
local crossings = require("narrator.tables.crossings")
local drowword = require("drowword")
local stage = require("narrator.tables.performers")
local telling = require("narrator.telling")

local chronicle = {}

---@class drowword.Chronicle
---@field first_line integer Where each list of lines is begun.
---@field nights integer How many the tale has run.
---@field tribute integer What the Queen last asked for.
---@field errand integer The position in `errands` of the one in hand,
---@field guardians_passed integer and how far it has got.
---@field is_asked? boolean Whether she has explained it.
---@field result? "won"|"lost"
---@field robbed table<string, drowword.Grudge> By the keeper's name.
---@field at_court table<string, boolean> By the performer's name: whether they have given their lesson.
---@field lessons table<string, string> By id: who taught it.
---@field crossings table<string, true>
---@field troubles_left table<string, integer> By table: how many of its rows are still to come.
---@field lines_told table<string, table<string, integer>> By purpose, and then by whose lines they are.
---@field solved table<string, true> The answers to riddles.

---Begins the chronicle if there is none, as when the narrator comes late to a game.
---@param state table
---@return drowword.Chronicle
function chronicle.open(state)
  state.chronicle = state.chronicle
    or {
      first_line = math.random(1000),
      nights = 0,
      tribute = 0,
      errand = 1,
      guardians_passed = 0,
      robbed = {},
      at_court = {},
      lessons = {},
      crossings = {},
      solved = {},
      troubles_left = {},
      lines_told = {},
    }
  return state.chronicle
end

---@param state table
---@return integer
function chronicle.hoarded(state)
  local beauty = 0
  for _, drow in ipairs(state.drow) do
    beauty = beauty + drowword.beauty_of(drow.hoard)
  end
  return beauty
end

---A performer's own lesson, or else the first that is still to be learned.
---@param known table<string, string>
---@param name string
---@return table?
local function find_lesson(known, name)
  local found, wanted
  for _, row in ipairs(stage) do
    wanted = telling.name_of(row) == name and row.teaches or wanted
  end
  for _, lesson in ipairs(court.lessons) do
    if not known[lesson.id] and (not found or lesson.id == wanted) then
      found = lesson
    end
  end
  return found
end

---@param lesson table
---@param teacher string
local function tell_lesson(lesson, teacher)
  say(telling.fill(lesson.text or "{who} teaches you something.", { who = teacher }))
  show("aside", "From now on, {}.", lesson.help or "you know a secret")
end

---@param record drowword.Chronicle
---@param performers table[]
local function take_lessons(record, performers)
  for _, performer in ipairs(performers) do
    local lesson = not record.at_court[performer.name] and find_lesson(record.lessons, performer.name)
    record.at_court[performer.name] = true
    if lesson then
      record.lessons[lesson.id] = performer.name
      aloud(tell_lesson, lesson, performer.name)
    end
  end
end

---Grants whatever the court and the hoards have earned, and have not yet been given.
---@param state table
function chronicle.reward(state)
  local record, hoarded = chronicle.open(state), chronicle.hoarded(state)
  for _, drow in ipairs(state.drow) do
    take_lessons(record, drow.court)
    take_lessons(record, drow.performers)
  end
  for _, crossing in ipairs(crossings) do
    if hoarded >= crossing.hoard and not record.crossings[crossing.id] then
      record.crossings[crossing.id] = true
      telling.tell(state, crossing.opened)
      show("aside", "Once a night you can now `sail {id}`, for finer treasure and a calmer alarm.", crossing)
    end
  end
end

---The crossings that can still be made tonight.
---@param state table
---@return table[]
function chronicle.shores(state)
  local shores, sailed = {}, state.tale and state.tale.sailed
  for _, crossing in ipairs(crossings) do
    if state.chronicle and state.chronicle.crossings[crossing.id] and not (sailed and sailed[crossing.id]) then
      shores[#shores + 1] = crossing
    end
  end
  return shores
end

---@param state table
function chronicle.remind(state)
  local shores = chronicle.shores(state)
  if shores[1] then
    show("aside", "When the alarm is high or the pickings are poor, you can `sail` to {}.", shores)
  end
end

---Says what a greater hoard would open next.
---@param state table
function chronicle.tempt(state)
  for _, crossing in ipairs(crossings) do
    if not state.chronicle.crossings[crossing.id] then
      local words = "Hoards of beauty {} would open the way to {}. Yours come to {}."
      return show("aside", words, crossing.hoard, crossing, chronicle.hoarded(state))
    end
  end
end

return chronicle
