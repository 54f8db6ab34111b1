-- The Queen wants more each night, and once the sacks hold that, the way to her errand opens.
-- Every errand done by Yule wins the tale. Nights go on after it ends, and so does her wanting.

local drowword = require("drowword")
local heist = require("narrator.heist")
local tables = require("narrator.tables.errands")
local telling = require("narrator.telling")

local beauty_of, errands, tell = drowword.beauty_of, tables.errands, telling.tell

---The tribute is reckoned for a night of `USUAL_LENGTH` tiles, and scaled to the real one.
local FIRST_TRIBUTE, MORE_EACH_NIGHT, USUAL_LENGTH = 30, 14, 50
local GUARDED_BEAUTY, ERRAND_BEAUTY, PERFORMER_WORTH = 3, 5, 8

local quest = { NIGHTS = 7, PERFORMER_WORTH = PERFORMER_WORTH }

---@param state table
---@return table? errand Nil once the tale is over.
function quest.errand(state)
  local record = state.chronicle
  return state.tale.tribute and not record.result and errands[record.errand] or nil
end

---@param state table
---@return boolean
function quest.has_thing(state)
  local errand = quest.errand(state)
  return errand ~= nil and state.chronicle.guardians_passed >= #errand.guardians
end

---What tonight has brought in towards the tribute, shown or still in the sacks.
---@param state table
---@return integer
function quest.haul(state)
  local haul = 0
  for at = 1, #state.drow do
    local drow = state.drow[at]
    haul = haul + drow.shown + #drow.performers * PERFORMER_WORTH
    haul = haul + (drow.sack[1] and not drow.is_stone and drowword.appraise(state, drow.sack) or 0)
  end
  return haul
end

---Says what the Queen wants tonight.
---@param state table
function quest.remind(state)
  local tale, errand = state.tale, quest.errand(state)
  local wants = sporran.format("The Queen wants beauty {}", tale.tribute)
  if errand then
    local left = quest.NIGHTS - state.chronicle.nights + 1
    local rest = quest.has_thing(state) and "with {}, which you have" or "and then {}"
    local yule = left > 1 and sporran.format("{} nights to Yule", left) or "The last night before Yule"
    wants = sporran.format("{}, {}. {}", wants, sporran.format(rest, errand.thing), yule)
  end
  local whim = tale.whim.kind and sporran.format(" Tonight {} things count double.", tale.whim.kind) or ""
  show("aside", "{}.{}", wants, whim)
end

---@param state table
function quest.begin_night(state)
  local record, tale = state.chronicle, state.tale
  local usual = FIRST_TRIBUTE + MORE_EACH_NIGHT * record.nights
  record.nights, record.tribute = record.nights + 1, math.max(record.tribute + 1, usual * tale.length // USUAL_LENGTH)
  tale.tribute = record.tribute
  local errand = quest.errand(state)
  if errand and not quest.has_thing(state) then
    tell(state, record.is_asked and telling.next_line(state, errand, "reminders") or errand.asked)
    record.is_asked = true
  end
end

---Whether the tribute is met. Appraising a sack takes a hook for each treasure, so the first look is a rough one.
---@param state table
---@param is_thorough? boolean Allow for a mod whose appraisals more than double.
---@return boolean
local function is_paid(state, is_thorough)
  local at_most, tribute, all = 0, state.tale.tribute, state.drow
  for at = 1, #all do
    at_most = at_most + 2 * beauty_of(all[at].sack) + PERFORMER_WORTH * #all[at].performers
  end
  return (is_thorough or at_most >= tribute) and quest.haul(state) >= tribute
end

---The next guardian's scene, if the way is open.
---@param state table
---@param is_moving_on? boolean Whether the Drow are leaving a place anyway.
---@return table? scene
---@return table? place
function quest.open(state, is_moving_on)
  local tale, errand, passed = state.tale, quest.errand(state), state.chronicle.guardians_passed
  local id = errand and errand.guardians[passed + 1]
  if not id or tale.place ~= errand and not is_paid(state, is_moving_on) then
    return nil
  end
  ---@cast errand table
  local who, is_last = drowword:get("guardians", id), errand.guardians[passed + 2] == nil
  local beauty = is_last and ERRAND_BEAUTY or GUARDED_BEAUTY
  local scene = heist.open(state, who, { name = who.prize, beauty = beauty, kind = who.kind })
  scene.is_errand, scene.prize.is_safe = true, is_last or nil
  return scene, errand
end

---@param state table
function quest.pass_guardian(state)
  state.chronicle.guardians_passed = state.chronicle.guardians_passed + 1
  if quest.has_thing(state) then
    telling.use_room(state.tale)
    show("warning", "That is what the Queen asked for. Go `home` with it, or stay out for more.")
  end
end

---@param record drowword.Chronicle
local function tell_the_end(record)
  local robbed, players = 0, {}
  for _ in pairs(record.robbed) do
    robbed = robbed + 1
  end
  for name in pairs(record.at_court) do
    players[#players + 1] = name
  end
  show("heading", record.result == "won" and "The Queen's morning" or "Yule")
  say(tables.ENDS[record.result])
  local music = players[1] and sporran.format(" Under the hill, {} will be home any year now.", players) or ""
  local words =
    "So ends the tale, after {} {night/nights}. Up above, {} {neighbour has/neighbours have} bought a lock.{}"
  say(words, record.nights, robbed, music)
end

---@param state table
---@return boolean has_ended Whether that ends the tale.
function quest.judge(state)
  local record, tribute, errand = state.chronicle, state.tale.tribute, quest.errand(state)
  local haul = state.ending == "home" and quest.haul(state) or 0
  if state.ending == "home" then
    show("aside", "She asked for beauty {}, and has {}.", tribute, haul)
  end
  if not errand then
    return false
  elseif haul >= tribute and quest.has_thing(state) then
    tell(state, errand.delivered)
    record.errand, record.guardians_passed, record.is_asked = record.errand + 1, 0, nil
  elseif quest.has_thing(state) then
    show("aside", "You keep {} for a night when she has had her due.", errand.thing)
  end
  record.result = not errands[record.errand] and "won" or record.nights >= quest.NIGHTS and "lost" or nil
  if record.result then
    aloud(tell_the_end, record)
  end
  return record.result ~= nil
end

return quest
