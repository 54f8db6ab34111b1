-- The register of champions: what a campaign remembers of each, once their game is over.

local orcstabber = require("orcstabber")

local lifespans = orcstabber:get("lifespans")

local register = {}

local NOBODY = {}

---Those who are on the register, oldest first. After an ending, the last is the champion of this game.
---@param state table
---@return table[]
function register.all(state)
  return state.campaign.champion_register or NOBODY
end

---Those who went before this game's champion.
---@param state table
---@return table[]
function register.earlier(state)
  local all = register.all(state)
  return { table.unpack(all, 1, state.ending and #all - 1 or #all) }
end

---At the last line of the Harm list, even a champion who leaves dies on the stairs.
---@param champion table The state, or an entry of the register.
---@return boolean
function register.got_out(champion)
  return (champion.lifespan or #lifespans) < #lifespans
end

---The lists are shared with the state, which has no more use for them.
---@param state table
---@return table champion
function register.enter(state)
  local all = state.campaign.champion_register or {}
  local champion = {
    name = state.name,
    background = state.background,
    motive = state.motive,
    lifespan = state.lifespan,
    living = state.living,
    moves = state.moves,
    depth = state.depth,
    kills = state.kills,
    wealth = state.wealth,
    loot = state.loot,
    rations = state.rations,
    armor = state.armor,
    arrows = state.arrows,
    chambers_seen = state.chambers_seen,
    children_spared = state.children_spared,
    children_stabbed = state.children_stabbed,
  }
  all[#all + 1], state.campaign.champion_register = champion, all
  return champion
end

return register
