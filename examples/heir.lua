-- State that outlasts a game. `state.campaign` is kept when `again` starts the next one.

local orcstabber = require("orcstabber")

orcstabber:on("finish", function(state)
  state.campaign.heirloom = orcstabber.cheapest_loot(state)
  state.campaign.ancestor = state.name
  if state.campaign.heirloom then
    say("The lawyers leave one trinket for an heir. Type `again`.")
  end
end)

orcstabber:on("join", function(state)
  if state.campaign.heirloom then
    say("{} inherits all that is left of {}'s estate.", state.name, state.campaign.ancestor)
    orcstabber.give(state, state.campaign.heirloom)
  end
end)
