-- Leading a performer home. Each Move passes one hazard, and the Move that suits it gains a step besides.

local alarm = require("narrator.alarm")
local guess = require("narrator.guess")
local hazards = require("narrator.tables.hazards")
local phrases = require("narrator.tables.phrases")
local telling = require("narrator.telling")

local tell, next_line = telling.tell, telling.next_line

local USUAL_STEPS, MOST_SLIPS = 4, 2

-- For a mod that has emptied the table.
local OPEN_ROAD = { text = "The road is long, and {who} dawdles." }

local road = { costs = "road_costs", disasters = "road_disasters" }

---@param state table
---@param who table
---@return table scene
function road.open(state, who)
  local leader, steps = state.actor, (who.steps or USUAL_STEPS) - (state.chronicle.lessons.short_cut and 1 or 0)
  local follower = { name = telling.name_of(who), finale = who.finale, steps = math.max(1, steps) }
  leader.following[#leader.following + 1] = follower
  local hazard = hazards:roll() or OPEN_ROAD
  return { kind = "road", who = who, leader = leader, follower = follower, hazard = hazard, slips = 0 }
end

---Finds the performer, whose leader may have handed them on.
---@param state table
---@param scene table
---@return integer? position Among the leader's followers. Nil once a GM has taken the performer away.
function road.find_follower(state, scene)
  for _, drow in ipairs(state.drow) do
    for at = 1, #drow.following do
      if drow.following[at] == scene.follower then
        scene.leader = drow
        return at
      end
    end
  end
  return nil
end

---@param state table
---@param scene table
local function part_company(state, scene)
  local at = road.find_follower(state, scene)
  if at then
    table.remove(scene.leader.following, at)
  end
  scene.is_over = true
end

---@param _ table
---@param scene table
local function walk_on(_, scene)
  if scene.follower.steps > 0 then
    scene.hazard, scene.is_told, scene.is_begun = hazards:roll() or OPEN_ROAD, false, true
  end
end

---@param state table
---@param scene table
---@param move table
---@param approach table
---@param what? string
---@return string? line
---@return function deed
function road.judge(state, scene, move, approach, what)
  local line, noise = guess(state, scene.hazard, scene.hazard.text, move, what)
  scene.follower.steps = scene.follower.steps - (line and 2 or 1)
  alarm.change(state.tale, not line and approach.noise and 1 or noise)
  return line or next_line(state, approach, "leads"), walk_on
end

---The last step is taken once its cost has been paid, since the cost happens on the road.
---@param state table
---@param scene table
function road.settle(state, scene)
  if scene.follower.steps <= 0 then
    part_company(state, scene)
    tell(state, next_line(state, phrases, "arrivals"))
    state.chronicle.at_court[scene.follower.name] = false
    table.insert(scene.leader.performers, scene.follower)
  end
end

---@param state table
---@param scene table
function road.abandon(state, scene)
  part_company(state, scene)
  tell(state, next_line(state, phrases, "partings"))
end

---@param state table
---@param scene table
function road.set_back(state, scene)
  scene.slips = scene.slips + 1
  if scene.slips >= MOST_SLIPS then
    road.abandon(state, scene)
  else
    show("warning", "The spell on {} wears thin. `charm` mends it, and another failure breaks it.", scene.who)
  end
end

return road
