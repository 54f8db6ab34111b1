-- How one champion's game hands on to the next: the register, the epilogue, and the opening that follows `again`.

local orcstabber = require("orcstabber")
local epilogue = require("story.epilogue")
local legacy = require("legacy")
local prologue = require("story.prologue")
local register = require("register")

orcstabber:on("start", "vacancy", function(state)
  if state.campaign.champion_register then
    legacy.inherit(state)
  end
  aloud(prologue.vacancy, state)
end)

orcstabber:on("finish", "epilogue", function(state)
  if state.name then
    orcstabber.spare_children(state)
    register.enter(state)
    aloud(epilogue, state)
  end
end)
