-- The names by which saves know content: "loot" for a list, and "loot/lamp" for an entry. An entry's is
-- worked out when it is first needed, since few of a long table's ever are.

local places = require("define.places")

local paths = {}

---@param lists table<string, Collection>
---@return table<string, table> by_path
---@return table<table, string> path_of
function paths.of(lists)
  local by_path, path_of = {}, {}
  for id, list in next, lists do
    by_path[id], path_of[list.view] = list.view, id
  end

  local function find_entry(_, path)
    for slash in path:gmatch("()/") do
      local list = lists[path:sub(1, slash - 1)]
      local entry = list and list.by_key[path:sub(slash + 1)]
      if entry then
        by_path[path] = entry
        return entry
      end
    end
    return nil
  end

  local function find_path(_, entry)
    if not places.of[entry] then
      return nil
    end
    for id, list in next, lists do
      if list.keys[entry] then
        path_of[entry] = id .. "/" .. list.keys[entry]
        return path_of[entry]
      end
    end
    return nil
  end

  return setmetatable(by_path, { __index = find_entry }), setmetatable(path_of, { __index = find_path })
end

return paths
