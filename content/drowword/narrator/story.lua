-- The thread of a night: one scene after another, each moved on by whatever Move is made.

local alarm = require("narrator.alarm")
local approach_to = require("narrator.approaches")
local chronicle = require("narrator.chronicle")
local court = require("narrator.tables.court")
local drowword = require("drowword")
local grudges = require("narrator.grudges")
local quest = require("narrator.quest")
local show_scene = require("narrator.scenery")
local suffer = require("narrator.trouble")
local telling = require("narrator.telling")

local tell, open_errand, LIMIT = telling.tell, quest.open, alarm.LIMIT

---Each kind of scene can `judge` a Move that works, `set_back` on one that fails, and `abandon` what was at stake.
local KINDS =
  { heist = require("narrator.heist"), audition = require("narrator.audition"), road = require("narrator.road") }

local MAINLAND = {
  places = require("narrator.tables.places"),
  folk = require("narrator.tables.folk").folk,
  treasures = require("narrator.tables.treasures").treasures,
}

local SCENES_PER_PLACE, CALM_OF_A_NEW_PLACE = 3, 3
local FIRST_PERFORMER, PERFORMER_EVERY = 4, 6
local GRUDGE_EVERY, ROWS_FOR_A_PLACE = 2, 9

-- For a mod that has emptied a table.
local ANYWHERE, NO_WHIM = { text = "Somewhere in Orkney" }, { text = "The Queen is keeping her own counsel." }

local story = {}

---@param state table
function story.begin(state)
  local whim, length = court.whims:roll() or NO_WHIM, drowword.tiles_to_dawn(state)
  chronicle.open(state)
  state.tale = {
    whim = whim,
    length = length,
    tiles_at_dawn = #state.bag - length,
    alarm = 0,
    tails = {},
    omens = 0,
    hunts = 0,
    scenes = 0,
    scenes_left_here = 0,
    grudges = grudges.choose(state),
    rows = 0,
  }
  chronicle.reward(state)
  quest.begin_night(state)
  tell(state, whim.text)
  aloud(quest.remind, state)
  aloud(chronicle.remind, state)
  state.tale.rows = 0
end

---Rolls on the table of the shore that you are on.
---@param tale table
---@param name "places"|"folk"|"treasures"
---@return table?
local function roll_here(tale, name)
  local id = tale.crossing and tale.crossing[name]
  return ((id and drowword:get(id) or MAINLAND[name]):roll())
end

---@param tale table
---@param place? table
local function arrive(tale, place)
  tale.place, tale.scenes_left_here = place or ANYWHERE, SCENES_PER_PLACE
  tale.is_place_told, tale.is_about_owed = false, true
end

---@param state table
---@return table scene
local function open_heist(state)
  local tale = state.tale
  local is_due = tale.grudges and not tale.crossing and tale.scenes % GRUDGE_EVERY == 0
  local who = is_due and table.remove(tale.grudges) or roll_here(tale, "folk")
  local scene = KINDS.heist.open(state, who, roll_here(tale, "treasures"))
  if not tale.is_place_told then
    scene.is_known = state.chronicle.lessons.gossip and true
  end
  tale.scenes_left_here = tale.scenes_left_here - 1
  return scene
end

---@param state table
---@param must_leave? boolean
---@param is_fleeing? boolean
local function open_scene(state, must_leave, is_fleeing)
  local tale = state.tale
  local was_errand = tale.scene and tale.scene.is_errand
  local is_done_here = must_leave or tale.scenes_left_here <= 0
  tale.scenes, tale.crossing = tale.scenes + 1, not is_done_here and tale.crossing or nil

  local scene, place
  if not (tale.crossing or is_fleeing) then
    scene, place = open_errand(state, is_done_here)
  end
  if place and place ~= tale.place or not place and (is_done_here or was_errand) then
    arrive(tale, place or roll_here(tale, "places"))
  end
  if not scene and not tale.crossing and tale.scenes % PERFORMER_EVERY == FIRST_PERFORMER then
    scene = KINDS.audition.open(state)
  end
  tale.scene = scene or open_heist(state)
end

