-- Sacks, and what goes in them. With the narrator off the table says what was taken, and this keeps the record.

local drowword = require("drowword")
local questions = require("questions")

local PLAINEST, FINEST = 1, 5

---@class drowword.Treasure
---@field name string
---@field beauty integer
---@field kind? string
---@field piece? string What can be carried off, if the whole is huge.
---@field is_living? boolean Until it is in the sack.
---@field is_dead? boolean
---@field is_safe? boolean No trouble can take it or spoil it.

local sacks = {}

local on_take = drowword:hook("take", "(state, treasure, drow): a treasure has gone into a sack")

---@param treasures drowword.Treasure[]
---@return integer
function drowword.beauty_of(treasures)
  local total = 0
  for at = 1, #treasures do
    total = total + treasures[at].beauty
  end
  return total
end

---@param state table
---@param drow table
---@param treasure drowword.Treasure
function sacks.add(state, drow, treasure)
  drow.sack[#drow.sack + 1] = treasure
  on_take(state, treasure, drow)
end

---@param state table
---@param drow table
---@param treasure drowword.Treasure
function drowword.put_in_sack(state, drow, treasure)
  show("aside", "Into {}'s sack: {} (beauty {}).", drow, treasure, treasure.beauty)
  sacks.add(state, drow, treasure)
end

---Takes treasures out, newest first.
---@param sack drowword.Treasure[]
---@param count integer
---@param top integer The position of the newest that can go.
---@return drowword.Treasure[] lost
function sacks.spill(sack, count, top)
  local lost, at = {}, math.min(top, #sack)
  while at > 0 and count > 0 do
    if not sack[at].is_safe then
      lost[#lost + 1], count = table.remove(sack, at), count - 1
    end
    at = at - 1
  end
  return lost
end

---@param things table[]
---@param name string
---@return integer? position
function drowword.find_named(things, name)
  for at, thing in ipairs(things) do
    if thing.name:lower() == name:lower() then
      return at
    end
  end
  return nil
end

---@param state table
---@return boolean
---@return string why_not
function drowword.table_narrates(state)
  if state.options.narrator then
    return false, "The narrator keeps that record. Make a Move, or `gm set narrator off` to tell the story yourselves."
  end
  return drowword.has_drow(state)
end

local BEAUTY = {
  id = "beauty",
  kind = "number",
  text = "How beautiful is {}, from 1 (a bent spoon) to 5 (the Queen will gasp)?",
  min = PLAINEST,
  max = FINEST,
  who = questions.whoever_is_up,
}

local SORT = {
  id = "sort",
  text = "What sort of thing is it?",
  who = questions.whoever_is_up,
  from = {
    { id = "ordinary", text = "In it goes" },
    { id = "huge", text = "It takes a Mischief Move", huge = true },
    { id = "living", text = "The sack will kill it", living = true },
    { id = "both", text = "Huge and living", huge = true, living = true },
  },
}

local will_kill = questions.yes_or_no("kill", "Nothing lives in a Drow's sack. Put {} in, to die there?")

---Reads "a cow 4 huge living". The words after the name may come in any order, or be left out.
---@param typed string
---@return string name
---@return integer? beauty
---@return { huge?: boolean, living?: boolean } sort
local function read_treasure(typed)
  local name, beauty, sort = typed, nil, {}
  while true do
    local rest, last = name:match("^(.*[^%s,])[%s,]+([^%s,]+)$")
    last = last and last:lower() or ""
    if last == "huge" or last == "living" then
      sort[last] = true
    elseif not beauty and last:find("^%-?%d+$") then
      beauty = math.tointeger(tonumber(last)) or 0
      if beauty < PLAINEST or beauty > FINEST then
        refuse("Beauty runs from {} to {}.", PLAINEST, FINEST)
      end
    elseif last ~= "and" or not next(sort) then
      return name, beauty, sort
    end
    name = rest
  end
end

---@param state table
---@param name string
---@return table[]? followers
---@return integer? position
local function find_follower(state, name)
  for _, drow in ipairs(state.drow) do
    local at = drowword.find_named(drow.following, name)
    if at then
      return drow.following, at
    end
  end
  return nil
end

---@param state table
---@param drow table
---@param treasure drowword.Treasure
local function stow(state, drow, treasure)
  if treasure.is_living then
    local followers, at = find_follower(state, treasure.name)
    if followers then
      table.remove(followers, at)
    end
    treasure.is_living, treasure.is_dead = nil, true
    say("The sack kicks once, and is still.")
  end
  drowword.put_in_sack(state, drow, treasure)
end

---@param state table
---@param typed string
local function take(state, typed)
  local drow, name, beauty, sort = state.actor, read_treasure(typed)
  if find_follower(state, name) then
    sort.living = true
  end
  if not beauty then
    beauty = ask(BEAUTY, name)
    sort = next(sort) and sort or ask(SORT)
  end
  local treasure = { name = name, beauty = beauty, is_living = sort.living }
  if sort.living and not will_kill(name) then
    say("{} thinks better of it.", drow)
  elseif sort.huge then
    if drow.heaving then
      say("{} lets go of {}.", drow, drow.heaving)
    end
    drow.heaving = treasure
    say("The sack will stretch round {}, but not without a fight. Make a Move: `mischief`.", name)
  else
    stow(state, drow, treasure)
  end
end

local THING = { id = "thing", kind = "text", text = "What is it?" }

drowword:command({
  id = "take",
  help = "With the narrator off, sack a thing: `take a spoon 2` gives it beauty 2. Add `huge`, `living` or both.",
  args = { THING },
  when = drowword.table_narrates,
  run = take,
})

---Settles a huge thing that a Drow has begun to take. Any other Move leaves it waiting.
---@param state table
---@param band table
---@param move table
function drowword.heave(state, band, move)
  local drow = state.actor
  if move.id ~= "mischief" then
    return
  elseif band.result == "failure" then
    say("The sack will not go round {}. It stays where it is.", drow.heaving)
  else
    stow(state, drow, drow.heaving)
  end
  drow.heaving = nil
end

---Reads "Ash a spoon" or "a spoon", which is for whoever is up.
---@param state table
---@param typed string
---@return table drow
---@return string thing
local function read_whose(state, typed)
  local first, rest = typed:match("^([^%s,:]*)[%s,:]*(.*)$")
  local at = drowword.find_named(state.drow, (first:gsub("'s$", "")))
  if not at then
    return state.actor, typed
  end
  return state.drow[at], rest ~= "" and rest or ask(THING)
end

drowword:gm({
  id = "give",
  help = "Put a thing in a Drow's sack: `gm give Ash a spoon 2`. With no name, it goes to whoever is up.",
  args = { THING },
  when = drowword.has_drow,
  run = function(state, typed)
    local drow, thing = read_whose(state, typed)
    local name, beauty, sort = read_treasure(thing)
    stow(state, drow, { name = name, beauty = beauty or PLAINEST, is_living = sort.living })
  end,
})

drowword:gm({
  id = "take",
  help = "Take a treasure or a performer from a Drow: `gm take Ash a spoon`. With no name, from whoever is up.",
  args = { THING },
  when = drowword.has_drow,
  run = function(state, typed)
    local drow, name = read_whose(state, typed)
    for _, things in ipairs({ drow.sack, drow.following, drow.hoard }) do
      local at = drowword.find_named(things, name)
      if at then
        return show("aside", "The GM takes {} from {}.", table.remove(things, at), drow)
      end
    end
    refuse('{} has no "{}". The sack holds {}.', drow, name, drow.sack)
  end,
})

return sacks
