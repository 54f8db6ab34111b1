-- The thread of a night: one scene after another, each moved on by whatever Move is made.

local alarm = require("narrator.alarm")
local approach_to = require("narrator.approaches")
local drowword = require("drowword")
local places = require("narrator.places")
local tell = require("narrator.telling").tell
local whims = require("narrator.court")

---Each kind of scene can `describe` itself, `advise` on what to type, `advance` on a Move that works, `set_back`
---on one that fails, and `abandon` what was at stake.
local KINDS =
  { heist = require("narrator.heist"), audition = require("narrator.audition"), road = require("narrator.road") }

local SCENES_PER_PLACE, CALM_OF_A_NEW_PLACE = 3, 3
local FIRST_PERFORMER, PERFORMER_EVERY = 4, 6

-- For a mod that has emptied a table.
local ANYWHERE, NO_WHIM = { text = "Somewhere in Orkney" }, { text = "The Queen is keeping her own counsel." }

local story = {}

---@param state table
function story.begin(state)
  local whim = whims:roll() or NO_WHIM
  state.tale = {
    whim = whim,
    length = drowword.tiles_to_dawn(state),
    alarm = 0,
    tails = {},
    omens = 0,
    hunts = 0,
    scenes = 0,
    scenes_left_here = 0,
    troubles_seen = {},
    lines_told = { distracts = {}, takes = {}, lures = {}, leads = {} },
  }
  tell(state, whim.text)
  if whim.kind then
    show("aside", "Tonight {} things count double.", whim.kind)
  end
end

---@param state table
---@param must_leave? boolean
local function open_scene(state, must_leave)
  local tale = state.tale
  tale.scenes = tale.scenes + 1
  if must_leave or tale.scenes_left_here == 0 then
    tale.place, tale.scenes_left_here, tale.is_place_told = places:roll() or ANYWHERE, SCENES_PER_PLACE, nil
  end
  tale.scenes_left_here = tale.scenes_left_here - 1
  tale.scene = tale.scenes % PERFORMER_EVERY == FIRST_PERFORMER and KINDS.audition.open() or KINDS.heist.open()
end

---Tells whatever is new, or all of it, and then what can be typed.
---@param state table
---@param in_full? boolean
function story.tell_scene(state, in_full)
  local tale = state.tale
  local scene, place = tale.scene, tale.place
  local kind = KINDS[scene.kind]
  if scene.kind == "road" then
    if in_full or not scene.is_told then
      show("heading", "On the road with {}", scene.who)
    end
  elseif in_full or not tale.is_place_told then
    show("heading", "{}", place)
    tell(state, place.about)
    tale.is_place_told = true
  elseif not scene.is_told then
    show("heading", "{}: further on", place)
  end
  if in_full or not scene.is_told then
    aloud(kind.describe, state, scene)
  end
  scene.is_told = true
  aloud(kind.advise, state, scene)
end

---Makes sure of a scene to play. A GM may have switched the narrator on late, or taken a performer away.
---@param state table
---@return boolean is_new
function story.find_scene(state)
  if not state.tale then
    story.begin(state)
  end
  local scene = state.tale.scene
  if scene and (scene.kind ~= "road" or KINDS.road.find_follower(scene)) then
    return false
  end
  open_scene(state, true)
  return true
end

---Follows up a Move or an offer: the alarm may boil over, and a finished scene gives way to the next.
---@param state table
---@param must_flee? boolean
function story.move_on(state, must_flee)
  local tale = state.tale
  local scene = tale.scene
  if scene.is_over then
    alarm.draw_notice(state)
  end
  scene = scene.leads_to or scene
  tale.scene = scene
  if tale.alarm >= alarm.LIMIT then
    alarm.hue_and_cry(state)
    must_flee = true
  end
  if must_flee and not scene.is_over then
    KINDS[scene.kind].abandon(state, scene)
  end
  if must_flee or scene.is_over then
    open_scene(state, must_flee or scene.kind == "road")
    if not tale.is_place_told and not must_flee and tale.alarm > alarm.floor(tale) then
      say("You slip away over the fields, ahead of the news.")
      alarm.change(tale, -CALM_OF_A_NEW_PLACE)
    end
  end
  if not drowword.sign_of_dawn(state) then
    alarm.watch_the_sky(state)
    story.tell_scene(state)
  end
end

---@param state table
---@param band table
---@param move table
function story.narrate(state, band, move)
  if story.find_scene(state) then
    return story.tell_scene(state)
  end
  local scene, approach = state.tale.scene, approach_to(move)
  local kind, must_flee, had = KINDS[scene.kind], false, #state.actor.sack
  if band.result == "failure" then
    must_flee = alarm.suffer(state, "disasters", kind.disasters or approach.disasters, had)
    if not must_flee and state.tale.alarm < alarm.LIMIT then
      kind.set_back(state, scene)
    end
  else
    kind.advance(state, scene, move, approach)
    carry_out(approach.on_any, state, scene)
    if band.result == "mixed" then
      must_flee = alarm.suffer(state, "costs", kind.costs or approach.costs, had)
    end
    carry_out(kind.settle, state, scene)
  end
  story.move_on(state, must_flee)
end

return story
