---@meta
-- The mod API, for editors that use lua-language-server. This file is never run. docs/api.md is the reference.

-- State and entries

---All that changes during play. Undo and saves see this and nothing else.
---@class sporran.State
---@field options table<string, any> The value of each option.
---@field campaign table Kept when `again` starts another game.
---@field actor any Whoever is up, in a game that has `actors`.
---@field ending? string The id of the ending, once the game is over.
---@field moves integer How many moves have been made.
---@field gm? table What the GM has ruled about the next move.
---@field [string] any

---Whether something is on offer. A second result says why not.
---@alias sporran.Condition fun(state: sporran.State): any, string?

---Words to say, or a rule to run. `carry_out` takes either.
---@alias sporran.Result string|fun(state: sporran.State, ...: any)

---The type of each field, as in `{ wealth = "number?", becomes = "id:bands", talent = "keys:moves" }`.
---@alias sporran.Fields table<string, string>

---One entry of a list.
---@class sporran.Entry
---@field id string What mods, players and saves call it.
---@field name? string What players read.
---@field text? string What it says.
---@field help? string Shown beside it when it is offered.
---@field when? sporran.Condition It is offered only while this is true.
---@field [string] any

---One row of a random table.
---@class sporran.Row
---@field id? string What mods and saves call it.
---@field name? string A short name.
---@field text? string What it says. Dice in `[[ ]]` are rolled.
---@field roll? integer|string The totals of the die that bring it up, such as `6`, `"1-3"` or `"10+"`.
---@field weight? number How likely a row with no `roll` is. The default is 1.
---@field roll_on? string|(string|sporran.Reference)[]|sporran.Reference The table or tables that it leads to.
---@field times? integer|string How often `roll_on` is rolled: a number or dice.
---@field when? sporran.Condition It comes up only while this is true.
---@field [string] any

---A table to roll on several times, as in `{ "gems", times = "1d4" }`.
---@class sporran.Reference
---@field [1] string The table's id.
---@field times? integer|string A number or dice.

---One band of results.
---@class sporran.Band
---@field id string What `odds` and playtests call it.
---@field from number The lowest number in it. It reaches up to the next band.
---@field name? string What players read.
---@field text? string What it says.
---@field [string] any

-- What the verbs take

---A new game.
---@class sporran.GameSpec
---@field id string What players type after `sporran play`: one word in lower case.
---@field name? string Its title.
---@field help? string What it is about.
---@field credit? string Whose work it is.
---@field actors? fun(state: sporran.State): table[] The characters, each with a `name` that can go before a command.
---@field opening? string The command that the guided start gives first.
---@field gaps? table<string, string> What `table` shows for a `{gap}` in a row.
---@field goal? string The ending or the metric that `hint`, `solve` and the bot `best` play for, unless told another.

---A question, or an argument of a command.
---@class sporran.Question
---@field id string What bots and programs know it by.
---@field text? string A template, filled from the values given to `ask`, or from the earlier arguments.
---@field from? string|any[]|fun(state: sporran.State, ...: any): any[]? The choices: a list, its id, or a function.
---@field kind? "word"|"text"|"paragraphs"|"number"|"name" Takes such an answer, beyond the choices.
---@field remark? fun(state: sporran.State, choice: any, ...: any): string? Words to show beside a choice.
---@field count? integer How many different choices to pick.
---@field optional? boolean It can be skipped or left out.
---@field roll? boolean Also offers to leave the choice to chance.
---@field min? integer|fun(state: table): integer The lowest number.
---@field max? integer|fun(state: table): integer The highest number.
---@field seconds? number|fun(state: sporran.State): number? The time to answer. 0 is no limit.
---@field who? table|fun(state: sporran.State, ...: any): table The character who answers. The default is anybody.

---What moves and commands share.
---@class sporran.Action
---@field id string What players type: one word in lower case.
---@field name? string What players read.
---@field help? string One line for `help`.
---@field args? sporran.Question[] Up to 5 arguments. One that is left out is asked for.
---@field when? sporran.Condition It is open only while this is true.
---@field weight? number How often the random bot picks it. The default is 1, and 0 is never.
---@field after_ending? boolean It is open after the ending, and not before.

---A move. It may also have the fields that the game's mechanic declares.
---@class sporran.MoveSpec: sporran.Action
---@field run? fun(state: sporran.State, ...: any) The rule. With none, the game's mechanic runs.

