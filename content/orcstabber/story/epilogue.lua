-- What came of it all, made from what happened: the Loot, the wounds, the children and the motive. Words only.

local orcstabber = require("orcstabber")
local ambitions = require("ambitions")
local legacy = require("legacy")
local register = require("register")

---Says some sentences as one paragraph.
---@param sentences string[]
local function paragraph(sentences)
  if sentences[1] then
    say(table.concat(sentences, " "))
  end
end

---A later champion gets other words for the same thing.
---@param state table
---@param lines string[]
---@param offset? integer
---@return string
local function in_turn(state, lines, offset)
  return lines[(#register.earlier(state) + (offset or 0)) % #lines + 1]
end

---@param item table
---@return string
local function called(item)
  return item.called or sporran.format("'{}'", item)
end

---The two dearest pieces and the cheapest, each kind once.
---@param state table
---@return table[]
local function notable_loot(state)
  local kinds, seen = {}, {}
  for _, item in ipairs(legacy.dearest(state.loot, #state.loot)) do
    if not seen[called(item)] then
      kinds[#kinds + 1], seen[called(item)] = item, true
    end
  end
  return kinds[4] and { kinds[1], kinds[2], kinds[#kinds] } or kinds
end

---@param state table
local function tell_of_keepsakes(state)
  local lines = {}
  for at, item in ipairs(notable_loot(state)) do
    lines[at] = item.keepsake or sporran.format("You dine out for years on the story of {}.", called(item))
  end
  paragraph(
    lines[1] and lines or { "You bring out no Loot at all. The customs officer searches you twice, from pity." }
  )
end

local INVENTORIES = {
  "The orcs go through your pack, and find {}. They recognize all of it. Nobody has the heart to take it back.",
  "An orc lists your effects, beginning with {}, and under 'Occupation' puts 'Burglar', and then 'Champion'.",
  "Your estate includes {}. The Crown claims it, but not so firmly as to come and fetch it.",
}

---@param state table
local function tell_of_effects(state)
  local names = {}
  for at, item in ipairs(notable_loot(state)) do
    names[at] = called(item)
  end
  say(names[1] and in_turn(state, INVENTORIES) or "You die owning nothing of theirs, which puzzles them.", names)
end

---@param wound table
---@return string
local function place_of(wound)
  return (tostring(wound.place or "the dark"):gsub("^The ", "the "))
end

---The wounds by their kind of cause.
---@param state table
---@return table[] from_orcs
---@return table[] from_hunger
---@return table[] others
local function sorted_wounds(state)
  local from_orcs, from_hunger, others = {}, {}, {}
  for _, wound in ipairs(state.wounds_taken) do
    table.insert(type(wound.cause) == "table" and from_orcs or wound.cause == "hunger" and from_hunger or others, wound)
  end
  return from_orcs, from_hunger, others
end

local SCARS = {
  "The limp is from {} in {}, and you can tell by it when a sermon is coming.",
  "You left an ear with {} in {}, and sometimes think that you can hear the place.",
  "Thanks to {} in {}, you can no longer raise your arm for the anthem.",
  "There is a piece of knife in you from {} in {}. It points downwards, like a compass.",
  "You count to nine on your fingers, because of {} in {}.",
  "The scar from {} in {} is the shape of a duck, which spoils the story.",
}
local MISHAPS = {
  "What happened in {} you describe as an ambush.",
  "You tell people that the mark from {} was a dragon.",
  "Your doctor writes up the injury from {} for a humorous column.",
}
local HUNGERS = {
  "Ever since {}, you keep a bread roll in each pocket.",
  "You began to starve in {}, and are never again able to leave a buffet.",
  "After going hungry in {}, you cannot see a belt without thinking of gravy.",
}

---@param state table
local function tell_of_scars(state)
  local lines, from_orcs, from_hunger, others = {}, sorted_wounds(state)
  local first, last = from_orcs[1], from_orcs[#from_orcs]
  for at, wound in ipairs({ first, first and last.place ~= first.place and last or nil }) do
    lines[at] = sporran.format(in_turn(state, SCARS, #register.earlier(state) + at - 1), wound.cause, place_of(wound))
  end
  lines[#lines + 1] = others[1] and sporran.format(in_turn(state, MISHAPS), place_of(others[1]))
  lines[#lines + 1] = from_hunger[1] and sporran.format(in_turn(state, HUNGERS), place_of(from_hunger[1]))
  if state.harm == 0 then
    lines = { "There is not a mark on you, and so it is widely believed that you never went." }
  end
  paragraph(lines)
end

local VERDICTS = { "Workplace Accident", "Natural Causes, For A Champion", "Foreign Policy" }

---@param state table
local function tell_of_inquest(state)
  local first, findings, from_orcs, from_hunger, others = state.wounds_taken[1], {}, sorted_wounds(state)
  findings[#findings + 1] = from_orcs[1] and sporran.format("{} {wound/wounds} from residents", #from_orcs)
  findings[#findings + 1] = from_hunger[1] and sporran.format("{} missed {meal/meals}", #from_hunger)
  findings[#findings + 1] = others[1] and sporran.format("{} {injury/injuries} of your own devising", #others)
  if first then
    local words = "The Orcish coroner finds {}. She notes that you could have gone home after {}, and records a "
      .. "verdict of {}."
    say(words, findings, place_of(first), in_turn(state, VERDICTS))
  end
end

local STABBED = {
  "You killed {} {child/children}. The official history has the same number of 'smaller warriors'.",
  "The ballad leaves out the {} {child/children} that you killed. The brothers and sisters have a ballad of their own.",
  "You leave behind {} small {grave/graves}, and somebody small who visits, and is growing.",
}
local SPARED = {
  "You left {} {child/children} alone, which is entered in your file as an oversight. Children remember things.",
  "You walked past {} {child/children}. It is the least that anyone could do, and no champion is better thought of.",
  "The Treasury queries {} unstabbed {child/children}, now growing up with a confused idea of your people.",
}

---@param state table
local function tell_of_children(state)
  local lines, stabbed, spared = {}, state.children_stabbed, state.children_spared
  lines[#lines + 1] = stabbed > 0 and sporran.format(in_turn(state, STABBED), stabbed) or nil
  lines[#lines + 1] = spared > 0 and sporran.format(in_turn(state, SPARED), spared) or nil
  paragraph(lines)
end

local PREDECESSORS = {
  robbed = "The family of {} asks if you saw anything of the body. You say that it looked peaceful, and lighter.",
  buried = "The orcs keep up the grave that you made for {}. It is the only thing that a champion ever built.",
}

-- By the id of a background or a motive: what follows if the champion gets out, and if not.
-- stylua: ignore
local afterwards = orcstabber:list({
  id = "afterwards",
  fields = { alive = "string?", dead = "string?" },
  { id = "farmer", alive = "You are forbidden to work, so you lean on the gate and watch your farm be done wrong.",
    dead = "At home the turnips come up anyway." },
  { id = "ratcatcher", alive = "You never kill another rat. You keep wondering what it was in the middle of.",
    dead = "The rats hold a minute's silence, and then the city." },
  { id = "hunter", alive = "You go back to the woods once, but the deer all seem to have somewhere to be.",
    dead = "The deer are not told, and go on being careful for years." },
  { id = "thief", alive = "Your old friends drop you. They only ever took things from people who were out.",
    dead = "Your fence sends a wreath, with somebody else's name on it." },
  { id = "guard", alive = "The watch gives you a dinner, at which you are the only one who has ever stopped anything.",
    dead = "The watch keeps your place on the gate, and notices no difference." },
  { id = "noble", alive = "Your family puts it about that you have been abroad.",
    dead = "A cousin inherits, and is brave about it." },
  { id = "college", dead = "Your body goes to the medical school, so you do get in." },
  { id = "elf", dead = "The elf writes a short poem about the news, mostly concerning herself." },
  { id = "forced", dead = "The plaque says that you gave your life freely." },
  { id = "father", dead = "You leave a small nephew, who has been given a wooden sword and the short version." },
  { id = "duty", dead = "You would have said that it was an honour, and the palace saves time by saying so for you." },
  { id = "green", dead = "Within the month you have gone a colour that you would not have cared for." },
})

---@param state table
---@param got_out boolean
local function tell_of_motive(state, got_out)
  local lines, ambition = {}, got_out and ambitions.of_motive(state)
  for _, entry in ipairs(afterwards) do
    if entry.id == state.background.id or entry.id == state.motive.id then
      lines[#lines + 1] = entry[got_out and "alive" or "dead"]
    end
  end
  if ambition then
    lines[#lines + 1] = ambition.is_met(state) and ambition.met or ambition.unmet
  end
  paragraph(lines)
  if ambition then
    show("aside", "Your ambition is {}.", ambition.is_met(state) and "achieved" or "not achieved")
  end
end

---@param state table
---@param got_out boolean
local function tell_of_treaty(state, got_out)
  local stage, number = ambitions.stage(state)
  if not stage then
    return
  elseif state.depth >= stage.depth then
    if got_out and number == #orcstabber:get("treaty_stages") then
      show("heading", "Peace")
    end
    say(got_out and stage.done or stage.lost)
  else
    show("aside", "Somebody has yet to {}, in chamber {}. You got to {}.", stage, stage.depth, state.depth)
  end
end

---@param state table
return function(state)
  local got_out, left = register.got_out(state), state.left_behind
  show("heading", "Epilogue")
  if got_out then
    tell_of_keepsakes(state)
    tell_of_scars(state)
  else
    tell_of_inquest(state)
    tell_of_effects(state)
  end
  tell_of_children(state)
  if left and left.fate then
    say(PREDECESSORS[left.fate], left.by.name)
  end
  tell_of_motive(state, got_out)
  tell_of_treaty(state, got_out)
  local meets = state.options.legacy and ", who will meet what you left behind" or ""
  show("aside", "`again` sends down the next champion{}.", meets)
end
