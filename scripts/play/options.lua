-- A game's options, from their defaults and from what the players set.

local host = require("host")
local live = require("play.live")
local ordered = require("sandbox.ordered")

local options = {}

options.SWITCH = { on = true, off = false, yes = true, no = false, ["true"] = true, ["false"] = false }

---@param value any
---@return string
function options.show(value)
  return value == true and "on" or value == false and "off" or tostring(value)
end

---@param option table
---@param example any Its type is the option's.
---@param typed string
---@return any
function options.read(option, example, typed)
  ---@type any, string?
  local value, wanted = typed, nil
  if option.choices then
    value, wanted = nil, "one of " .. table.concat(option.choices, ", ")
    for _, choice in ipairs(option.choices) do
      value = tostring(choice):lower() == typed:lower() and choice or value
    end
  elseif type(example) == "boolean" then
    value, wanted = options.SWITCH[typed:lower()], "on or off"
  elseif type(example) == "number" then
    ---@type boolean, any
    local is_whole, number = math.type(example) == "integer", tonumber(typed)
    number = number and (is_whole and math.tointeger(number) or not is_whole and number)
    value = number and number >= (option.min or number) and number <= (option.max or number) and number or nil
    wanted = (is_whole and "a whole number" or "a number")
      .. (option.min and (", at least %s"):format(option.min) or "")
      .. (option.max and (", at most %s"):format(option.max) or "")
  end
  if value == nil then
    host.refuse(('%s must be %s, not "%s".'):format(option.id, wanted, host.excerpt(typed)), "bad_option")
  end
  return value
end

---Gives a value to each option that `values` lacks.
---@param values table<string, any>
---@param typed table<string, string>
---@return table<string, any>
function options.complete(values, typed)
  local list = live.rules.lists.options
  for id in ordered.pairs(typed) do
    if not list.by_key[id] then
      local names = ordered.keys(list.by_key)
      local known = #names > 0 and (" Its options are %s."):format(table.concat(names, ", ")) or ""
      local message = '%s has no option "%s".%s%s'
      host.refuse(message:format(live.rules.id, host.excerpt(id), host.did_you_mean(id, names), known), "bad_option")
    end
  end
  -- A default that is a function may read the other options, so those come last.
  for _, is_derived in ipairs({ false, true }) do
    for _, option in ipairs(list.items) do
      local id, value = option.id, option.default
      if values[id] == nil and (type(value) == "function") == is_derived then
        if is_derived then
          value = value(values)
        end
        if typed[id] then
          value = options.read(option, value, typed[id])
        end
        values[id] = value
      end
    end
  end
  return values
end

return options
