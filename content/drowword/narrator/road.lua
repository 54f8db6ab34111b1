-- Leading a performer home. Each Move passes one hazard, and the Move that suits it gains a step besides.

local alarm = require("narrator.alarm")
local drowword = require("drowword")
local stage = require("narrator.performers")
local telling = require("narrator.telling")

local tell, tell_next = telling.tell, telling.tell_next

local USUAL_STEPS, MOST_SLIPS = 4, 2

-- For a mod that has emptied the table.
local OPEN_ROAD = { text = "The road is long, and {who} dawdles." }

local road = { costs = "road_costs", disasters = "road_disasters" }

---@param leader table
---@param who table
---@return table scene
function road.open(leader, who)
  local follower = { name = telling.name_of(who), finale = who.finale, steps = who.steps or USUAL_STEPS }
  leader.following[#leader.following + 1] = follower
  show("aside", "{} has beguiled {}.", leader, follower)
  local hazard = stage.hazards:roll() or OPEN_ROAD
  return { kind = "road", who = who, leader = leader, follower = follower, hazard = hazard, slips = 0 }
end

---@param scene table
---@return integer? position Nil once a GM has taken the performer away.
function road.find_follower(scene)
  return drowword.find_named(scene.leader.following, scene.follower.name)
end

---@param scene table
local function part_company(scene)
  table.remove(scene.leader.following, road.find_follower(scene))
  scene.is_over = true
end

---@param state table
---@param scene table
function road.describe(state, scene)
  tell(state, scene.hazard.text)
end

---@param _ table
---@param scene table
function road.advise(_, scene)
  local advice = "{} {step/steps} to the knowe with {}. Any Move takes one, and the Move that suits takes two."
  show("aside", advice, scene.follower.steps, scene.who)
end

---@param state table
---@param scene table
---@param move table
---@param approach table
function road.advance(state, scene, move, approach)
  local follower, hazard = scene.follower, scene.hazard
  if hazard.weak_to == move.id then
    tell(state, hazard.beaten or "That is just the thing, and you gain ground.")
    follower.steps = follower.steps - 2
  else
    tell_next(state, approach, "leads")
    follower.steps = follower.steps - 1
    alarm.change(state.tale, approach.noise and 1 or 0)
  end
  if follower.steps > 0 then
    scene.hazard, scene.is_told = stage.hazards:roll() or OPEN_ROAD, nil
  end
end

---The last step is taken once its cost has been paid, since the cost happens on the road.
---@param state table
---@param scene table
function road.settle(state, scene)
  if scene.follower.steps <= 0 then
    part_company(scene)
    tell(state, "The knowe opens, warm and smelling of roots, and {who} stoops in. The night is not over yet.")
    drowword.bring_home(scene.leader, scene.follower)
  end
end

---@param state table
---@param scene table
function road.abandon(state, scene)
  part_company(scene)
  tell(state, "The spell breaks. {who} goes home to bed, and will blame the ale.", "warning")
end

---@param state table
---@param scene table
function road.set_back(state, scene)
  scene.slips = scene.slips + 1
  if scene.slips >= MOST_SLIPS then
    road.abandon(state, scene)
  else
    tell(
      state,
      "The spell on {who} is wearing thin. Another failure will break it, unless a `charm` mends it.",
      "warning"
    )
  end
end

return road
