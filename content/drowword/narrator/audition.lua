-- Meeting a performer. Charm or their weakness beguiles them at once, and any other Move takes two.

local drowword = require("drowword")
local road = require("narrator.road")
local stage = require("narrator.performers")
local telling = require("narrator.telling")

local tell, tell_next = telling.tell, telling.tell_next

local PROP_BEAUTY = 3

local audition = {}

---@return table? scene
function audition.open()
  local who = stage.performers:roll()
  return who and { kind = "audition", who = who }
end

---@param state table
---@param scene table
function audition.describe(state, scene)
  local who = scene.who
  local sentences = { sporran.format("A performer! It is {}.", ((who.text or who.name):gsub("%.$", ""))) }
  sentences[#sentences + 1] = who.about
  sentences[#sentences + 1] = who.weakness
  tell(state, table.concat(sentences, " "))
end

---@param state table
---@param scene table
function audition.advise(state, scene)
  if scene.is_curious then
    tell(state, "{who} is half caught. One more Move of any sort will do it.", "aside")
  else
    local advice = "A performer beats any haul, but the walk home is long. `charm` beguiles at once, and other Moves "
      .. "take two. Or `steal` what you can and go."
    tell(state, advice, "aside")
  end
end

---@param state table
---@param scene table
---@param move table
---@param approach table
function audition.advance(state, scene, move, approach)
  local who = scene.who
  if who.weak_to == move.id then
    tell(state, who.beaten or "That is just what {who} cannot resist.")
  elseif scene.is_curious then
    tell(state, "That settles it. {who} would not now go home if you asked.")
  elseif approach.noise then
    tell(state, "You leave {who} to the humans, a little short of something.")
    scene.is_over = true
    return drowword.put_in_sack(state, state.actor, { name = who.prop or "a stolen tune", beauty = PROP_BEAUTY })
  else
    tell_next(state, approach, "lures")
    scene.is_curious = true
    if not approach.beguiles then
      return
    end
  end
  scene.is_over, scene.leads_to = true, road.open(state.actor, who)
end

function audition.set_back() end

---@param state table
function audition.abandon(state)
  tell(state, "The Queen will have to do without {who}.")
end

return audition
