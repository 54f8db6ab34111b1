-- The usual scene: a prize, and a keeper in the way. One Move puts the keeper off guard and the next takes the
-- prize. The Move that the keeper is weak to does both, and the dare wins their dearest thing too, at a risk.

local alarm = require("narrator.alarm")
local drowword = require("drowword")
local grudges = require("narrator.grudges")
local guess = require("narrator.guess")
local hoard = require("narrator.tables.treasures")
local phrases = require("narrator.tables.phrases")
local sacks = require("treasure")
local telling = require("narrator.telling")

local as_treasure, add_to_sack, change_alarm = hoard.as_treasure, sacks.add, alarm.change
local next_line, use_room, moves = telling.next_line, telling.use_room, drowword:get("moves")

local DARE_BEAUTY, DARE_ALARM, WARY_BEAUTY = 5, 3, 1

---What is said round the name of a prize.
local WINNINGS_LENGTH = 36

local heist = { WARY_ALARM = 2 }

-- For a mod that has emptied a table.
local ANYONE, ANYTHING = { text = "somebody" }, { text = "something shiny" }

---A keeper whose dearest thing has gone, or whose dare is now their weakness, is dared for some other treasure.
---@param scene table
local function improvise_dare(scene)
  local move, row = pick(moves), hoard.treasures:roll()
  local is_free = move and not move.run and move.id ~= scene.who.weak_to and move.id ~= scene.guarded
  scene.dare = is_free and row and move.id or nil
  if scene.dare then
    scene.dare_prize = as_treasure(row, true)
    scene.dare_prize.beauty = DARE_BEAUTY
  end
end

---@param state table
---@param who? table
---@param row? table The prize.
---@return table scene
function heist.open(state, who, row)
  who = who or ANYONE
  local scene = {
    kind = "heist",
    who = who,
    prize = as_treasure(row or ANYTHING),
    dare = who.dare,
    is_told = false,
    is_off_guard = false,
    is_over = false,
    is_won = false,
  }
  local grudge = state.chronicle.robbed[who.name or who.text]
  if grudge then
    scene.who, scene.took, scene.guarded = grudges.make_wary(state, who, grudge), grudge.took, grudge.weak_to
    scene.prize.beauty = scene.prize.beauty + WARY_BEAUTY
    if grudge.has_lost_dearest or scene.dare == scene.who.weak_to or scene.dare == scene.guarded then
      improvise_dare(scene)
    end
  end
  return scene
end

---@param scene table
---@return drowword.Treasure
function heist.dare_prize(scene)
  local who = scene.who
  return scene.dare_prize or { name = who.dare_prize or "a keepsake", beauty = DARE_BEAUTY, kind = who.likes }
end

---@param state table
---@return integer
function heist.dare_alarm(state)
  return DARE_ALARM - (state.chronicle.lessons.patter and 1 or 0)
end

---@param drow table
---@param scene table
---@param prize drowword.Treasure
---@param extra? drowword.Treasure
local function say_winnings(drow, scene, prize, extra)
  local how = prize ~= scene.prize and ", a piece" or scene.is_polished and ", polished" or ""
  local more = extra and sporran.format(" and {} (beauty {})", extra, extra.beauty) or ""
  show("aside", "Into {}'s sack: {} (beauty {}{}){}.", drow, prize, prize.beauty, how, more)
end

---@param state table
---@param scene table
---@param is_whole? boolean
---@return drowword.Treasure
function heist.hand_over(state, scene, is_whole)
  local prize, extra, drow = scene.prize, scene.extra, state.actor
  if prize.piece and not is_whole then
    prize = as_treasure(prize, true)
  end
  aloud(say_winnings, drow, scene, prize, extra)
  use_room(state.tale, WINNINGS_LENGTH + #prize.name + (extra and WINNINGS_LENGTH // 2 + #extra.name or 0))
  add_to_sack(state, drow, prize)
  if extra then
    add_to_sack(state, drow, extra)
  end
  scene.is_over, scene.is_won = true, true
  return prize
end

-- What a Move that works can come to. Each of these deeds is done once it has been told.

---@param state table
---@param scene table
---@param approach table
local function rob(state, scene, approach)
  local prize = heist.hand_over(state, scene, approach.heaves)
  if not scene.is_errand then
    grudges.remember(state, scene, prize.name)
  end
end

---@param state table
---@param scene table
---@param approach table
local function take(state, scene, approach)
  rob(state, scene, approach)
  carry_out(approach.on_take, state, scene)
end

---@param state table
---@param scene table
---@param approach table
local function snatch(state, scene, approach)
  rob(state, scene, approach)
  change_alarm(state.tale, approach.noise)
end

---@param state table
---@param scene table
---@param approach table
local function dare(state, scene, approach)
  local dearest = heist.dare_prize(scene)
  if scene.extra then
    drowword.put_in_sack(state, state.actor, scene.extra)
  end
  scene.extra, scene.is_dared = dearest, true
  rob(state, scene, approach)
  change_alarm(state.tale, heist.dare_alarm(state))
end

---@param state table
---@param scene table
---@param approach table
local function distract(state, scene, approach)
  scene.is_off_guard = true
  -- A keeper who has been put off guard once already has nothing more to give.
  if not scene.was_distracted then
    scene.was_distracted = true
    carry_out(approach.on_distract, state, scene)
  end
end

---@param state table
---@param scene table
---@param approach table
local function outwit(state, scene, approach)
  distract(state, scene, approach)
  rob(state, scene, approach)
end

---@param state table
---@param scene table
---@param move table
---@param approach table
---@param what? string
---@return string? line
---@return function deed
function heist.judge(state, scene, move, approach, what)
  local who, can_carry = scene.who, approach.heaves or not scene.prize.piece
  if scene.is_off_guard then
    return can_carry and next_line(state, approach, "takes") or next_line(state, phrases, "pieces"), take
  elseif scene.dare == move.id then
    return not scene.dare_prize and who.dared or next_line(state, approach, "dares") or "It pays.", dare
  end

  local line, noise = guess(state, who, who.weakness, move, what)
  noise = not line and (scene.is_errand or scene.guarded == move.id) and heist.WARY_ALARM or noise
  if noise > 0 then
    change_alarm(state.tale, noise)
  end
  if not line then
    return next_line(state, approach, "distracts"), approach.noise and snatch or distract
  elseif can_carry then
    return line, outwit
  elseif approach.noise then
    -- The keeper's own line would tell of the prize being carried off.
    return next_line(state, phrases, "too_huge"), distract
  end
  line, scene.was_beaten = scene.was_beaten and next_line(state, phrases, "fits") or line, true
  return line, distract
end

---@param state table
---@param scene table
---@param move table
---@return boolean must_flee
function heist.set_back(state, scene, move)
  if scene.is_off_guard then
    scene.is_off_guard = false
    telling.tell(state, next_line(state, phrases, "rallies"))
    return false
  end
  return scene.dare == move.id
end

---@param state table
---@param scene table
function heist.abandon(state, scene)
  use_room(state.tale)
  say("So much for {}.", scene.prize)
end

return heist
