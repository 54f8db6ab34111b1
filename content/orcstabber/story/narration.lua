-- Words only. Everything here runs inside `aloud`, so it changes nothing and rolls nothing.

local ambitions = require("ambitions")
local legacy = require("legacy")
local phrases = require("story.phrases")
local register = require("register")

local narration = {}

---@param list string[]
---@param wanted string
---@param last integer
---@return integer
local function times_in(list, wanted, last)
  local times = 0
  for at = 1, last do
    times = times + (list[at] == wanted and 1 or 0)
  end
  return times
end

---Says a chamber that is new to this champion. Every other one who finds it sees what the years have done.
---@param state table
local function first_visit(state)
  local chamber, visitors = state.chamber, {}
  for _, champion in ipairs(state.left_behind and register.earlier(state) or {}) do
    local seen = champion.chambers_seen
    if state.depth == 0 or times_in(seen, chamber.name or chamber.text, #seen) > 0 then
      visitors[#visitors + 1] = champion.name
    end
  end
  if chamber.years_later and #visitors % 2 == 1 then
    say(chamber.years_later, visitors[#visitors])
  elseif chamber.text then
    say(chamber.text)
  end
end

---@param state table
function narration.chamber(state)
  local chamber, seen = state.chamber, state.chambers_seen
  local before = times_in(seen, chamber.name or chamber.text, #seen - 1)
  if state.depth == 0 then
    show("heading", chamber)
  else
    local name = chamber.name and ": " .. chamber.name or ""
    show("heading", "Chamber {}{}{}", state.depth, name, before > 0 and ", again" or "")
  end
  if before == 0 then
    first_visit(state)
  elseif before == 1 and chamber.second_visit then
    say(chamber.second_visit)
  elseif before == 1 then
    say("You have been here before. {}", chamber.text or "")
  else
    say("That makes {} visits. You are beginning to be thought of as local.", before + 1)
  end
end

---What the champion may do here, besides the usual.
---@param state table
function narration.offer(state)
  if state.ending then
    return
  elseif state.chamber.try and not state.tried then
    show("aside", "You could `try` to {}.", state.chamber.try)
  end
  legacy.offer(state)
end

---@param state table
function narration.arrival(state)
  local stage = ambitions.stage(state)
  if stage and stage.depth == state.depth then
    say(stage.scene)
    show("aside", "Get out alive, and this part of the treaty is done.")
  end
  narration.offer(state)
end

---@param orc table
---@return string
local function danger_of(orc)
  local lives = (orc.lives or 1) > 1 and sporran.format(" and takes {} kills", orc.lives) or ""
  return (orc.peaceful and "is not hostile" or sporran.format("deals {} Harm", orc.harm or 0)) .. lives
end

---@param state table
function narration.orcs(state)
  local orcs, dangers = state.orcs, {}
  if not orcs[1] then
    return say(state.depth > 0 and phrases.quiet(state) or "No orcs.")
  end
  for at, orc in ipairs(orcs) do
    -- An orc with a name and a text of its own needs no help.
    local doing = orc.name and orc.text or (orc.peaceful and phrases.mischief or phrases.pastimes)(state, at)
    say("{} {}, {}.", at == 1 and "Here is" or "And", orc, doing)
    dangers[at] = sporran.format("{} {}.", orcs[2] and "Orc " .. at or "It", danger_of(orc))
  end
  show("warning", table.concat(dangers, " "))
end

---@param state table
---@param orc table
function narration.kill(state, orc)
  say(orc.peaceful and "It dies. Nobody made you do that." or phrases.deaths(state))
end

---@param state table
---@param blow orcstabber.Blow
function narration.miss(state, blow)
  say((blow.harm > 0 and phrases.misses or phrases.harmless_misses)(state))
end

---@param state table
---@param list string
function narration.phrase(state, list)
  say(phrases[list](state))
end

---@param state table
function narration.meal(state)
  say(phrases.meals(state))
  show("aside", "{} {Ration/Rations} left.", state.rations)
end

---The player's own words, as a sentence.
---@param words string
function narration.idea(words)
  local stop = words:find("[.!?]['\"]?$") and "" or "."
  say(words:find("^%u") and "{}{}" or "You try {}{}", words, stop)
end

---@param item table
---@return string
local function description(item)
  return sporran.format("{}{}", item, item.name and item.text and ": " .. item.text or "")
end

---@param item table
---@return string
local function worth_of(item)
  local notes = {}
  if item.wealth or not item.gives then
    notes[1] = sporran.format("{} Wealth", item.wealth or 0)
  end
  notes[#notes + 1] = item.help
  notes[#notes + 1] = (item.charges or 1) > 1 and sporran.format("{} charges", item.charges) or nil
  notes[#notes + 1] = item.cursed and "cursed" or nil
  return notes[1] and " (" .. table.concat(notes, "; ") .. ")" or ""
end

---@param item table
---@return string
local function how_to_use(item)
  return sporran.format("`use{}`", item.id and " " .. item.id or "")
end

---@param item table
function narration.carried(item)
  say("- {}{}{}", description(item), worth_of(item), item.use and " " .. how_to_use(item) or "")
end

---@param state table
---@param item table
function narration.find(state, item)
  local name = item.id or item.text
  local times = 1 + (state.loot_gone and state.loot_gone[name] or 0)
  for _, carried in ipairs(state.loot) do
    times = times + ((carried.id or carried.text) == name and 1 or 0)
  end
  if times == 2 and item.second_find then
    say("Loot: {}{}", item.second_find, worth_of(item))
  else
    local lead = times > 2 and "Loot, yet again" or times == 2 and "Loot, again" or "Loot"
    say("{}: {}{}", lead, description(item), worth_of(item))
  end
  if item.use then
    show("aside", "It is kept until you {}.", how_to_use(item))
  end
end

return narration
