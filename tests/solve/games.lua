-- Small games whose best play is known.

local function game_with(id, state)
  local game = sporran.game({ id = id, goal = "won" })
  game:state(state)
  game:ending({ id = "won" })
  game:ending({ id = "lost" })
  return game
end

local function measure(game, id)
  game:metric({
    id = id,
    value = function(state)
      return state[id]
    end,
  })
end

-- Red and black: stake what you like, until you have enough or nothing.
local stakes = game_with("stakes", {})
stakes:option({ id = "start", default = 25 })
stakes:option({ id = "enough", default = 100 })
stakes:option({ id = "odds", default = 4 })
stakes:on("start", function(state)
  state.gold = state.options.start
end)
local function highest_stake(state)
  return math.min(state.gold, state.options.enough - state.gold)
end
stakes:move({
  id = "bet",
  args = { { id = "stake", kind = "number", min = 1, max = highest_stake } },
  run = function(state, stake)
    state.gold = state.gold + (roll("d10") <= state.options.odds and stake or -stake)
    if state.gold == 0 or state.gold == state.options.enough then
      finish(state.gold == 0 and "lost" or "won")
    end
  end,
})

-- A die may be rolled three times, and the last roll pays.
local thrice = game_with("thrice", { prize = 0 })
measure(thrice, "prize")
thrice:move({
  id = "throw",
  run = function(state)
    local die = roll("d6")
    for _, id in ipairs({ "second", "third" }) do
      if not confirm(id, "Roll again?") then
        break
      end
      die = roll("d6")
    end
    state.prize = die
    finish("won")
  end,
})

-- Each red card pays 1 and each black one costs 1, until you stop.
local cards = game_with("cards", { purse = 0 })
cards:option({ id = "each", default = 26 })
measure(cards, "purse")
cards:on("start", function(state)
  local each = state.options.each
  state.deck = sporran.bag({ { id = "red", value = 1, count = each }, { id = "black", value = 0, count = each } })
end)
cards:move({
  id = "turn",
  when = function(state)
    return #state.deck > 0
  end,
  run = function(state)
    local card = state.deck:draw(1)
    state.purse = state.purse + 2 * card:total() - 1
    card:discard(1)
  end,
})
cards:command({
  id = "stop",
  run = function()
    finish("won")
  end,
})

-- The secretary problem, which counts its candidates in `moves`.
local hiring = game_with("hiring", { is_best = false })
hiring:move({
  id = "meet",
  run = function(state)
    if state.moves > 10 then
      return finish("lost")
    end
    state.is_best = math.random(state.moves) == 1
  end,
})
hiring:command({
  id = "hire",
  run = function(state)
    finish(state.is_best and math.random(10) <= state.moves and "won" or "lost")
  end,
})

-- Milton Bradley's board, on which the last square must be hit exactly.
-- stylua: ignore
local JUMPS = {
  [1] = 38, [4] = 14, [9] = 31, [21] = 42, [28] = 84, [36] = 44, [51] = 67, [71] = 91, [80] = 100,
  [16] = 6, [47] = 26, [49] = 11, [56] = 53, [62] = 19, [64] = 60, [87] = 24, [93] = 73, [95] = 75, [98] = 78,
}
local ladders = game_with("ladders", { square = 0 })
ladders:move({
  id = "spin",
  run = function(state)
    local next = state.square + roll("d6")
    state.square = next > 100 and state.square or JUMPS[next] or next
    if state.square == 100 then
      finish("won")
    end
  end,
})

-- Several ways to put off one throw, and one way never to make it.
local dither = game_with("dither", { side = 1, trapped = false, steps = 0, score = 0 })
measure(dither, "score")
dither:metric({
  id = "sometimes",
  value = function(state)
    return state.ending == "won" and 1 or nil
  end,
})
local function is_free(state)
  return not state.trapped
end
dither:move({ id = "wait", run = function() end })
dither:move({
  id = "pace",
  run = function(state)
    for _ in pairs(state) do
      state.steps = 0
    end
    state.side = -state.side
  end,
})
dither:move({
  id = "trap",
  run = function(state)
    state.trapped = true
  end,
})
dither:move({
  id = "cheat",
  run = function()
    refuse("No.")
  end,
})
dither:move({
  id = "throw",
  when = is_free,
  run = function(state)
    state.score = roll("d4") - 10
    finish(state.score == -6 and "won" or "lost")
  end,
})

-- A call of a coin, again and again. `noise` keeps it from being solved.
local coin = game_with("coin", { right = 0, noise = 0 })
coin:option({ id = "noise", default = 1 })
measure(coin, "right")
coin:move({
  id = "toss",
  run = function(state)
    state.noise = state.noise * 7 + math.random(state.options.noise)
    local call = ask({ id = "call", from = { "heads", "tails" } })
    state.right = state.right + (call == pick({ "heads", "tails" }) and 1 or 0)
    if state.moves == 6 then
      finish("won")
    end
  end,
})

-- The same call, of the top card of a shuffled list.
local stacked = game_with("stacked", {})
stacked:option({ id = "keeps", default = true })
stacked:on("start", function(state)
  state.deck = state.options.keeps and shuffled({ "a", "b", "c" }) or nil
end)
stacked:move({
  id = "call",
  args = { { id = "card", from = { "a", "b", "c" } } },
  run = function(state, card)
    finish((state.deck or shuffled({ "a", "b", "c" }))[1] == card and "won" or "lost")
  end,
})

-- Two heroes, whom the bot makes. A password is free text.
local gate = sporran.game({
  id = "gate",
  goal = "gold",
  actors = function(state)
    return state.heroes
  end,
})
gate:state({ heroes = {}, tries = 0 })
gate:option({ id = "secret", default = false })
gate:ending({ id = "done" })
gate:metric({
  id = "gold",
  each_actor = true,
  value = function(_, hero)
    return hero.gold
  end,
})
gate:command({
  id = "join",
  args = { { id = "name", kind = "name" } },
  run = function(state, name)
    table.insert(state.heroes, { name = name, gold = 1, skill = #state.heroes + 1 })
  end,
})
gate:move({
  id = "knock",
  when = function(state)
    return state.heroes[1] ~= nil
  end,
  run = function(state)
    local hero = state.actor
    if state.options.secret then
      only_for(hero, say, "Psst.")
    end
    local word = ask({ id = "password", kind = "word", optional = true })
    hero.gold, state.tries = hero.gold + (word == "friend" and 10 * hero.skill or 0), state.tries + 1
    if state.tries == 2 then
      finish("done")
    end
  end,
})
gate:bot({
  id = "first",
  play = function(state)
    if #state.heroes < 2 then
      return "join", state.heroes[1] and "Bo" or "Al"
    end
    return state.heroes[1], "knock"
  end,
  answers = { password = "friend" },
})