---A command that is not a move.
---@class sporran.CommandSpec: sporran.Action
---@field run fun(state: sporran.State, ...: any) The rule, which gets the arguments in order.

---The rule for every move that has no `run` of its own.
---@class sporran.MechanicSpec
---@field fields? sporran.Fields Further fields that a move may have.
---@field args? sporran.Question[] The arguments of a move that has none of its own.
---@field when? sporran.Condition Such moves are open only while this is true.
---@field run fun(state: sporran.State, move: table, ...: any) The rule.

---An answer that the guided start offers for an option.
---@class sporran.Suggestion
---@field value boolean|number|string What the option is set to.
---@field text string What players read.

---A setting, chosen with `--set` and read from `state.options`.
---@class sporran.OptionSpec
---@field id string What players type.
---@field help? string What it does.
---@field default boolean|number|string|fun(options: table<string, any>): any Its value, which also gives its type.
---@field choices? (string|number)[] The only values allowed.
---@field min? number The lowest number.
---@field max? number The highest number.
---@field ask? string The question that the guided start puts.
---@field suggest? sporran.Suggestion[] The answers that it offers.
---@field recommend? fun(options: table<string, any>): any Its default there, if not the usual one.

---A way for the game to end.
---@class sporran.EndingSpec
---@field id string What `finish` takes.
---@field text? string What is said, as a template.

---A paragraph for the `rules` command.
---@class sporran.RuleSpec
---@field id string Its topic, as in `rules TOPIC`.
---@field title? string Its heading.
---@field text sporran.Result The words, or a function that says them.
---@field house? boolean Marks it as a house rule.

---A player for playtests. Whatever it leaves open is decided at random.
---@class sporran.BotSpec
---@field id string What `--bot` takes.
---@field help? string How it plays.
---@field play? fun(state: sporran.State): ...: any Returns a command and its arguments, after the actor if any.
---@field answers? table<string, any> By question: an answer, `false` to skip, or a function that returns one.

---A way to divide a playtest's games into groups.
---@class sporran.SplitSpec
---@field id string What the report calls it.
---@field value fun(state: sporran.State, actor: any): any Read when a game is over. Nil leaves the game out.
---@field each_actor? boolean Read once for each actor.

---Something that a playtest measures.
---@class sporran.MetricSpec: sporran.SplitSpec
---@field help? string What it measures.

---A list, with its entries after its fields.
---@class sporran.ListSpec
---@field id string What `add`, `get` and `from` call it.
---@field help? string What it holds.
---@field fields? sporran.Fields Further fields of its entries. Once they are declared, any other is a mistake.
---@field [integer] sporran.Entry

---A set of bands, with the bands after its fields.
---@class sporran.BandsSpec
---@field id string What `add`, `change` and `get` call it.
---@field help? string What it decides.
---@field fields? sporran.Fields Further fields of its bands.
---@field gm? boolean Whether `gm force` can decide them. True if left out.
---@field [integer] sporran.Band

---A random table, with its rows after its fields.
---@class sporran.TableSpec
---@field id string What `add`, `roll_on` and `sporran table` call it.
---@field name? string Which table to take from a `file` that has several.
---@field help? string What it holds.
---@field die? string The dice to roll, such as `"d6"`, `"2d6"` or `"d66"`.
---@field fields? sporran.Fields Further fields of its rows. Once they are declared, any other is a mistake.
---@field repeats? boolean With `false`, every row comes up before any returns.
---@field file? string A table file of the mod's own to take the rows from.
---@field layout? string How to read that file, where a warning names several ways.
---@field [integer] sporran.Row|string

---A word list that a mod brings.
---@class sporran.LexiconSpec
---@field file string A file of the mod's own, with a word on each line.
---@field tiles (string|table)[] The faces that words are made of, or pieces whose ids they are.
---@field fold? table<string, string> Letters to replace, as in `{ ["ö"] = "OE" }`.

---One kind of tile, card or token.
---@class sporran.Piece
---@field id string|integer Its face.
---@field value? integer Its points. The default is 0.
---@field count? integer How many there are. The default is 1.

-- Games

---A game, from `sporran.game` or `require`. It may offer further functions of its own.
---@class sporran.Game
---@field id string What players type to play it.
---@field [string] any
local Game = {}

---Adds entries to a list, or rows to a table.
---@param list string Its id.
---@param entry table|string A row may be just its text.
---@param ... table|string
---@return table entry The last one added.
function Game:add(list, entry, ...) end

