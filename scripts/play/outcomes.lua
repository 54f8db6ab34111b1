-- How a move came out, and the promise that this will not change, which lets `odds` stop there.

local host = require("host")
local live = require("play.live")
local text = require("play.text")

local contents = require("sandbox.frozen").contents

local outcomes = {}

---@param band any A band, or its id.
---@return string
function outcomes.name(band)
  return type(band) == "table" and band.name or ((band.id or band):gsub("_", " "):gsub("^%l", string.upper))
end

---@param band any What was given to `outcome`.
---@return string
local function id_of(band)
  local id = type(band) == "table" and band.id or band
  if type(id) ~= "string" then
    error('outcome takes a band or its id first, as in outcome("success", "It works.").', 3)
  end
  return id
end

---A game's promise does not bind a mod that may not know of it.
---@return boolean
local function is_binding()
  return #live.rules.changes == 0 or not require("tools.code").mods_may_overturn(live.command)
end

---@param deed string
local function forbid_if_binding(deed)
  if is_binding() then
    error(("This %s after `final_outcome` has said how the move came out. Use `outcome` there."):format(deed), 3)
  end
end

---@param band string|table
---@param template? any
---@param ... any
local function tell(band, template, ...)
  host.emit(
    "outcome",
    template == nil and outcomes.name(band) .. "." or text.format(template, ...),
    { band = live.band }
  )
end

function outcomes.settle()
  if is_binding() then
    host.settle()
  end
end

---@param is_final boolean
---@return fun(band: string|table, ...: any) report It takes the template and its values too.
local function reporter(is_final)
  return function(band, ...)
    local held = contents[band]
    local id = held and held.id or id_of(band)
    if live.is_final and id ~= live.band then
      forbid_if_binding("changes the outcome")
    end
    live.band = id
    if not live.is_quiet then
      tell(band, ...)
    end
    if is_final then
      live.is_final, live.has_asked = true, false
      if live.is_counting then
        outcomes.settle()
      end
    end
  end
end

outcomes.outcome, outcomes.final_outcome = reporter(false), reporter(true)

---@param template string
---@param ... any
function outcomes.refuse(template, ...)
  if live.is_final and not live.has_asked then
    forbid_if_binding("refuses")
  end
  host.refuse(text.format(template, ...), "refused")
end

return outcomes
