-- Describing a scene, and advising on it. All of this only makes text.

local alarm = require("narrator.alarm")
local approach_to = require("narrator.approaches")
local drowword = require("drowword")
local heist = require("narrator.heist")
local offer = require("narrator.offer")
local phrases = require("narrator.tables.phrases")
local telling = require("narrator.telling")

local format, name_of, prose = sporran.format, telling.name_of, telling.prose

---@param state table
---@param scene table
---@param lines string[]
---@return string
local function introduce(state, scene, lines)
  local who = scene.who
  return telling.fill(who.sight or telling.line_at(state, lines, state.tale.scenes + state.night) or "", {
    who = name_of(who),
    keeper = (who.text or name_of(who)):gsub("%.$", ""),
    prize = scene.prize and scene.prize.name,
    took = scene.took,
  })
end

---How much of a scene is told. Each level leaves out a little more, to keep the Move's tiles on the screen.
local FULL, NO_WANT, NO_HEADING, BRIEFEST = 1, 2, 3, 4

---@param state table
---@param scene table
---@param level integer
---@return string
local function describe(state, scene, level)
  local who = scene.who
  if scene.kind == "road" then
    return prose(state, scene.hazard.text)
  elseif scene.kind == "audition" then
    return prose(state, introduce(state, scene, phrases.auditions), level < BRIEFEST and who.about, who.weakness)
  elseif scene.took then
    return prose(state, introduce(state, scene, phrases.reunions), who.precaution, who.weakness)
  end
  local want = level < NO_WANT and who.want and "{who} wants " .. who.want .. "."
  return prose(state, introduce(state, scene, phrases.sights), who.weakness, want)
end

---@param id? string
---@return boolean
local function is_move(id)
  for _, move in ipairs(drowword:get("moves")) do
    if move.id == id then
      return true
    end
  end
  return false
end

---@param scene table
local function explain_the_moves(scene)
  local ways = {}
  for _, move in ipairs(drowword:get("moves")) do
    local approach = approach_to(move.id)
    if not approach.noise and not move.run and move.id ~= scene.dare then
      ways[#ways + 1] = format(approach.help and "`{}` ({})" or "`{}`", move.id, approach.help or "")
    end
  end
  local snatch = scene.dare ~= "steal" and " `steal` does too, for 1 alarm." or ""
  local risk = is_move(scene.dare) and " A dare that fails loses all." or ""
  local words = "Distract with {}, then take the prize with any Move. Guess the weakness to do both at once.{}{}"
  show("aside", words, table.concat(ways, ", "), snatch, risk)
end

---@param state table
---@param prize drowword.Treasure
---@return string
local function worth(state, prize)
  local notes = { format("Beauty {}", prize.beauty) }
  notes[#notes + 1] = prize.kind and prize.kind .. (prize.kind == state.tale.whim.kind and " (double)" or "")
  notes[#notes + 1] = prize.piece and "huge"
  return table.concat(notes, ", ") .. "."
end

---@param state table
---@param scene table
---@param level integer
---@return string?
local function dare_tip(state, scene, level)
  if not is_move(scene.dare) then
    return nil
  end
  local dearest = heist.dare_prize(scene)
  local words = level < BRIEFEST and "Dare `{1}` to add {2} ({3}): alarm +{4}." or "Dare `{1}`: alarm +{4}."
  return format(words, scene.dare, dearest, dearest.beauty, heist.dare_alarm(state))
end

---@param state table
---@param scene table
---@param level integer
---@return string
local function advise_on_heist(state, scene, level)
  local gift, weak_to = offer.find_gift(scene, state.actor), scene.who.weak_to
  local swap = gift
    and (scene.took or offer.gain(state, gift) > 0)
    and (level < NO_HEADING and format("Or `offer` {} ({}).", gift, gift.beauty) or "Or `offer`.")
  if scene.is_off_guard then
    local how = scene.prize.piece and "`mischief` takes it all, and any other Move a piece."
      or "Any Move takes the prize, and `steal` finds a trinket too."
    return prose(state, "{who} is off guard.", how, scene.extra and format("With it comes {}.", scene.extra), swap)
  end
  return prose(
    state,
    worth(state, scene.prize),
    scene.is_known and is_move(weak_to) and format("Gossip says `{}`.", weak_to),
    scene.is_errand and format("A wrong guess is {} alarm.", heist.WARY_ALARM),
    is_move(scene.guarded) and format("`{}` is expected: alarm +{}.", scene.guarded, heist.WARY_ALARM),
    dare_tip(state, scene, level),
    swap
  )
end

---@param state table
---@param scene table
---@param level integer
---@param in_full? boolean
---@return string
local function advise(state, scene, level, in_full)
  if scene.kind == "heist" then
    return advise_on_heist(state, scene, level)
  elseif scene.kind == "road" then
    local how = (in_full or not (scene.is_begun or scene.is_told))
        and " Any Move takes one, and one that suits takes two."
      or ""
    return format("{} {step/steps} to the knowe.{}", scene.follower.steps, how)
  elseif scene.is_curious then
    return prose(state, "{who} is half caught. One more Move of any sort will do it.")
  end
  return "A performer! `charm` or a weakness wins them. `steal` takes only a keepsake."
end

---@param state table
---@param level integer
---@param in_full? boolean
---@param with_about? boolean
---@return string?
local function title(state, level, in_full, with_about)
  local tale, scene = state.tale, state.tale.scene
  if scene.kind == "road" then
    return (in_full or not (scene.is_begun or scene.is_told)) and format("On the road with {}", scene.who) or nil
  elseif with_about or not tale.is_place_told then
    return name_of(tale.place)
  end
  return not scene.is_told and level < NO_HEADING and telling.capitalised(name_of(scene.who)) or nil
end

---@param words? string|false
---@return integer
local function rows_of(words)
  return words and telling.rows_for(#words) or 0
end

---Tells whatever is new, or all of it, and then what is at stake.
---@param state table
---@param in_full? boolean
---@param with_about? boolean Whether to say what the place is like.
---@param alarm_before? integer After a Move, for a word on the alarm first.
---@param is_noticed? boolean
return function(state, in_full, with_about, alarm_before, is_noticed)
  if alarm_before and drowword.sign_of_dawn(state) then
    return
  end
  local room = telling.room_left(state) - (alarm_before and alarm.report(state.tale, alarm_before, is_noticed) or 0)
  local scene, place = state.tale.scene, state.tale.place
  local about, heading, description, advice = with_about and place.about and prose(state, place.about), nil, nil, ""
  for level = FULL, in_full and FULL or BRIEFEST do
    heading, advice = title(state, level, in_full, with_about), advise(state, scene, level, in_full)
    description = (in_full or not scene.is_told) and describe(state, scene, level)
    if (heading and 2 or 0) + rows_of(about) + rows_of(description) + rows_of(advice) <= room then
      break
    end
  end
  if heading then
    show("heading", heading)
  end
  if about then
    say(about)
  end
  if description then
    say(description)
  end
  show("aside", advice)
  if in_full and scene.kind == "heist" and not scene.is_off_guard then
    explain_the_moves(scene)
  end
end
