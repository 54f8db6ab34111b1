-- How a game opens: the vacancy, what became of the last champion, and what there is to play for. Words only.

local ambitions = require("ambitions")
local narration = require("story.narration")
local phrases = require("story.phrases")
local register = require("register")

local prologue = {}

-- By the `living` that they retired on.
local STILL_LIVING = {
  "{} watches from a doorway. It is an offence to throw coins.",
  "{} has come in on the early cart, in the one good coat, to tell the next one to wrap up warm.",
  "{} has been let out of the garden for the day, and advises leaving one chamber sooner than you want to.",
  "{} is in the royal box, very fat, and cannot look at the stairs.",
}
local SINCE_DEAD = {
  "{} has since died in a doorway, and been moved along.",
  "{} has since died, owing a week's rent. The room has a plaque, and costs more.",
  "{} has since died of the old wounds, in a pleasant house, with the cellar bricked up.",
  "{} has since died, richly, and is the reason that mothers think this is a good job.",
}

---The first two lines of the Harm list outlast a generation.
local OUTLASTS_A_GENERATION = 2

---@param state table
local function tell_of_last_champion(state)
  local last = state.left_behind.by
  local words = "{} never came back, and is officially still winning."
  if register.got_out(last) then
    local lines = last.lifespan <= OUTLASTS_A_GENERATION and STILL_LIVING or SINCE_DEAD
    words = lines[math.min(last.living, #lines)]
  end
  say(words, last.name)
end

---@param state table
function prologue.vacancy(state)
  local number = #register.all(state) + 1
  if number == 1 then
    say("There are orcs under the city, minding their own business. The Divine Queen has a vacancy.")
  else
    show("heading", "Champion {}", number)
    say(phrases.years(state))
    if state.left_behind then
      tell_of_last_champion(state)
    end
  end
  show("aside", "`join` makes your champion.")
end

---@param state table
function prologue.champion(state)
  say("{name} the {background} is oiled, blessed and shown the stairs. Motive: {motive}.", state)
  show("aside", "Your Stab is {}.", state.stab)
end

local REMINDERS = {
  "The clerk says that it would still be nice if somebody could {}, but that he knows how busy you all are.",
  "The clerk starts to ask you to {}, and then looks at you, and lets it go.",
  "There is a card propped on the clerk's desk, asking champions to {}. It has faded.",
}

---@param state table
function prologue.entrance(state)
  narration.chamber(state)
  local stage, _, attempts = ambitions.stage(state)
  if stage then
    say(attempts == 0 and stage.briefing or REMINDERS[(attempts - 1) % #REMINDERS + 1], stage)
  elseif ambitions.is_peace(state) then
    say("There is peace now. The clerk explains that the post is ceremonial, and that so is the stabbing.")
  end
  ambitions.list(state, "aside")
  show("aside", "`go` takes you in, and `leave` retires you on whatever you have found.")
  narration.offer(state)
end

return prologue
