-- What each Move means in a scene. A Move that is not listed here takes the `other` approach.

local alarm = require("narrator.alarm")
local drowword = require("drowword")
local hoard = require("narrator.treasures")

local approaches = drowword:list({
  id = "approaches",
  fields = {
    costs = "string?", -- The ids of its own tables of trouble.
    disasters = "string?",
    distracts = "table", -- Lines for putting a keeper off guard,
    takes = "table", -- for taking the prize after that,
    lures = "table", -- for catching a performer's ear,
    leads = "table", -- and for passing a hazard on the road.
    on_distract = "function?", -- (state, scene): its perk against a watchful keeper,
    on_take = "function?", -- against one who is off guard,
    on_any = "function?", -- and in any scene.
    noise = "integer?", -- It goes straight for the prize, and raises the alarm by this much if it is watched.
    beguiles = "boolean?", -- It wins a performer at once.
    heaves = "boolean?", -- It takes a huge thing whole.
  },
  {
    id = "charm",
    help = "they polish it, beauty +2",
    costs = "charm_costs",
    disasters = "charm_disasters",
    distracts = {
      "{who} cannot think when there was last such good company.",
      "{who} has decided that you are one of the Sanday cousins, and the nicest.",
      "{who} gazes at you as if you were a dry day.",
      "{who} feels a warmth not known since the summer of '87, which fell on a Thursday.",
      "You put your head on one side. It has never failed, and {who} is no exception.",
    },
    takes = {
      "{who} turns round at the last moment, meets your eye, and holds the sack open for you.",
      "{who} would like you to have it. {who} cannot think why nobody offered before.",
      "You mention that it is your birthday. {who} is mortified to have nothing else for you.",
      "You admire it so nicely that it would be rude of {who} to keep it.",
    },
    lures = { "{who} has never had such a listener, and would follow you into a hole in the ground. Just as well." },
    leads = {
      "You are so delightful about it that the way is cleared, and you are both pressed to come again.",
      "A soft word in the right ear, and you and {who} are through.",
      "You ask after everybody's mother, and are waved on with real regret.",
      "Nobody could stay in the way of such a wistful peedie face. You have practised it in a spoon.",
    },
    beguiles = true,
    on_any = function(_, scene)
      if scene.kind == "road" and scene.slips > 0 then
        scene.slips = 0
        show("aside", "The spell on {} is as good as new.", scene.who)
      end
    end,
    on_distract = function(_, scene)
      scene.prize.beauty = scene.prize.beauty + 2
      say("The prize is even given a rub, to be fit for you: beauty {}.", scene.prize.beauty)
    end,
  },
  {
    id = "deceive",
    help = "a second treasure shows",
    costs = "deceive_costs",
    disasters = "deceive_disasters",
    distracts = {
      "You put it about that the very thing {who} wants is just round the gable.",
      "You announce that thieves are expected, from the other direction. {who} faces that way.",
      "You explain that it is Tuesday. {who} is badly shaken, and has to think.",
      "You say that you are the relief, and that {who} can knock off now.",
      "You point out a rare bird. {who} would hate to be the only one who missed it.",
    },
    takes = {
      "You say that you have come to take it away for mending. {who} seems to remember arranging that.",
      "You leave a peat in its place, and {who} thinks that it has never looked better.",
      "You write out a receipt on a docken leaf. {who} files it.",
      "You say that it was yours all along, and graciously accept an apology.",
    },
    lures = { "You mention a wedding, just over the hill, that pays in advance." },
    leads = {
      "You give out that {who} is sleepwalking, and must on no account be stopped.",
      "You explain that this is an old custom. Nobody likes to admit to not knowing it.",
      "You cry that {who} has something catching. The way clears like magick, only quicker.",
      "You make a noise like the factor coming for the rent, and have the road to yourselves.",
    },
    on_distract = function(_, scene)
      local row = not scene.extra and hoard.treasures:roll()
      if row then
        scene.extra = hoard.as_treasure(row, true)
        say("In the confusion a second treasure comes to light: {}.", scene.extra)
      end
    end,
  },
  {
    id = "steal",
    costs = "steal_costs",
    disasters = "steal_disasters",
    distracts = {
      "But {who} was looking straight at it, and the gap is very noticeable.",
      "But {who} is still on watch, and soon counts up to one and finds it short.",
      "But it leaves a clean patch in the dust, and {who} can read.",
      "But {who} has had a fine view of the whole thing, and will be describing it for years.",
      "But then you nod to {who} on the way out. It would have been wiser not to.",
      "But {who} never looked away, and takes a moment to believe it, and then a deep breath.",
    },
    takes = {
      "With {who} seen to, you have time to do the job properly, and to feel about for more.",
      "It is hardly stealing, with nobody looking. You take something else as well, to keep your hand in.",
      "You lift it like an egg from under a hen, and there is a peedie something behind it.",
      "You are a professional. You take the prize, and the thing that was keeping it level.",
    },
    lures = { "You lift one thing after another from {who}, and lay them in a trail towards the knowe." },
    leads = {
      "You borrow a ladder and take {who} round by the roofs. The ladder will be missed.",
      "You lift a plaid and a bonnet, and {who} goes by as somebody's granny. Somebody's granny is cold.",
      "You make off with a gate, and go through where it was. There will be letters about this.",
      "You help yourself to two pairs of waders, and go round by the loch. Two anglers come ashore in their socks.",
    },
    noise = 1,
    on_take = function(state)
      local row = hoard.trinkets:roll()
      if row then
        drowword.put_in_sack(state, state.actor, hoard.as_treasure(row))
      end
    end,
  },
  {
    id = "vanish",
    help = "alarm -2",
    costs = "vanish_costs",
    disasters = "vanish_disasters",
    distracts = {
      "{who} blinks, blames the cheese, and stops keeping watch.",
      "{who} is now guarding the place where you were. You are behind.",
      "{who} looks straight through you at the weather, and is soon absorbed in it.",
      "{who} did not see anything, has never seen anything, and is going to have a sit down.",
      "You thin out like smoke from a lum. {who} waits a bit, for manners, and gives up.",
    },
    takes = {
      "The prize rises into the air, thinks for a moment, and leaves.",
      "{who} looks round in time to see nobody at all, walking off with something.",
      "A sack opens in mid-air, swallows, and shuts.",
      "To {who} it seems that the thing has simply gone off on its own, as the young ones do.",
    },
    lures = { "A voice from nowhere hums the next line. {who} has to know who that was." },
    leads = {
      "Unseen, you steer {who} through by the coat tails.",
      "With no Drow in sight it is only {who} out for a walk, and artists are known to be odd.",
      "{who} is seen to go by with one arm held out, being towed. It is put down to drink.",
      "You go ahead unseen, and tap a shoulder on the wrong side. {who} strolls past on the other.",
    },
    on_any = function(state, scene)
      local tale = state.tale
      if tale.tails[1] then
        say("You shake off {}.", tale.tails)
        tale.tails = {}
      end
      -- On the road it calms nobody, since the performer is still in plain sight.
      if scene.kind ~= "road" and not scene.is_calmed then
        scene.is_calmed = true
        alarm.change(tale, -2)
      end
    end,
  },
  {
    id = "mischief",
    help = "the cat gets the blame, alarm -1",
    costs = "mischief_costs",
    disasters = "mischief_disasters",
    distracts = {
      "You put a hen where no hen should be. {who} has to go and see about it.",
      "You lob a neep into the dark, and it finds something. {who} turns to look.",
      "You set a cheese rolling. Nobody can ignore a rolling cheese, and {who} does not.",
      "You drop a live sillock somewhere personal. {who} is fully occupied.",
      "You block a lum with a divot, and wait. {who} goes to join the coughing.",
    },
    takes = {
      "It takes a plank, a length of simmens and a run-up, but in it goes.",
      "You spread the sack on the ground, and give the prize a good dunt from behind.",
      "You grease the ground with butter, and let the slope of Orkney do the rest.",
      "You rig a creel rope over something high, jump off with one end, and pass the prize going up.",
    },
    lures = { "You beat time on a pail, very slightly wrong. {who} cannot bear it, and comes over." },
    leads = {
      "You let out somebody's pigs, and in the general debate you walk {who} through.",
      "You put {who} in a barrow and take it at a run.",
      "You turn the signpost round. By the time that has been argued out, you are well past.",
      "You start a rumour, a small fire and a dog fight, and one of them does the trick.",
    },
    heaves = true,
    on_distract = function(state)
      alarm.change(state.tale, -1)
    end,
  },
  {
    id = "other",
    distracts = {
      "{who} has forgotten all about keeping watch.",
      "{who} has never met with the like, and can attend to nothing else.",
      "Whatever {who} was expecting tonight, it was not that.",
      "{who} will need a minute.",
    },
    takes = {
      "{who} is in no state to object, and the prize is yours.",
      "By the time {who} has got over that, the sack is shut.",
      "It is not how your granny would have done it, but you have the prize.",
    },
    lures = { "{who} knows a fellow artist when one turns up." },
    leads = {
      "That clears the way, and {who} comes on behind you.",
      "Nobody has an answer to that. You are past before they think of one.",
      "It gets you both by, and {who} asks if you would teach it.",
    },
  },
})

---@param move table
---@return table
return function(move)
  for _, approach in ipairs(approaches) do
    if approach.id == move.id then
      return approach
    end
  end
  return drowword:get("approaches", "other")
end
