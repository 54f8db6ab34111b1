-- Sacks, and what goes in them. With the narrator off the table says what was taken, and this keeps the record.

local drowword = require("drowword")

local PLAINEST, FINEST = 1, 5

---@class drowword.Treasure
---@field name string
---@field beauty integer
---@field kind? string
---@field piece? string What can be carried off, if the whole is huge.
---@field is_dead? boolean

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
function drowword.put_in_sack(state, drow, treasure)
  drow.sack[#drow.sack + 1] = treasure
  show("aside", "Into {}'s sack: {} (beauty {}).", drow, treasure, treasure.beauty)
  on_take(state, treasure, drow)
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
}

local SORT = {
  id = "sort",
  text = "What sort of thing is it?",
  from = {
    { id = "ordinary", text = "In it goes" },
    { id = "huge", text = "It takes a Mischief Move" },
    { id = "living", text = "The sack will kill it" },
  },
}

---Reads "the kirk bell 4 huge". The beauty and the sort may come in either order, or be left out.
---@param typed string
---@return string name
---@return integer? beauty
---@return string? sort
local function read_treasure(typed)
  local name, beauty, sort = typed, nil, nil
  while true do
    local rest, last = name:match("^(.*[^%s,])[%s,]+([^%s,]+)$")
    last = last and last:lower() or ""
    if not sort and (last == "huge" or last == "living") then
      sort = last
    elseif not beauty and last:find("^%-?%d+$") then
      beauty = math.tointeger(tonumber(last)) or 0
      if beauty < PLAINEST or beauty > FINEST then
        refuse("Beauty runs from {} to {}.", PLAINEST, FINEST)
      end
    else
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
---@param typed string
local function take(state, typed)
  local drow, name, beauty, sort = state.actor, read_treasure(typed)
  local followers, at = find_follower(state, name)
  sort = followers and "living" or sort
  if not beauty then
    beauty = ask(BEAUTY, name)
    sort = sort or ask(SORT).id
  end
  local treasure = { name = name, beauty = beauty }
  if sort == "huge" then
    drow.heaving = treasure
    say("The sack will stretch round {}, but not without a fight. Make a Move: `mischief`.", name)
  elseif sort ~= "living" then
    drowword.put_in_sack(state, drow, treasure)
  elseif confirm("kill", "Nothing lives in a Drow's sack. Put {} in, to die there?", name) then
    if followers then
      table.remove(followers, at)
    end
    treasure.is_dead = true
    say("The sack kicks once, and is still.")
    drowword.put_in_sack(state, drow, treasure)
  else
    say("{} thinks better of it.", drow)
  end
end

local THING = { id = "thing", kind = "text", text = "What is it?" }

drowword:command({
  id = "take",
  help = "With the narrator off, sack a thing: `take a spoon 2` gives it beauty 2. Add `huge` or `living` if it is.",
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
    drowword.put_in_sack(state, drow, drow.heaving)
  end
  drow.heaving = nil
end

drowword:gm({
  id = "give",
  help = "Put a thing in the sack of whoever is up: `gm give a spoon 2`.",
  args = { THING },
  when = drowword.has_drow,
  run = function(state, typed)
    local name, beauty = read_treasure(typed)
    drowword.put_in_sack(state, state.actor, { name = name, beauty = beauty or PLAINEST })
  end,
})

drowword:gm({
  id = "take",
  help = "Take a thing from the sack or the hoard of whoever is up, or a performer who follows them.",
  args = { THING },
  when = drowword.has_drow,
  run = function(state, name)
    local drow = state.actor
    for _, things in ipairs({ drow.sack, drow.following, drow.hoard }) do
      local at = drowword.find_named(things, name)
      if at then
        return say("The GM takes {} from {}.", table.remove(things, at), drow)
      end
    end
    refuse('{} has no "{}". The sack holds {}.', drow, name, drow.sack)
  end,
})
