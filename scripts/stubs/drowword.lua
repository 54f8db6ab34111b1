---@meta drowword
-- Tells an editor what `require("drowword")` gives. docs/drowword.md is the reference.

---@class drowword.Drow
---@field name string
---@field type sporran.Entry An entry of `types`.
---@field sack table[] Treasures taken tonight.
---@field hoard table[] Treasures brought home.
---@field following table[] Performers on their way to the knowe.
---@field performers table[] Those who reached it tonight.
---@field court table[] Those of other nights.
---@field shown integer The beauty laid before the Queen tonight.
---@field last_move? integer The value of `state.moves` at their latest Move.
---@field is_stone? boolean
---@field is_favourite? boolean
---@field [string] any

---@class drowword.Game: sporran.Game
---@field hold_of fun(state: table, drow?: drowword.Drow): integer The Hold of a Drow, or of whoever is up.
---@field give_hold fun(state: table, drow: drowword.Drow, amount: integer) Grants Hold, and says so.
---@field put_in_sack fun(state: table, drow: drowword.Drow, treasure: table) A treasure has a `name` and a `beauty`.
---@field beauty_of fun(treasures: table[]): integer Their beauty, added up.
---@field appraise fun(state: table, treasures: table[]): integer What the Queen would make of them tonight.
---@field bring_home fun(drow: drowword.Drow, performer: { name: string }) A performer reaches the knowe.
---@field lead_followers_home fun(drow: drowword.Drow) All who follow that Drow reach the knowe.
---@field heave fun(state: table, band: table, move: table) Settles a huge thing that a Drow has begun to take.
---@field tiles_to_dawn fun(state: table): integer, boolean How many must go, and whether that is exact.
---@field sign_of_dawn fun(state: table): string? Why the sun is about to rise, if it is.
---@field dictionary fun(): sporran.Lexicon The word list in play.
---@field shortest_word fun(): integer The fewest tiles that save a failure.
---@field find_named fun(things: table[], name: string): integer? The position of the thing with that name.
---@field names_of fun(things: table[]): string[]
---@field has_drow fun(state: table): boolean, string For `when`: somebody has joined.
---@field table_narrates fun(state: table): boolean, string For `when`: somebody has joined, with the narrator off.
local drowword
return drowword