---Puts a new entry in the place of an old one. A row keeps the old one's chance, unless it gives its own.
---@param list string
---@param name string|integer An id, a row's text, or a face of the table's die.
---@param entry table|string
function Game:replace(list, name, entry) end

---Sets some fields of an entry, and leaves the rest. `false` clears a field that is not a switch.
---@param list string
---@param name string|integer An id, a row's text, or a face of the table's die.
---@param fields table
function Game:change(list, name, fields) end

---Takes an entry out. A table rolls again on a removed row's faces.
---@param list string
---@param name string|integer An id, a row's text, or a face of the table's die.
function Game:remove(list, name) end

---Takes every entry out of a list or a table.
---@param list string
function Game:clear(list) end

---Gives a list, a table or bands, or one entry of it. A list also shows what later mods add.
---@param list string
---@param name? string|integer An id, a row's text, or a face of the table's die.
---@return any
function Game:get(list, name) end

---Declares further fields for the entries of a list or a table.
---@param list string
---@param fields sporran.Fields
function Game:fields(list, fields) end

---Adds a move: an action that counts as a turn, and that `odds` compares.
---@param spec sporran.MoveSpec
---@return table move
function Game:move(spec) end

---Adds a command that is not a move.
---@param spec sporran.CommandSpec
---@return table command
function Game:command(spec) end

---Adds a command that is typed after `gm`.
---@param spec sporran.CommandSpec
---@return table command
function Game:gm(spec) end

---Sets the rule for every move that has no `run` of its own.
---@param spec sporran.MechanicSpec
function Game:mechanic(spec) end

---Adds an option.
---@param spec sporran.OptionSpec
---@return table option
function Game:option(spec) end

---Adds an ending.
---@param spec sporran.EndingSpec
---@return table ending
function Game:ending(spec) end

---Adds a paragraph to the `rules` command.
---@param spec sporran.RuleSpec
---@return table rule
function Game:rule(spec) end

---Adds a bot. The first is the default.
---@param spec sporran.BotSpec
---@return table bot
function Game:bot(spec) end

---Adds something for playtests to measure.
---@param spec sporran.MetricSpec
---@return table metric
function Game:metric(spec) end

---Adds a way to divide a playtest's games into groups.
---@param spec sporran.SplitSpec
---@return table split
function Game:split(spec) end

---Declares fields of the state, each with the value that it starts from.
---@param defaults table<string, any>
function Game:state(defaults) end

---Makes a list that other mods can change.
---@param spec sporran.ListSpec
---@return sporran.Entry[]
function Game:list(spec) end

---Makes a set of bands.
---@param spec sporran.BandsSpec
---@return sporran.Bands
function Game:bands(spec) end

---Makes a random table.
---@param spec sporran.TableSpec
---@return sporran.Table
function Game:table(spec) end

---During play, makes every row of the game's tables without repeats available again.
function Game:refill() end

---Declares a hook, and returns the function that fires it. A listener that returns something replaces `value`.
---@param id string
---@param help? string
---@return fun(state: table, value?: any, a?: any, b?: any, c?: any): any
function Game:hook(id, help) end

---Listens to a hook. With an id, other mods can change or remove the listener.
---@param hook string Such as `"start"`, `"bonus"` or `"after_move"`.
---@param id string
---@param run fun(state: sporran.State, ...: any): any
---@overload fun(self: sporran.Game, hook: string, run: fun(state: sporran.State, ...: any): any)
function Game:on(hook, id, run) end

-- Tables and bands

---Changes to one roll on a table.
---@class sporran.RollOptions
---@field modifier? integer Added to the total. A total past either end takes the first or last row.
---@field die? string Rolled in place of the table's die.

---A random table. It is also the list of its rows.
---@class sporran.Table
---@field [integer] sporran.Row
local Table = {}

---Rolls on the table. A row that leads to several gives them all, and none may come up.
---@param options? sporran.RollOptions
---@return sporran.Row row With its dice rolled.
---@return sporran.Row ...
function Table:roll(options) end

---Makes every row of a table without repeats available again.
function Table:refill() end

---Turns a number into a result. It is also the list of its bands.
---@class sporran.Bands
---@field [integer] sporran.Band
local Bands = {}

---Gives the band that a number falls in. One below them all gives the lowest.
---@param number number
---@return sporran.Band
function Bands:find(number) end