---@param state table
---@param in_full? boolean
---@param alarm_before? integer After a Move, for a word on the alarm first.
---@param is_noticed? boolean
local function tell_scene(state, in_full, alarm_before, is_noticed)
  local tale = state.tale
  local scene, with_about = tale.scene, false
  if (in_full or tale.is_about_owed and not scene.is_told) and scene.kind ~= "road" then
    -- After a Move with much to tell, the look of a new place waits for its next scene.
    with_about = in_full or telling.room_left(state) >= ROWS_FOR_A_PLACE
    tale.is_about_owed = not with_about
  end
  aloud(show_scene, state, in_full, with_about, alarm_before, is_noticed)
  tale.is_place_told, tale.rows, scene.is_told = true, 0, true
end

story.tell_scene = tell_scene

---Makes sure of a scene to play. A GM may have switched the narrator on late, or taken a performer away.
---@param state table
---@return boolean is_new
function story.find_scene(state)
  if not state.tale then
    story.begin(state)
  elseif not state.chronicle then
    chronicle.open(state)
  end
  local scene = state.tale.scene
  if scene and (scene.kind ~= "road" or KINDS.road.find_follower(state, scene)) then
    return false
  end
  open_scene(state, true)
  return true
end

local find_scene = story.find_scene

---@param state table
local function outrun_the_news(state)
  alarm.change(state.tale, -CALM_OF_A_NEW_PLACE - (state.chronicle.lessons.reel and 1 or 0))
end

---Follows up a Move or an offer: the alarm may boil over, and a finished scene gives way to the next.
---@param state table
---@param alarm_before integer
---@param must_flee? boolean
local function move_on(state, alarm_before, must_flee)
  local tale = state.tale
  local scene, is_noticed = tale.scene, false
  if scene.is_over then
    is_noticed = tale.tails[1] and alarm.draw_notice(state)
    if scene.is_errand and scene.is_won then
      quest.pass_guardian(state)
    end
    scene = scene.leads_to or scene
    tale.scene = scene
  end
  if tale.alarm >= LIMIT and alarm.boil_over(state) then
    must_flee, alarm_before = true, tale.alarm
  end
  if must_flee then
    if not scene.is_over then
      KINDS[scene.kind].abandon(state, scene)
    end
    open_scene(state, true, true)
  elseif scene.is_over then
    open_scene(state, scene.kind == "road")
    if not tale.is_place_told then
      outrun_the_news(state)
    end
  end
  local omen_at = tale.omen_at
  if (not omen_at or #state.bag <= omen_at) and alarm.watch_the_sky(state) then
    alarm_before = tale.alarm
  end
  tell_scene(state, false, alarm_before, is_noticed)
end

story.move_on = move_on

---Leaves the scene for a place on a far shore.
---@param state table
---@param crossing table
function story.sail(state, crossing)
  local tale = state.tale
  tale.sailed = tale.sailed or {}
  tale.sailed[crossing.id], tale.crossing, tale.scenes = true, crossing, tale.scenes + 1
  tell(state, telling.next_line(state, crossing, "voyages"))
  outrun_the_news(state)
  arrive(tale, roll_here(tale, "places"))
  tale.scene = open_heist(state)
  story.tell_scene(state)
end

---@param state table
---@param band table
---@param move table
---@param what? string
function story.narrate(state, band, move, what)
  if find_scene(state) then
    return tell_scene(state)
  end
  local tale, approach, result = state.tale, approach_to(move.id), band.result
  local scene, alarm_before, had = tale.scene, tale.alarm, #state.actor.sack
  local kind = KINDS[scene.kind]
  local must_flee
  tale.rows = 0
  if result == "failure" then
    must_flee = suffer(state, "disasters", kind.disasters or approach.disasters, had)
      or tale.alarm < LIMIT and kind.set_back(state, scene, move)
  else
    local line, deed = kind.judge(state, scene, move, approach, what)
    local on_any, settle = approach.on_any, kind.settle
    tell(state, line)
    deed(state, scene, approach)
    if on_any then
      on_any(state, scene)
    end
    must_flee = result == "mixed" and suffer(state, "costs", kind.costs or approach.costs, had)
    if settle then
      settle(state, scene)
    end
  end
  move_on(state, alarm_before, must_flee)
end

return story
