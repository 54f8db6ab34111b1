-- The least game with a secret.
local game = sporran.game({
  id = "whisper",
  actors = function(state)
    return state.people
  end,
})

game:state({ people = {} })

game:command({
  id = "join",
  args = { { id = "name", kind = "name", text = "Who sits down?" } },
  run = function(state, name)
    table.insert(state.people, { name = name })
    say("{} sits down.", name)
  end,
})

game:command({
  id = "deal",
  run = function(state)
    only_for(state.people[1], function()
      say("You are the traitor.")
    end)
  end,
})