-- Bags

---Part of a bag. What is "undiscarded" is inside or in a draw.
---@alias sporran.Part "inside"|"discarded"|"undiscarded"

---Tiles, cards or tokens to draw at random. `#bag` counts those inside.
---@class sporran.Bag
---@operator len: integer
local Bag = {}

---Draws pieces, or as many as are left.
---@param count? integer The default is 1.
---@return sporran.Draw
function Bag:draw(count) end

---Draws until the values reach a total, or the bag is empty.
---@param total integer
---@return sporran.Draw
function Bag:draw_to(total) end

---Counts the pieces inside, or those of one kind.
---@param id? string
---@param part? sporran.Part Where to count that kind.
---@return integer
function Bag:count(id, part) end

---Adds up the values inside.
---@return integer
function Bag:total() end

---Adds up the lowest values inside.
---@param count? integer How many pieces. The default is 1.
---@return integer
function Bag:lowest(count) end

---Adds up the highest values inside.
---@param count? integer How many pieces. The default is 1.
---@return integer
function Bag:highest(count) end

---Lists the id of every piece, in the order that their kinds were declared.
---@param part? sporran.Part
---@return string[]
function Bag:ids(part) end

---Lists the value of every piece, lowest first.
---@param part? sporran.Part
---@return integer[]
function Bag:values(part) end

---Discards named pieces straight from the bag.
---@param ids string|string[]
function Bag:discard(ids) end

---Returns one discarded piece to the bag, or all of them.
---@param id? string
function Bag:restore(id) end

---Puts new pieces in the bag.
---@param id string
---@param count? integer The default is 1.
---@param value? integer For a new kind. The default is 0.
function Bag:add(id, count, value) end

---Pieces that are out of their bag. Kept in the state, it is a hand. `#draw` counts them.
---@class sporran.Draw
---@operator len: integer
local Draw = {}

---Draws more pieces from the same bag into this draw.
---@param count? integer The default is 1.
---@return sporran.Draw self
function Draw:draw(count) end

---Draws more pieces into this draw, until the new ones reach a total.
---@param total integer
---@return sporran.Draw self
function Draw:draw_to(total) end

---Counts its pieces, or those of one kind.
---@param id? string
---@return integer
function Draw:count(id) end

---Adds up its values.
---@return integer
function Draw:total() end

---Lists its ids, in the order drawn.
---@return string[]
function Draw:ids() end

---Lists its values, in the order drawn.
---@return integer[]
function Draw:values() end

---Discards a number of its pieces at random, or those named, or all.
---@param which? integer|string|string[]
function Draw:discard(which) end

---Returns one named piece to the bag, or all.
---@param id? string
function Draw:put_back(id) end

-- Ledgers

---One grant in a ledger, or what is left of it.
---@class sporran.Grant
---@field owner string Whose it is.
---@field name string Its counter.
---@field amount integer What is left.
---@field why string The reason for it.
---@field expires? string The occasion on which it lapses.

---Named counters for each owner, which remember why they were granted.
---@class sporran.Ledger
local Ledger = {}

---Adds to a counter.
---@param owner string
---@param name string
---@param amount integer
---@param why? string
---@param expires? string An occasion, for `expire`.
function Ledger:grant(owner, name, amount, why, expires) end

---Empties a counter, and then grants.
---@param owner string
---@param name string
---@param amount integer
---@param why? string
---@param expires? string An occasion, for `expire`.
function Ledger:set(owner, name, amount, why, expires) end

---Reads a counter. One that was never granted is 0.
---@param owner string
---@param name string
---@return integer
function Ledger:get(owner, name) end

---Spends a counter, oldest grants first.
---@param owner string
---@param name string
---@param most? integer The default is all of it.
---@return integer spent
function Ledger:spend(owner, name, most) end

---Spends a whole counter on the coming `move_roll` or `move_target`, which names each grant's reason.
---@param owner string
---@param name string
---@return integer spent
function Ledger:spend_as_bonus(owner, name) end

---Drops what was to last until an occasion.
---@param occasion string
---@param owner? string The default is everyone.
function Ledger:expire(occasion, owner) end

---Lists the grants, oldest first.
---@param owner? string The default is everyone.
---@return sporran.Grant[]
function Ledger:entries(owner) end

-- Word lists

---A draw, a list of faces, or letters in one string. `?` is a blank.
---@alias sporran.Tiles sporran.Draw|string[]|string

