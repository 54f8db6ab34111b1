-- What every action shares: 2d6 and its modifiers, three bands, and the price of getting it wrong.

local orcstabber = require("orcstabber")

-- `result` says which of a move's three results a band counts as.
local bands = orcstabber:bands({
  id = "bands",
  fields = { result = "string" },
  { id = "success", name = "Success", from = 10, result = "success" },
  { id = "mixed", name = "Mixed success", from = 7, result = "mixed" },
  { id = "failure", name = "Failure", from = 2, result = "failure" },
})

orcstabber:state({ forward = 0 })

local on_band = orcstabber:hook("band", "(state, band, natural, move): return another band to change the result")
local on_result = orcstabber:hook("result", "(state, band, move): an action is over, and the champion lives")

---It does not pile up.
---@param state table
---@param amount? integer
function orcstabber.take_forward(state, amount)
  state.forward = math.max(state.forward, amount or 1)
  show("aside", "You have +{} on your next action.", state.forward)
end

---Adds the `bonus` of a background or an item: one number for every action, or a number for each move.
---@param source table
---@param move table
function orcstabber.add_bonus(source, move)
  local amount = source.bonus
  if type(amount) == "table" then
    amount = amount[move.id]
  end
  if amount then
    bonus(amount, source.name or source.id or source.text)
  end
end

local add_bonus = orcstabber.add_bonus

orcstabber:on("bonus", "background_and_forward", function(state, move)
  local background = state.background
  if background and background.bonus then
    add_bonus(background, move)
  end
  if state.forward ~= 0 then
    bonus(state.forward, "momentum")
    state.forward = 0
  end
end)

---Rolls 2d6 for a move, and hands "success", "mixed" or "failure" to `resolve`.
---@param state table
---@param move table
---@param resolve fun(state: table, result: string, subject: any)
---@param subject? any What the action is about, for `resolve`.
function orcstabber.act(state, move, resolve, subject)
  local total, natural = move_roll("2d6", move.name)
  local band = on_band(state, bands:find(total), natural, move)
  final_outcome(band, band.text)
  resolve(state, band.result, subject)
  if not state.ending then
    on_result(state, band, move)
  end
end

local costs = orcstabber:list({
  id = "costs",
  fields = { run = "function" },
  {
    id = "ration",
    text = "Lose a Ration",
    when = function(state)
      return state.rations > 0
    end,
    run = function(state)
      orcstabber.lose_ration(state)
    end,
  },
  {
    id = "loot",
    text = "Lose your cheapest Loot",
    when = function(state)
      return orcstabber.cheapest_loot(state) ~= nil
    end,
    run = function(state)
      orcstabber.lose_loot(state, assert(orcstabber.cheapest_loot(state)))
    end,
  },
  {
    id = "harm",
    text = "Take 1 Harm",
    run = function(state)
      orcstabber.harm(state, 1)
    end,
  },
})

local WHICH_COST = { id = "cost", text = "What does it cost you?", from = costs }

---The player gives up a Ration or a Loot, or takes 1 Harm.
---@param state table
function orcstabber.pay_cost(state)
  ask(WHICH_COST).run(state)
end

---Carries out what a move or a chamber has written for this result. A failure in words alone costs something too.
---@param state table
---@param result string
---@param entry table
function orcstabber.resolve_as_written(state, result, entry)
  local written = entry[result]
  orcstabber.apply(state, written)
  if result == "failure" and (written == nil or type(written) == "string") then
    orcstabber.pay_cost(state)
  end
end

local RESULT = orcstabber.result_type

-- A move with no `run` of its own is Do Anything Else.
orcstabber:mechanic({
  fields = { success = RESULT, mixed = RESULT, failure = RESULT },
  args = { { id = "what", kind = "text", optional = true } },
  when = orcstabber.has_champion,
  run = function(state, move)
    orcstabber.act(state, move, orcstabber.resolve_as_written, move)
  end,
})
