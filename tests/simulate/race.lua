-- Ann rolls a d6 and Bob a d4, in turn, for five rounds. Every figure can be worked out by hand.

local race = sporran.game({
  id = "race",
  actors = function(state)
    return state.runners
  end,
})

race:option({ id = "rounds", default = 5 })
race:option({ id = "colour", default = "red" })
race:ending({ id = "ann" })
race:ending({ id = "bob" })
race:ending({ id = "eclipse" })

local weather = race:table({ id = "weather", { text = "Sun" }, { text = "Rain" } })
race:table({ id = "omens", { text = "A crow" } })

race:on("start", function(state)
  state.runners = { { name = "Ann", die = "d6", paces = 0 }, { name = "Bob", die = "d4", paces = 0 } }
  state.weather = weather:roll().text
end)

race:move({
  id = "run",
  run = function(state)
    local paces = roll(state.actor.die)
    state.actor.paces = state.actor.paces + paces
    outcome(paces >= 4 and "fast" or "slow")
  end,
})

race:move({
  id = "fly",
  when = function()
    return false, "Nobody can fly."
  end,
  run = function() end,
})

race:on("after_move", function(state)
  if state.moves >= 2 * state.options.rounds then
    finish(state.runners[1].paces >= state.runners[2].paces and "ann" or "bob")
  end
end)

race:on("view", function(state, view)
  view.moves = state.moves
end)

race:bot({
  id = "steady",
  play = function(state)
    return state.runners[state.moves % 2 + 1], "run"
  end,
})

race:metric({
  id = "paces",
  each_actor = true,
  value = function(_, runner)
    return runner.paces
  end,
})
race:metric({
  id = "sky",
  value = function(state)
    return state.weather
  end,
})
race:split({
  id = "runner",
  each_actor = true,
  value = function(_, runner)
    return runner.name
  end,
})
race:split({
  id = "wet",
  value = function(state)
    return state.weather == "Rain"
  end,
})
