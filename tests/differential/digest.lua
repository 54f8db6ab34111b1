-- A metric that stands for the whole state, so that two games end with the same one only if they are the same.

local function digest(state)
  local hash, numbers, met = 0, {}, 0

  local function mix(text)
    for at = 1, #text do
      hash = (hash * 131 + text:byte(at)) % 1000000007
    end
  end

  local function walk(value)
    if type(value) == "userdata" then
      local is_ledger, entries = pcall(value.entries, value)
      return walk(is_ledger and entries or tostring(value))
    elseif type(value) ~= "table" then
      return mix(type(value) .. tostring(value))
    elseif numbers[value] then
      return mix("again" .. numbers[value])
    end
    met = met + 1
    numbers[value] = met
    mix(tostring(value.id or value.text))
    for key, inner in pairs(value) do
      walk(key)
      walk(inner)
    end
  end

  walk(state)
  return "state " .. hash
end

return digest
