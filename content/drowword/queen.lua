-- The end of a night: home or stone, and then the Queen's judgement.

local drowword = require("drowword")

local MOST_NAMED = 4

local on_appraise = drowword:hook("appraise", "(state, beauty, treasure): return what the Queen thinks it is worth")
local on_judged = drowword:hook("judged", "(state, favourites): the Queen has judged; the list may be empty")

---What the Queen would make of some treasures tonight.
---@param state table
---@param treasures drowword.Treasure[]
---@return integer
function drowword.appraise(state, treasures)
  local total = 0
  for at = 1, #treasures do
    local treasure = treasures[at]
    total = total + on_appraise(state, treasure.beauty, treasure)
  end
  return total
end

---@param drow table
local function lose_followers(drow)
  if drow.following[1] then
    say("The spell on {} breaks, short of the knowe.", drow.following)
    drow.following = {}
  end
end

---@param drow table
local function lay_out(drow)
  local sack, finest = drow.sack, drow.sack[1]
  for _, treasure in ipairs(sack) do
    finest = treasure.beauty > finest.beauty and treasure or finest
  end
  if #sack > MOST_NAMED then
    local words = "{} lays out {} treasures, with {} on top. To the Queen's eye, that is beauty {}."
    say(words, drow, #sack, finest, drow.shown)
  elseif finest then
    say("{} lays out {}. To the Queen's eye, that is beauty {}.", drow, sack, drow.shown)
  else
    say("{} turns out an empty sack.", drow)
  end
end

---@param state table
---@param drow table
local function come_home(state, drow)
  if state.options.narrator then
    -- The narrator counts the steps, and these performers had some still to go.
    lose_followers(drow)
  else
    drowword.lead_followers_home(drow)
  end
  drow.shown = drowword.appraise(state, drow.sack)
  aloud(lay_out, drow)
  table.move(drow.sack, 1, #drow.sack, #drow.hoard + 1, drow.hoard)
  drow.sack = {}
end

---@param drow table
local function turn_to_stone(drow)
  drow.is_stone = true
  if drow.sack[1] then
    say("{} is stone, and so is a sack of {} {treasure/treasures}. It will keep for another night.", drow, #drow.sack)
  end
  lose_followers(drow)
end

---A performer beats any haul, and then beauty decides. Drow who tie share the honour.
---@param state table
---@return table[]
local function find_favourites(state)
  local favourites, most_performers, most_beauty = {}, 0, 0
  for _, drow in ipairs(state.drow) do
    local performers, beauty = #drow.performers, drow.shown
    if performers > most_performers or (performers == most_performers and beauty > most_beauty) then
      favourites, most_performers, most_beauty = { drow }, performers, beauty
    elseif performers == most_performers and beauty == most_beauty and performers + beauty > 0 then
      favourites[#favourites + 1] = drow
    end
  end
  return favourites
end

drowword:on("finish", "judgement", function(state, ending)
  for _, drow in ipairs(state.drow) do
    if ending == "daybreak" then
      turn_to_stone(drow)
    else
      come_home(state, drow)
    end
  end

  show("heading", "The Queen's judgement")
  local favourites = find_favourites(state)
  for _, drow in ipairs(favourites) do
    drow.is_favourite = true
    if drow.performers[1] then
      say("The Queen honours {}, who brought her {}. No haul beats a performer.", drow, drow.performers)
    else
      say("The Queen honours {}, for a haul of beauty {}.", drow, drow.shown)
    end
  end
  if not favourites[1] then
    say("Nothing has been laid before the Queen, and she honours nobody.")
  end
  on_judged(state, favourites)
  show("aside", "`nightfall` begins the next night. Hoards are kept.")
end)

---@param drow table
local function wake(drow)
  table.move(drow.performers, 1, #drow.performers, #drow.court + 1, drow.court)
  drow.performers, drow.shown = {}, 0
  drow.is_stone, drow.is_favourite, drow.heaving = false, nil, nil
end

drowword:on("nightfall", "waking", function(state)
  for _, drow in ipairs(state.drow) do
    if drow.is_stone then
      say("{} cracks, yawns and is flesh again.", drow)
    end
    wake(drow)
  end
  for _, drow in ipairs(state.departed or {}) do
    wake(drow)
  end
end)
