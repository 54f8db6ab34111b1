-- The bag of tiles, and how a night begins and ends.

local drowword = require("drowword")

local USUAL_DAWN = 50

local tiles = drowword:list({ id = "tiles", fields = { value = "integer", count = "integer" } })

-- The English set: each line is a value, then every tile that is worth it.
for _, line in ipairs({
  { 1, "AAAAAAAAA EEEEEEEEEEEE IIIIIIIII LLLL NNNNNN OOOOOOOO RRRRRR SSSS TTTTTT UUUU" },
  { 2, "DDDD GGG" },
  { 3, "BB CC MM PP" },
  { 4, "FF HH VV WW YY" },
  { 5, "K" },
  { 8, "J X" },
  { 10, "Q Z" },
  { 0, "??" },
}) do
  for alike in line[2]:gmatch("%S+") do
    drowword:add("tiles", { id = alike:sub(1, 1), value = line[1], count = #alike })
  end
end

drowword:option({
  id = "narrator",
  help = "Let the game set the scenes, for play with no GM. Our addition.",
  default = true,
  ask = "Who tells the story?",
  suggest = {
    { value = true, text = "The game does: it gives you places, folk and treasure. Best with no GM." },
    { value = false, text = "We do. The game draws the tiles and keeps the books." },
  },
})

drowword:option({
  id = "dawn_at",
  help = "House rule: dawn comes when this many tiles are left. 0 plays the game as written.",
  default = function(options)
    return options.narrator and USUAL_DAWN or 0
  end,
  min = 0,
  ask = "How long a night do you want?",
  recommend = function(options)
    return options.dawn_at == 0 and USUAL_DAWN or nil
  end,
  suggest = {
    { value = 75, text = "Short: about 12 Moves, or 25 if nobody spells" },
    { value = 50, text = "Middling: about 30 Moves, or 50 if nobody spells" },
    { value = 30, text = "Long: about 50 Moves, or 80 if nobody spells" },
    { value = 0, text = "As written: about 200 Moves, and often far more. Few tables finish" },
  },
})

drowword:ending({ id = "daybreak", text = "The sun comes up. Every Drow still abroad is stone until nightfall." })
drowword:ending({ id = "home", text = "You slip back under the hill with the sky still dark." })

local on_nightfall = drowword:hook("nightfall", "(state): a night begins, with a full bag")

---@param state table
local function begin_night(state)
  state.night = (state.night or 0) + 1
  state.bag = sporran.bag(tiles)
  state.holds = sporran.ledger()
  show("heading", "Night {}", state.night)
  on_nightfall(state)
end

drowword:on("start", begin_night)

---@param state table
---@return string? why
local function sign_of_dawn(state)
  local bag = state.bag
  local left = #bag
  if left <= state.options.dawn_at then
    return "The bag has run low."
  elseif left < 5 or bag:lowest(4) >= 9 then
    return "The bag has stopped shrinking: no Drow with Hold can lose a tile again."
  elseif bag:highest(6) < 10 then
    return "No six tiles in the bag make 10 points."
  end
  return nil
end

drowword.sign_of_dawn = sign_of_dawn

---How many more tiles must go before dawn. Only `dawn_at` can be counted down exactly. The bag's own end is
---reckoned by losing the cheapest tiles first, as long draws tend to.
---@param state table
---@return integer tiles
---@return boolean is_exact
function drowword.tiles_to_dawn(state)
  local values = state.bag:values("undiscarded")
  local by_count = math.max(0, #values - state.options.dawn_at)
  local lost = by_count
  -- The values are in order, so a bag that has stopped shrinking stays so as more are lost.
  while
    lost > 0 and (#values - lost < 4 or values[lost] + values[lost + 1] + values[lost + 2] + values[lost + 3] >= 9)
  do
    lost = lost - 1
  end
  return lost, lost == by_count
end

drowword:on("after_move", "daybreak", function(state)
  local why = sign_of_dawn(state)
  if why then
    say(why)
    finish("daybreak")
  end
end)

-- Play alone never leaves a bag from which no Move can be drawn, but a GM can.
drowword:on("after_gm", "spent_bag", function(state)
  if state.bag:total() < 10 then
    say("The whole bag no longer makes 10 points.")
    finish("daybreak")
  end
end)

---@param state table
---@return boolean, string
function drowword.has_drow(state)
  return state.actor ~= nil, "Nobody is out yet. Add a Drow, as in `join Ash charmer`."
end

drowword:command({
  id = "home",
  help = "End the night early, and face the Queen.",
  weight = 0.05,
  when = drowword.has_drow,
  run = function()
    finish("home")
  end,
})

drowword:command({
  id = "nightfall",
  help = "Begin the next night, with a full bag and no Hold.",
  after_ending = true,
  run = function(state)
    state.ending = nil
    -- The narrator's tables run on from night to night, so that a campaign does not repeat itself.
    if not state.options.narrator then
      drowword:refill()
    end
    begin_night(state)
  end,
})

drowword:gm({
  id = "dawn",
  help = "Call the dawn now.",
  when = function(state)
    return not state.ending, "The night is already over."
  end,
  run = function()
    finish("daybreak")
  end,
})