---Which words a search finds.
---@class sporran.Search
---@field shortest? integer The fewest tiles. The default is 4.
---@field rarest? integer From 10 to 80, where 35 is an ordinary vocabulary.

---A word list. `#lexicon` counts its words.
---@class sporran.Lexicon
---@operator len: integer
local Lexicon = {}

---Says whether a word is in the list.
---@param word string
---@return boolean
function Lexicon:contains(word) end

---Gives the tiles that spell a word, real ones before blanks. The word need not be in the list.
---@param word string
---@param tiles sporran.Tiles
---@return string[]? used
---@return string? why_not
function Lexicon:spell(word, tiles) end

---Lists the words that the tiles spell, longest first.
---@param tiles sporran.Tiles
---@param search? sporran.Search
---@return string[]
function Lexicon:words(tiles, search) end

---Gives one of the longest words that the tiles spell.
---@param tiles sporran.Tiles
---@param search? sporran.Search
---@return string?
function Lexicon:longest(tiles, search) end

-- Making things

---Makes games and the objects that they keep.
---@class sporran
sporran = {}

---Defines a new game.
---@param spec sporran.GameSpec
---@return sporran.Game
function sporran.game(spec) end

---During play, makes a bag to keep in the state.
---@param pieces (sporran.Piece|sporran.Entry|string|integer)[] A number is a piece of that value.
---@return sporran.Bag
function sporran.bag(pieces) end

---During play, makes an empty ledger to keep in the state.
---@return sporran.Ledger
function sporran.ledger() end

---Gives the English word list or, while mods load, reads one of the mod's own.
---@param spec? sporran.LexiconSpec
---@return sporran.Lexicon
function sporran.lexicon(spec) end

---Makes a copy of an entry or a row that can change, and be kept in the state.
---@param entry table
---@param fields? table Its own fields, such as `{ charges = 3 }`.
---@return table
function sporran.new(entry, fields) end

---Changes a character's name, in every ledger too. A name that cannot be used is refused.
---@param actor table
---@param name string
function sporran.rename(actor, name) end

---Marks a table so that programs get it as a JSON object, even when it is empty.
---@param fields? table
---@return table
function sporran.map(fields) end

---Fills a template as `say` does, and returns the text.
---@param template any
---@param ... any
---@return string
function sporran.format(template, ...) end

-- Telling

---Tells the players. `{}` is the next value, `{2}` the second, `{name}` a field, and `{die/dice}` suits a number.
---@param template any
---@param ... any
function say(template, ...) end

---Tells the players, in a style.
---@param style "text"|"heading"|"aside"|"warning"
---@param template any
---@param ... any
function show(style, template, ...) end

---Draws a clock with some of its segments filled.
---@param name any
---@param filled integer
---@param size integer
function show_clock(name, filled, size) end

---Draws a row of boxes with some of them filled.
---@param name any
---@param filled integer
---@param size integer
function show_track(name, filled, size) end

---Shows values while you look for a mistake.
---@param ... any
function print(...) end

---Runs a function that only makes text, and only if someone will read it.
---@param describe function
---@param ... any Passed to it.
function aloud(describe, ...) end

---Says a result that is text, runs one that is a function, and passes over nil.
---@param result sporran.Result?
---@param state table
---@param ... any Passed to a function, after the state.
function carry_out(result, state, ...) end

---Reports how a move came out. `odds` counts a move's last outcome.
---@param band sporran.Band|string A band, or any id.
---@param template? any The default is the band's name.
---@param ... any
function outcome(band, template, ...) end

---Reports how a move came out, and promises that nothing later changes that, so `odds` need look no further.
---@param band sporran.Band|string A band, or any id.
---@param template? any The default is the band's name.
---@param ... any
function final_outcome(band, template, ...) end

---Ends the game. The rule runs on, so return after it.
---@param ending string Its id.
---@param template? any The default is the ending's text.
---@param ... any
function finish(ending, template, ...) end

---Stops the command with a reason, and changes nothing. After a question, it refuses the answer.
---@param template any
---@param ... any
function refuse(template, ...) end

-- Asking

---Puts a question, and gives the answer. With none, it gives nil and then "skipped" or "timeout".
---@param question sporran.Question
---@param ... any Values for its text, its `from` and a bot.
---@return any answer
---@return any ... Further picks.
function ask(question, ...) end

