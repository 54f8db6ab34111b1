-- Performers are beguiled, and then led home on foot before dawn.

local drowword = require("drowword")

---@param drow table
---@param performer { name: string }
function drowword.bring_home(drow, performer)
  drow.performers[#drow.performers + 1] = performer
  show("aside", "{} has led {} under the hill, to perform for the Queen.", drow, performer)
end

---@param drow table
function drowword.lead_followers_home(drow)
  for _, performer in ipairs(drow.following) do
    drowword.bring_home(drow, performer)
  end
  drow.following = {}
end

drowword:command({
  id = "beguile",
  help = "With the narrator off, record that a performer now follows you.",
  weight = 0.3,
  args = { { id = "who", kind = "text", text = "Who is the performer?" } },
  when = drowword.table_narrates,
  run = function(state, name)
    local drow = state.actor
    drow.following[#drow.following + 1] = { name = name }
    say("{} has beguiled {}, who must reach the knowe on foot before dawn: `lead`, or `home`.", drow, name)
  end,
})

drowword:command({
  id = "lead",
  help = "With the narrator off, record that your performers have reached the knowe. The night goes on.",
  weight = 0.3,
  when = function(state)
    local is_open, why = drowword.table_narrates(state)
    if not is_open then
      return false, why
    end
    return #state.actor.following > 0, "No performer is following you. `beguile` records one."
  end,
  run = function(state)
    drowword.lead_followers_home(state.actor)
  end,
})
