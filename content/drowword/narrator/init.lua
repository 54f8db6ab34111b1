-- The narrator, our addition to the published game: a night in Orkney for players with no GM.
-- It never touches targets, bands, Hold or discards, and its Moves ask no questions.

local alarm = require("narrator.alarm")
local approach_to = require("narrator.approaches")
local drowword = require("drowword")
local heist = require("narrator.heist")
local signs = require("narrator.signs")
local story = require("narrator.story")
local telling = require("narrator.telling")

---@param state table
local function look(state)
  story.find_scene(state)
  story.tell_scene(state, true)
end

drowword:on("nightfall", "narrator_dusk", function(state)
  state.tale = nil
  if state.options.narrator and state.actor then
    look(state)
  end
end)

drowword:on("join", "narrator_welcome", function(state)
  if state.options.narrator and #state.drow == 1 then
    show("aside", "Fill your sack, keep the alarm under {}, and type `home` before dawn.", alarm.LIMIT)
    show("aside", "Everyone you meet has a weakness. Guess the Move that fits it, and one Move does the work of two.")
    look(state)
  end
end)

---@param state table
---@return boolean
---@return string why_not
local function is_narrating(state)
  if not state.options.narrator then
    return false, "The narrator is off, so the scene is whatever the table says. `gm set narrator on` changes that."
  end
  return drowword.has_drow(state)
end

drowword:command({
  id = "look",
  help = "Have the narrator tell the scene again.",
  weight = 0,
  when = is_narrating,
  run = look,
})

drowword:command({
  id = "offer",
  help = "Swap a treasure that the keeper wants for the one that they guard, with no Move.",
  when = function(state)
    local is_open, why = is_narrating(state)
    if not is_open then
      return false, why
    end
    return state.tale ~= nil and heist.find_offering(state) ~= nil, "Nobody here would swap for anything in your sack."
  end,
  run = function(state)
    local scene, sack, at = state.tale.scene, state.actor.sack, heist.find_offering(state)
    local gift, prize = sack[at], scene.prize
    local question = "The Queen would call it a poor trade. Give {} (beauty {}) for {} (beauty {})?"
    if heist.is_poor_trade(state, gift) and not confirm("swap", question, gift, gift.beauty, prize, prize.beauty) then
      return say("You think better of it, and keep {}.", gift)
    end
    table.remove(sack, at)
    say("You hold out {}. It is just what {} wanted, and no questions are asked.", gift, scene.who)
    heist.take_prize(state, scene)
    story.move_on(state)
  end,
})

drowword:command({
  id = "oracle",
  help = "Ask a yes-or-no question about the story. Our addition.",
  weight = 0.1,
  args = { { id = "question", kind = "text", optional = true } },
  run = function(state)
    local answer = signs.oracle:roll()
    telling.tell(state, answer and answer.text or "The oracle has nothing to say.")
  end,
})

---@param state table
---@return table? tale
local function tale_in_play(state)
  return state.options.narrator and state.tale or nil
end

---@param tale table
---@return table
local function scene_as_data(tale)
  local scene, prize = tale.scene, tale.scene.prize
  return {
    kind = scene.kind,
    place = telling.name_of(tale.place),
    who = telling.name_of(scene.who),
    prize = prize and { name = prize.name, beauty = prize.beauty, huge = prize.piece ~= nil },
    off_guard = scene.is_off_guard,
    steps = scene.follower and scene.follower.steps,
  }
end

drowword:on("view", "narrator_view", function(state, view)
  local tale = tale_in_play(state)
  if tale then
    view.alarm, view.whim, view.tails = tale.alarm, tale.whim.kind, drowword.names_of(tale.tails)
    view.scene = not state.ending and scene_as_data(tale) or nil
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
  if tale_in_play(state) and not state.ending then
    say("alarm {}/{}", state.tale.alarm, alarm.LIMIT)
  end
end)

drowword:on("sheet", "narrator_sheet", function(state)
  local tale = tale_in_play(state)
  if tale and not state.ending then
    show("heading", "{}", tale.scene.kind == "road" and "On the road" or tale.place)
    say("Alarm {} of {}. On your tail: {}.", tale.alarm, alarm.LIMIT, tale.tails)
    if tale.whim.kind then
      say("The Queen's whim: {} things count double.", tale.whim.kind)
    end
    show("aside", "`look` tells the scene again.")
  end
end)

drowword:rule({
  id = "narrator",
  title = "The narrator",
  house = true,
  text = function(state)
    say("The narrator is {}. It sets scenes, and leaves the tiles alone.", state.options.narrator and "on" or "off")
    say("Most scenes hold a prize and its keeper. One Move puts the keeper off guard, and a second takes the prize.")
    say("Each keeper's description hints at a weakness. The Move that fits it does both at once.")
    for _, move in ipairs(drowword:get("moves")) do
      local approach = approach_to(move)
      if approach.noise then
        say(
          "`{}` takes a watched prize at once, alarm +{}. Unwatched, it finds a trinket too.",
          move.id,
          approach.noise
        )
      elseif approach.help then
        say("`{}` on a keeper: {}.", move.id, approach.help)
      end
    end
    say("Only `mischief` takes a huge prize whole. `vanish` shakes off any tail, and calms the alarm once a scene.")
    say("A keeper who wants something in your sack will swap the prize for it: `offer`.")
    say("A mixed success has a cost, and a failure is a disaster. Most raise the alarm, and a new place lowers it.")
    say("At {} comes the hue and cry: every Drow loses half a sack, and a performer bolts.", alarm.LIMIT)
    say("Three omens warn of dawn. After each, the alarm cannot fall as far.")
    say("A performer is several Moves from the knowe, and is left behind if you go `home` first.")
    say("Two failures on the road break the spell, unless a `charm` comes between. Nothing calms the alarm there.")
    say("The Queen has a whim each night, and things of that kind count double. `oracle` answers yes or no.")
  end,
})

return story.narrate
