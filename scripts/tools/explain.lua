-- Puts Lua's own error messages into a hobbyist's words, with a suggestion where there is one.

local host = require("host")
local loader = require("define.loader")
local ordered = require("sandbox.ordered")

local explain = {}

---@param message string
---@return string
function explain.reword(message)
  local name = message:match("nil value %(global '(.-)'%)")
  if name then
    return ("`%s` is not defined.%s"):format(name, host.did_you_mean(name, ordered.keys(loader.new_globals())))
  elseif message:find("stack overflow") then
    return "Functions called each other too deeply (stack overflow). Does one call itself without end?"
  end
  return message
end

return explain
