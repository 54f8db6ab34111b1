-- What players and programs see of the night.

local drowword = require("drowword")

drowword:on("view", function(state, view)
  view.night, view.up = state.night, state.actor and state.actor.name
  view.bag = table.concat(state.bag:ids("undiscarded"))
  view.drow = sporran.map()
  for _, drow in ipairs(state.drow) do
    view.drow[drow.name] = { type = drow.type.id, hold = state.holds:get(drow.name, "hold") }
  end
end)

drowword:on("prompt", function(state)
  if state.actor and not state.ending then
    say("{}, Hold {}", state.actor, state.holds:get(state.actor.name, "hold"))
    say("{} {tile/tiles} to dawn", #state.bag:ids("undiscarded") - state.options.dawn_at)
  end
end)

drowword:on("sheet", function(state)
  for _, drow in ipairs(state.drow) do
    say("{} the {}: Hold {}", drow, drow.type, state.holds:get(drow.name, "hold"))
  end
end)
