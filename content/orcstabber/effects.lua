-- What backgrounds, chambers and Loot can do to the champion, written as data: { text = "Lunch.", rations = 2 }.

local orcstabber = require("orcstabber")

---@param id string The number in the state that it adds to.
---@param words string
---@return table
local function supply(id, words)
  return {
    id = id,
    run = function(state, amount)
      local change = math.max(amount, -state[id])
      state[id] = state[id] + change
      show("aside", words, change < 0 and "lose" or "gain", math.abs(change))
    end,
  }
end

---A loss that the champion cannot cover is taken as Harm.
---@param id string
---@param noun string
---@param lose_one fun(state: table): any
---@return table
local function loss(id, noun, lose_one)
  return {
    id = id,
    run = function(state, count)
      for _ = 1, count do
        if not state.ending and not lose_one(state) then
          say("You have no {} to lose, so it comes out of your hide.", noun)
          orcstabber.harm(state, 1)
        end
      end
    end,
  }
end

---@param id string
---@param helper string The name of a function that a later file exports.
---@return table
local function done_by(id, helper)
  return {
    id = id,
    run = function(state, amount)
      orcstabber[helper](state, amount)
    end,
  }
end

-- They happen in this order.
local effects = orcstabber:list({
  id = "effects",
  fields = { run = "function", takes_words = "boolean?" },
  {
    id = "text",
    takes_words = true,
    run = function(_, words)
      say(words)
    end,
  },
  loss("lose_ration", "Ration", function(state)
    return orcstabber.lose_ration(state)
  end),
  loss("lose_loot", "Loot", function(state)
    local droppable = orcstabber.droppable(state)
    return droppable[1] and orcstabber.lose_loot(state, droppable[#droppable])
  end),
  done_by("harm", "harm"),
  done_by("heal", "heal"),
  done_by("meal", "feed"),
  supply("rations", "You {} {} {Ration/Rations}."),
  supply("armor", "You {} {} Armor."),
  supply("arrows", "You {} {} {Arrow/Arrows}."),
  supply("wealth", "You {} {} Wealth."),
  done_by("forward", "take_forward"),
  done_by("loot", "gain_loot"),
  done_by("orcs", "roll_orcs"),
  done_by("clear", "get_clear"),
})

---@type table<table, true>
local checked_at_load = {}

---The type to declare for a field that `apply` carries out.
orcstabber.result_type = "string|function|keys:effects?"

---Carries out a result: words to say, a function to call, or a table of effects, whose amounts may be dice.
---@param state table
---@param result? string|function|table
---@param ... any For a function, after the state.
function orcstabber.apply(state, result, ...)
  if type(result) ~= "table" then
    return carry_out(result, state, ...)
  end
  if not checked_at_load[result] then
    for id in pairs(result) do
      orcstabber:get("effects", id) -- Each key must be the id of an effect.
    end
  end
  for at = 1, #effects do
    local effect = effects[at]
    local amount = result[effect.id]
    if amount and not state.ending then
      effect.run(state, type(amount) == "string" and not effect.takes_words and roll(amount) or amount)
    end
  end
end

---Spares playtests a second check of a field that is declared as `result_type`.
---@param list string
---@param field string
return function(list, field)
  for _, entry in ipairs(orcstabber:get(list)) do
    if type(entry[field]) == "table" then
      checked_at_load[entry[field]] = true
    end
  end
end
