-- Tables that can change and be saved, and that read through to content for whatever they do not set.

local contents = require("sandbox.frozen").contents
local live = require("play.live")

local instances = {}

---@type table<table, table>
local metatables = setmetatable({}, { __mode = "k" })

---@param own table
---@param bases table[] The first that has a field supplies it.
---@return table
function instances.based_on(own, bases)
  local meta = #bases == 1 and metatables[bases[1]]
  if #bases == 1 and not meta then
    meta = { __index = contents[bases[1]] or bases[1], bases = bases }
    metatables[bases[1]] = meta
  end
  return setmetatable(own, meta or {
    bases = bases,
    __index = function(_, key)
      for _, base in ipairs(bases) do
        if base[key] ~= nil then
          return base[key]
        end
      end
      return nil
    end,
  })
end

local AS_MAP = { is_map = true }

---@param fields? table
---@return table
function instances.map(fields)
  fields = fields or {}
  return getmetatable(fields) and fields or setmetatable(fields, AS_MAP)
end

---Gives a table that has been restored the bases that it had. One with none was a map.
---@param own table
---@param base? table
---@param ... table
function instances.dress(own, base, ...)
  local meta = not base and AS_MAP or not ... and metatables[base]
  if meta then
    setmetatable(own, meta)
  else
    instances.based_on(own, { base, ... })
  end
end

---@param entry table
---@param own? table
---@return table
function instances.new(entry, own)
  if own ~= nil and (type(own) ~= "table" or getmetatable(own)) then
    error("The second argument of sporran.new is a fresh table of fields, such as { charges = 3 }.", 2)
  end
  own = own or {}
  local meta = metatables[entry]
  if meta then
    return setmetatable(own, meta)
  elseif type(entry) ~= "table" then
    error("sporran.new takes an entry of a list or a row of a table.", 2)
  end
  meta = getmetatable(entry)
  if not (meta and meta.bases) then
    return instances.based_on(own, { entry })
  end
  -- A rolled row is already an instance: its rolled fields carry over.
  for key, value in next, contents[entry] or entry do
    if own[key] == nil then
      own[key] = value
    end
  end
  return instances.based_on(own, meta.bases)
end

---A copy that can change. Content inside it stays content.
---@param value any
---@return any
function instances.copy(value)
  if type(value) ~= "table" or live.rules.paths[value] then
    return value
  end
  local copy, meta = {}, getmetatable(value)
  for key, inner in next, contents[value] or value do
    copy[key] = instances.copy(inner)
  end
  return meta and meta.bases and instances.based_on(copy, meta.bases) or copy
end

return instances
