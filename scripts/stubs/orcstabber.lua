---@meta orcstabber
-- Tells an editor what `require("orcstabber")` gives. docs/orcstabber.md is the reference.

---Words to say, a rule to run, or effects such as `{ text = "Lunch.", rations = 2 }`.
---@alias orcstabber.Result string|function|table<string, string|number|boolean>

---"success", "mixed" or "failure" goes to it, and then what the action is about.
---@alias orcstabber.Resolve fun(state: table, result: string, subject: any)

---@class orcstabber.Game: sporran.Game
---@field apply fun(state: table, result?: orcstabber.Result, ...: any) Carries out a result.
---@field result_type string The type to declare for a field that `apply` carries out.
---@field chamber_fields sporran.Fields The fields to declare for a table of chambers.
---@field harm fun(state: table, amount: integer, cause?: string|table) Harm that Armor does not stop.
---@field harm_from_orc fun(state: table, orc: table, amount: integer) Harm that Armor can stop.
---@field heal fun(state: table, amount: integer)
---@field die fun(state: table, cause?: string|table) The cause follows "killed by".
---@field gain_loot fun(state: table, count?: integer, from?: sporran.Table) Rolls for Loot.
---@field give fun(state: table, item: string|table) Hands over an item, or the one with that id.
---@field lose_loot fun(state: table, item: string|table): table? Takes an item away, cursed or not.
---@field carried fun(state: table, item: string|table): table?, integer? The item and its position, if it is carried.
---@field all_loot fun(state: table): table[] All that is carried.
---@field droppable fun(state: table): table[] The Loot that is not cursed.
---@field usable fun(state: table): table[] The Loot that can be used now.
---@field cheapest_loot fun(state: table): table? Of the Loot that is not cursed.
---@field purse fun(state: table): number The Wealth that is not tied up in Loot.
---@field spend fun(state: table, price: number) Pays from the purse and then by selling Loot, or refuses the command.
---@field add_orc fun(state: table, orc: string|table) An id in `orcs`, or any entry with the same fields.
---@field add_random_orcs fun(state: table, count: integer) Rolls the kind of each new orc.
---@field roll_orcs fun(state: table, count: integer) The same, and tells of them.
---@field get_clear fun(state: table) Leaves the orcs behind.
---@field spare_children fun(state: table) Counts the children here as left alive.
---@field roll_hunger fun(state: table)
---@field feed fun(state: table) Counts as eating.
---@field lose_ration fun(state: table): boolean False if there was none.
---@field take_forward fun(state: table, amount?: integer) A bonus on the next action.
---@field pay_cost fun(state: table) The player gives up a Ration or a Loot, or takes 1 Harm.
---@field add_bonus fun(source: table, move: table) Adds the `bonus` of a background or an item to the coming roll.
---@field act fun(state: table, move: table, resolve: orcstabber.Resolve, subject?: any) Rolls an action.
---@field resolve_as_written orcstabber.Resolve Carries out the subject's own `success`, `mixed` or `failure`.
---@field prospects fun(state: table): integer, integer The lifespan and the living that leaving now would bring.
---@field has_champion fun(state: table): boolean, string For `when`: the champion is made.
---@field has_orc fun(state: table): boolean, string For `when`: an orc is here.
---@field is_safe fun(state: table): boolean, string? For `when`: no hostile orc is here.
local orcstabber
return orcstabber
