-- What the `rules` command tells of the narrator.

local alarm = require("narrator.alarm")
local approach_to = require("narrator.approaches")
local court = require("narrator.tables.court")
local crossings = require("narrator.tables.crossings")
local drowword = require("drowword")
local heist = require("narrator.heist")
local quest = require("narrator.quest")

drowword:rule({
  id = "narrator",
  title = "The narrator",
  house = true,
  text = function(state)
    say("The narrator is {}. It sets scenes, and leaves the tiles alone.", state.options.narrator and "on" or "off")
    say("Most scenes hold a prize and its keeper. One Move puts the keeper off guard, and a second takes the prize.")
    say("Each keeper's description hints at a weakness. A Move that fits it does both at once.")
    say("So does any other, for 1 alarm, if your own words pick up the hint: `mischief hide the key`.")
    for _, move in ipairs(drowword:get("moves")) do
      local approach = approach_to(move.id)
      if approach.noise then
        local words = "`{}` takes a watched prize at once, alarm +{}. Unwatched, it finds a trinket too."
        say(words, move.id, approach.noise)
      elseif approach.help then
        say("`{}` on a keeper: {}.", move.id, approach.help)
      end
    end
    say(
      "One Move is the dare. It wins the prize and the keeper's dearest thing, but is loud, and a failure loses both."
    )
    say("Only `mischief` takes a huge prize whole. `vanish` shakes off any tail, and calms the alarm once a scene.")
    say("A keeper who wants something in your sack will swap the prize for it: `offer`.")
    say("A mixed success has a cost, and a failure is a disaster. Most raise the alarm, and a new place lowers it.")
    say("At {} comes the hue and cry: every Drow loses half a sack, and a performer bolts.", alarm.LIMIT)
    say("Three omens warn of dawn. After each, the alarm cannot fall as far.")
    say("A performer is several Moves from the knowe, and is left behind if you go `home` first.")
    say("Two failures on the road break the spell, unless a `charm` comes between. Nothing calms the alarm there.")
    say("The Queen has a whim each night, and things of that kind count double. `oracle` answers yes or no.")
  end,
})

drowword:rule({
  id = "campaign",
  title = "The Queen's morning",
  house = true,
  text = function()
    say(
      "With the narrator, the Queen asks for more beauty each night. A performer counts as {}.",
      quest.PERFORMER_WORTH
    )
    say("Once the sacks hold that much, the way opens to her errand. Bring both `home`, and she sets the next.")
    say("Finish every errand within {} nights to win the tale. You can play on after it ends.", quest.NIGHTS)
    say("A keeper whom you rob comes back with a finer prize and a new weakness. An `offer` makes peace.")
    say("The Move for the old weakness is expected, and costs {} alarm.", heist.WARY_ALARM)
    for _, crossing in ipairs(crossings) do
      say("Hoards of beauty {hoard} open the way to {name}: `sail {id}`, once a night.", crossing)
    end
    say("Each performer at court teaches one lesson, which lasts.")
    for _, lesson in ipairs(court.lessons) do
      say("{}: {}.", lesson, lesson.help or "a secret")
    end
  end,
})

drowword:rule({
  id = "riddles",
  title = "Riddles",
  house = true,
  text = function(state)
    say("With the narrator, a lone Drow who fails is set a riddle. The tiles drawn can always spell its answer.")
    say("That word is the one that suits the story, and earns 1 more Hold. Any other still saves the failure.")
    say("`riddles` is {} now. `always` sets them for a group too, and `off` lets you judge.", state.options.riddles)
  end,
})
