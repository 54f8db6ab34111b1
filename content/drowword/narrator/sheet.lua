-- What players and programs see of the narrator's night and campaign.

local alarm = require("narrator.alarm")
local chronicle = require("narrator.chronicle")
local court = require("narrator.tables.court")
local crossings = require("narrator.tables.crossings")
local drowword = require("drowword")
local errands = require("narrator.tables.errands").errands
local heist = require("narrator.heist")
local quest = require("narrator.quest")
local telling = require("narrator.telling")

---@param state table
---@return table? tale
local function tale_in_play(state)
  return state.options.narrator and state.tale or nil
end

---@param tale table
---@return table
local function scene_as_data(tale)
  local scene, prize = tale.scene, tale.scene.prize
  local dearest = scene.dare and not scene.is_off_guard and heist.dare_prize(scene)
  return {
    kind = scene.kind,
    place = telling.name_of(tale.place),
    who = telling.name_of(scene.who),
    prize = prize and { name = prize.name, beauty = prize.beauty, kind = prize.kind, huge = prize.piece ~= nil },
    off_guard = scene.is_off_guard or nil,
    steps = scene.follower and scene.follower.steps,
    dare = dearest and { move = scene.dare, name = dearest.name, beauty = dearest.beauty } or nil,
    guarded = scene.guarded,
    wants = scene.who.likes,
  }
end

---@param set table<string, any>
---@return string[]
local function keys_of(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  return keys
end

---@param state table
---@return table
local function campaign_as_data(state)
  local record, errand = state.chronicle, quest.errand(state)
  return {
    tribute = state.tale.tribute,
    haul = quest.haul(state),
    errand = errand and errand.id,
    has_errand = quest.has_thing(state),
    nights_left = errand and quest.NIGHTS - record.nights,
    result = record.result,
    robbed = keys_of(record.robbed),
    lessons = keys_of(record.lessons),
    crossings = keys_of(record.crossings),
  }
end

drowword:on("view", "narrator_view", function(state, view)
  local tale = tale_in_play(state)
  if tale then
    view.alarm, view.whim, view.tails = tale.alarm, tale.whim.kind, drowword.names_of(tale.tails)
    view.scene = not state.ending and scene_as_data(tale) or nil
    view.campaign = tale.tribute and campaign_as_data(state)
  end
end)

drowword:on("set", "narrator_alarm", function(state, value, path)
  if path:lower() ~= "alarm" or not tale_in_play(state) then
    return nil
  elseif math.type(value) ~= "integer" or value < 0 or value > alarm.LIMIT then
    refuse("The alarm is a whole number from 0 to {}.", alarm.LIMIT)
  end
  state.tale.alarm = value
  return true
end)

drowword:on("prompt", "narrator_prompt", function(state)
  local tale = tale_in_play(state)
  if tale and not state.ending then
    say("alarm {}/{}", tale.alarm, alarm.LIMIT)
    if tale.tribute then
      say("haul {}/{}", quest.haul(state), tale.tribute)
    end
  end
end)

---@param state table
local function show_campaign(state)
  local record, delivered = state.chronicle, {}
  show("heading", "The Queen's morning")
  for at = 1, math.min(record.errand - 1, #errands) do
    delivered[at] = errands[at].thing
  end
  if record.result then
    say(record.result == "won" and "She has had it, and the tale is won." or "Yule came without it.")
  elseif delivered[1] then
    say("She has {}.", delivered)
  end
  if not state.ending then
    quest.remind(state)
    say("Tonight's haul is {}. A performer led home counts as {}.", quest.haul(state), quest.PERFORMER_WORTH)
  end
  for _, lesson in ipairs(court.lessons) do
    if record.lessons[lesson.id] then
      say("{}, from {}: {}.", lesson, record.lessons[lesson.id], lesson.help or "a secret")
    end
  end
  for _, crossing in ipairs(crossings) do
    if record.crossings[crossing.id] then
      say("Once a night, `sail {id}` crosses to {name}.", crossing)
    end
  end
  chronicle.tempt(state)
  if next(record.robbed) then
    say("Bearing a grudge: {}.", keys_of(record.robbed))
  end
end

drowword:on("sheet", "narrator_sheet", function(state)
  local tale = tale_in_play(state)
  if tale and tale.tribute then
    show_campaign(state)
  end
  if tale and not state.ending then
    show("heading", "{}", tale.scene.kind == "road" and "On the road" or tale.place)
    say("Alarm {} of {}. On your tail: {}.", tale.alarm, alarm.LIMIT, tale.tails)
    if tale.whim.kind and not tale.tribute then
      say("Tonight {} things count double.", tale.whim.kind)
    end
    show("aside", "`look` tells the scene again.")
  end
end)
