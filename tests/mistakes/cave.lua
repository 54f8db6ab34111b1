-- A small game for the faulty mods to change, so that their messages do not depend on the shipped games.

local cave = sporran.game({ id = "cave" })

cave:state({ wealth = 0, depth = 0, pack = {} })
cave:option({ id = "hard", default = false })
cave:ending({ id = "killed" })
cave:ending({ id = "left" })

local loot = cave:table({
  id = "loot",
  die = "d6",
  fields = { wealth = "number?" },
  { roll = "1-4", id = "coin", text = "A coin", wealth = 1 },
  { roll = "5-6", id = "gem", text = "A gem", wealth = 5 },
})

cave:on("start", function(state)
  state.bag = sporran.bag({ { id = "A", value = 1, count = 99 } })
end)

cave:move({
  id = "dig",
  run = function(state)
    state.wealth, state.depth = state.wealth + loot:roll().wealth, state.depth + 1
    if state.depth == 10 then
      finish("left")
    end
  end,
})