---Puts a question to several characters, who answer in any order and unseen by each other.
---@param actors table[]
---@param question sporran.Question
---@param ... any Values for its text, its `from` and a bot.
---@return any[] answers In the order of `actors`, with false for one who gave none.
function ask_all(actors, question, ...) end

---Calls a function. What it says, rolls, draws and asks is for these characters and the GM alone.
---@param actors table A character, or a list of them.
---@param action function
---@param ... any Passed to the function.
---@return any ...
function only_for(actors, action, ...) end

---Asks for yes or no.
---@param id string What bots and programs know the question by.
---@param template string
---@param ... any
---@return boolean
---@overload fun(question: sporran.Question, ...: any): boolean
function confirm(id, template, ...) end

-- Chance

---Rolls dice.
---@param dice string Such as `"2d6"` or `"4d6kh3"`.
---@param label? string What the roll is for.
---@param ... integer|string|nil Modifiers: an amount and then its reason, for each.
---@return integer total
function roll(dice, label, ...) end

---One die of a roll.
---@class sporran.Die
---@field value integer What it shows.
---@field sides integer The number after the `d`.
---@field dropped boolean It was not kept.
---@field rerolled boolean Another took its place.
---@field exploded boolean It brought another die.

---A roll, die by die.
---@class sporran.Roll
---@field total integer The result.
---@field faces integer[] What the dice that count show.
---@field sorted integer[] The same, from the lowest. Exact odds are far quicker for a rule that reads only this.
---@field dice sporran.Die[] Every die that was rolled.

---Rolls dice, for a rule that looks at each one. In a move, the total takes the GM's bonus.
---@param dice string
---@param label? string What the roll is for.
---@return sporran.Roll
function roll_dice(dice, label) end

---Rolls dice that are read one by one, and shows no sum.
---@param dice string
---@param label? string What the roll is for.
---@return sporran.Roll
function roll_pool(dice, label) end

---Fires the `bonus` hook, and rolls a pool with a die more or fewer for each point of bonus. It may roll none.
---@param dice string Such as "2d6": it begins with the number of dice.
---@param label? string What the roll is for.
---@return sporran.Roll
function move_pool(dice, label) end

---Adds a modifier to the coming `move_roll`, `move_pool` or `move_target`. Above 0 helps.
---@param amount integer
---@param why? string
function bonus(amount, why) end

---Fires the `bonus` hook, and rolls with every bonus added.
---@param dice string
---@param label? string What the roll is for.
---@return integer total
---@return integer natural The total without the bonuses.
function move_roll(dice, label) end

---Fires the `bonus` hook, and gives a target with every bonus taken off.
---@param base integer
---@param least? integer The target never falls below this.
---@return integer
function move_target(base, least) end

---Gives one item of a list at random, or nil if it is empty.
---@generic T
---@param list T[]
---@return T
function pick(list) end

---Gives a copy of a list, in a random order.
---@generic T
---@param list T[]
---@return T[]
function shuffled(list) end

-- Tests: these exist only in test files

---A game under test.
---@class sporran.Play
---@field view table The sheet as data.
---@field text string All that the last `send` said.
---@field events table[] The events of the last `send`.
---@field band? string The band of the latest outcome.
---@field question? table The open question, with its `id`, `text` and `options`.
---@field ending? string The id of the ending, once the game is over.
local Play = {}

---Types lines, as a player would. The test fails if one is refused.
---@param ... string
---@return sporran.Play self
function Play:send(...) end

---Types the coming lines as that character's player, and gets only what they may see. With no name, as the GM again.
---@param name? string
---@return sporran.Play self
function Play:as(name) end

---Types a line that must be refused, and gives the reason.
---@param line string
---@return string
function Play:refused(line) end

---Gives the value of a Lua expression in the game, such as `"state.moves"`.
---@param expression string
---@return any
function Play:get(expression) end

---Adds a test.
---@param name string What it shows.
---@param body fun()
function test(name, body) end

---Starts a game, with the mod under test loaded.
---@param game string Its id.
---@param options? table<string, any> Its options, and a `seed`, which is 1 if left out.
---@return sporran.Play
function play(game, options) end

---Fails the test unless two values are the same. Tables are compared by what they hold.
---@param actual any
---@param wanted any
function expect(actual, wanted) end

---Fails the test unless a text has some words in it.
---@param text any
---@param part string
function expect_text(text, part) end
