-- What players and programs see of the night.

local company = require("company")
local drowword = require("drowword")

---@param treasures drowword.Treasure[]
---@return table[]
local function as_data(treasures)
  local listed = {}
  for at, treasure in ipairs(treasures) do
    listed[at] = { name = treasure.name, beauty = treasure.beauty, kind = treasure.kind, dead = treasure.is_dead }
  end
  return listed
end

---@param things table[]
---@return string[]
local function names_of(things)
  local names = {}
  for at, thing in ipairs(things) do
    names[at] = thing.name
  end
  return names
end

drowword.names_of = names_of

drowword:on("view", "view", function(state, view)
  view.night, view.up = state.night, state.actor and state.actor.name
  view.next = not state.ending and (company.next_up(state) or {}).name or nil
  view.bag = table.concat(state.bag:ids("undiscarded"))
  view.to_dawn = drowword.tiles_to_dawn(state)
  view.drow = sporran.map()
  for _, drow in ipairs(state.drow) do
    view.drow[drow.name] = {
      type = drow.type.id,
      hold = drowword.hold_of(state, drow),
      sack = as_data(drow.sack),
      hoard = as_data(drow.hoard),
      heaving = drow.heaving and drow.heaving.name,
      following = names_of(drow.following),
      performers = names_of(drow.performers),
      court = names_of(drow.court),
      stone = drow.is_stone or false,
      favourite = drow.is_favourite or false,
    }
  end
end)

---@param state table
---@param words? string
local function say_how_near_dawn_is(state, words)
  local tiles, is_exact = drowword.tiles_to_dawn(state)
  say(words or "{}{} {tile/tiles} to dawn", is_exact and "" or "about ", tiles)
end

drowword:on("prompt", "prompt", function(state)
  if state.actor and not state.ending then
    say("{}, Hold {}", state.actor, drowword.hold_of(state))
    -- The narrator adds more to the prompt, and needs the room.
    say_how_near_dawn_is(state, state.options.narrator and "{}{} to dawn" or nil)
    local next_up = company.next_up(state)
    if next_up then
      say("{}'s turn", next_up)
    end
  end
end)

---@param title string
---@param treasures drowword.Treasure[]
local function list_treasures(title, treasures)
  local labels = {}
  for at, treasure in ipairs(treasures) do
    local kind = treasure.kind and ", " .. treasure.kind or ""
    labels[at] = sporran.format("{} ({}{}{})", treasure, treasure.beauty, kind, treasure.is_dead and ", dead" or "")
  end
  say("{}, beauty {}: {}.", title, drowword.beauty_of(treasures), labels)
end

---@param template string
---@param performers table[]
local function list_performers(template, performers)
  if #performers > 0 then
    say(template, performers)
  end
end

drowword:on("sheet", "sheet", function(state)
  show("heading", "Night {}", state.night)
  if not state.ending then
    say_how_near_dawn_is(state)
  end
  local next_up = not state.ending and company.next_up(state)
  if next_up then
    say("{} has waited longest for a Move.", next_up)
  elseif #state.drow == 0 then
    say("Nobody is out yet. Add a Drow with `join`.")
  end
  for _, drow in ipairs(state.drow) do
    local standing = drow.is_stone and " (stone)" or drow == state.actor and not state.ending and " (up)" or ""
    show("heading", "{} the {}{}", drow, drow.type, standing)
    say("Hold {}{}{}.", drowword.hold_of(state, drow), drow.type.help and ", and " or "", drow.type.help or "")
    list_treasures("Sack", drow.sack)
    if drow.heaving then
      say("Waiting on a Mischief Move: {}.", drow.heaving)
    end
    list_performers("Following: {}.", drow.following)
    list_performers("Led home tonight: {}.", drow.performers)
    if #drow.hoard > 0 then
      list_treasures("Hoard", drow.hoard)
    end
    list_performers("Led home on other nights: {}.", drow.court)
  end
end)
